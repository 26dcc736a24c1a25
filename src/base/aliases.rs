//! The ids of tasks and jobs that come from parallel systems.
//!
//! A queue runs its items in the order of their keys, and an item's key is normally its id. A parallel system needs the
//! id immediately, but its item joins the queue later, in plan order. So that item gets a key of its own.

use rustc_hash::FxHashMap;

use super::Id;

#[derive(Default)]
pub(crate) struct Aliases(Option<Box<Maps>>);

#[derive(Default)]
struct Maps {
    /// `None` until the item has joined the queue.
    keys: FxHashMap<Id, Option<Id>>,
    ids: FxHashMap<Id, Id>,
}

impl Aliases {
    /// Notes an item that will join the queue when its batch ends.
    pub(crate) fn expect(&mut self, id: Id) {
        self.0.get_or_insert_default().keys.insert(id, None);
    }

    pub(crate) fn is_expected(&self, id: Id) -> bool {
        self.0.as_ref().is_some_and(|maps| maps.keys.get(&id) == Some(&None))
    }

    /// Ends the wait for an item. False if it was not expected, or has been cancelled since.
    pub(crate) fn take_expected(&mut self, id: Id) -> bool {
        self.is_expected(id) && self.0.as_mut().is_some_and(|maps| maps.keys.remove(&id).is_some())
    }

    /// Makes the key of an item that joins the queue now.
    pub(crate) fn new_key(&mut self, id: Id) -> Id {
        let (maps, key) = (self.0.get_or_insert_default(), Id::next());
        maps.keys.insert(id, Some(key));
        maps.ids.insert(key, id);
        key
    }

    pub(crate) fn key_of(&self, id: Id) -> Id {
        self.0.as_ref().and_then(|maps| *maps.keys.get(&id)?).unwrap_or(id)
    }

    pub(crate) fn id_of(&self, key: Id) -> Id {
        self.0.as_ref().and_then(|maps| maps.ids.get(&key).copied()).unwrap_or(key)
    }

    /// Forgets an item that has left the queue, and returns its id.
    #[inline]
    pub(crate) fn remove(&mut self, key: Id) -> Id {
        let remove = |maps: &mut Maps| maps.ids.remove(&key).inspect(|id| _ = maps.keys.remove(id));
        self.0.as_deref_mut().and_then(remove).unwrap_or(key)
    }
}
