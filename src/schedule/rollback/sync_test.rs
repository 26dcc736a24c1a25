//! Explaining why a rerun differs from a tick's first run.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::config::Desync;
use super::parts::TickHashes;
use crate::base::OneLine;

/// What made two runs of a tick differ.
pub(crate) enum Cause {
    Unknown,
    System(Arc<str>),
    /// The two give another result when they are swapped. They are in plan order.
    Order(Arc<str>, Arc<str>),
    BeforeFirstSystem,
    AfterLastSystem,
    /// Only the pending commands differ. A batch's commands are queued together, so no one system can be blamed.
    Commands,
}

impl Cause {
    /// From the per-system hashes of two runs that took the same order.
    pub(crate) fn of(first: &TickHashes, rerun: &TickHashes) -> Self {
        if first.parts == rerun.parts {
            return Self::of_own_state(first, rerun);
        }
        let (first, rerun) = (&first.whole, &rerun.whole);
        if first.start.is_none() || rerun.start.is_none() {
            return Self::Unknown;
        }
        if first.start != rerun.start {
            return Self::BeforeFirstSystem;
        }
        let same = first.systems.iter().zip(&rerun.systems).take_while(|(first, rerun)| first == rerun).count();
        let (expected, found) = (first.systems.get(same), rerun.systems.get(same));
        // If the names differ, blame the system that ran only once.
        let was_skipped = |(name, _): &&(Arc<str>, u32)| rerun.systems[same..].iter().all(|(other, _)| other != name);
        match expected.filter(was_skipped).or(found) {
            Some((name, _)) => Self::System(name.clone()),
            None => Self::AfterLastSystem,
        }
    }

    /// The host's parts are the same, and Aura's share of the state is not.
    fn of_own_state(first: &TickHashes, rerun: &TickHashes) -> Self {
        let place = first.own_by_system.iter().zip(&rerun.own_by_system).position(|(first, rerun)| first != rerun);
        match place.and_then(|place| rerun.whole.systems.get(place)) {
            Some((name, _)) => Self::System(name.clone()),
            None if first.own[..2] == rerun.own[..2] => Self::Commands,
            None if rerun.whole.start.is_some() => Self::AfterLastSystem,
            None => Self::Unknown,
        }
    }

    /// `state` is the first part that differs.
    pub(crate) fn report(self, tick: u64, state: &str) -> Desync {
        self.explain(tick, state, &format!("a rerun of tick {tick} differs from its first run"))
    }

    /// `what` starts the text.
    pub(super) fn explain(self, tick: u64, state: &str, what: &str) -> Desync {
        let why = match &self {
            Self::Unknown => "; hash after each system to learn which one does it".to_owned(),
            Self::System(system) => format!(", from system '{}' on", OneLine(system)),
            Self::Order(first, second) => format!(
                ", because the order of systems '{}' and '{}' matters; declare what they read and write",
                OneLine(first),
                OneLine(second)
            ),
            Self::BeforeFirstSystem => {
                ", before its first system: it was changed outside FIXED, or loads wrongly".into()
            }
            Self::AfterLastSystem => ", after its last system, in a timer".to_owned(),
            Self::Commands => ": the two runs pushed or took different commands".to_owned(),
        };
        let (system, other_system) = match self {
            Self::System(system) => (Some(system.to_string()), None),
            Self::Order(first, second) => (Some(first.to_string()), Some(second.to_string())),
            _ => (None, None),
        };
        let text = format!("{what} in '{}'{why}", OneLine(state));
        Desync { tick, state: Some(state.to_owned()), system, other_system, text }
    }
}

/// Finds two neighbours in some order whose swap changes the result, given that `first` and `second` give different ones.
///
/// `differs` runs the tick in an order, and says whether the result is not `first`'s. Every order that it is given lies
/// between the two, so whatever both of them respect, it does too.
pub(crate) fn find_swap(first: &[u32], second: &[u32], mut differs: impl FnMut(&[u32]) -> bool) -> Option<(u32, u32)> {
    let in_first: FxHashSet<_> = first.iter().collect();
    let second: Vec<_> = second.iter().copied().filter(|system| in_first.contains(system)).collect();
    // The first `count` as in `second`, and the others as in `first`.
    let mixed = |count: usize| {
        let moved: FxHashSet<_> = second[..count].iter().collect();
        Vec::from_iter(second[..count].iter().chain(first.iter().filter(|system| !moved.contains(system))).copied())
    };
    if !differs(&second) {
        return None;
    }
    let count = last_false(second.len(), |count| differs(&mixed(count)));
    // Moving this one system forward makes the difference. It remains to find whom it must pass.
    let (order, mover) = (mixed(count), *second.get(count)?);
    let from = order.iter().position(|&system| system == mover)?;
    let passed = last_false(from - count, |passed| {
        let mut order = order.clone();
        order[from - passed..=from].rotate_right(1);
        differs(&order)
    });
    let other = *order[count..from].iter().rev().nth(passed)?;
    Some((mover.min(other), mover.max(other)))
}

/// A number below `end` for which `test` is false and for whose successor it is true. It is false for 0 and true for `end`.
fn last_false(end: usize, mut test: impl FnMut(usize) -> bool) -> usize {
    let (mut low, mut high) = (0, end);
    while low + 1 < high {
        let middle = low.midpoint(high);
        if test(middle) { high = middle } else { low = middle }
    }
    low
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pair_whose_order_matters_is_found_in_any_two_orders() {
        let mut random = fastrand::Rng::with_seed(5);
        for _ in 0..300 {
            let [mut first, mut second] = [(); 2].map(|()| Vec::from_iter(0..12));
            random.shuffle(&mut first);
            random.shuffle(&mut second);
            let result = |order: &[u32]| order.iter().position(|&it| it == 3) < order.iter().position(|&it| it == 8);
            let expected = (result(&first) != result(&second)).then_some((3, 8));
            assert_eq!(find_swap(&first, &second, |order| result(order) != result(&first)), expected);
        }
    }
}
