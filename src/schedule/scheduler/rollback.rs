//! The public face of a scheduler's rollback.

use std::io::{self, Write};
use std::sync::Arc;

use super::Scheduler;
use crate::base::{Error, Gate, Id, Managed, Owned, Result, in_parallel_system, memory};
use crate::commands::{Command, check_payload};
use crate::schedule::core::SchedulerCore;
use crate::schedule::rollback::{RollbackConfig, RollbackSession, RollbackState, RollbackStats, Shared};
use crate::schedule::{FrameContext, export};

/// What a timer runs, as [`Rollback::import_state`] asks for it.
pub type TimerFn = Box<dyn FnMut(&FrameContext) -> Result + Send>;

/// Runs a scheduler's ticks on predicted input, and runs them again when the real input turns out to differ.
///
/// ```
/// use aura::{FrameFlags, Rollback, RollbackConfig, Scheduler, SchedulerConfig};
///
/// let scheduler = Scheduler::new(SchedulerConfig::default())?;
/// let rollback = Rollback::new(&scheduler, RollbackConfig::default().input_size(1))?;
/// rollback.set_input(0, &[1])?;
/// scheduler.frame(1.0 / 60.0, FrameFlags::NONE)?;
///
/// // Player 1's input arrives late, and is not the zero that was predicted.
/// rollback.confirm_input(1, 0, &[7])?;
/// scheduler.frame(0.0, FrameFlags::NONE)?;
/// let stats = rollback.stats()?;
/// assert_eq!((stats.resimulated_ticks, stats.confirmed_ticks), (1, 1));
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Rollback {
    /// It only tells whether the rollback has been destroyed. All calls go through the scheduler's gate.
    gate: Arc<Gate<()>>,
    scheduler: Scheduler,
    shared: Arc<Shared>,
}

impl Rollback {
    /// Starts at the scheduler's next tick. A scheduler has one rollback at a time, and either may be dropped first.
    pub fn new(scheduler: &Scheduler, config: RollbackConfig) -> Result<Owned<Self>> {
        scheduler.live(|core| {
            let session = core.attach_rollback(config)?;
            let (gate, shared) = (session.gate.clone(), session.shared.clone());
            Ok(Owned::new(Self { gate, scheduler: scheduler.clone(), shared }))
        })
    }

    /// Registers a part of the game's state under a unique name. Parts may be added until the first tick.
    pub fn add_state(&self, name: &str, state: impl RollbackState) -> Result {
        let state: Box<dyn RollbackState> = Box::new(state);
        self.with(|core, session| {
            session.check_not_simulating("add_state")?;
            core.check_rollback_can_change("a part of the state cannot be added")?;
            session.add_part(name, state)
        })
    }

    /// Sets what a local player holds, from the next tick to begin plus `input_delay`, until it is set again.
    pub fn set_input(&self, player: u32, input: &[u8]) -> Result {
        self.with(|_, session| session.hold_input(player, input))
    }

    /// Gives a remote player's real input for a tick, in any order. The same again is harmless.
    ///
    /// If that tick has run on another prediction, the next frame rewinds. During a playback it is ignored.
    pub fn confirm_input(&self, player: u32, tick: u64, input: &[u8]) -> Result {
        self.with_remote("confirm_input", player, |session| {
            session.settings.check_input_size(input.len())?;
            session.inputs.borrow_mut().confirm(player, tick, input)
        })
    }

    /// Gives one of a remote player's commands. Give each once, in the order they were pushed, and before that
    /// player's input for the same tick.
    pub fn confirm_command(&self, player: u32, tick: u64, kind: u32, payload: &[u8]) -> Result {
        check_payload(payload)?;
        self.with_remote("confirm_command", player, |session| {
            session.inputs.borrow_mut().confirm_command(player, tick, kind, payload)
        })
    }

    /// Makes a player's input zero from `tick` on, and drops their commands from then. Name the same tick on every
    /// peer. It must not be below the confirmed ticks.
    pub fn drop_player(&self, player: u32, tick: u64) -> Result {
        self.with(|core, session| {
            session.check_not_simulating("drop_player")?;
            session.settings.check_player(player)?;
            let confirmed = session.confirmed.get();
            if core.is_playing() { Ok(()) } else { session.inputs.borrow_mut().drop_player(player, tick, confirmed) }
        })
    }

    /// Copies out a player's input for the running tick, real or predicted. Any thread may call it during a tick.
    pub fn input(&self, player: u32, out: &mut [u8]) -> Result {
        self.input_pieces(player, out.len(), |at, piece| out[at..][..piece.len()].copy_from_slice(piece))
    }

    #[inline(always)]
    pub(crate) fn input_pieces(&self, player: u32, size: usize, write: impl FnMut(usize, &[u8])) -> Result {
        self.shared.input(player, size, write)
    }

    /// Adds a command of this local player's. [`Commands::push`](crate::Commands::push) from outside a tick does the
    /// same for the lowest local player. Any thread may call it.
    pub fn push_command(&self, player: u32, kind: u32, payload: &[u8]) -> Result {
        self.shared.settings.check_local(player, true)?;
        if self.life().is_closing() {
            return Err(Error::disposed("rollback"));
        }
        self.scheduler.commands.push_as(&self.gate, player, kind, payload)
    }

