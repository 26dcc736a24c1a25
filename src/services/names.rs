use rustc_hash::FxHashMap;

use crate::base::{Id, Result, limits, memory};

const INDEX_BITS: u32 = 20;
const _: () = assert!(limits::ITEMS <= 1 << INDEX_BITS);

/// Gives each name a key. The low bits are the name's index, so using a key needs no hashing. The high bits are unique
/// in the process, so a key from another object is recognised and refused.
#[derive(Default)]
pub(super) struct Names(FxHashMap<Box<str>, u64>);

impl Names {
    pub(super) fn find(&self, name: &str) -> Option<u64> {
        self.0.get(name).copied()
    }

    /// Gives a new name the next index. `what` is such as "an event's name", and `plural` such as "events".
    pub(super) fn add(&mut self, name: &str, what: &str, plural: &str) -> Result<u64> {
        limits::check_name(what, name)?;
        limits::check_room(plural, self.0.len())?;
        self.0.try_reserve(1).map_err(|_| memory::out_of_memory(plural))?;
        let key = (Id::next().0 << INDEX_BITS) | self.0.len() as u64;
        self.add_fixed(name, key);
        Ok(key)
    }

    /// For a key that is a constant. Its index must be the next.
    pub(super) fn add_fixed(&mut self, name: &str, key: u64) {
        self.0.insert(name.into(), key);
    }

    #[inline]
    pub(super) fn index(key: u64) -> usize {
        (key % (1 << INDEX_BITS)) as usize
    }
}
