//! The ids of tasks and jobs that come from parallel systems.
//!
//! A queue runs its items in the order of their keys, and an item's key is normally its id. A parallel system needs the
//! id immediately, but its item joins the queue later, in plan order. So that item gets a key of its own.

use rustc_hash::FxHashMap;

use super::Id;

pub(crate) struct Aliases<T>(Option<Box<Maps<T>>>);

struct Maps<T> {
    /// The items that wait for their batch to end. They are kept here, so that cancelling one or disposing the queue
    /// releases it at once, even if stepping has left the batch half run.
    expected: FxHashMap<Id, T>,
    keys: FxHashMap<Id, Id>,
    ids: FxHashMap<Id, Id>,
}

impl<T> Default for Aliases<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T> Aliases<T> {
    fn maps(&mut self) -> &mut Maps<T> {
        self.0.get_or_insert_with(|| {
            Box::new(Maps { expected: FxHashMap::default(), keys: FxHashMap::default(), ids: FxHashMap::default() })
        })
    }

    /// Keeps an item that will join the queue when its batch ends.
    pub(crate) fn expect(&mut self, id: Id, item: T) {
        self.maps().expected.insert(id, item);
    }

    pub(crate) fn is_expected(&self, id: Id) -> bool {
        self.0.as_ref().is_some_and(|maps| maps.expected.contains_key(&id))
    }

    /// Ends the wait for an item. `None` if it was not expected, or has been cancelled since.
    pub(crate) fn take_expected(&mut self, id: Id) -> Option<T> {
        self.0.as_mut()?.expected.remove(&id)
    }

    /// Takes an expected item that joins the queue now, and makes its key.
    pub(crate) fn arrive(&mut self, id: Id) -> Option<(Id, T)> {
        let (item, maps, key) = (self.take_expected(id)?, self.maps(), Id::next());
        maps.keys.insert(id, key);
        maps.ids.insert(key, id);
        Some((key, item))
    }

    pub(crate) fn key_of(&self, id: Id) -> Id {
        self.0.as_ref().and_then(|maps| maps.keys.get(&id).copied()).unwrap_or(id)
    }

    pub(crate) fn id_of(&self, key: Id) -> Id {
        self.0.as_ref().and_then(|maps| maps.ids.get(&key).copied()).unwrap_or(key)
    }

    /// Forgets an item that has left the queue, and returns its id.
    #[inline]
    pub(crate) fn remove(&mut self, key: Id) -> Id {
        let remove = |maps: &mut Maps<T>| maps.ids.remove(&key).inspect(|id| _ = maps.keys.remove(id));
        self.0.as_deref_mut().and_then(remove).unwrap_or(key)
    }
}
