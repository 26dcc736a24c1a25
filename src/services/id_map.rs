use std::collections::VecDeque;

use crate::base::{Id, Result, limits, memory};

/// Registrations in the order they were made. Ids rise, so finding or removing one is a binary search.
///
/// It gives memory back as it empties, but keeps room for `SPARE` items, so that steady use does not allocate.
pub(super) struct IdMap<T, const SPARE: usize = 256> {
    /// A removed item leaves a gap. The gaps are closed when they outnumber the items.
    rows: VecDeque<(Id, Option<T>)>,
    len: usize,
}

impl<T, const SPARE: usize> Default for IdMap<T, SPARE> {
    fn default() -> Self {
        Self { rows: VecDeque::new(), len: 0 }
    }
}

impl<T, const SPARE: usize> IdMap<T, SPARE> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Makes room for one more item, or refuses it. `what` is such as "pending tasks".
    #[inline]
    pub(super) fn reserve(&mut self, what: &str) -> Result {
        limits::check_room(what, self.len)?;
        self.rows.try_reserve(1).map_err(|_| memory::out_of_memory(what))
    }

    /// `id` must be newer than every id here.
    pub(super) fn push(&mut self, id: Id, item: T) {
        self.rows.push_back((id, Some(item)));
        self.len += 1;
    }

    fn find(&self, id: Id) -> Option<usize> {
        self.rows.binary_search_by_key(&id, |row| row.0).ok()
    }

    pub(super) fn get(&self, id: Id) -> Option<&T> {
        self.rows[self.find(id)?].1.as_ref()
    }

    pub(super) fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        let at = self.find(id)?;
        self.rows[at].1.as_mut()
    }

    pub(super) fn remove(&mut self, id: Id) -> Option<T> {
        let at = self.find(id)?;
        let item = self.rows[at].1.take()?;
        self.len -= 1;
        if self.rows.len() > 2 * self.len {
            self.rows.retain(|row| row.1.is_some());
        }
        self.trim();
        Some(item)
    }

    /// Drops gaps at the end, so that the last row is always an item, and gives back memory that is mostly unused.
    fn trim(&mut self) {
        while self.rows.back().is_some_and(|row| row.1.is_none()) {
            self.rows.pop_back();
        }
        if self.rows.capacity() > SPARE.max(4 * self.rows.len()) {
            self.rows.shrink_to(SPARE.max(2 * self.rows.len()));
        }
    }

    pub(super) fn newest(&self) -> Option<Id> {
        self.rows.back().map(|row| row.0)
    }

    /// Takes the oldest item, unless it is newer than `last`.
    pub(super) fn pop_oldest(&mut self, last: Id) -> Option<(Id, T)> {
        while self.rows.front()?.0 <= last {
            if let (id, Some(item)) = self.rows.pop_front()? {
                self.len -= 1;
                self.trim();
                return Some((id, item));
            }
        }
        None
    }

    pub(super) fn pop_newest(&mut self) -> Option<(Id, T)> {
        let (id, item) = self.rows.pop_back()?;
        self.len -= 1;
        self.trim();
        Some((id, item?))
    }

    /// The items newer than `id`, oldest first.
    pub(super) fn after(&self, id: Id) -> impl Iterator<Item = (Id, &T)> {
        let start = self.rows.partition_point(|row| row.0 <= id);
        self.rows.range(start..).filter_map(|(id, item)| Some((*id, item.as_ref()?)))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.after(Id(0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn churn_behind_a_standing_item_leaves_no_gaps_piling_up() {
        let mut map = IdMap::<u64>::default();
        map.push(Id(1), 1);
        map.push(Id(2), 2);
        for number in 3..1000 {
            map.push(Id(number), number);
            assert_eq!(map.remove(Id(number - 1)), Some(number - 1));
        }
        assert!(map.rows.len() <= 4);
        assert_eq!(map.pop_newest(), Some((Id(999), 999)));
        assert_eq!(map.pop_newest(), Some((Id(1), 1)));
    }
}
