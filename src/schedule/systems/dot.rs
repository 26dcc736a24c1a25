//! The plan as Graphviz DOT.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::batch::Conflicts;
use super::config::SystemInfo;
use super::groups::GroupInfo;
use crate::base::OneLine;

/// A column for each phase. `plan` is in running order. Nodes are numbered, so names appear only in labels.
pub(crate) fn plan_dot(plan: &[SystemInfo], groups: &[GroupInfo]) -> String {
    let mut dot = String::from(concat!(
        "digraph plan {\n",
        "  graph [fontname=\"Helvetica\", style=rounded, color=gray60, ranksep=0.35];\n",
        "  node [fontname=\"Helvetica\", fontsize=11, shape=box, style=filled, fillcolor=aliceblue];\n",
    ));
    let numbers: HashMap<&str, usize> = plan.iter().map(|system| &*system.name).zip(0..).collect();
    let numbered = |names: &[String]| names.iter().filter_map(|name| numbers.get(&**name).copied()).collect::<Vec<_>>();
    let mut dependencies: Vec<_> = plan.iter().map(|system| numbered(&system.after)).collect();
    for (number, system) in plan.iter().enumerate() {
        numbered(&system.before).into_iter().for_each(|later| dependencies[later].push(number));
    }
    let groups = Groups { by_id: groups, names: groups.iter().map(|group| &*group.name).collect() };

    for systems in plan.chunk_by(|a, b| a.phase == b.phase) {
        dot += &format!("  subgraph cluster_{0} {{\n    label=\"{0}\";\n", systems[0].phase);
        // A step is an ordinary system or a whole batch, so one of any two steps in a row has a single system.
        let mut previous = 0..0;
        for step in systems.chunk_by(|a, b| a.parallel && b.parallel) {
            let first = numbers[&*step[0].name];
            if step[0].parallel {
                dot += &format!("    subgraph cluster_batch_{first} {{\n    label=\"parallel\"; style=dashed;\n");
            }
            for (number, system) in (first..).zip(step) {
                dot += &format!("    n{number} [{}];\n", attributes(system, &groups));
            }
            if step[0].parallel {
                dot += &conflict_edges(first, step);
                dot += "    }\n";
            }
            for (number, earlier) in dependencies.iter_mut().enumerate().skip(first).take(step.len()) {
                earlier.sort_unstable();
                earlier.dedup();
                for from in previous.clone().filter(|from| earlier.binary_search(from).is_err()) {
                    dot += &format!("    n{from} -> n{number} [style=dotted, color=gray50, weight=10];\n");
                }
                earlier.iter().for_each(|from| dot += &format!("    n{from} -> n{number};\n"));
            }
            previous = first..first + step.len();
        }
        dot += "  }\n";
    }
    dot + "}\n"
}

/// An arrow from each system of a batch to those that wait for it, labelled with the names that they share.
fn conflict_edges(first: usize, batch: &[SystemInfo]) -> String {
    let (mut conflicts, mut edges) = (Conflicts::default(), BTreeMap::<_, Vec<_>>::new());
    for (number, system) in (first as u32..).zip(batch) {
        let add = |earlier, name| edges.entry((earlier, number)).or_default().push(escaped(name));
        conflicts.add(number, system.reads.iter().map(String::as_str), system.writes.iter().map(String::as_str), add);
    }
    let edge = |((from, to), names): ((u32, u32), Vec<String>)| {
        let names = names.join("\\n");
        format!("    n{from} -> n{to} [label=\"{names}\", color=firebrick, fontcolor=firebrick, fontsize=10];\n")
    };
    edges.into_iter().map(edge).collect()
}

struct Groups<'a> {
    by_id: &'a [GroupInfo],
    names: HashSet<&'a str>,
}

fn attributes(system: &SystemInfo, groups: &Groups<'_>) -> String {
    let mut label = escaped(&system.name);
    let group = system.group.and_then(|id| groups.by_id.binary_search_by_key(&id, |group| group.id).ok());
    let group = group.map(|index| &groups.by_id[index]);
    if let Some(group) = group {
        label += &format!("\\nin {}", escaped(&group.name));
    }
    // An arrow from each member of a group would bury the graph, so the label says it.
    for (word, names) in [("after", &system.after), ("before", &system.before)] {
        for name in names.iter().filter(|name| groups.names.contains(name.as_str())) {
            label += &format!("\\n{word} group {}", escaped(name));
        }
    }
    for (word, names) in [("reads", &system.reads), ("writes", &system.writes)] {
        if system.parallel && !names.is_empty() {
            label += &format!("\\n{word} {}", escaped(&names.join(", ")));
        }
    }
    if system.order != 0 {
        label += &format!("\\norder {}", system.order);
    }
    if system.every > 1 {
        label += &format!("\\nevery {}", system.every);
    }
    let is_on = system.enabled && group.is_none_or(|group| group.active);
    let rest = if is_on { "\"" } else { "\\ndisabled\", style=dashed, fontcolor=gray40" };
    format!("label=\"{label}{rest}")
}

/// Graphviz reads both backslash escapes and HTML entities in a label.
fn escaped(name: &str) -> String {
    OneLine(name).to_string().replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}
