//! Ordering one phase's systems by their dependencies.
//!
//! A group that a system names gets a node of its own, for its start or its end. Its members link to that node once,
//! however many systems name it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem;

use rustc_hash::FxHashMap;

use super::config::List;
use super::registry::{Registration, Registry};
use crate::base::{Error, Id, Phase, Result, Status, limits};

pub(super) type Node = usize;

/// Enough for a node for each system, and two for each group.
const NODE_BITS: u32 = 30;
const _: () = assert!(3 * limits::ITEMS < 1 << NODE_BITS);

pub(super) struct Graph<'a> {
    registry: &'a Registry,
    phase: Phase,
    /// The systems in the order they were added, and then the groups' nodes.
    ids: Vec<Id>,
    systems: Vec<&'a Registration>,
    /// The first node of each pair runs first.
    edges: Vec<(Node, Node)>,
    group_nodes: FxHashMap<(Id, List), Node>,
    /// The first system to name a group that it is in.
    insiders: FxHashMap<(Id, List), Node>,
    has_parallel: bool,
}

impl<'a> Graph<'a> {
    /// `ids` are all the systems of the phase, in the order they were added. A system's node is its index there.
    pub(super) fn new(registry: &'a Registry, phase: Phase, ids: Vec<Id>) -> Result<Self> {
        let (systems, edges, group_nodes, insiders) =
            (Vec::with_capacity(ids.len()), Vec::new(), FxHashMap::default(), FxHashMap::default());
        let mut graph = Self { registry, phase, ids, systems, edges, group_nodes, insiders, has_parallel: false };
        for (node, id) in (0..).zip(&graph.ids) {
            let system = &registry.systems[id];
            system.node.set(node);
            graph.has_parallel |= system.config.parallel;
            graph.systems.push(system);
        }
        for node in 0..graph.systems.len() {
            for &(list, ref name) in &graph.systems[node].config.listed {
                if matches!(list, List::After | List::Before) {
                    graph.add_dependency(node, list, name)?;
                }
            }
        }
        Ok(graph)
    }

    /// Makes `node` run after `other`, or before it.
    fn link(&mut self, node: Node, list: List, other: Node) {
        self.edges.push(if list == List::After { (other, node) } else { (node, other) });
    }

    fn add_dependency(&mut self, node: Node, list: List, name: &str) -> Result {
        let (system, word) = (self.systems[node], list.word());
        let (own, here) = (&system.name, self.phase);
        let Some(id) = self.registry.named(name) else {
            if system.config.optional_dependencies {
                return Ok(());
            }
            let message = format!("system '{own}' runs {word} '{name}', which does not exist; add that or remove this");
            return Err(Error::new(Status::MISSING_DEPENDENCY, message));
        };
        match self.registry.systems.get(&id).map(|other| (other.config.phase, other.node.get())) {
            None => self.link_to_group(node, list, id),
            Some((there, other)) if there == here => self.link(node, list, other as Node),
            Some((there, _)) => {
                let message = format!(
                    "system '{own}' in {here} runs {word} '{name}' in {there}; `{word}` works within one phase"
                );
                return Err(Error::new(Status::CROSS_PHASE_DEPENDENCY, message));
            }
        }
        Ok(())
    }

    fn link_to_group(&mut self, node: Node, list: List, group: Id) {
        let registry = self.registry;
        let own_groups = || self.systems[node].config.group.iter().flat_map(|own| registry.groups[own].path.upwards());
        let Some(depth) = own_groups().position(|own| own.id == group) else {
            let other = self.group_node(group, list);
            return self.link(node, list, other);
        };
        let way_up: Vec<_> = own_groups().take(depth + 1).map(|own| own.id).collect();
        if let Some(&first) = self.insiders.get(&(group, list)) {
            // Two members cannot both be last, or both be first. One edge is enough to report the cycle.
            if first != node {
                self.link(node, list, first);
            }
            return;
        }
        self.insiders.insert((group, list), node);
        // The group's node would make the system wait for itself, so it links to everything beside its own branch.
        let mut branch = self.ids[node];
        for id in way_up {
            self.link_to_members(node, list, id, branch);
            branch = id;
        }
    }

