//! A rollback's data: the players' inputs, the saved states, effects and timers. The executor drives it.

mod config;
mod effects;
mod export_format;
mod inputs;
mod own_state;
mod parts;
mod peers;
mod player_commands;
mod saving;
mod sync_test;
mod timer_log;

use std::cell::{Cell, OnceCell, RefCell};
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use rustc_hash::FxHashMap;

pub use config::{Desync, Effect, EffectStage, Prediction, RollbackConfig, RollbackStats};
pub(crate) use config::{MOST_INPUT_BYTES, RollbackSettings};
use effects::Effects;
pub(crate) use export_format::{ExportedState, ExportedTimer};
use inputs::{Inputs, each_player};
pub(crate) use own_state::hash_simulation;
use parts::Part;
pub use parts::RollbackState;
pub(crate) use parts::{TickHashes, check_size as check_state_size};
pub(crate) use peers::PeerView;
pub(crate) use sync_test::{Cause, find_swap};
use timer_log::TimerLog;

use super::simulation::{SimulationState, Switch};
use crate::base::{Error, Failure, Gate, Id, Phase, Result, Status, memory};
use crate::commands::{Inbox, LogEntry, SavedCommands};
use crate::net::Mesh;
use crate::replay::{ReplayInfo, Report, RollbackLayout, TickRecord};
use crate::time::Span;

/// A rollback counts its ticks with plain additions, so it starts no later than this.
const LAST_START: u64 = 1 << 62;

/// The part of a rollback that its handle and any worker can reach.
pub(crate) struct Shared {
    pub(crate) settings: RollbackSettings,
    /// Whether a tick is running, whose inputs are in `row`.
    in_tick: AtomicBool,
    /// Each player's input starts a word. A host mostly reads its input in words, and that stalls the processor if they
    /// have just been written as single bytes.
    row: Box<[AtomicU32]>,
}

impl Shared {
    pub(crate) fn check_in_tick(&self, call: &str) -> Result {
        if self.in_tick.load(Ordering::Acquire) { Ok(()) } else { Err(outside_tick(call)) }
    }

    /// Gives `write` a player's input for the running tick in pieces, each with its offset.
    #[inline(always)]
    pub(crate) fn input(&self, player: u32, size: usize, mut write: impl FnMut(usize, &[u8])) -> Result {
        let RollbackSettings { players, input_size, .. } = self.settings;
        if player >= players || size != input_size as usize || !self.in_tick.load(Ordering::Acquire) {
            return Err(self.why_no_input(player, size));
        }
        let word = |index: usize| self.row[player as usize * size.div_ceil(4) + index].load(Ordering::Relaxed);
        for index in 0..size / 4 {
            write(4 * index, &word(index).to_le_bytes());
        }
        for at in size / 4 * 4..size {
            write(at, &[word(at / 4).to_le_bytes()[at % 4]]);
        }
        Ok(())
    }

    /// `row` has every player's input, with no gaps.
    #[inline(always)]
    fn set_inputs(&self, mut row: &[u8]) {
        let size = self.settings.input_size as usize;
        let mut left = size;
        for word in &self.row {
            let (value, taken) = match row.first_chunk().filter(|_| left >= 4) {
                Some(&bytes) => (u32::from_le_bytes(bytes), 4),
                None => (row[..left].iter().rfold(0, |value, &byte| value << 8 | u32::from(byte)), left),
            };
            word.store(value, Ordering::Relaxed);
            (row, left) = (&row[taken..], if left == taken { size } else { left - taken });
        }
    }

    #[cold]
    fn why_no_input(&self, player: u32, size: usize) -> Error {
        let arguments = self.settings.check_player(player).and_then(|()| self.settings.check_input_size(size));
        arguments.err().unwrap_or_else(|| outside_tick("input"))
    }
}

/// For a failure of the rollback's own, such as a lack of memory.
#[cold]
pub(crate) fn report_error(report: Report<'_>, error: Error) {
    report(&Failure::new("rollback", Some(Phase::Fixed), error));
}

fn outside_tick(call: &str) -> Error {
    Error::new(Status::LIFECYCLE, format!("{call} was called outside a tick; call it from FIXED or a tick timer"))
}

/// Everything as it was before one tick.
///
/// The fields are borrowed one by one, because a part's callback may change a switch in every saved `simulation`.
#[derive(Default)]
pub(crate) struct SavedState {
    pub(crate) simulation: RefCell<SimulationState>,
    pub(crate) commands: RefCell<SavedCommands>,
    /// `None` for a part whose save failed.
    pub(crate) parts: RefCell<Vec<Option<Vec<u8>>>>,
    /// From the first run of the tick that led here, with the inputs that it has now.
    pub(crate) hashes: RefCell<TickHashes>,
}

