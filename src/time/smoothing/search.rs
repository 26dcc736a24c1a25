//! Finds a display's period in the latest frame times. Times are in seconds.

use super::{LEASH, nearest};
use crate::base::float::to_u64;

/// The error that smoothing is made for spans at most this share of the period, and at most `LEASH`.
const ERROR_SHARE: f64 = 0.15;
/// A clock of whole milliseconds gives errors that span this much, which is over that share on a fast display.
const COARSE_CLOCK: f64 = 0.0011;
/// The fastest display that is looked for behind frames of several vsyncs each, and the most vsyncs in such a frame.
const MOST_HZ: f64 = 490.0;
const MOST_VSYNCS: usize = 12;
/// No display has a shorter period.
pub(super) const LEAST_PERIOD: f64 = 1e-4;

/// The latest `frames` fit a grid if their errors span at most `tolerance` times the usual limit.
struct Window {
    frames: usize,
    tolerance: f64,
}

/// The tolerance is above 1 because the errors also tilt the fitted line.
const SHORT: Window = Window { frames: 24, tolerance: 1.25 };
/// Twice the error is accepted too, but over more frames, since frames with no rhythm would often fit by chance.
const LONG: Window = Window { frames: 44, tolerance: 2.3 };

/// A search costs as much as many frames, so it is made once in `EVERY`. After `EAGER_FRAMES` with no rhythm the game
/// probably has none, and it is made once in `EVERY_LATER`.
const EVERY: u32 = 4;
const EVERY_LATER: u32 = 24;
const EAGER_FRAMES: u32 = 64;

/// A straight line through the timestamps, against the vsyncs that they are taken to belong to.
#[derive(Clone, Copy)]
pub(super) struct Fit {
    pub(super) period: f64,
    /// How long after its vsync the last timestamp came.
    pub(super) offset: f64,
    /// The distance between the earliest and the latest timestamp, each measured from its vsync.
    pub(super) spread: f64,
    pub(super) frames: usize,
    /// The vsyncs that the last frame took.
    pub(super) last_vsyncs: f64,
    /// The typical frame takes more than one vsync.
    pub(super) several_vsyncs: bool,
    /// How many more frames are longer than the typical one than are shorter, or the other way round.
    slips: u32,
}

impl Fit {
    fn is_within(&self, tolerance: f64) -> bool {
        self.spread <= tolerance * (ERROR_SHARE * self.period).min(LEASH)
    }
}

/// Remembers the latest frame times, and looks for a rhythm in them.
#[derive(Clone, Debug)]
pub(super) struct Search {
    /// A ring, in which `next` is the oldest.
    frames: [f64; LONG.frames],
    next: usize,
    count: usize,
    /// The frames for which it has been searching.
    waited: u32,
}

impl Search {
    pub(super) fn new() -> Self {
        Self { frames: [0.0; LONG.frames], next: 0, count: 0, waited: 0 }
    }

    pub(super) fn record(&mut self, seconds: f64) {
        self.frames[self.next] = seconds;
        self.next = (self.next + 1) % LONG.frames;
        self.count = (self.count + 1).min(LONG.frames);
    }

    /// Called in each frame in which the rhythm is unknown or in doubt. `hint_hz` is 0 for no hint.
    pub(super) fn find(&mut self, hint_hz: f64) -> Option<Fit> {
        self.waited = self.waited.wrapping_add(1);
        if self.waited % if self.waited <= EAGER_FRAMES { EVERY } else { EVERY_LATER } != 0 {
            return None;
        }
        let mut frames = self.frames;
        frames.rotate_left(self.next);
        let fit = [SHORT, LONG]
            .iter()
            .filter(|window| window.frames <= self.count)
            .find_map(|window| best_fit(&frames[LONG.frames - window.frames..], window.tolerance, hint_hz))?;
        self.waited = 0;
        Some(fit)
    }
}

