//! Turning records back into ticks.

use std::sync::Arc;

use super::format::{Header, METADATA_BYTES, NAME_SLOTS, item, set};
use super::layout::RollbackLayout;
use super::records::{Mark, Records, Source};
use super::tick::TickRecord;
use crate::base::fields::Fields;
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
    /// Both are 0 unless it is the recording of a rollback.
    players: u32,
    input_size: usize,
    inputs: Vec<u8>,
}

impl TickReader {
    pub(super) fn new(source: Arc<Source>) -> Result<(Self, Header)> {
        let mut records = Records::new(source)?;
        let body = records.next()?.ok_or_else(|| records.damaged("it ends inside its header"))?;
        let fields = header(Fields(records.body(body)), records.version);
        let (mut header, metadata) = fields.ok_or_else(|| records.damaged("its header makes no sense"))?;
        header.metadata = memory::copy(metadata, "the replay's metadata")?;
        let (players, input_size) = header.rollback.as_ref().map_or((0, 0), |it| (it.players, it.input_size as usize));
        let (next_tick, fixed_dt, inputs) =
            (header.first_tick, header.fixed_dt, vec![0; players as usize * input_size]);
        let carried = Carried { next_tick, fixed_dt, names: Vec::new(), players, input_size, inputs };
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
fn header(mut fields: Fields<'_>, version: u32) -> Option<(Header, &[u8])> {
    let first_tick = u64::from_le_bytes(fields.array()?);
    let fixed_dt = step(&mut fields)?;
    let seed = u64::from_le_bytes(fields.array()?);
    let build = fields.name()?.to_owned();
    let rollback = if version >= 2 { Some(RollbackLayout::read(&mut fields)?) } else { None };
    let header = Header { first_tick, fixed_dt, seed, build, metadata: Vec::new(), rollback };
    (fields.0.len() <= METADATA_BYTES).then_some((header, fields.0))
}

impl Carried {
    fn tick(&mut self, mut fields: Fields<'_>, record: &mut TickRecord) -> Option<()> {
        let TickRecord { tick, jumped, fixed_dt, log, hashes, inputs } = record;
        let is_rollback = self.players > 0;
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
                (item::SKIP, turns) if !is_rollback => turn = turn.checked_add(turns)?,
                (item::LATE, 0) if !is_rollback => late = fields.number()?,
                (item::DISCARD, 0) if !is_rollback => {
                    log.add(turn, LogEntry::Discard { first: fields.number()?, last: fields.number()? })
                }
                (item::HASH, 0) => hashes.end = Some(hash(&mut fields)?),
                (item::HASH, 1) => hashes.start = Some(hash(&mut fields)?),
                (item::HASH, place) if hashes.systems.len() < ITEMS => {
                    let name = self.names.get(usize::try_from(place - 2).ok()?)?;
                    if !memory::try_grow(&mut hashes.systems, 1) {
                        log.overflow = Some(Overflow::Memory);
                        return None;
                    }
                    hashes.systems.push((name.clone(), hash(&mut fields)?));
                }
                (item::NAME, slot) if slot < NAME_SLOTS as u64 && slot <= self.names.len() as u64 => {
                    self.names.truncate(slot as usize);
                    self.names.push(fields.name()?.into());
                }
                (item::SET, set::TICK) if !is_rollback => (*tick, *jumped) = (fields.number()?, true),
                (item::SET, set::STEP) if !is_rollback => self.fixed_dt = step(&mut fields)?,
                (item::SET, set::INPUTS) if is_rollback => {
                    let changed = fields.number().filter(|changed| changed >> self.players == 0)?;
                    for player in (0..self.players as usize).filter(|player| changed >> player & 1 != 0) {
                        let size = self.input_size;
                        self.inputs[player * size..][..size].copy_from_slice(fields.bytes(size)?);
                    }
                }
                (item::SET, set::PLAYER) => {
                    let player = fields.number().filter(|&player| player < self.players.into())?;
                    log.add(turn, LogEntry::Player(player as u32));
                }
                _ => return None,
            }
        }
        (self.next_tick, *fixed_dt) = (tick.saturating_add(1), self.fixed_dt);
        inputs.clone_from(&self.inputs);
        Some(())
    }
}

fn hash(fields: &mut Fields<'_>) -> Option<u32> {
    fields.array().map(u32::from_le_bytes)
}

fn step(fields: &mut Fields<'_>) -> Option<f64> {
    fields.array().map(f64::from_le_bytes).filter(|&fixed_dt| Accumulator::new(fixed_dt, 1).is_ok())
}
