//! Batches: the runs of parallel systems between ordinary ones, each with the graph of what must wait for what.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::config::List;
use super::graph::{Graph, Node};

pub(crate) struct Batch {
    /// The indices of its systems in the phase's plan.
    pub(crate) systems: Range<usize>,
    pub(crate) graph: Arc<BatchGraph>,
}

/// Every edge leads from a node to a later one.
#[derive(Default)]
pub(crate) struct BatchGraph {
    pub(crate) nodes: Vec<BatchNode>,
    successors: Vec<u32>,
}

pub(crate) struct BatchNode {
    /// Its index in the phase's plan. `None` for the start or the end of a group, which only passes order on.
    pub(crate) system: Option<u32>,
    /// How many edges lead to it.
    pub(crate) waits_for: u32,
    successors: Range<u32>,
}

impl BatchGraph {
    fn new(systems: Vec<Option<u32>>, mut edges: Vec<(u32, u32)>) -> Self {
        edges.sort_unstable();
        edges.dedup();
        let first_from = |node: u32| edges.partition_point(|&(earlier, _)| earlier < node) as u32;
        let node =
            |(node, system)| BatchNode { system, waits_for: 0, successors: first_from(node)..first_from(node + 1) };
        let mut nodes: Vec<_> = (0..).zip(systems).map(node).collect();
        edges.iter().for_each(|&(_, later)| nodes[later as usize].waits_for += 1);
        Self { nodes, successors: edges.iter().map(|&(_, later)| later).collect() }
    }

    /// The nodes that wait for this one.
    #[inline]
    pub(crate) fn successors(&self, node: usize) -> impl Iterator<Item = usize> {
        let Range { start, end } = self.nodes[node].successors;
        self.successors[start as usize..end as usize].iter().map(|&later| later as usize)
    }
}

/// Who has used each name so far in a batch.
///
/// A reader waits for the last writer. A writer waits for the readers since then or, with none, for that writer. Every
/// other conflict follows from these, so each use of a name makes at most two edges.
#[derive(Default)]
pub(super) struct Conflicts<'a>(FxHashMap<&'a str, Users>);

#[derive(Default)]
struct Users {
    writer: Option<u32>,
    readers: Vec<u32>,
}

impl<'a> Conflicts<'a> {
    /// Adds the next system. `waits_for` is told each earlier one that it conflicts with, and over which name.
    pub(super) fn add(
        &mut self,
        system: u32,
        reads: impl IntoIterator<Item = &'a str>,
        writes: impl IntoIterator<Item = &'a str>,
        mut waits_for: impl FnMut(u32, &'a str),
    ) {
        for name in writes {
            let users = self.0.entry(name).or_default();
            let writer = users.writer.replace(system).filter(|&writer| writer != system && users.readers.is_empty());
            writer.into_iter().chain(users.readers.drain(..)).for_each(|earlier| waits_for(earlier, name));
        }
        for name in reads {
            let users = self.0.entry(name).or_default();
            if users.writer != Some(system) && users.readers.last() != Some(&system) {
                users.writer.inspect(|&writer| waits_for(writer, name));
                users.readers.push(system);
            }
        }
    }
}

struct Draft {
    systems: Range<usize>,
    nodes: Vec<Option<u32>>,
    edges: Vec<(u32, u32)>,
}

/// Finds the batches of a phase. `sorted` is all the graph's nodes in running order.
pub(super) fn batches(graph: &Graph<'_>, sorted: &[Node]) -> Vec<Batch> {
    let (mut drafts, mut conflicts, mut index) = (Vec::<Draft>::new(), Conflicts::default(), 0);
    // For each node, its batch and its number there.
    let mut places = vec![None; sorted.len()];
    for &node in sorted {
        let system = graph.system(node);
        let is_parallel = system.map(|system| system.config.parallel);
        let mut continues = drafts.last().is_some_and(|draft| draft.systems.end == index);
        if is_parallel == Some(true) && !continues {
            drafts.push(Draft { systems: index..index, nodes: Vec::new(), edges: Vec::new() });
            (conflicts, continues) = (Conflicts::default(), true);
        }
        let batch = drafts.len();
        if let Some(draft) = drafts.last_mut().filter(|_| continues && is_parallel != Some(false)) {
            let number = draft.nodes.len() as u32;
            places[node] = Some((batch - 1, number));
            draft.nodes.push(system.map(|_| index as u32));
            if let Some(system) = system {
                let (reads, writes) = (system.config.names_in(List::Reads), system.config.names_in(List::Writes));
                conflicts.add(number, reads, writes, |earlier, _| draft.edges.push((earlier, number)));
                draft.systems.end += 1;
            }
        }
        index += usize::from(system.is_some());
    }
    // An ordinary system lies between the ends of any other edge, and keeps them in order.
    for &(earlier, later) in graph.edges() {
        if let Some(((batch, earlier), (_, later))) = places[earlier].zip(places[later]).filter(|(a, b)| a.0 == b.0) {
            drafts[batch].edges.push((earlier, later));
        }
    }
    let finish = |Draft { systems, nodes, edges }| Batch { systems, graph: Arc::new(BatchGraph::new(nodes, edges)) };
    drafts.into_iter().map(finish).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn readers_and_writers_of_one_name_make_at_most_two_edges_each() {
        let (name, mut conflicts, mut edges) = (Some("world"), Conflicts::default(), 0);
        for system in 0..10_000 {
            let (reads, writes) = if system / 1000 % 2 == 0 { (name, None) } else { (None, name) };
            conflicts.add(system, reads, writes, |_, _| edges += 1);
        }
        assert_eq!(edges, 5 * 1000 + 4 * 1000 + 5 * 999);
    }
}
