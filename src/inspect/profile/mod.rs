//! What the profiler has measured. It is given times, and never reads a clock.

mod hitch;
mod labels;
mod ring;
mod trace;

use std::sync::Arc;

pub use hitch::{Culprit, Hitch};
use labels::{Labels, Slot, Usual};
use ring::{Call, FrameRecord, Ring};

use crate::base::limits::check_range;
use crate::base::{Id, Phase, Result, Work, WorkKind, memory};
use crate::time::milliseconds;

/// The times of frames, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct ProfileStats {
    /// Whether the profiler is on.
    pub running: bool,
    /// The frames measured since the start.
    pub frames: u64,
    /// How many of them the percentiles cover.
    pub recent_frames: u64,
    /// The frames that took longer than `hitch_ms`.
    pub hitches: u64,
    /// The last frame.
    pub last_ms: f64,
    /// The mean since the start.
    pub mean_ms: f64,
    /// The median of the recent frames.
    pub p50_ms: f64,
    /// The time that 99 in 100 of the recent frames stayed within.
    pub p99_ms: f64,
    /// The longest since the start.
    pub worst_ms: f64,
    /// That frame's number.
    pub worst_frame: u64,
}

/// The calls of one system or queue, of the timers that share a name, or of all tasks. Times leave out nested work.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProfileEntry {
    /// What it is.
    pub kind: WorkKind,
    /// The id that last ran.
    pub id: Id,
    /// Its name.
    pub name: Arc<str>,
    /// Its phase.
    pub phase: Phase,
    /// How often it has run.
    pub calls: u64,
    /// The last call.
    pub last_ms: f64,
    /// The mean call.
    pub mean_ms: f64,
    /// The longest call.
    pub worst_ms: f64,
}

/// How much a profile keeps, and what it calls a hitch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ProfileLimits {
    pub(crate) frames: u32,
    pub(crate) ring_bytes: u64,
    pub(crate) hitch_ms: f64,
}

impl Default for ProfileLimits {
    fn default() -> Self {
        Self { frames: 600, ring_bytes: 4 << 20, hitch_ms: 50.0 }
    }
}

/// A call that has not returned.
struct Open {
    slot: Slot,
    id: Id,
    start: u64,
    nested_ns: u64,
}

/// A frame, with the work done between it and the one before.
#[derive(Default)]
struct Round {
    number: u64,
    first_call: u64,
    began: Option<u64>,
    before_ns: u64,
    calls_ns: u64,
}

pub(crate) struct Profile {
    pub(crate) limits: ProfileLimits,
    labels: Labels,
    ring: Ring,
    open: Vec<Open>,
    round: Round,
    totals: ProfileStats,
    usual: Usual,
    /// Lent out for each report, so that a hitch allocates nothing.
    spare_hitch: Option<Hitch>,
}

impl Profile {
    pub(crate) fn new(limits: ProfileLimits) -> Result<Box<Self>> {
        check_range("frames", limits.frames.into(), 1.0, 1e6)?;
        check_range("ring_bytes", limits.ring_bytes as f64, 4096.0, f64::from(1 << 30))?;
        check_range("hitch_ms", limits.hitch_ms, 0.0, 86_400_000.0)?;
        Ok(Box::new(Self {
            limits,
            labels: Labels::new(limits.ring_bytes as usize),
            ring: Ring::new(limits.frames as usize, limits.ring_bytes as usize)?,
            open: Vec::with_capacity(8),
            round: Round::default(),
            totals: ProfileStats::default(),
            usual: Usual::default(),
            spare_hitch: Some(Hitch::with_room()),
        }))
    }

    /// `key` is a small number that no other present system has.
    #[inline]
    pub(crate) fn open_system(&mut self, key: u32, id: Id, name: &Arc<str>, phase: Phase, start: u64) {
        let slot = self.labels.of_system(key, id, name, phase);
        self.open.push(Open { slot, id, start, nested_ns: 0 });
    }

    pub(crate) fn open(&mut self, work: &Work<'_>, start: u64) {
        let slot = self.labels.of_name(work);
        self.open.push(Open { slot, id: work.id, start, nested_ns: 0 });
    }

    /// Ends the innermost call. One that began before this profile did is not counted.
    #[inline(always)]
    pub(crate) fn close(&mut self, end: u64) {
        let Some(Open { slot, id, start, nested_ns }) = self.open.pop() else { return };
        let ns = end.saturating_sub(start);
        let total = self.open.last_mut().map_or(&mut self.round.calls_ns, |outer| &mut outer.nested_ns);
        *total = total.saturating_add(ns);
        self.ring.push_call(Call { start, ns, slot });
        self.labels[slot].count(id, ns.saturating_sub(nested_ns), self.round.number, self.ring.written());
    }

