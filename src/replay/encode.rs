//! Turning ticks into records.

use std::collections::HashMap;
use std::sync::Arc;

use super::format::{Header, MAGIC, METADATA_BYTES, NAME_SLOTS, RECORD_BYTES, item, set};
use super::records::checksum;
use super::tick::{Hashes, TickRecord};
use crate::base::fields::{leb128, put_name, put_number};
use crate::base::limits::check_name;
use crate::base::{Error, Result, Status, memory};
use crate::commands::{LogEntry, Overflow};

/// The most bytes around a record's body: its length and its checksum.
const FRAMING_BYTES: usize = 14;
/// The size of the record that ends a recording.
const END_BYTES: usize = 7;
/// The most bytes that an entry takes besides its payload. It is also enough for a hash, or for a change of the clock.
const ENTRY_BYTES: usize = 32;

/// Each method appends whole records to `out`.
pub(crate) struct Encoder {
    body: Vec<u8>,
    checksum: u32,
    next_tick: u64,
    fixed_dt: f64,
    names: HashMap<Arc<str>, u32>,
    /// Under a rollback, the last tick's inputs.
    inputs: Vec<u8>,
    input_size: usize,
}

impl Encoder {
    pub(crate) fn new(header: &Header, out: &mut Vec<u8>) -> Result<Self> {
        let Header { first_tick, fixed_dt, seed, build, metadata, rollback } = header;
        if !build.is_empty() {
            check_name("build", build)?;
        }
        if metadata.len() > METADATA_BYTES {
            let message = format!("the metadata is {} bytes; the limit is {METADATA_BYTES}", metadata.len());
            return Err(Error::new(Status::LIMIT, message));
        }
        let mut layout = Vec::new();
        rollback.iter().for_each(|rollback| rollback.write(&mut layout));
        let size = 25 + build.len() + layout.len() + metadata.len();
        let mut body = memory::with_capacity(size, "the recording's metadata")?;
        memory::reserve(out, 16 + size + FRAMING_BYTES, "the recording's metadata")?;

        let preamble = [&MAGIC[..], &header.version().to_le_bytes()].concat();
        let checksum = checksum(0, &preamble);
        out.extend_from_slice(&preamble);
        out.extend_from_slice(&checksum.to_le_bytes());

        let numbers = [*first_tick, fixed_dt.to_bits(), *seed].map(u64::to_le_bytes);
        for part in [numbers.as_flattened(), &[build.len() as u8], build.as_bytes(), &layout, metadata] {
            body.extend_from_slice(part);
        }
        let (input_size, row_size) = rollback.as_ref().map_or((0, 0), |it| (it.input_size as usize, it.row_size()));
        let (names, inputs) = (HashMap::new(), vec![0; row_size]);
        let mut encoder =
            Self { body, checksum, next_tick: *first_tick, fixed_dt: *fixed_dt, names, inputs, input_size };
        encoder.seal(out);
        Ok(encoder)
    }

    /// After an error the encoder is of no further use.
    pub(crate) fn tick(&mut self, record: &TickRecord, out: &mut Vec<u8>) -> Result {
        let no_memory = || memory::out_of_memory(&format!("recording tick {}", record.tick));
        if record.log.overflow == Some(Overflow::Memory) || !self.reserve_for(record) {
            return Err(no_memory());
        }
        if record.jumped || record.tick != self.next_tick {
            self.item(item::SET, set::TICK);
            self.number(record.tick);
        }
        if record.fixed_dt != self.fixed_dt {
            self.item(item::SET, set::STEP);
            self.body.extend_from_slice(&record.fixed_dt.to_le_bytes());
        }
        (self.next_tick, self.fixed_dt) = (record.tick.saturating_add(1), record.fixed_dt);
        self.inputs(&record.inputs);
        self.entries(record);
        self.hashes(&record.hashes);
        if record.log.overflow.is_some() || self.body.len() > RECORD_BYTES {
            let message = format!("tick {} took over 512 MiB or four million commands, the limit", record.tick);
            return Err(Error::new(Status::LIMIT, message));
        }
        // With room for the last record too, since `end` cannot fail.
        if !memory::try_grow(out, self.body.len() + FRAMING_BYTES + END_BYTES) {
            return Err(no_memory());
        }
        self.seal(out);
        Ok(())
    }

