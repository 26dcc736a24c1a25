//! A graph of systems that every parallel executor runs. Each system checks that it runs in its turn.

use std::ffi::{c_int, c_void};
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{hint, thread};

use crate::counters::{self, Counters};

/// What a system costs, and the parts of the world that it uses.
#[derive(Clone, Default)]
pub struct Spec {
    pub cost: Duration,
    pub reads: Vec<usize>,
    pub writes: Vec<usize>,
}

impl Spec {
    fn conflicts_with(&self, other: &Self) -> bool {
        let writes_to = |a: &Self, b: &Self| a.writes.iter().any(|it| b.reads.contains(it) || b.writes.contains(it));
        writes_to(self, other) || writes_to(other, self)
    }
}

pub struct Node {
    pub slot: usize,
    pub spec: Spec,
    /// The earlier systems that it conflicts with, less those that it already waits for through another.
    pub after: Vec<usize>,
    sleeps: bool,
    counters: Counters,
}

impl Node {
    pub fn run(&self) {
        let (start, own) = (Instant::now(), self.counters.get(self.slot));
        let has_run = |&earlier: &usize| self.counters.get(earlier).load(Relaxed) > own.load(Relaxed);
        assert!(self.after.iter().all(has_run), "system {} began too early", self.slot);
        if self.sleeps {
            thread::sleep(self.spec.cost);
        }
        while start.elapsed() < self.spec.cost {
            hint::spin_loop();
        }
        counters::add(own, 1);
    }
}

/// A system for C and C++.
pub type RunNode = extern "C" fn(&Node, *const c_void) -> c_int;

pub extern "C" fn run_node(node: &Node, _context: *const c_void) -> c_int {
    node.run();
    0
}

#[derive(Clone, Copy)]
pub struct Graph {
    /// The memory is never freed, so that any peer may keep pointers to it.
    pub nodes: &'static [Node],
    pub counters: Counters,
}

impl Graph {
    /// There may be up to 128 systems. They sleep for their cost, or else spin.
    pub fn new(specs: &[Spec], sleeps: bool) -> Self {
        let (counters, mut ancestors) = (Counters::new(specs.len()), Vec::<u128>::new());
        let node = |(slot, spec): (usize, &Spec)| {
            let (mut after, mut reached) = (Vec::new(), 0);
            for earlier in (0..slot).rev().filter(|&earlier| spec.conflicts_with(&specs[earlier])) {
                after.extend((reached & (1 << earlier) == 0).then_some(earlier));
                reached |= ancestors[earlier] | (1 << earlier);
            }
            ancestors.push(reached);
            Node { slot, spec: spec.clone(), after, sleeps, counters }
        };
        Self { nodes: specs.iter().enumerate().map(node).collect::<Vec<_>>().leak(), counters }
    }

    /// The greater of work / threads and the critical path, in nanoseconds. It times each system, since a sleep takes
    /// longer than it was asked to.
    pub fn ideal(self, threads: u32) -> f64 {
        let mut costs = vec![Duration::MAX; self.nodes.len()];
        for node in (0..5).flat_map(|_| self.nodes) {
            let start = Instant::now();
            node.run();
            costs[node.slot] = costs[node.slot].min(start.elapsed());
        }
        self.counters.expect("the ideal", 5);
        let mut ends = Vec::<Duration>::new();
        for node in self.nodes {
            ends.push(node.after.iter().map(|&earlier| ends[earlier]).max().unwrap_or_default() + costs[node.slot]);
        }
        ends.into_iter().fold(costs.iter().sum::<Duration>() / threads, Duration::max).as_nanos() as f64
    }
}