/// Tries each number of vsyncs that the frames could add up to.
fn best_fit(frames: &[f64], tolerance: f64, hint_hz: f64) -> Option<Fit> {
    let total = frames.iter().sum::<f64>();
    if total < LEAST_PERIOD * frames.len() as f64 {
        return None;
    }
    // Each timestamp as a 16-bit fraction of the total. Multiplied by a number of vsyncs, that wraps round to the
    // timestamp's distance from the nearest vsync, which rules out a wrong number in a few vector instructions.
    let (mut fractions, mut time, scale) = ([0i16; LONG.frames.next_multiple_of(8)], 0.0, 65536.0 / total);
    for (fraction, seconds) in fractions.iter_mut().zip(frames) {
        time += seconds;
        *fraction = (time * scale + 0.5) as i32 as i16;
    }
    let reach = (LONG.tolerance * ERROR_SHARE * 65536.0) as i16;
    let fit = |vsyncs: usize| {
        let distances = fractions.iter().map(|fraction| fraction.wrapping_mul(vsyncs as i16));
        let is_near = distances.fold(true, |near, distance| near & (-reach..=reach).contains(&distance));
        if is_near { fit_line(frames, total / vsyncs as f64) } else { None }
    };

    // The host's word is evidence enough for the wider tolerance.
    let hinted = Some(to_u64(total * hint_hz + 0.5) as usize).filter(|&vsyncs| vsyncs >= frames.len());
    let preferred = hinted.and_then(fit).filter(|fit| fit.is_within(LONG.tolerance));
    let preferred =
        preferred.or_else(|| fit(frames.len()).filter(|fit| fit.is_within(tolerance) || fit.spread <= COARSE_CLOCK));
    if preferred.is_some() {
        return preferred;
    }
    // One stall or one late timestamp lies on some finer grid by chance, so such a grid needs two frames to show it.
    let most = (to_u64(total * MOST_HZ) as usize).min(MOST_VSYNCS * frames.len());
    let fits = (frames.len() + 1..=most).filter_map(fit);
    let fits = fits.filter(|fit| fit.is_within(tolerance) && (!fit.several_vsyncs || fit.slips >= 2));
    fits.min_by(|a, b| (a.spread / a.period).total_cmp(&(b.spread / b.period)))
}

/// The least-squares line, with each timestamp given to the nearest vsync of the rough `period`.
fn fit_line(frames: &[f64], period: f64) -> Option<Fit> {
    let (mut points, mut counts) = ([(0.0, 0.0); LONG.frames + 1], [0; LONG.frames]);
    let (points, counts) = (&mut points[..=frames.len()], &mut counts[..frames.len()]);
    for (at, seconds) in frames.iter().enumerate() {
        let time = points[at].1 + seconds;
        points[at + 1] = (nearest(time / period), time);
        counts[at] = (points[at + 1].0 - points[at].0) as i64;
    }
    if counts.contains(&0) {
        return None;
    }
    let sum = |term: &dyn Fn(f64, f64) -> f64| points.iter().map(|&(vsync, time)| term(vsync, time)).sum::<f64>();
    let (mean_vsync, mean_time) = (sum(&|x, _| x) / points.len() as f64, sum(&|_, y| y) / points.len() as f64);
    let period = sum(&|x, y| (x - mean_vsync) * (y - mean_time)) / sum(&|x, _| (x - mean_vsync) * (x - mean_vsync));
    let errors = points.iter().map(|(vsync, time)| time - mean_time - (vsync - mean_vsync) * period);
    let (least, most, offset) =
        errors.fold((0.0, 0.0, 0.0), |(least, most, _), error| (error.min(least), error.max(most), error));

    let last_vsyncs = counts[frames.len() - 1] as f64;
    let typical = *counts.select_nth_unstable(frames.len() / 2).1;
    let slips = counts.iter().map(|count| count.cmp(&typical) as i32).sum::<i32>().unsigned_abs();
    Some(Fit {
        period,
        offset,
        spread: most - least,
        frames: frames.len(),
        last_vsyncs,
        several_vsyncs: typical > 1,
        slips,
    })
}
