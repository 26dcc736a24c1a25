//! Hashes of what Aura rewinds for the host. Only the sync test compares them, so they never leave the process.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use twox_hash::XxHash3_64;

use super::parts::combine;
use crate::base::Id;
use crate::commands::SavedCommands;
use crate::schedule::simulation::SimulationState;
use crate::schedule::systems::Systems;

/// What a desync report calls each of the three.
pub(super) const NAMES: [&str; 3] = ["aura:timers", "aura:switches", "aura:commands"];

/// The order of the items does not count. Each hash is scrambled, or two items could trade a field unnoticed.
fn hash_set(items: impl Iterator<Item = impl Hash>) -> u64 {
    items.map(|item| XxHash3_64::oneshot(&FxBuildHasher.hash_one(item).to_le_bytes())).fold(0, u64::wrapping_add)
}

/// The tick timers and the switches. A switch that no FIXED system depends on may change between two runs of a tick.
pub(crate) fn hash_simulation(simulation: &SimulationState, systems: &Systems) -> [u64; 2] {
    let timers = simulation.timers.iter().map(|(id, timer)| {
        (id, timer.serial, timer.anchor.0, timer.due.span.0, timer.interval.span.0, timer.pace.to_bits())
    });
    let switch = |id: Id| (id, simulation.switches.get(id).enabled, simulation.switches.get(id).scale.to_bits());
    [
        hash_set(timers),
        hash_set(simulation.switches.ids().filter(|&id| systems.reaches_fixed(id, &|_| false)).map(switch)),
    ]
}

fn hash_commands(commands: &SavedCommands) -> u64 {
    let hashes = commands.iter().map(|it| FxBuildHasher.hash_one((it.kind, it.tick, it.player, it.payload)));
    hashes.fold(0, combine)
}

impl super::RollbackSession {
    /// Adds Aura's share of the state that was just saved before `tick` to the run's hashes.
    /// Whatever is empty has the hash 0, so the call can be skipped if all three are.
    #[inline(never)]
    pub(crate) fn hash_own_state(&self, tick: u64, systems: &Systems) {
        let saved = self.saved(tick);
        let [timers, switches] = hash_simulation(&saved.simulation.borrow(), systems);
        self.hashes.borrow_mut().own = [timers, switches, hash_commands(&saved.commands.borrow())];
    }
}
