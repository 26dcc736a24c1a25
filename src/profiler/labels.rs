//! The names that calls are counted under. A name outlives its system for as long as the ring needs it.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use slab::Slab;

use super::groups::GroupPath;
use super::profile::ProfileEntry;
use crate::base::limits::QUEUES;
use crate::base::{Id, Phase, Work, WorkKind};
use crate::time::milliseconds;

pub(super) type Slot = u32;

/// A removed system's name is kept for each so many bytes of ring.
const RING_BYTES_PER_NAME: usize = 2048;
/// About how many frames a usual time remembers.
const USUAL_FRAMES: u32 = 64;

/// The mean of the first frames, and then a moving one.
#[derive(Clone, Copy, Default)]
pub(super) struct Usual {
    ns: u64,
    frames: u32,
}

impl Usual {
    #[inline(always)]
    pub(super) fn add(&mut self, ns: u64) {
        // In integers, and mostly by a constant, since it runs for each system in each frame.
        let gap = (ns as i64).wrapping_sub(self.ns as i64);
        let shift = if self.frames < USUAL_FRAMES {
            self.frames += 1;
            gap / i64::from(self.frames)
        } else {
            gap / i64::from(USUAL_FRAMES)
        };
        self.ns = self.ns.wrapping_add_signed(shift);
    }

    pub(super) fn ms(&self) -> f64 {
        milliseconds(self.ns)
    }
}

/// A label's calls in the last frame that it ran in.
#[derive(Clone, Copy)]
pub(super) struct Share {
    pub(super) round: u64,
    pub(super) calls: u64,
    pub(super) ns: u64,
    pub(super) longest: (u64, Id),
}

/// What the profiler is told about a system.
pub(crate) struct SystemLabel {
    pub(crate) id: Id,
    pub(crate) name: Arc<str>,
    pub(crate) phase: Phase,
    pub(crate) group: Option<Arc<GroupPath>>,
    /// Where a profile last counted it, which saves a lookup for each call.
    slot: Cell<Slot>,
}

impl SystemLabel {
    pub(crate) fn new(id: Id, name: Arc<str>, phase: Phase, group: Option<Arc<GroupPath>>) -> Self {
        Self { id, name, phase, group, slot: Cell::new(0) }
    }

    pub(crate) fn work(&self) -> Work<'_> {
        Work { kind: WorkKind::System, id: self.id, name: &self.name, phase: self.phase }
    }
}

pub(super) struct Label {
    pub(super) group: Option<Arc<GroupPath>>,
    pub(super) kind: WorkKind,
    pub(super) phase: Phase,
    pub(super) name: Arc<str>,
    id: Id,
    pub(super) calls: u64,
    pub(super) total_ns: u64,
    last_ns: u64,
    worst_ns: u64,
    /// One more than the number of its last call in the ring.
    seen: u64,
    /// It joins `usual` at the label's next frame, unless a hitch has taken it.
    pub(super) share: Option<Share>,
    pub(super) usual: Usual,
}

impl Label {
    #[inline(always)]
    pub(super) fn count(&mut self, id: Id, ns: u64, round: u64, seen: u64) {
        (self.id, self.last_ns, self.seen) = (id, ns, seen);
        self.calls += 1;
        self.total_ns = self.total_ns.saturating_add(ns);
        self.worst_ns = self.worst_ns.max(ns);
        match &mut self.share {
            Some(share) if share.round == round => {
                share.calls += 1;
                share.ns = share.ns.saturating_add(ns);
                share.longest = share.longest.max((ns, id));
            }
            share => {
                if let Some(earlier) = share.replace(Share { round, calls: 1, ns, longest: (ns, id) }) {
                    self.usual.add(earlier.ns);
                }
            }
        }
    }

    pub(super) fn is_removed(&self, has_system: &dyn Fn(Id) -> bool) -> bool {
        self.kind == WorkKind::System && !has_system(self.id)
    }

