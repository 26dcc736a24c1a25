//! The deadline mode: what is left of a frame, and whether a queue's next unit fits in it.
//!
//! A queue runs "by choice" when its unit seems to fit, and is "forced" when `min_every_frames` makes it run anyway.
//! Times are in nanoseconds. Nothing here runs a callback.

use std::cell::Cell;

use super::forecast::Forecast;
use super::registry::Entry;
use crate::base::Phase;

/// The margin grows by this share of the target after a late frame, and shrinks so that about one in 500 is late.
const MARGIN_STEP: f64 = 0.004;
const LATE_SHARE: f64 = 0.002;
/// After `CALM_FRAMES` with no late frame, the margin is outdated and shrinks `CALM_HASTE` times faster.
const CALM_FRAMES: u32 = 1000;
const CALM_HASTE: f64 = 20.0;
/// The largest margin, as a share of the target. A frame that is later than this is an outlier, and is ignored.
const MOST_MARGIN: f64 = 0.1;
/// The worst unit and the worst RENDER seldom fall in one frame, so the margin may be negative: by this share of the
/// difference between the worst and the usual cost of the rest of the frame.
const MOST_GIVEN_BACK: f64 = 0.4;
/// `Target::crowding` grows by 1 after a late frame with a forced turn, up to `MOST_CROWDING`, and falls by
/// `CROWDING_FADE` in any other frame.
const MOST_CROWDING: usize = 6;
const CROWDING_FADE: f64 = 0.001;

/// What is known of the frame after the queues of one phase.
#[derive(Default)]
struct RestOfFrame {
    /// The systems' time, less PRESENT's.
    cost: Forecast,
    /// Extra time to keep back for what the forecasts miss, learnt from late frames.
    margin: f64,
    /// The frames that it has learnt from since the last late one.
    calm: u32,
    /// A queue with work got no turn by choice in this frame.
    refused: bool,
}

impl RestOfFrame {
    /// `late` is how late the frame was, or 0. It is `None` unless this phase's queues were the last to run by choice.
    fn learn(&mut self, late: Option<u64>, length: f64) {
        let step = length * MARGIN_STEP;
        if late.is_some_and(|late| late > 0 && late as f64 <= length * MOST_MARGIN) {
            (self.margin, self.calm) = (self.margin + step, 0);
        } else if late.is_some() || (self.refused && self.margin > 0.0) {
            // A refusal counts too, or a margin that left no room for a unit would never shrink.
            self.calm = self.calm.saturating_add(1);
            let haste = if self.calm > CALM_FRAMES && self.margin > 0.0 { CALM_HASTE } else { 1.0 };
            self.margin -= step * LATE_SHARE * haste;
        }
        self.margin = self.margin.clamp(-MOST_GIVEN_BACK * self.cost.spread() as f64, MOST_MARGIN * length);
        self.refused = false;
    }
}

/// Time that is kept for a turn yet to come in this frame.
#[derive(Clone, Copy, Default)]
pub(super) struct Claim {
    time: u64,
    /// The frames that the queue could still wait. `None` for time that is not from the budget's common time.
    slack: Option<u8>,
}

impl Claim {
    /// `left` is what the frame has for all its queues.
    fn of(entry: &Entry, crowding: u64, left: u64) -> Self {
        let unit = entry.expected_unit();
        if entry.config.drain_whole || entry.reserved > 0 {
            return Self { time: entry.reserved + unit, slack: None };
        }
        let waited = entry.stats.frames_waiting;
        let slack = u64::from(entry.config.min_every_frames).saturating_sub(waited + 1);
        // Room is kept for a waiting queue in the last two frames before it would be forced on a frame that may be
        // full, and earlier when forced turns have been making frames late. One that has just run gets this last.
        let is_near = slack <= 1 + crowding && (waited > 0 || crowding > 1) && unit <= left;
        match entry.stats.pending > 0 && (slack == 0 || is_near) {
            true => Self { time: unit, slack: Some(slack as u8) },
            false => Self::default(),
        }
    }
}

/// The sums of the claims.
#[derive(Default)]
struct Claims {
    apart: u64,
    by_slack: [u64; MOST_CROWDING + 2],
}

impl Claims {
    fn sum_for(&mut self, claim: Claim) -> &mut u64 {
        claim.slack.map_or(&mut self.apart, |slack| &mut self.by_slack[usize::from(slack)])
    }
}

/// The time that a queue may take.
#[derive(Clone, Copy)]
pub(super) struct Room {
    /// The time for its first unit, which may use the claims of queues that are no nearer to being forced.
    first: u64,
    /// The time for the whole turn.
    all: u64,
}

/// A budget's frame against its target.
#[derive(Default)]
pub(super) struct Target {
    /// The target.
    length: u64,
    /// How long after `start` this frame is due. A frame cap may make that less than the target, and 0 in a frame
    /// that is to have no more deferred work than it must.
    due: u64,
    start: u64,
    /// For SCENE and IDLE.
    rests: [RestOfFrame; 2],
    claims: Claims,
    /// How many frames earlier than usual waiting queues are served, learnt from late frames with forced turns.
    crowding: f64,
    /// What the IDLE queues took in this frame.
    idle_queues: u64,
    /// The last phase whose queues ran because there seemed to be room, and when its queues ended.
    filled: Option<(Phase, u64)>,
    /// The same for a turn that `min_every_frames` forced.
    forced: Option<(Phase, u64)>,
}

impl Target {
    pub(super) fn begin_frame(&mut self, now: u64, length: u64, due: u64) {
        (self.start, self.length, self.due) = (now, length, due);
        (self.idle_queues, self.filled, self.forced) = (0, None, None);
    }

