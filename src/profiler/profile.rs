//! What the profiler has measured. It is given times, and never reads a clock.

use std::sync::Arc;

use super::batches::{BatchProfile, BatchRun, Batches};
use super::groups::{self, GroupProfile};
use super::hitch::Hitch;
use super::labels::{Label, Labels, Slot, SystemLabel, Usual};
use super::ring::{Call, FrameRecord, Ring};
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
    /// The group that a system is in.
    pub group: Option<Id>,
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

/// A frame, with the work done between it and the one before.
#[derive(Default)]
struct Round {
    number: u64,
    first_call: u64,
    began: Option<u64>,
    before_ns: u64,
    calls_ns: u64,
    rollback_depth: u64,
}

pub(crate) struct Profile {
    limits: ProfileLimits,
    pub(super) labels: Labels,
    pub(super) ring: Ring,
    batches: Batches,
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
            batches: Batches::default(),
            round: Round::default(),
            totals: ProfileStats::default(),
            usual: Usual::default(),
            spare_hitch: Some(Hitch::with_room()),
        }))
    }

    /// `ns` is the whole call, and `own_ns` leaves out the work nested in it.
    #[inline(always)]
    pub(super) fn add_system_call(&mut self, system: &SystemLabel, start: u64, ns: u64, own_ns: u64) {
        let slot = self.labels.of_system(system);
        self.add(Call { start, ns, slot, worker: 0 }, system.id, own_ns);
    }

    /// Nothing can be nested in a parallel system, because the gate is shut to it.
    pub(crate) fn add_parallel_call(&mut self, system: &SystemLabel, worker: u32, start: u64, ns: u64) {
        let slot = self.labels.of_system(system);
        self.add(Call { start, ns, slot, worker }, system.id, ns);
    }

    /// After the batch's calls have been added. `path` is its longest chain, with each system's time.
    pub(crate) fn add_batch<'a>(
        &mut self,
        run: BatchRun<'_>,
        path: impl Iterator<Item = (&'a SystemLabel, u64)>,
        starts_batch: &dyn Fn(Id) -> bool,
    ) {
        // Calls that overlap take up the frame's time only once.
        self.round.calls_ns = self.round.calls_ns.saturating_sub(run.work_ns.saturating_sub(run.ns));
        self.batches.add(&run, path, starts_batch);
    }

    pub(super) fn add_call(&mut self, work: &Work<'_>, start: u64, ns: u64, own_ns: u64) {
        let slot = self.labels.of_name(work);
        self.add(Call { start, ns, slot, worker: 0 }, work.id, own_ns);
    }

    #[inline(always)]
    fn add(&mut self, call: Call, id: Id, own_ns: u64) {
        self.round.calls_ns = self.round.calls_ns.saturating_add(own_ns);
        self.ring.push_call(call);
        self.labels[call.slot].count(id, own_ns, self.round.number, self.ring.written());
    }

    pub(crate) fn note_rollback(&mut self, depth: u64) {
        self.round.rollback_depth = self.round.rollback_depth.max(depth);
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
        hitch.rollback_depth = round.rollback_depth;
        hitch.explain(&mut self.labels, round.number);
        Some(hitch)
    }

    pub(crate) fn recycle(&mut self, hitch: Hitch) {
        self.spare_hitch = Some(hitch);
    }

    /// Forgets old names once enough have piled up, with the part of the ring that needs them.
    #[inline]
    pub(crate) fn tidy(&mut self, has_system: &dyn Fn(Id) -> bool) {
        if self.labels.is_crowded() {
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
        let listed = self.listed(has_system);
        let mut order = memory::collect(listed.map(|(slot, label)| (!label.total_ns, slot)), "the profile's entries")?;
        order.sort_unstable();
        memory::collect(order.iter().map(|&(_, slot)| self.labels[slot].entry()), "the profile's entries")
    }

    pub(crate) fn groups(&self, has_system: &dyn Fn(Id) -> bool) -> Vec<GroupProfile> {
        groups::totals(self.listed(has_system).map(|(_, label)| label), self.totals.frames)
    }

    pub(crate) fn batches(&self, starts_batch: &dyn Fn(Id) -> bool) -> Vec<BatchProfile> {
        self.batches.list(starts_batch)
    }

    fn listed<'a>(&'a self, has_system: &'a dyn Fn(Id) -> bool) -> impl Iterator<Item = (Slot, &'a Label)> {
        self.labels.iter().filter(|(_, label)| !label.is_removed(has_system))
    }
}
