//! Smoothing of timestamp errors that are not independent from frame to frame, as real ones are not.

use std::f64::consts::TAU;

use aura::Smoothing;

use crate::display::{NTSC, Viewer};
use crate::{Random, STEP};

/// How late a frame's timestamp is, from 0 to 1, given the frame's number and how late the last one was.
type Shape = fn(frame: u32, last: f64, random: &mut Random) -> f64;

const SHAPES: [(&str, Shape); 9] = [
    ("lingering", |_, last, random| (0.5 + 0.9 * (last - 0.5) + random.between(-0.09, 0.09)).clamp(0.0, 1.0)),
    ("only ever late", |_, _, random| (-0.125 * (1.0 - random.between(0.0, 1.0)).ln()).min(1.0)),
    ("spikes", |_, _, random| f64::from(random.chance(0.03))),
    ("spikes that fade", |_, last, random| if random.chance(0.04) { 1.0 } else { 0.8 * last }),
    ("a long sawtooth", |frame, _, _| f64::from(frame % 25) / 24.0),
    ("a short sawtooth", |frame, _, _| f64::from(frame % 8) / 7.0),
    ("alternating", |frame, _, _| f64::from(frame % 2)),
    ("a square wave", |frame, _, _| f64::from(frame % 24 / 12)),
    ("a sine wave", |frame, _, _| 0.5 + 0.5 * (TAU * f64::from(frame) / 25.0).sin()),
];

/// Plays `seconds` of a display whose timestamps are `late` by so many seconds, and checks all but the first two.
#[track_caller]
fn check(name: &str, smoothing: Smoothing, hz: f64, seconds: f64, mut late: impl FnMut(u32) -> f64) {
    let mut viewer = Viewer::new(smoothing, 0);
    let in_step = (hz * STEP - 1.0).abs() < 0.005;
    let locks = in_step && smoothing == Smoothing::Display;
    let (mut last, mut raw_squares, mut shown_squares, mut uneven) = (0.0, 0.0, 0.0, 0.0);
    for frame in 0..(seconds * hz) as u32 {
        let next = late(frame);
        let error = next - std::mem::replace(&mut last, next);
        let shown = viewer.frame(1.0 / hz + error);
        let stats = viewer.scheduler.stats();
        assert!(smoothing == Smoothing::Display || stats.drift_seconds.abs() <= 0.002, "{name} at {hz} Hz");
        if f64::from(frame) >= 2.0 * hz {
            raw_squares += error.powi(2);
            shown_squares += (shown - if locks { STEP } else { 1.0 / hz }).powi(2);
            uneven += f64::from(in_step && stats.substeps_last_frame != 1);
        }
    }
    let (judder, found) = ((shown_squares / raw_squares).sqrt(), viewer.scheduler.stats().refresh_hz);
    let most_uneven = if locks { 0.0 } else { ((60.0 - hz).abs() * seconds).round() + 4.0 };
    assert!(
        judder <= 0.1 && uneven <= most_uneven && (found / hz - 1.0).abs() < 0.002,
        "{name} at {hz} Hz under {smoothing:?}: judder {judder}, {uneven} uneven frames, found {found} Hz"
    );
}

#[track_caller]
fn check_shapes(smoothing: Smoothing, hz: f64, seconds: f64, share_of_limit: f64, seed: u64) {
    let span = share_of_limit * (0.15 / hz).min(0.002);
    for (name, shape) in SHAPES {
        let (mut last, mut random) = (0.0, Random(seed));
        check(name, smoothing, hz, seconds, |frame| {
            last = shape(frame, last, &mut random);
            span * last
        });
    }
}

#[test]
fn an_error_of_any_shape_is_cut_to_a_tenth() {
    for (seed, hz) in [30.0, 50.0, 75.0, 120.0, 144.0, 240.0].into_iter().enumerate() {
        check_shapes(Smoothing::Wall, hz, 10.0, 1.0, seed as u64);
        check_shapes(Smoothing::Wall, hz, 10.0, 0.2, seed as u64);
    }
}

#[test]
fn an_error_of_any_shape_leaves_the_ticks_even() {
    check_shapes(Smoothing::Wall, 60.0, 600.0, 1.0, 1);
    check_shapes(Smoothing::Wall, NTSC, 100.0, 1.0, 2);
    check_shapes(Smoothing::Display, NTSC, 100.0, 1.0, 3);
}

#[test]
fn a_clock_of_whole_milliseconds_is_smoothed() {
    for hz in [30.0, NTSC, 60.0, 75.0, 120.0, 144.0, 165.0, 240.0] {
        for smoothing in [Smoothing::Wall, Smoothing::Display] {
            check("whole milliseconds", smoothing, hz, 30.0, |frame| {
                let vsync = f64::from(frame + 1) / hz;
                (1000.0 * vsync + 1e-6).floor() / 1000.0 - vsync
            });
        }
    }
}

#[test]
fn a_lingering_error_is_found_within_30_frames_and_keeps_a_true_hint() {
    for (seed, hint) in (0..40).zip([0.0, 60.0].into_iter().cycle()) {
        let (mut viewer, mut last) = (Viewer::new(Smoothing::Wall, seed), 0.5);
        viewer.scheduler.set_refresh_hint_hz(hint).unwrap();
        for frame in 1..200 {
            let next = SHAPES[0].1(frame, last, &mut viewer.random);
            viewer.frame(1.0 / NTSC + 0.002 * (next - std::mem::replace(&mut last, next)));
            let is_found = (viewer.scheduler.stats().refresh_hz / NTSC - 1.0).abs() < 0.01;
            assert!(is_found || (hint == 0.0 && frame < 30), "seed {seed}, frame {frame}");
        }
    }
}