    /// Makes room for the largest body that this tick can have. False if there is no memory for it.
    fn reserve_for(&mut self, record: &TickRecord) -> bool {
        let TickRecord { log, hashes, .. } = record;
        let system_hashes: usize = hashes.changes().map(|place| ENTRY_BYTES + hashes.systems[place].0.len()).sum();
        memory::try_grow(
            &mut self.body,
            record.inputs.len() + log.bytes.len() + (log.entries.len() + 3) * ENTRY_BYTES + system_hashes,
        )
    }

    pub(crate) fn end(&mut self, out: &mut Vec<u8>) {
        self.item(item::END, 0);
        self.seal(out);
    }

    /// Writes the inputs of the players for whom they have changed.
    fn inputs(&mut self, row: &[u8]) {
        if row == self.inputs {
            return;
        }
        let pairs = || (0..).zip(row.chunks(self.input_size).zip(self.inputs.chunks(self.input_size)));
        let changed = || pairs().filter(|(_, (new, old))| new != old);
        put_number(&mut self.body, (set::INPUTS << 3) | item::SET);
        put_number(&mut self.body, changed().map(|(player, _)| 1 << player).sum());
        changed().for_each(|(_, (new, _))| self.body.extend_from_slice(new));
        self.inputs.copy_from_slice(row);
    }

    fn entries(&mut self, record: &TickRecord) {
        let mut next_turn = 0;
        for (turn, entry) in &record.log.entries {
            if *turn > next_turn {
                self.item(item::SKIP, turn - next_turn);
            }
            next_turn = *turn;
            match entry {
                LogEntry::Command { kind, due, payload } => {
                    if *due != record.tick {
                        self.item(item::LATE, 0);
                        self.number(record.tick.wrapping_sub(*due));
                    }
                    self.item(item::COMMAND, payload.len() as u64);
                    self.number((*kind).into());
                    self.body.extend_from_slice(&record.log.bytes[payload.clone()]);
                    next_turn += 1;
                }
                &LogEntry::Player(player) => {
                    self.item(item::SET, set::PLAYER);
                    self.number(player.into());
                }
                LogEntry::Discard { first, last } => {
                    self.item(item::DISCARD, 0);
                    self.number(*first);
                    self.number(*last);
                }
            }
        }
    }

    fn hashes(&mut self, hashes: &Hashes) {
        hashes.start.into_iter().for_each(|hash| self.hash(1, hash));
        for place in hashes.changes() {
            let (name, hash) = &hashes.systems[place];
            let slot = self.names.get(name).copied().unwrap_or_else(|| self.define(name));
            self.hash(2 + u64::from(slot), *hash);
        }
        hashes.end.into_iter().for_each(|hash| self.hash(0, hash));
    }

    fn define(&mut self, name: &Arc<str>) -> u32 {
        if self.names.len() == NAME_SLOTS {
            self.names.clear();
        }
        let slot = self.names.len() as u32;
        self.names.insert(name.clone(), slot);
        self.item(item::NAME, slot.into());
        put_name(&mut self.body, name);
        slot
    }

    fn hash(&mut self, place: u64, hash: u32) {
        self.item(item::HASH, place);
        self.body.extend_from_slice(&hash.to_le_bytes());
    }

    fn item(&mut self, item: u64, value: u64) {
        self.number((value << 3) | item);
    }

    fn number(&mut self, number: u64) {
        put_number(&mut self.body, number);
    }

    /// Appends the body to `out` as a record. Each byte of the length is followed by its complement, so that a damaged
    /// length is never mistaken for a file that was cut short.
    fn seal(&mut self, out: &mut Vec<u8>) {
        let start = out.len();
        leb128(self.body.len() as u64, |byte| out.extend_from_slice(&[byte, !byte]));
        out.extend_from_slice(&self.body);
        self.checksum = checksum(self.checksum, &out[start..]);
        out.extend_from_slice(&self.checksum.to_le_bytes());
        self.body.clear();
        self.body.shrink_to(4 << 20);
    }
}
