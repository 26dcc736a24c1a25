//! Saving, loading and hashing the state.

use std::cell::{Ref, RefCell, RefMut};
use std::mem;
use std::sync::Arc;

use super::parts::{Part, combine};
use super::{ExportedState, RollbackSession, RollbackState, SavedState};
use crate::base::{Error, Failure, FailureList, Id, Phase, Result, Status};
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
    pub(crate) fn saved(&self, tick: u64) -> Ref<'_, SavedState> {
        Ref::map(self.saved.borrow(), |ring| &ring[(tick % ring.len() as u64) as usize])
    }

    pub(super) fn saved_mut(&self, tick: u64) -> RefMut<'_, SavedState> {
        RefMut::map(self.saved.borrow_mut(), |ring| {
            let index = (tick % ring.len() as u64) as usize;
            &mut ring[index]
        })
    }

    /// Calls `work` for each part until the rollback ends, and reports its failures afterwards.
    #[inline]
    fn for_each_part(&self, report: Report<'_>, mut work: impl FnMut(usize, &mut Part) -> Result) -> bool {
        let (mut parts, mut failures) = (self.parts.borrow_mut(), None::<Vec<Failure>>);
        for (index, part) in parts.iter_mut().enumerate() {
            if self.has_ended() {
                break;
            }
            if let Err(error) = work(index, part) {
                failures.get_or_insert_default().push(part.failure(error));
            }
        }
        drop(parts);
        let Some(failures) = failures else { return !self.has_ended() };
        failures.iter().for_each(report);
        false
    }

    /// Saves everything as the state before the next tick.
    pub(crate) fn save(&self, simulation: &RefCell<SimulationState>, inbox: &Inbox, hashes: bool, report: Report<'_>) {
        let tick = simulation.borrow().tick;
        let mut slot = self.saved_mut(tick);
        simulation.borrow_mut().save_to(&mut slot.simulation);
        let commands = inbox.save(&mut slot.commands);
        // The callbacks may change a switch, which is then written to every saved state.
        let (mut buffers, mut part_hashes) =
            (mem::take(&mut slot.parts), mem::take(&mut self.hashes.borrow_mut().parts));
        drop(slot);
        let count = self.parts.borrow().len();
        if buffers.len() != count {
            buffers.resize_with(count, || None);
        }
        part_hashes.clear();
        let is_whole = self.for_each_part(report, |index, part| {
            part.save(&mut buffers[index])?;
            if hashes && !self.has_ended() {
                part_hashes.push(part.hash_saved(buffers[index].as_deref().unwrap_or_default())?);
            }
            Ok(())
        });
        self.saved_mut(tick).parts = buffers;
        let mut run = self.hashes.borrow_mut();
        run.whole.end = Some(fold_hash(part_hashes.iter().copied().fold(0, combine)));
        run.parts = part_hashes;
        if !(hashes && is_whole) {
            run.clear();
        }
        drop(run);
        if let Err(error) = commands {
            report(&Failure::new("rollback", Some(Phase::Fixed), error));
        }
    }

    /// Loads the host's parts as they were before `tick`.
    pub(crate) fn load_parts(&self, tick: u64, report: Report<'_>) {
        self.effects.borrow_mut().rewind(tick);
        let buffers = mem::take(&mut self.saved_mut(tick).parts);
        self.for_each_part(report, |index, part| match &buffers[index] {
            Some(bytes) => part.state.load(bytes),
            None => Err(Error::callback(format!("it cannot be rewound to tick {tick}, because its save had failed"))),
        });
        self.saved_mut(tick).parts = buffers;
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
    #[inline]
    pub(crate) fn differing_part(&self, tick: u64) -> Option<Arc<str>> {
        let (first, latest) = (self.saved(tick + 1), self.hashes.borrow());
        let index = first.hashes.parts.iter().zip(&latest.parts).position(|(first, latest)| first != latest)?;
        Some(self.parts.borrow()[index].name.clone())
    }

    /// A switch that the simulation does not own has changed outside a tick, so no rewind may bring the old one back.
    pub(crate) fn set_saved_switch(&self, id: Id, switch: Switch) {
        self.saved.borrow_mut().iter_mut().for_each(|saved| saved.simulation.switches.set(id, switch));
    }
}