    pub(super) fn entry(&self) -> ProfileEntry {
        ProfileEntry {
            kind: self.kind,
            id: self.id,
            name: self.name.clone(),
            phase: self.phase,
            calls: self.calls,
            last_ms: milliseconds(self.last_ns),
            mean_ms: milliseconds(self.total_ns) / self.calls as f64,
            worst_ms: milliseconds(self.worst_ns),
            group: self.group.as_ref().map(|group| group.id),
        }
    }
}

#[derive(Default)]
pub(super) struct Labels {
    slots: Slab<Label>,
    /// By kind. Tasks and timers come and go too fast to count by id.
    named: [HashMap<Arc<str>, Slot>; 7],
    most_removed: usize,
    sweep_at: usize,
}

impl Labels {
    pub(super) fn new(ring_bytes: usize) -> Self {
        let most_removed = (ring_bytes / RING_BYTES_PER_NAME).max(16);
        Self { most_removed, sweep_at: most_removed, ..Self::default() }
    }

    #[inline(always)]
    pub(super) fn of_system(&mut self, system: &SystemLabel) -> Slot {
        if self.slots.get(system.slot.get() as usize).is_none_or(|label| label.id != system.id) {
            system.slot.set(self.add(&system.work(), system.name.clone(), system.group.clone()));
        }
        system.slot.get()
    }

    pub(super) fn of_name(&mut self, work: &Work<'_>) -> Slot {
        let slot = self.named[work.kind as usize].get(work.name).copied().unwrap_or_else(|| {
            let name: Arc<str> = work.name.into();
            let slot = self.add(work, name.clone(), None);
            self.named[work.kind as usize].insert(name, slot);
            slot
        });
        self[slot].phase = work.phase;
        slot
    }

    #[cold]
    fn add(&mut self, &Work { kind, id, phase, .. }: &Work<'_>, name: Arc<str>, group: Option<Arc<GroupPath>>) -> Slot {
        let (calls, total_ns, last_ns, worst_ns, seen, share, usual) = Default::default();
        let label = Label { group, kind, phase, name, id, calls, total_ns, last_ns, worst_ns, seen, share, usual };
        self.slots.insert(label) as Slot
    }

    #[inline]
    pub(super) fn is_crowded(&self) -> bool {
        self.slots.len() > self.sweep_at
    }

    /// Keeps only the latest removed systems, queues and timers. Returns the first call whose label is sure to be left.
    #[cold]
    pub(super) fn sweep(&mut self, has_system: &dyn Fn(Id) -> bool) -> u64 {
        let mut floor = 0;
        let kept = [(WorkKind::System, self.most_removed), (WorkKind::Queue, QUEUES), (WorkKind::Timer, QUEUES)];
        for (kind, most) in kept {
            let may_go = |label: &Label| label.kind == kind && (kind != WorkKind::System || !has_system(label.id));
            let mut by_age: Vec<_> =
                self.iter().filter(|(_, label)| may_go(label)).map(|(slot, label)| (label.seen, slot)).collect();
            by_age.sort_unstable();
            for &(seen, slot) in &by_age[..by_age.len().saturating_sub(most)] {
                floor = floor.max(seen);
                self.named[kind as usize].remove(&self.slots.remove(slot as usize).name);
            }
        }
        self.sweep_at = self.slots.len() + self.most_removed.max(self.slots.len() / 4);
        floor
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Slot, &Label)> {
        self.slots.iter().map(|(slot, label)| (slot as Slot, label))
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Label> {
        self.slots.iter_mut().map(|(_, label)| label)
    }
}

impl Index<Slot> for Labels {
    type Output = Label;

    fn index(&self, slot: Slot) -> &Label {
        &self.slots[slot as usize]
    }
}

impl IndexMut<Slot> for Labels {
    #[inline]
    fn index_mut(&mut self, slot: Slot) -> &mut Label {
        &mut self.slots[slot as usize]
    }
}
