//! One run of a batch: which systems are ready, and which of them starts next. It knows nothing of threads.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::iter;
use std::sync::Arc;

use crate::schedule::systems::BatchGraph;

/// A system that may start now.
#[derive(Clone, Copy)]
pub(crate) struct Ready {
    node: usize,
    /// Its index in the phase's plan.
    pub(crate) index: usize,
    pub(crate) dt: f64,
}

/// How one call went.
#[derive(Clone, Copy, Default)]
pub(crate) struct Timing {
    pub(crate) worker: u32,
    /// Its length on the real clock.
    pub(crate) cost_ns: u64,
    /// On the scheduler's clock, or 0 unless the profiler runs.
    pub(crate) start: u64,
    pub(crate) ns: u64,
}

/// Each has a cache line to itself, because different workers write to neighbours.
#[repr(align(64))]
struct NodeState {
    /// `None` if it does not run this time.
    dt: Option<f64>,
    waits_for: u32,
    priority: u64,
    timing: Option<Timing>,
}

/// The highest priority goes first, and then the earliest in the plan.
type Rank = (u64, Reverse<usize>);

// In this order, so that what changes with each system shares a cache line with the crew's lock.
#[derive(Default)]
#[repr(C)]
pub(crate) struct Progress {
    /// The systems that were ready at the start, with the next one last. Unlike the heap, taking one moves no other,
    /// which spares the workers from passing cache lines back and forth.
    first_ready: Vec<Rank>,
    /// Those that have become ready since.
    ready: BinaryHeap<Rank>,
    graph: Option<Arc<BatchGraph>>,
    nodes: Vec<NodeState>,
    /// Nodes that are over, and whose successors have yet to be told.
    over: Vec<usize>,
}

impl Progress {
    /// Prepares a run. For each plan index, `due` gives the system's `dt` and its priority, if it is to run.
    pub(crate) fn prepare(&mut self, graph: &Arc<BatchGraph>, mut due: impl FnMut(usize) -> Option<(f64, u64)>) {
        self.graph = Some(graph.clone());
        self.nodes.clear();
        self.nodes.extend(graph.nodes.iter().map(|node| {
            let (dt, priority) = node.system.and_then(|index| due(index as usize)).unzip();
            NodeState { dt, waits_for: node.waits_for, priority: priority.unwrap_or(0), timing: None }
        }));
        // How full these get depends on timing, so they take all that they can need now.
        self.first_ready.clear();
        self.first_ready.reserve(self.nodes.len());
        self.ready.clear();
        self.ready.reserve(self.nodes.len());
        self.over.reserve(self.nodes.len());
    }

    /// Takes each priority as a cost, and adds that of the longest chain that waits for the node.
    pub(crate) fn add_chains(&mut self) {
        let Some(graph) = &self.graph else { return };
        for node in (0..self.nodes.len()).rev() {
            let chain = graph.successors(node).map(|later| self.nodes[later].priority).max().unwrap_or(0);
            self.nodes[node].priority = self.nodes[node].priority.saturating_add(chain);
        }
    }

    /// Makes the systems that wait for nothing ready.
    pub(crate) fn start(&mut self) {
        for node in 0..self.nodes.len() {
            if self.nodes[node].waits_for == 0 {
                Self::make_ready(&self.nodes, node, &mut self.ready, &mut self.over);
            }
        }
        self.pass_on();
        self.first_ready.extend(self.ready.drain());
        self.first_ready.sort_unstable();
    }

    /// A node that does not run is over as soon as it could start.
    fn make_ready(nodes: &[NodeState], node: usize, ready: &mut BinaryHeap<Rank>, over: &mut Vec<usize>) {
        match nodes[node].dt {
            Some(_) => ready.push((nodes[node].priority, Reverse(node))),
            None => over.push(node),
        }
    }

    fn pass_on(&mut self) {
        let Some(graph) = &self.graph else { return };
        while let Some(node) = self.over.pop() {
            for later in graph.successors(node) {
                self.nodes[later].waits_for -= 1;
                if self.nodes[later].waits_for == 0 {
                    Self::make_ready(&self.nodes, later, &mut self.ready, &mut self.over);
                }
            }
        }
    }

    pub(crate) fn ready_count(&self) -> usize {
        self.first_ready.len() + self.ready.len()
    }

    pub(crate) fn take_next(&mut self) -> Option<Ready> {
        let next = if self.first_ready.last() > self.ready.peek() { self.first_ready.pop() } else { self.ready.pop() };
        let (_, Reverse(node)) = next?;
        Some(Ready { node, index: self.index_of(node)?, dt: self.nodes[node].dt? })
    }

    /// `timing` is `None` if the system did not run after all.
    pub(crate) fn finish(&mut self, system: Ready, timing: Option<Timing>) {
        self.nodes[system.node].timing = timing;
        if self.graph.as_ref().is_some_and(|graph| graph.successors(system.node).next().is_some()) {
            self.over.push(system.node);
            self.pass_on();
        }
    }

    fn index_of(&self, node: usize) -> Option<usize> {
        self.graph.as_ref()?.nodes[node].system.map(|index| index as usize)
    }

    /// The systems that have run, by plan index.
    pub(crate) fn timings(&self) -> impl Iterator<Item = (usize, Timing)> {
        self.nodes.iter().enumerate().filter_map(|(node, state)| self.index_of(node).zip(state.timing))
    }

    /// After the run, the chain of systems that took longest on the scheduler's clock.
    pub(crate) fn critical_path(&mut self) -> impl Iterator<Item = (usize, Timing)> {
        self.nodes.iter_mut().for_each(|node| node.priority = node.timing.map_or(0, |timing| timing.ns));
        self.add_chains();
        let this = &*self;
        let rank = |&node: &usize| (this.nodes[node].priority, Reverse(node));
        let next = move |&node: &usize| this.graph.as_ref()?.successors(node).max_by_key(rank);
        let path = iter::successors((0..this.nodes.len()).max_by_key(rank), next);
        path.filter_map(|node| this.index_of(node).zip(this.nodes[node].timing))
    }
}
