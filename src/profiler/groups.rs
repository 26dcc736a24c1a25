//! The groups that systems belong to, and each group's total time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::labels::Label;
use crate::base::Id;
use crate::time::milliseconds;

/// A group, and the groups above it. None of this changes while the group exists.
#[derive(Debug)]
pub(crate) struct GroupPath {
    pub(crate) id: Id,
    pub(crate) name: Arc<str>,
    pub(crate) parent: Option<Arc<GroupPath>>,
}

impl GroupPath {
    /// This group, then its parent, and so on.
    pub(crate) fn upwards(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |group| group.parent.as_deref())
    }
}

/// The time of a group's systems together, with those of its children. Systems that have been removed do not count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GroupProfile {
    /// What `add_group` returned.
    pub id: Id,
    /// The group that it is in.
    pub parent: Option<Id>,
    /// Its name.
    pub name: Arc<str>,
    /// How many calls its systems have had.
    pub calls: u64,
    /// What those calls took together.
    pub total_ms: f64,
    /// `total_ms` divided by the number of frames that the profiler has measured.
    pub per_frame_ms: f64,
}

/// The group that has taken most time comes first.
pub(super) fn totals<'a>(systems: impl Iterator<Item = &'a Label>, frames: u64) -> Vec<GroupProfile> {
    let mut sums = BTreeMap::new();
    for label in systems {
        for group in label.group.iter().flat_map(|group| group.upwards()) {
            let (_, calls, ns) = sums.entry(group.id).or_insert((group, 0, 0u64));
            *calls += label.calls;
            *ns = ns.saturating_add(label.total_ns);
        }
    }
    let mut sums: Vec<_> = sums.into_values().collect();
    sums.sort_unstable_by_key(|&(group, _, ns)| (!ns, group.id));
    let profile = |(group, calls, ns): (&GroupPath, u64, u64)| GroupProfile {
        id: group.id,
        parent: group.parent.as_ref().map(|parent| parent.id),
        name: group.name.clone(),
        calls,
        total_ms: milliseconds(ns),
        per_frame_ms: milliseconds(ns) / frames.max(1) as f64,
    };
    sums.into_iter().map(profile).collect()
}