/// What the rollback is in the middle of. Its callbacks may make only the calls that do not disturb that.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Activity {
    Idle,
    Delivering,
    /// Running ticks, saving or loading.
    Simulating,
}

pub(crate) struct RollbackSession {
    /// The handle's own gate. It only says whether the host has destroyed the rollback.
    pub(crate) gate: Arc<Gate<()>>,
    pub(crate) shared: Arc<Shared>,
    pub(crate) settings: RollbackSettings,
    config: RollbackConfig,
    pub(crate) inputs: RefCell<Inputs>,
    pub(crate) parts: RefCell<Vec<Part>>,
    /// A ring with the state before each tick from `confirmed` on.
    saved: Box<[SavedState]>,
    /// A tick whose place is the first in that ring. It spares most lookups a division.
    lap_start: Cell<u64>,
    effects: RefCell<Effects>,
    pub(crate) timers: RefCell<TimerLog>,
    /// The groups that ticks have switched or scaled, each with its switch from before that. An export holds them
    /// even while they are empty, because a later tick may start a timer there.
    pub(crate) switched_groups: RefCell<FxHashMap<Id, Switch>>,
    /// The hashes of the run in progress, or else of the latest.
    pub(crate) hashes: RefCell<TickHashes>,
    scratch: RefCell<Option<Vec<u8>>>,
    pub(crate) confirmed: Cell<u64>,
    /// Whether the first tick has begun.
    pub(crate) has_started: Cell<bool>,
    /// Whether a state has been imported since the last tick.
    pub(crate) is_imported: Cell<bool>,
    /// The scheduler has been disposed.
    pub(crate) is_disposed: Cell<bool>,
    pub(crate) activity: Cell<Activity>,
    pub(crate) has_desynced: Cell<bool>,
    /// The links to the peers. It is made when it is first used.
    mesh: OnceCell<Box<RefCell<Mesh>>>,
    /// Whether the peers have made the scheduler follow them.
    pub(crate) follows_peers: Cell<bool>,
    counts: RefCell<RollbackStats>,
    last_stalled_frame: Cell<Option<u64>>,
}

impl RollbackSession {
    pub(crate) fn new(config: RollbackConfig, tick: u64, step: Span) -> Result<Self> {
        let settings = config.settings;
        settings.check()?;
        check_start(tick)?;
        let saved = memory::collect((0..settings.window + 2).map(|_| SavedState::default()), "the saved states")?;
        let row = (0..settings.players * settings.input_size.div_ceil(4)).map(|_| AtomicU32::new(0)).collect();
        Ok(Self {
            gate: Arc::new(Gate::new(())),
            shared: Arc::new(Shared { settings, in_tick: AtomicBool::new(false), row }),
            settings,
            inputs: RefCell::new(Inputs::new(settings, tick, step)?),
            config,
            parts: RefCell::default(),
            saved: saved.into_boxed_slice(),
            lap_start: Cell::new(0),
            effects: RefCell::default(),
            timers: RefCell::default(),
            switched_groups: RefCell::default(),
            hashes: RefCell::default(),
            scratch: RefCell::default(),
            confirmed: Cell::new(tick),
            has_started: Cell::new(false),
            is_imported: Cell::new(false),
            is_disposed: Cell::new(false),
            activity: Cell::new(Activity::Idle),
            has_desynced: Cell::new(false),
            mesh: OnceCell::new(),
            follows_peers: Cell::new(false),
            counts: RefCell::default(),
            last_stalled_frame: Cell::new(None),
        })
    }

    /// From then on, none of its callbacks runs, and the host's memory is not touched.
    #[inline(always)]
    pub(crate) fn has_ended(&self) -> bool {
        self.is_disposed.get() || self.gate.life().is_closing()
    }

    pub(crate) fn stats(&self) -> RollbackStats {
        let (inputs, confirmed_ticks) = (self.inputs.borrow(), self.confirmed.get());
        let (local_input_ticks, predicted_ticks) = (inputs.local_end(), inputs.next() - confirmed_ticks);
        RollbackStats { confirmed_ticks, local_input_ticks, predicted_ticks, ..*self.counts.borrow() }
    }

    #[inline(always)]
    pub(crate) fn count(&self, change: impl FnOnce(&mut RollbackStats)) {
        change(&mut self.counts.borrow_mut());
    }

    pub(crate) fn count_stall(&self, frame: u64) {
        if self.last_stalled_frame.replace(Some(frame)) != Some(frame) {
            self.count(|counts| counts.stalled_frames += 1);
        }
    }