    /// Copies out a local player's input for a tick below `local_input_ticks`, to send it. It is kept for ten seconds.
    pub fn local_input(&self, player: u32, tick: u64, out: &mut [u8]) -> Result {
        self.with(|_, session| {
            session.settings.check_local(player, true)?;
            session.settings.check_input_size(out.len())?;
            out.copy_from_slice(session.inputs.borrow().local(player, tick)?);
            Ok(())
        })
    }

    /// Shows a local player's commands for a tick below `local_input_ticks`, to send them.
    pub fn local_commands(&self, player: u32, tick: u64, mut visit: impl FnMut(&Command<'_>) -> Result) -> Result {
        // Each is copied out, since the visitor may call anything.
        let nth = |index: usize| {
            self.with(|core, session| {
                session.settings.check_local(player, true)?;
                let inputs = session.inputs.borrow();
                inputs.check_local_tick(tick)?;
                let command = inputs.commands.nth(player, tick, index);
                command.map(|(kind, payload)| Ok((kind, core.inbox.copy_payload(payload)?))).transpose()
            })
        };
        self.scheduler.read(|core| {
            for index in 0.. {
                let Some((kind, payload)) = nth(index)? else { break };
                let result = visit(&Command { kind, tick, payload: payload.bytes(), player: Some(player) });
                core.inbox.recycle_payload(payload);
                result.map_err(Error::callback)?;
            }
            Ok(())
        })
    }

    /// In a tick, makes an effect, such as a sound. It is fired once, however often the tick runs.
    ///
    /// An effect is known by its tick, `kind` and `key`. The payload is copied, and may differ between runs. A
    /// parallel system may call it.
    pub fn effect(&self, kind: u32, key: u64, payload: &[u8]) -> Result {
        check_payload(payload)?;
        let make = move |core: &SchedulerCore, session: &RollbackSession, payload: &[u8]| {
            session.make_effect(core.running_tick(), kind, key, payload)
        };
        let at_batch_end = in_parallel_system(self.scheduler.life(), |system| {
            self.shared.check_in_tick("effect")?;
            let gate = self.scheduler.gate.clone();
            system.defer(payload, move |payload| {
                gate.enter(|owner| {
                    owner.scheduler().rollback().map_or(Ok(()), |it| make(owner.scheduler(), &it, payload))
                })
            })
        });
        at_batch_end.unwrap_or_else(|| self.with(|core, session| make(core, session, payload)))
    }

    /// The confirmed state, with its tick, for a late joiner or as a server's correction.
    ///
    /// It holds the parts, the tick timers, the pending commands and the simulation's switches. It refuses a tick timer
    /// with no name.
    pub fn export_state(&self) -> Result<Vec<u8>> {
        self.export_with(|size, write| {
            let mut bytes = memory::with_capacity(size, "the exported state")?;
            write(&mut bytes).map_err(Error::callback)?;
            Ok(bytes)
        })
    }

    pub(crate) fn export_with<R>(
        &self,
        take: impl FnOnce(usize, &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<R>,
    ) -> Result<R> {
        self.with(|core, session| export::export(core, session, take))
    }

    /// Replaces the state with an exported one, and makes its tick the next. If later ticks have run here, the next
    /// frame runs them again.
    ///
    /// `timer` is given the name and the id of each tick timer, and returns what that timer is to run.
    pub fn import_state(&self, bytes: &[u8], timer: impl FnMut(&str, Id) -> Result<TimerFn>) -> Result {
        self.with(|core, session| export::import(core, session, bytes, timer))
    }

    /// Where it stands.
    pub fn stats(&self) -> Result<RollbackStats> {
        self.with(|_, session| Ok(session.stats()))
    }

    pub(super) fn with<R>(&self, call: impl FnOnce(&SchedulerCore, &RollbackSession) -> Result<R>) -> Result<R> {
        self.scheduler.live(|core| {
            let result = match core.rollback() {
                Some(session) if Arc::ptr_eq(&session.gate, &self.gate) && !session.has_ended() => call(core, &session),
                _ => Err(Error::disposed("rollback")),
            };
            core.detach_ended_rollback();
            result
        })
    }

    /// For what comes from a remote player, which a playback ignores.
    fn with_remote(&self, name: &str, player: u32, call: impl FnOnce(&RollbackSession) -> Result) -> Result {
        self.with(|core, session| {
            session.check_not_simulating(name)?;
            session.settings.check_local(player, false)?;
            if core.is_playing() { Ok(()) } else { call(session) }
        })
    }
}

impl Managed for Rollback {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    /// If a call on the scheduler is using the rollback, that call lets go of it on its way out.
    fn teardown(&self) -> Result {
        let scheduler = self.scheduler.clone();
        let detach = move || scheduler.read(|core| Ok(core.detach_ended_rollback()));
        if self.scheduler.gate.is_mine() && matches!(detach(), Ok(true)) {
            return Ok(());
        }
        self.scheduler.when_free(Box::new(move || detach().map(drop).or(Ok(()))))
    }
}
