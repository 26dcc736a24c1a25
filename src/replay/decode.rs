//! Turning records back into ticks.

use std::sync::Arc;

use super::format::{Header, METADATA_BYTES, NAME_SLOTS, item};
use super::records::{Mark, Records, Source};
use super::tick::TickRecord;
use crate::base::limits::{ITEMS, PAYLOAD_BYTES};
use crate::base::{Result, memory};
use crate::commands::{LogEntry, Overflow};
use crate::time::Accumulator;

pub(crate) struct TickReader {
    records: Records,
    carried: Carried,
    ended: bool,
}

/// What one tick's record leaves to the next.
struct Carried {
    next_tick: u64,
    fixed_dt: f64,
    names: Vec<Arc<str>>,
}

impl TickReader {
    pub(super) fn new(source: Arc<Source>) -> Result<(Self, Header)> {
        let mut records = Records::new(source)?;
        let body = records.next()?.ok_or_else(|| records.damaged("it ends inside its header"))?;
        let fields = header(Fields(records.body(body)));
        let (mut header, metadata) = fields.ok_or_else(|| records.damaged("its header makes no sense"))?;
        header.metadata = memory::copy(metadata, "the replay's metadata")?;
        let carried = Carried { next_tick: header.first_tick, fixed_dt: header.fixed_dt, names: Vec::new() };
        Ok((Self { records, carried, ended: false }, header))
    }

    /// False if there is no further whole tick.
    pub(super) fn read(&mut self, record: &mut TickRecord) -> Result<bool> {
        let Some(body) = self.records.next()? else { return Ok(false) };
        let body = self.records.body(body);
        if body == [item::END as u8] {
            self.ended = true;
            return if self.records.is_at_end() {
                Ok(false)
            } else {
                Err(self.records.damaged("more follows its end"))
            };
        }
        match (self.carried.tick(Fields(body), record), record.log.overflow) {
            (Some(()), None) => Ok(true),
            (_, Some(Overflow::Memory)) => Err(memory::out_of_memory("a tick of the replay")),
            _ => Err(self.records.damaged("a record makes no sense")),
        }
    }

    /// Reads a tick that was there when the replay was opened.
    pub(crate) fn read_known(&mut self, record: &mut TickRecord) -> Result {
        if self.read(record)? { Ok(()) } else { Err(self.records.changed()) }
    }

    pub(super) fn mark(&self) -> Mark {
        self.records.mark()
    }

    /// Whether the record that a stopped recording ends with has been read.
    pub(super) fn has_ended(&self) -> bool {
        self.ended
    }
}

/// The metadata comes separately, for the caller to copy.
fn header(mut fields: Fields<'_>) -> Option<(Header, &[u8])> {
    let first_tick = u64::from_le_bytes(fields.array()?);
    let fixed_dt = fields.fixed_dt()?;
    let seed = u64::from_le_bytes(fields.array()?);
    let build = fields.name()?.to_owned();
    let header = Header { first_tick, fixed_dt, seed, build, metadata: Vec::new() };
    (fields.0.len() <= METADATA_BYTES).then_some((header, fields.0))
}

impl Carried {
    fn tick(&mut self, mut fields: Fields<'_>, record: &mut TickRecord) -> Option<()> {
        let TickRecord { tick, jumped, fixed_dt, log, hashes } = record;
        (*tick, *jumped) = (self.next_tick, false);
        log.clear();
        hashes.clear();
        let (mut turn, mut late) = (0u64, 0);
        while !fields.0.is_empty() {
            let head = fields.number()?;
            match (head & 7, head >> 3) {
                (item::COMMAND, size) if size <= PAYLOAD_BYTES as u64 => {
                    let kind = fields.number()?.try_into().ok()?;
                    log.add_command(turn, kind, tick.wrapping_sub(late), fields.bytes(size as usize)?);
                    (turn, late) = (turn.checked_add(1)?, 0);
                }
                (item::SKIP, turns) => turn = turn.checked_add(turns)?,
                (item::LATE, 0) => late = fields.number()?,
                (item::DISCARD, 0) => {
                    log.add(turn, LogEntry::Discard { first: fields.number()?, last: fields.number()? })
                }
                (item::HASH, 0) => hashes.end = Some(fields.hash()?),
                (item::HASH, 1) => hashes.start = Some(fields.hash()?),
                (item::HASH, place) if hashes.systems.len() < ITEMS => {
                    let name = self.names.get(usize::try_from(place - 2).ok()?)?;
                    if !memory::try_grow(&mut hashes.systems, 1) {
                        log.overflow = Some(Overflow::Memory);
                        return None;
                    }
                    hashes.systems.push((name.clone(), fields.hash()?));
                }
                (item::NAME, slot) if slot < NAME_SLOTS as u64 && slot <= self.names.len() as u64 => {
                    self.names.truncate(slot as usize);
                    self.names.push(fields.name()?.into());
                }
                (item::CLOCK, 0) => (*tick, *jumped) = (fields.number()?, true),
                (item::CLOCK, 1) => self.fixed_dt = fields.fixed_dt()?,
                _ => return None,
            }
        }
        (self.next_tick, *fixed_dt) = (tick.saturating_add(1), self.fixed_dt);
        Some(())
    }
}

/// What is left of a record's body.
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    #[inline]
    fn bytes(&mut self, size: usize) -> Option<&'a [u8]> {
        let (bytes, rest) = self.0.split_at_checked(size)?;
        self.0 = rest;
        Some(bytes)
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.bytes(N)?.try_into().ok()
    }

    #[inline]
    fn number(&mut self) -> Option<u64> {
        let mut number = 0;
        for place in 0..10 {
            let [byte] = self.array()?;
            number |= u64::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                return Some(number);
            }
        }
        None
    }

    fn hash(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    fn fixed_dt(&mut self) -> Option<f64> {
        self.array().map(f64::from_le_bytes).filter(|&fixed_dt| Accumulator::new(fixed_dt, 1).is_ok())
    }

    fn name(&mut self) -> Option<&'a str> {
        let [size] = self.array()?;
        std::str::from_utf8(self.bytes(size.into())?).ok().filter(|name| !name.contains('\0'))
    }
}
