//! Ordering one phase's systems by their dependencies.
//!
//! A group that a system names gets a node of its own, for its start or its end. Its members link to that node once,
//! however many systems name it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::registry::{Registration, Registry};
use crate::base::{Error, Id, Phase, Result, Status};

pub(super) type Node = usize;

/// Which list of a system a name is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Side {
    After,
    Before,
}

pub(super) struct Graph<'a> {
    registry: &'a Registry,
    phase: Phase,
    /// The systems in the order they were added, and then the groups' nodes.
    ids: Vec<Id>,
    systems: Vec<&'a Registration>,
    /// The first node of each pair runs first.
    edges: Vec<(Node, Node)>,
    group_nodes: FxHashMap<(Id, Side), Node>,
    /// The first system to name a group that it is in.
    insiders: FxHashMap<(Id, Side), Node>,
}

impl<'a> Graph<'a> {
    /// `ids` are all the systems of the phase.
    pub(super) fn new(registry: &'a Registry, phase: Phase, mut ids: Vec<Id>) -> Result<Self> {
        ids.sort_unstable();
        let systems = ids.iter().map(|id| &*registry.systems[id]).collect();
        let (edges, group_nodes, insiders) = Default::default();
        let mut graph = Self { registry, phase, ids, systems, edges, group_nodes, insiders };
        for node in 0..graph.systems.len() {
            let config = &graph.systems[node].config;
            config.after.iter().try_for_each(|name| graph.add_dependency(node, Side::After, name))?;
            config.before.iter().try_for_each(|name| graph.add_dependency(node, Side::Before, name))?;
        }
        Ok(graph)
    }

    fn node_of(&self, system: Id) -> Node {
        self.ids[..self.systems.len()].partition_point(|&id| id < system)
    }

    /// Makes `node` run after `other`, or before it.
    fn link(&mut self, node: Node, side: Side, other: Node) {
        self.edges.push(if side == Side::After { (other, node) } else { (node, other) });
    }

    fn add_dependency(&mut self, node: Node, side: Side, name: &str) -> Result {
        let (system, word) = (self.systems[node], if side == Side::After { "after" } else { "before" });
        let (own, here) = (&system.name, self.phase);
        let Some(id) = self.registry.named(name) else {
            if system.config.optional_dependencies {
                return Ok(());
            }
            let message = format!("system '{own}' runs {word} '{name}', which does not exist; add that or remove this");
            return Err(Error::new(Status::MISSING_DEPENDENCY, message));
        };
        match self.registry.systems.get(&id).map(|other| other.config.phase) {
            None => self.link_to_group(node, side, id),
            Some(there) if there == here => self.link(node, side, self.node_of(id)),
            Some(there) => {
                let message = format!(
                    "system '{own}' in {here} runs {word} '{name}' in {there}; `{word}` works within one phase"
                );
                return Err(Error::new(Status::CROSS_PHASE_DEPENDENCY, message));
            }
        }
        Ok(())
    }

    fn link_to_group(&mut self, node: Node, side: Side, group: Id) {
        let registry = self.registry;
        let own_groups = || self.systems[node].config.group.iter().flat_map(|own| registry.groups[own].path.upwards());
        let Some(depth) = own_groups().position(|own| own.id == group) else {
            let other = self.group_node(group, side);
            return self.link(node, side, other);
        };
        let way_up: Vec<_> = own_groups().take(depth + 1).map(|own| own.id).collect();
        if let Some(&first) = self.insiders.get(&(group, side)) {
            // Two members cannot both be last, or both be first. One edge is enough to report the cycle.
            if first != node {
                self.link(node, side, first);
            }
            return;
        }
        self.insiders.insert((group, side), node);
        // The group's node would make the system wait for itself, so it links to everything beside its own branch.
        let mut branch = self.ids[node];
        for id in way_up {
            self.link_to_members(node, side, id, branch);
            branch = id;
        }
    }

    fn link_to_members(&mut self, node: Node, side: Side, group: Id, except: Id) {
        let group = &self.registry.groups[&group];
        for system in group.systems_in(self.phase).filter(|&system| system != except) {
            self.link(node, side, self.node_of(system));
        }
        for &child in group.children.iter().filter(|&&child| child != except) {
            let other = self.group_node(child, side);
            self.link(node, side, other);
        }
    }

    /// The node for a group's end or its start.
    fn group_node(&mut self, group: Id, side: Side) -> Node {
        if let Some(&node) = self.group_nodes.get(&(group, side)) {
            return node;
        }
        let node = self.ids.len();
        self.ids.push(group);
        self.group_nodes.insert((group, side), node);
        self.link_to_members(node, side, group, group);
        node
    }

    /// `None` for a group's node.
    pub(super) fn system(&self, node: Node) -> Option<&'a Registration> {
        self.systems.get(node).copied()
    }

    pub(super) fn edges(&self) -> &[(Node, Node)] {
        &self.edges
    }

    /// The ids of the systems among these nodes.
    pub(super) fn system_ids(&self, nodes: &[Node]) -> Vec<Id> {
        nodes.iter().filter(|&&node| node < self.systems.len()).map(|&node| self.ids[node]).collect()
    }

    /// The nodes in running order. The next is always the one of lowest rank among those that wait for no other.
    pub(super) fn sorted(&self) -> Result<Vec<Node>> {
        let mut waiting_for = vec![0; self.ids.len()];
        self.edges.iter().for_each(|&(_, later)| waiting_for[later] += 1);
        let mut edges = self.edges.clone();
        edges.sort_unstable();

        // A group's node has no rank, so it goes as soon as it is ready and delays nothing.
        let entry = |node: Node| Reverse((self.systems.get(node).map(|system| system.config.order), node));
        let mut ready: BinaryHeap<_> = (0..self.ids.len()).filter(|&node| waiting_for[node] == 0).map(entry).collect();
        let mut order = Vec::with_capacity(self.ids.len());
        while let Some(Reverse((_, node))) = ready.pop() {
            order.push(node);
            let first = edges.partition_point(|&(earlier, _)| earlier < node);
            for &(_, later) in edges[first..].iter().take_while(|&&(earlier, _)| earlier == node) {
                waiting_for[later] -= 1;
                if waiting_for[later] == 0 {
                    ready.push(entry(later));
                }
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