    /// Runs `work` as this activity.
    #[inline(always)]
    pub(crate) fn during<R>(&self, activity: Activity, work: impl FnOnce() -> R) -> R {
        let before = self.activity.replace(activity);
        let result = work();
        self.activity.set(before);
        result
    }

    /// Refuses a call from a tick, or from a callback that saves, loads, hashes or predicts.
    #[inline]
    pub(crate) fn check_not_simulating(&self, call: &str) -> Result {
        #[cold]
        fn refuse(call: &str) -> Error {
            let message =
                format!("{call} was called while the rollback runs ticks or handles state; call it outside FIXED");
            Error::new(Status::LIFECYCLE, message)
        }
        if self.activity.get() == Activity::Simulating { Err(refuse(call)) } else { Ok(()) }
    }

    /// Refuses a call from a tick, or from any of the rollback's callbacks.
    pub(crate) fn check_idle(&self, call: &str) -> Result {
        if self.activity.get() == Activity::Idle {
            return Ok(());
        }
        let message = format!("{call} was called from a tick or from one of the rollback's callbacks");
        Err(Error::new(Status::LIFECYCLE, message + "; call it afterwards"))
    }

    pub(crate) fn check_all_confirmed(&self) -> Result {
        self.check_not_simulating("start_recording")?;
        match self.stats().predicted_ticks {
            0 => Ok(()),
            ticks => Err(Error::new(
                Status::LIFECYCLE,
                format!("a recording cannot start while {ticks} ticks are unconfirmed; start it before the first tick"),
            )),
        }
    }

    /// Forgets all ticks and inputs, and waits for its first tick again.
    pub(crate) fn restart(&self, tick: u64) -> Result {
        check_start(tick)?;
        self.inputs.borrow_mut().restart(tick);
        self.effects.borrow_mut().restart();
        self.confirmed.set(tick);
        self.has_started.set(false);
        Ok(())
    }

    /// The part of starting a playback that can fail. It changes nothing that a host could see.
    pub(crate) fn prepare_playback(&self, info: &ReplayInfo) -> Result {
        check_start(info.first_tick)?;
        self.set_step(Span::from_seconds(info.fixed_dt))
    }

    pub(crate) fn set_step(&self, step: Span) -> Result {
        self.inputs.borrow_mut().set_step(step)
    }

    /// What a replay and a rollback that plays it must agree on.
    pub(crate) fn layout(&self) -> RollbackLayout {
        let parts = self.parts.borrow().iter().map(|part| (part.name.to_string(), part.size)).collect();
        RollbackLayout { players: self.settings.players, input_size: self.settings.input_size, parts }
    }
}

pub(crate) fn check_start(tick: u64) -> Result {
    if tick <= LAST_START {
        return Ok(());
    }
    Err(Error::new(Status::LIMIT, format!("a rollback cannot start at tick {tick}; the limit is {LAST_START}")))
}

/// Inputs and effects.
impl RollbackSession {
    pub(crate) fn hold_input(&self, player: u32, input: &[u8]) -> Result {
        self.settings.check_local(player, true)?;
        self.settings.check_input_size(input.len())?;
        self.inputs.borrow_mut().hold(player, input);
        Ok(())
    }

    /// The next tick is due. Fixes the local players' inputs and commands, and returns whether the window lets it run.
    pub(crate) fn fix_local_input(&self, inbox: &Inbox) -> bool {
        let inputs = &mut *self.inputs.borrow_mut();
        if let Some(tick) = inputs.fix_local() {
            inbox.take_outgoing(|player, kind, payload| {
                tick >= inputs.dropped_from[player as usize] || inputs.commands.add(player, tick, kind, payload).is_ok()
            });
        }
        inputs.next() < inputs.settled_end() + u64::from(self.settings.window)
    }

    /// A playback gives the next tick its inputs and commands.
    pub(crate) fn take_played(&self, record: &TickRecord) -> Result {
        let (inputs, mut player) = (&mut *self.inputs.borrow_mut(), 0);
        inputs.set_played(&record.inputs);
        record.log.entries.iter().try_for_each(|(_, entry)| match entry {
            LogEntry::Command { kind, payload, .. } => {
                inputs.commands.add(player, inputs.next(), *kind, &record.log.bytes[payload.clone()])
            }
            &LogEntry::Player(next) => {
                player = next;
                Ok(())
            }
            LogEntry::Discard { .. } => Ok(()),
        })
    }

    /// Fills a confirmed tick's record with its inputs and the players' commands.
    pub(crate) fn describe_tick(&self, tick: u64, record: &mut TickRecord) {
        let (inputs, mut last_player) = (self.inputs.borrow(), 0);
        record.tick = tick;
        record.inputs.clear();
        record.inputs.extend_from_slice(inputs.row(tick));
        record.log.clear();
        for (turn, (player, kind, payload)) in (0..).zip(inputs.commands.of_tick(tick)) {
            if mem::replace(&mut last_player, player) != player {
                record.log.add(turn, LogEntry::Player(player));
            }
            record.log.add_command(turn, kind, tick, payload);
        }
    }

