//! Effects: what ticks want seen or heard once, from their first run until they are confirmed.

use rustc_hash::FxHashMap;

use super::config::{Effect, EffectStage};
use crate::base::limits::{PENDING_PAYLOAD_BYTES, check_room};
use crate::base::{Error, Result, Status, memory};
use crate::commands::{Payload, Pool};

/// An effect's tick, kind and key.
type Key = (u64, u32, u64);

struct Entry {
    key: Key,
    /// Its place in the order of making.
    serial: u64,
    payload: Payload,
    /// Whether its tick's latest run made it.
    is_made: bool,
    has_fired: bool,
}

#[derive(Default)]
pub(super) struct Effects {
    entries: Vec<Entry>,
    index: FxHashMap<Key, usize>,
    pool: Pool,
    bytes: usize,
    made: u64,
    /// The host has heard the last of every effect below this tick.
    settled: u64,
}

impl Effects {
    /// If one run makes the same effect twice, the first counts.
    pub(super) fn make(&mut self, key: Key, payload: &[u8]) -> Result {
        let known = self.index.get(&key).copied();
        if key.0 < self.settled || known.is_some_and(|index| self.entries[index].is_made) {
            return Ok(());
        }
        check_room("unconfirmed effects", self.entries.len() - usize::from(known.is_some()))?;
        let replaced = known.map_or(0, |index| self.entries[index].payload.bytes().len());
        if self.bytes - replaced + payload.len() > PENDING_PAYLOAD_BYTES {
            let message =
                format!("unconfirmed effects' payloads would pass the limit of {PENDING_PAYLOAD_BYTES} bytes");
            return Err(Error::new(Status::LIMIT, message));
        }
        memory::reserve(&mut self.entries, 1, "the effect")?;
        let copy = self.pool.copy(payload)?;
        (self.bytes, self.made) = (self.bytes - replaced + payload.len(), self.made + 1);
        if let Some(entry) = known.map(|index| &mut self.entries[index]) {
            (entry.is_made, entry.serial) = (true, self.made);
            self.pool.recycle(std::mem::replace(&mut entry.payload, copy));
        } else {
            self.index.insert(key, self.entries.len());
            self.entries.push(Entry { key, serial: self.made, payload: copy, is_made: true, has_fired: false });
        }
        Ok(())
    }

    /// The ticks from `tick` on are going to run again.
    pub(super) fn rewind(&mut self, tick: u64) {
        self.entries.iter_mut().filter(|entry| entry.key.0 >= tick).for_each(|entry| entry.is_made = false);
    }

    /// The ticks start again from some earlier index. What was fired is still cancelled.
    pub(super) fn restart(&mut self) {
        self.rewind(0);
        self.index.clear();
        self.entries.iter_mut().for_each(|entry| entry.serial = 0);
        self.settled = 0;
    }

    /// Tells of the new effects, and then of what has become of those below `confirmed`, tick by tick.
    pub(super) fn deliver(&mut self, confirmed: u64, tell: impl Fn(&Effect<'_>)) {
        self.settled = self.settled.max(confirmed);
        if self.entries.is_empty() {
            return;
        }
        let tell = |entry: &Entry, stage| {
            let (tick, kind, key) = entry.key;
            tell(&Effect { stage, kind, key, tick, payload: entry.payload.bytes() });
        };
        // Serial 0 marks those from before a restart, whose ticks will never be confirmed.
        let is_final = |entry: &Entry| entry.key.0 < confirmed || entry.serial == 0;
        self.entries.sort_unstable_by_key(|entry| (is_final(entry), entry.key.0, entry.serial));
        let open = self.entries.partition_point(|entry| !is_final(entry));
        for index in (open..self.entries.len()).chain(0..open) {
            let entry = &mut self.entries[index];
            if entry.is_made && !std::mem::replace(&mut entry.has_fired, true) {
                tell(entry, EffectStage::Fired);
            }
        }
        for entry in self.entries.drain(open..) {
            if entry.has_fired {
                tell(&entry, if entry.is_made { EffectStage::Confirmed } else { EffectStage::Cancelled });
            }
            self.bytes -= entry.payload.bytes().len();
            self.pool.recycle(entry.payload);
        }
        self.index.clear();
        self.index.extend(self.entries.iter().map(|entry| entry.key).zip(0..));
    }
}