    /// Keeps time for the queues of this phase and later ones that must run, now or soon.
    pub(super) fn begin_drain<'a>(&mut self, phase: Phase, now: u64, entries: impl Iterator<Item = &'a mut Entry>) {
        self.claims = Claims::default();
        let (crowding, left) = (self.crowding.ceil() as u64, self.left(phase, now));
        for entry in entries.filter(|entry| entry.config.phase >= phase) {
            entry.claim = Claim::of(entry, crowding, left);
            *self.claims.sum_for(entry.claim) += entry.claim.time;
        }
    }

    fn left(&self, phase: Phase, now: u64) -> u64 {
        let rest = &self.rests[index(phase)];
        let taken = now.wrapping_sub(self.start).saturating_add(rest.cost.high());
        if self.due == 0 { 0 } else { self.due.saturating_add_signed(-rest.margin as i64).saturating_sub(taken) }
    }

    /// The time for the queue whose turn it is, of the `allowance` that the budget has for it.
    pub(super) fn room(&mut self, entry: &mut Entry, now: u64, allowance: u64) -> Room {
        let own = std::mem::take(&mut entry.claim);
        *self.claims.sum_for(own) -= own.time;
        let free = self.left(entry.config.phase, now).saturating_sub(self.claims.apart).min(allowance);
        let less = |claims: &[u64]| free.saturating_sub(claims.iter().sum());
        let all = less(&self.claims.by_slack);
        Room { first: own.slack.map_or(all, |slack| less(&self.claims.by_slack[..usize::from(slack).max(1)])), all }
    }

    pub(super) fn note_refusal(&mut self, phase: Phase) {
        self.rests[index(phase)].refused = true;
    }

    /// `by_choice` is false for a turn that had to run, fit or not.
    pub(super) fn end_turn(&mut self, phase: Phase, end: u64, spent: u64, by_choice: bool, forced: bool) {
        if phase == Phase::Idle {
            self.idle_queues = self.idle_queues.saturating_add(spent);
        }
        if by_choice || self.filled.is_some_and(|(filled, _)| filled == phase) {
            self.filled = Some((phase, end));
        }
        if forced {
            self.forced = Some((phase, end));
        }
    }

    pub(super) fn end_frame(&mut self, phase_ns: &[u64; Phase::COUNT]) {
        // CLEANUP follows the swap, but it delays the start that the next frame is timed from.
        let after_idle = phase_ns[Phase::Cleanup as usize];
        let after_scene =
            after_idle.saturating_add(phase_ns[Phase::Render as usize]).saturating_add(phase_ns[Phase::Idle as usize]);
        self.rests[0].cost.add(after_scene.saturating_sub(self.idle_queues));
        self.rests[1].cost.add(after_idle);

        let start = self.start;
        let took = |phase, end: u64| end.wrapping_sub(start).saturating_add([after_scene, after_idle][index(phase)]);
        let was_crowded = self.forced.take().is_some_and(|(phase, end)| self.due > 0 && took(phase, end) > self.due);
        let change = if was_crowded { 1.0 } else { -CROWDING_FADE };
        self.crowding = (self.crowding + change).clamp(0.0, MOST_CROWDING as f64);

        // If a forced turn made the frame late, a wider margin would only force more turns.
        let filled = self.filled.take().filter(|_| !was_crowded);
        for (at, rest) in self.rests.iter_mut().enumerate() {
            let own = filled.filter(|&(phase, _)| index(phase) == at);
            rest.learn(own.map(|(phase, end)| took(phase, end).saturating_sub(self.due)), self.length as f64);
        }
    }

    /// What is kept back from the SCENE queues for the rest of the frame.
    pub(super) fn expected_render(&self) -> u64 {
        self.rests[0].cost.high()
    }
}

fn index(phase: Phase) -> usize {
    usize::from(phase == Phase::Idle)
}

/// Times the units of one queue's turn. A unit is whatever the queue does between two checks of its deadline.
pub(super) struct UnitTimer {
    room: Room,
    reserve: u64,
    expected: u64,
    /// When the deadline was last checked, from the turn's start.
    checked: Cell<Option<u64>>,
    last_unit: Cell<u64>,
    longest_unit: Cell<u64>,
    passed: Cell<bool>,
}

impl UnitTimer {
    pub(super) fn new(room: Room, entry: &Entry) -> Self {
        let expected = entry.expected_unit();
        Self {
            room,
            reserve: entry.reserved,
            expected,
            checked: Cell::new(None),
            // A rise in cost normally takes two units to show. With no forecast yet, the first is enough.
            last_unit: Cell::new(if entry.unit.is_some() { 0 } else { u64::MAX }),
            longest_unit: Cell::new(0),
            passed: Cell::new(false),
        }
    }

    /// Whether there is room for a first unit.
    pub(super) fn fits(&self) -> bool {
        self.room.first > 0 && self.expected <= self.room.first
    }

    /// Whether to stop, `elapsed` into the turn.
    pub(super) fn passed(&self, elapsed: u64) -> bool {
        let unit = elapsed.saturating_sub(self.checked.replace(Some(elapsed)).unwrap_or(0));
        self.longest_unit.set(self.longest_unit.get().max(unit));
        let next = self.expected.max(unit.min(self.last_unit.replace(unit))).max(1);
        self.passed.set(self.passed.get() || (elapsed >= self.reserve && elapsed.saturating_add(next) > self.room.all));
        self.passed.get()
    }

    /// The longest unit of a finished turn. That is the one to forecast, since it is what makes a frame late.
    pub(super) fn longest_unit(&self, spent: u64) -> u64 {
        self.longest_unit.get().max(spent.saturating_sub(self.checked.get().unwrap_or(0)))
    }
}