    /// Predicts what is missing, and hands the tick its inputs and the players' commands.
    #[inline(always)]
    pub(crate) fn begin_tick(&self, tick: u64, inbox: &Inbox, report: Report<'_>) {
        let predicted = self.inputs.borrow().players_to_predict(tick);
        each_player(predicted).for_each(|player| self.predict(player, tick, report));
        let inputs = self.inputs.borrow();
        self.shared.set_inputs(inputs.row(tick));
        let has_commands = !inputs.commands.is_empty();
        drop(inputs);
        if has_commands {
            self.queue_commands(tick, inbox, report);
        }
        self.timers.borrow_mut().begin_tick();
        self.hashes.borrow_mut().clear();
        self.shared.in_tick.store(true, Ordering::Release);
    }

    #[inline(never)]
    fn queue_commands(&self, tick: u64, inbox: &Inbox, report: Report<'_>) {
        let inputs = self.inputs.borrow();
        let queued = inputs.commands.of_tick(tick).try_for_each(|command| inbox.queue_from_player(tick, command));
        drop(inputs);
        if let Err(error) = queued {
            report_error(report, error);
        }
    }

    #[inline(never)]
    fn predict(&self, player: u32, tick: u64, report: Report<'_>) {
        let mut inputs = self.inputs.borrow_mut();
        let (age, latest) = inputs.predict(player, tick);
        let Some(predictor) = self.config.predictor.as_ref().filter(|_| !self.has_ended()) else { return };
        let guess = &mut [0; MOST_INPUT_BYTES as usize][..latest.len()];
        guess.copy_from_slice(latest);
        drop(inputs);
        match predictor(&Prediction { player, tick, age }, guess) {
            Ok(()) => self.inputs.borrow_mut().set_prediction(player, tick, guess),
            Err(error) => report(&Failure::new("rollback:predict", Some(Phase::Fixed), error)),
        }
    }

    #[inline(always)]
    pub(crate) fn end_tick(&self) {
        self.shared.in_tick.store(false, Ordering::Relaxed);
    }

    /// Whether the next run of this tick is its first with the input that it now has.
    #[inline(always)]
    pub(crate) fn is_first_run(&self, tick: u64) -> bool {
        self.inputs.borrow().is_outdated(tick)
    }

    /// Keeps the hashes of a first run, which reruns are compared with.
    pub(crate) fn keep_first_run(&self, tick: u64) {
        mem::swap(&mut *self.saved(tick + 1).hashes.borrow_mut(), &mut *self.hashes.borrow_mut());
        self.inputs.borrow_mut().tick_has_run(tick);
        self.is_imported.set(false);
    }

    /// The tick to rewind to, if the ticks that have run need that or the sync test asks for it.
    #[inline]
    pub(crate) fn rewind_target(&self, checks: bool) -> u64 {
        let inputs = self.inputs.borrow();
        let checked = inputs.next().saturating_sub(if checks { self.settings.check_distance.into() } else { 0 });
        inputs.first_wrong().min(checked.max(self.confirmed.get()))
    }

    /// Every tick below this one can be confirmed, once it has run.
    #[inline]
    pub(crate) fn confirmable_end(&self, checks: bool) -> u64 {
        let inputs = self.inputs.borrow();
        inputs.settled_end().min(inputs.next().saturating_sub(if checks {
            self.settings.check_distance.into()
        } else {
            0
        }))
    }

    pub(crate) fn make_effect(&self, tick: Option<u64>, kind: u32, key: u64, payload: &[u8]) -> Result {
        let tick = tick.ok_or_else(|| outside_tick("effect"))?;
        self.effects.borrow_mut().make((tick, kind, key), payload)
    }

    pub(crate) fn deliver_effects(&self, may_call: impl Fn() -> bool) {
        let handler = || self.config.on_effect.as_ref().filter(|_| !self.has_ended() && may_call());
        let tell = |effect: &Effect<'_>| _ = handler().inspect(|handler| handler(effect));
        self.during(Activity::Delivering, || self.effects.borrow_mut().deliver(self.confirmed.get(), tell));
    }

    pub(crate) fn report_desync(&self, desync: &Desync, report: Report<'_>) {
        self.has_desynced.set(true);
        match &self.config.on_desync {
            _ if self.has_ended() => {}
            Some(handler) => handler(desync),
            None => report(&Failure::new("rollback:desync", Some(Phase::Fixed), Error::callback(&desync.text))),
        }
    }
}