    fn link_to_members(&mut self, node: Node, list: List, group: Id, except: Id) {
        let group = &self.registry.groups[&group];
        for system in group.systems_in(self.phase).filter(|&system| system != except) {
            self.link(node, list, self.registry.systems[&system].node.get() as Node);
        }
        for &child in group.children.iter().filter(|&&child| child != except) {
            let other = self.group_node(child, list);
            self.link(node, list, other);
        }
    }

    /// The node for a group's end or its start.
    fn group_node(&mut self, group: Id, list: List) -> Node {
        if let Some(&node) = self.group_nodes.get(&(group, list)) {
            return node;
        }
        let node = self.ids.len();
        self.ids.push(group);
        self.group_nodes.insert((group, list), node);
        self.link_to_members(node, list, group, group);
        node
    }

    /// `None` for a group's node.
    pub(super) fn system(&self, node: Node) -> Option<&'a Registration> {
        self.systems.get(node).copied()
    }

    pub(super) fn edges(&self) -> &[(Node, Node)] {
        &self.edges
    }

    pub(super) fn has_parallel(&self) -> bool {
        self.has_parallel
    }

    /// The nodes in running order. The next is always the one of lowest rank among those that wait for no other.
    pub(super) fn sorted(&self) -> Result<Vec<Node>> {
        let count = self.ids.len();
        // The edges from each node form a linked list, whose end is an index past the last edge.
        let (mut first_edge, mut next_edge) = (vec![usize::MAX; count], Vec::with_capacity(self.edges.len()));
        let mut waiting_for = vec![0; count];
        for (edge, &(earlier, later)) in self.edges.iter().enumerate() {
            next_edge.push(mem::replace(&mut first_edge[earlier], edge));
            waiting_for[later] += 1;
        }

        // The rank is packed into one number, which is quick to compare. A group's node goes as soon as it is ready,
        // so that it delays nothing.
        let entry = |node: Node| {
            let order = self.systems.get(node).map_or(i64::from(i32::MIN) - 1, |system| system.config.order.into());
            Reverse((order << NODE_BITS) | node as i64)
        };
        let mut ready: BinaryHeap<_> = (0..count).filter(|&node| waiting_for[node] == 0).map(entry).collect();
        let mut order = Vec::with_capacity(count);
        while let Some(Reverse(rank)) = ready.pop() {
            let node = (rank & ((1 << NODE_BITS) - 1)) as Node;
            order.push(node);
            let mut edge = first_edge[node];
            while let Some(&(_, later)) = self.edges.get(edge) {
                waiting_for[later] -= 1;
                if waiting_for[later] == 0 {
                    ready.push(entry(later));
                }
                edge = next_edge[edge];
            }
        }
        match waiting_for.iter().position(|&count| count > 0) {
            Some(stuck) => Err(self.cycle(stuck, &waiting_for)),
            None => Ok(order),
        }
    }

    /// Every stuck node waits for another stuck one, so following them from any must come round.
    fn cycle(&self, mut node: Node, waiting_for: &[usize]) -> Error {
        let mut waits_for = vec![0; self.ids.len()];
        for &(earlier, later) in self.edges.iter().rev().filter(|&&(earlier, _)| waiting_for[earlier] > 0) {
            waits_for[later] = earlier;
        }
        let mut seen_at = vec![None; self.ids.len()];
        let mut path = Vec::new();
        let start = loop {
            path.push(node);
            if let Some(start) = seen_at[node].replace(path.len() - 1) {
                break start;
            }
            node = waits_for[node];
        };
        let name = |&node: &Node| match self.systems.get(node) {
            Some(system) => format!("'{}'", system.name),
            None => format!("group '{}'", self.registry.groups[&self.ids[node]].path.name),
        };
        let (phase, names) = (self.phase, path[start..].iter().map(name).collect::<Vec<_>>().join(" -> "));
        Error::new(Status::CYCLE, format!("a cycle in {phase}, each running after the next; break it: {names}"))
    }
}
