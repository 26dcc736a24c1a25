//! Each library behind the same few calls. The timed loops are on the far side of them.

pub mod aura;
pub mod bare;
pub mod bevy;
pub mod entt;
pub mod flecs;
pub mod ggrs;
pub mod sdl;
pub mod taskflow;

use crate::counters::Counters;
use crate::graph::Graph;

/// A set of systems, each known by its slot: the index of its counter.
#[derive(Clone, Copy)]
pub struct Shape {
    pub counters: Counters,
    /// The systems form chains of this length, in which each runs after the one before. 1 is no dependencies.
    pub chain: usize,
    /// Only the last of every so many systems may be removed.
    pub removable_every: Option<usize>,
}

impl Shape {
    pub fn previous(self, slot: usize) -> Option<usize> {
        (!slot.is_multiple_of(self.chain)).then(|| slot - 1)
    }
}

pub trait Systems: 'static {
    const NAME: &str;

    /// With no systems yet.
    fn new(shape: Shape) -> Self;
    fn add(&mut self, slot: usize);
    /// Removes a system that nothing depends on, and adds a new one for its slot.
    fn replace(&mut self, slot: usize);
    fn run(&mut self, frames: u64);
}

/// Runs a graph of systems on several threads.
pub trait Executor: 'static {
    const NAME: &str;

    fn new(graph: Graph, threads: u32) -> Self;
    fn run(&mut self, frames: u64);
}

pub trait Events: 'static {
    const NAME: &str;

    /// With one listener for each counter, which adds the event's payload to it.
    fn new(counters: Counters) -> Self;
    /// Each event's payload is 1, in eight bytes.
    fn emit(&mut self, emits: u64);
}
