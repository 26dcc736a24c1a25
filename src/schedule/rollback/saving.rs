//! Saving, loading and hashing the state.

use std::cell::RefCell;
use std::sync::Arc;

use super::own_state;
use super::parts::{Part, combine};
use super::{ExportedState, RollbackSession, RollbackState, SavedState, report_error};
use crate::base::{Error, Failure, FailureList, Id, Result, Status};
use crate::commands::Inbox;
use crate::replay::{Report, RollbackLayout, fold_hash};
use crate::schedule::simulation::{SimulationState, Switch};

impl RollbackSession {
    /// On failure `state` is dropped last, with nothing borrowed.
    pub(crate) fn add_part(&self, name: &str, state: Box<dyn RollbackState>) -> Result {
        let part = Part::new(name, state)?;
        let mut parts = self.parts.borrow_mut();
        if parts.iter().any(|other| other.name == part.name) {
            return Err(Error::new(Status::DUPLICATE, format!("a state is already named '{name}'; pick another name")));
        }
        if parts.len() == RollbackLayout::MOST_PARTS {
            return Err(Error::new(
                Status::LIMIT,
                format!("there are already {} parts of state, the limit", parts.len()),
            ));
        }
        parts.push(part);
        Ok(())
    }

    /// The state before `tick`.
    #[inline(always)]
    pub(crate) fn saved(&self, tick: u64) -> &SavedState {
        let length = self.saved.len() as u64;
        if tick.wrapping_sub(self.lap_start.get()) >= length {
            self.lap_start.set(tick - tick % length);
        }
        &self.saved[(tick - self.lap_start.get()) as usize]
    }

    /// Calls `work` for each part until the rollback ends, and reports its failures afterwards.
    #[inline(always)]
    fn for_each_part(&self, report: Report<'_>, mut work: impl FnMut(usize, &mut Part) -> Result) -> bool {
        let (mut parts, mut failures) = (self.parts.borrow_mut(), None::<Vec<Failure>>);
        for (index, part) in parts.iter_mut().enumerate() {
            if self.has_ended() {
                break;
            }
            if let Err(error) = work(index, part) {
                part.note_failure(error, &mut failures);
            }
        }
        drop(parts);
        let Some(failures) = failures else { return !self.has_ended() };
        failures.iter().for_each(report);
        false
    }

    /// Saves everything as the state before the next tick.
    #[inline(always)]
    pub(crate) fn save(&self, simulation: &RefCell<SimulationState>, inbox: &Inbox, hashes: bool, report: Report<'_>) {
        let mut simulation = simulation.borrow_mut();
        let slot = self.saved(simulation.tick);
        simulation.save_to(&mut slot.simulation.borrow_mut());
        drop(simulation);
        let (commands, mut whole) = (inbox.save(&mut slot.commands.borrow_mut()), 0);
        let is_whole = self.for_each_part(
            report,
            #[inline(always)]
            |index, part| {
                let mut buffers = slot.parts.borrow_mut();
                if index == buffers.len() {
                    buffers.push(None);
                }
                let buffer = &mut buffers[index];
                part.save(buffer)?;
                if hashes && !self.has_ended() {
                    let hash = part.hash_saved(buffer.as_deref().unwrap_or_default())?;
                    self.hashes.borrow_mut().parts.push(hash);
                    whole = combine(whole, hash);
                }
                Ok(())
            },
        );
        match hashes && is_whole {
            true => self.hashes.borrow_mut().whole.end = Some(fold_hash(whole)),
            false => self.hashes.borrow_mut().clear(),
        }
        if let Err(error) = commands {
            report_error(report, error);
        }
    }

    /// Loads the host's parts as they were before `tick`.
    pub(crate) fn load_parts(&self, tick: u64, report: Report<'_>) {
        self.effects.borrow_mut().rewind(tick);
        let buffers = &self.saved(tick).parts;
        self.for_each_part(report, |index, part| match &buffers.borrow()[index] {
            Some(bytes) => part.state.load(bytes),
            None => Err(Error::callback(format!("it cannot be rewound to tick {tick}, because its save had failed"))),
        });
    }

    /// Loads the parts of an imported state, and goes on from its tick. The ticks since then will run again.
    pub(crate) fn continue_from(&self, state: &ExportedState<'_>) -> Result {
        let mut inputs = self.inputs.borrow_mut();
        inputs.continue_from(state.tick, state.last_inputs);
        for (player, &tick) in (0..).zip(&state.dropped_from).filter(|&(_, &tick)| tick != u64::MAX) {
            // It fails if the player has been dropped here from an earlier tick, which then stands.
            let _ = inputs.drop_player(player, tick.max(state.tick), state.tick);
        }
        drop(inputs);
        match self.has_started.get() {
            true => self.effects.borrow_mut().rewind(state.tick),
            false => self.effects.borrow_mut().restart(),
        }
        self.timers.take();
        self.confirmed.set(state.tick);
        self.is_imported.set(true);
        let failures = RefCell::new(FailureList::default());
        let report = |failure: &Failure| failures.borrow_mut().push(|| failure.clone());
        self.for_each_part(&report, |index, part| part.state.load(state.parts[index]));
        Error::gather("loading the imported state", failures.into_inner())
    }

    /// Whether every tick is hashed, even with no recording.
    #[inline(always)]
    pub(crate) fn needs_hashes(&self) -> bool {
        self.settings.check_distance > 0 || self.has_peers()
    }

    /// The hash of all the parts as they are now.
    pub(crate) fn hash_now(&self, report: Report<'_>) -> Option<u32> {
        let (mut scratch, mut whole) = (self.scratch.take(), 0);
        let is_whole = self.for_each_part(report, |_, part| {
            whole = combine(whole, part.hash_now(&mut scratch)?);
            Ok(())
        });
        self.scratch.replace(scratch);
        is_whole.then(|| fold_hash(whole))
    }

    /// The first part in which the latest run of `tick` differs from its first.
    #[inline(always)]
    pub(crate) fn differing_part(&self, tick: u64) -> Option<Arc<str>> {
        let (first, latest) = (self.saved(tick + 1).hashes.borrow(), self.hashes.borrow());
        if let Some(index) = first.parts.iter().zip(&latest.parts).position(|(first, latest)| first != latest) {
            return Some(self.parts.borrow()[index].name.clone());
        }
        let index = first.own.iter().zip(&latest.own).position(|(first, latest)| first != latest)?;
        first.whole.end.and(latest.whole.end).map(|_| own_state::NAMES[index].into())
    }

    /// A switch that the simulation does not own has changed outside a tick, so no rewind may bring the old one back.
    pub(crate) fn set_saved_switch(&self, id: Id, switch: Switch) {
        self.switched_groups.borrow_mut().remove(&id);
        self.saved.iter().for_each(|saved| saved.simulation.borrow_mut().switches.set(id, switch));
    }
}