    pub(crate) fn begin_frame(&mut self, now: u64) {
        (self.round.began, self.round.before_ns) = (Some(now), self.round.calls_ns);
    }

    /// Returns the report if the frame was a hitch. Give it back with `recycle`.
    pub(crate) fn end_frame(&mut self, frame: u64, now: u64) -> Option<Hitch> {
        let next = Round { number: self.round.number + 1, first_call: self.ring.written(), ..Round::default() };
        let round = std::mem::replace(&mut self.round, next);
        let start = round.began?;
        let ns = now.saturating_sub(start).saturating_add(round.before_ns);
        let calls = round.first_call..self.ring.written();
        self.ring.push_frame(FrameRecord { frame, start, end: now.max(start), ns, calls });

        let (ms, totals) = (milliseconds(ns), &mut self.totals);
        totals.frames += 1;
        totals.last_ms = ms;
        totals.mean_ms += (ms - totals.mean_ms) / totals.frames as f64;
        if ms > totals.worst_ms || totals.frames == 1 {
            (totals.worst_ms, totals.worst_frame) = (ms, frame);
        }
        if self.limits.hitch_ms == 0.0 || ms <= self.limits.hitch_ms {
            self.usual.add(ns);
            return None;
        }
        totals.hitches += 1;
        let mut hitch = self.spare_hitch.take().unwrap_or_else(Hitch::with_room);
        (hitch.frame, hitch.ms, hitch.usual_ms) = (frame, ms, self.usual.ms());
        hitch.other_ms = milliseconds(ns.saturating_sub(round.calls_ns));
        hitch.explain(&mut self.labels, round.number);
        Some(hitch)
    }

    pub(crate) fn recycle(&mut self, hitch: Hitch) {
        self.spare_hitch = Some(hitch);
    }

    /// Forgets old names once enough have piled up, with the part of the ring that needs them.
    #[inline]
    pub(crate) fn tidy(&mut self, has_system: &dyn Fn(Id) -> bool) {
        if self.labels.is_crowded() && self.open.is_empty() {
            self.ring.forget_before(self.labels.sweep(has_system));
        }
    }

    pub(crate) fn stats(&self) -> Result<ProfileStats> {
        let mut times = memory::collect(self.ring.frames().map(|frame| frame.ns), "the profile's frame times")?;
        times.sort_unstable();
        let rank = |percent: usize| (times.len() * percent).div_ceil(100).saturating_sub(1);
        let percentile = |percent| times.get(rank(percent)).map_or(0.0, |&ns| milliseconds(ns));
        Ok(ProfileStats {
            recent_frames: times.len() as u64,
            p50_ms: percentile(50),
            p99_ms: percentile(99),
            ..self.totals
        })
    }

    /// The one that has taken most time in all comes first.
    pub(crate) fn entries(&self, has_system: &dyn Fn(Id) -> bool) -> Result<Vec<ProfileEntry>> {
        let listed = self.labels.iter().filter(|(_, label)| label.calls > 0 && !label.is_removed(has_system));
        let mut order = memory::collect(listed.map(|(slot, label)| (!label.total_ns, slot)), "the profile's entries")?;
        order.sort_unstable();
        memory::collect(order.iter().map(|&(_, slot)| self.labels[slot].entry()), "the profile's entries")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_work_is_taken_out_of_the_outer_call_and_follows_it_in_the_trace() {
        let mut profile = Profile::new(ProfileLimits::default()).unwrap();
        profile.begin_frame(0);
        profile.open_system(0, Id(1), &"load".into(), Phase::Update, 0);
        profile.open(&Work { kind: WorkKind::Queue, id: Id(2), name: "stream", phase: Phase::Idle }, 0);
        profile.close(60_000_000);
        profile.close(61_000_000);
        let hitch = profile.end_frame(1, 61_000_000).unwrap();
        let times: Vec<_> = hitch.culprits.iter().map(|culprit| (&*culprit.name, culprit.ms)).collect();
        assert_eq!((times, hitch.other_ms), (vec![("stream", 60.0), ("load", 1.0)], 0.0));

        let mut trace = Vec::new();
        profile.write_trace(&mut trace).unwrap();
        let trace: serde_json::Value = serde_json::from_slice(&trace).unwrap();
        assert!(trace["traceEvents"][3]["name"] == "load" && trace["traceEvents"][3]["dur"] == 61_000.0);
    }
}
