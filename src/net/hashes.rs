//! Finds the first confirmed tick at which two peers differ.
//!
//! Each packet has one small digest of the ticks that its sender has not yet seen agree. Only when a digest differs
//! does each side send the other its full hashes of those ticks.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use super::bytes::{NUMBER_BYTES, Writer};
use crate::base::fields::Fields;
use crate::base::limits::PAYLOAD_BYTES;
use crate::base::{Result, memory};

/// How many confirmed ticks' hashes are kept.
const KEPT_TICKS: usize = 1024;

/// Where this side and a peer first differ.
#[derive(Clone)]
pub(crate) struct Difference {
    pub(crate) tick: u64,
    /// The part's index. It is not known if the tick's hashes were no longer kept.
    pub(crate) part: Option<usize>,
    pub(crate) place: Place,
}

/// Where in a tick the states first differ.
#[derive(Clone)]
pub(crate) enum Place {
    /// One of the sides has no hashes from within the tick.
    Unknown,
    BeforeFirstSystem,
    System(Arc<str>),
    AfterLastSystem,
}

/// A point within a tick: after the system with this name, or with `None`, before the first.
type Stage = Option<Arc<str>>;

/// The hashes within a tick: the one before its first system, and the one after each.
pub(crate) type Stages<'a> = (u32, &'a [(Arc<str>, u32)]);

struct Row {
    /// The sum of the digests of all the ticks before this one.
    sum_before: u32,
    /// How many entries had been recorded before this row's.
    first_entry: usize,
    parts: usize,
    stages: usize,
}

/// The hashes of the latest confirmed ticks.
#[derive(Default)]
pub(crate) struct History {
    rows: VecDeque<Row>,
    /// A hash for each row's parts, and then for each of its stages.
    entries: VecDeque<(Stage, u64)>,
    /// The tick after the last row's.
    end: u64,
    sum: u32,
}

impl History {
    /// Adds a confirmed tick. If there is no memory for its hashes, it keeps only their digest, which still finds a
    /// difference.
    pub(crate) fn record(&mut self, tick: u64, parts: &[u64], stages: Option<Stages<'_>>) -> Result {
        if tick != self.end {
            self.rows.clear();
            self.entries.clear();
        }
        let first_entry = self.rows.front().map_or(0, |row| row.first_entry.wrapping_add(self.entries.len()));
        if let Some(oldest) = (self.rows.len() == KEPT_TICKS).then(|| self.rows.pop_front()).flatten() {
            (0..oldest.parts + oldest.stages).for_each(|_| drop(self.entries.pop_front()));
        }
        let mut row = Row { sum_before: self.sum, first_entry, parts: 0, stages: 0 };
        let stage_count = stages.map_or(0, |(_, systems)| 1 + systems.len());
        let result = self.make_room(parts.len() + stage_count);
        if result.is_ok() {
            (row.parts, row.stages) = (parts.len(), stage_count);
            parts.iter().for_each(|&hash| self.entries.push_back((None, hash)));
            if let Some((start, systems)) = stages {
                self.entries.push_back((None, start.into()));
                self.entries.extend(systems.iter().map(|(name, hash)| (Some(name.clone()), u64::from(*hash))));
            }
        }
        self.rows.push_back(row);
        let digest = parts.iter().copied().fold(mix(0, tick), mix);
        (self.end, self.sum) = (tick.wrapping_add(1), self.sum.wrapping_add((digest >> 32) as u32));
        result
    }

    /// Makes room for a row with this many entries.
    #[inline]
    fn make_room(&mut self, entries: usize) -> Result {
        // For all the rows at once if possible, so that a steady frame allocates nothing.
        let wanted = (KEPT_TICKS * entries).max(self.entries.len() + entries);
        if self.rows.capacity() >= KEPT_TICKS && self.entries.capacity() >= wanted {
            return Ok(());
        }
        self.rows.reserve(KEPT_TICKS - self.rows.len());
        (self.entries.try_reserve(wanted - self.entries.len()))
            .or_else(|_| self.entries.try_reserve(entries))
            .map_err(|_| memory::out_of_memory("the hashes that peers compare"))
    }

    pub(super) fn ticks(&self) -> Range<u64> {
        self.end.saturating_sub(self.rows.len() as u64)..self.end
    }

    /// The ticks that the next packet's digest covers, given that all before `agreed` are known to be the same.
    pub(super) fn ticks_to_check(&self, agreed: u64) -> Range<u64> {
        // At least one, which tells the peer how far they agree. No more than half of those that are kept, so that a
        // peer that is behind still has them all when it reaches the last.
        agreed
            .min(self.end.saturating_sub(1))
            .max(self.ticks().start)
            .max(self.end.saturating_sub(KEPT_TICKS as u64 / 2))..self.end
    }

    #[inline(always)]
    fn row(&self, tick: u64) -> Option<&Row> {
        self.rows.get(usize::try_from(tick.checked_sub(self.ticks().start)?).ok()?)
    }

    /// `None` unless there are some ticks, and all of them are kept.
    pub(super) fn digest(&self, ticks: &Range<u64>) -> Option<u32> {
        let sum_after = if ticks.end == self.end { self.sum } else { self.row(ticks.end)?.sum_before };
        Some(sum_after.wrapping_sub(self.row(ticks.start).filter(|_| !ticks.is_empty())?.sum_before))
    }

    fn entries(&self, row: &Row) -> impl Iterator<Item = &(Stage, u64)> {
        let start = row.first_entry.wrapping_sub(self.rows[0].first_entry);
        self.entries.range(start..start + row.parts + row.stages)
    }

    /// The body of a record with the hashes of as many of `ticks` as are kept and fit.
    pub(super) fn describe(&self, ticks: Range<u64>) -> Vec<u8> {
        let (mut out, first) = (Vec::new(), ticks.start.max(self.ticks().start));
        out.number(ticks.start);
        out.number(ticks.end);
        out.number(first);
        for row in (first..ticks.end).map_while(|tick| self.row(tick)) {
            let size = 2 * NUMBER_BYTES + 8 * (row.parts + row.stages);
            if out.len() + size > PAYLOAD_BYTES || !memory::try_grow(&mut out, size) {
                break;
            }
            out.number(row.parts as u64);
            out.number(row.stages as u64);
            self.entries(row).for_each(|(_, hash)| out.bytes(&hash.to_le_bytes()));
        }
        out
    }

    /// Compares with what the peer's `describe` gave. Also returns the ticks that it meant. `None` if it is not valid.
    pub(super) fn compare(&self, body: &[u8]) -> Option<(Difference, Range<u64>)> {
        let mut from = Fields(body);
        let (ticks, mut tick) = (from.number()?..from.number()?, from.number()?);
        while !from.0.is_empty() {
            let [parts, stages] = [from.number()?, from.number()?].map(|count| count.saturating_mul(8));
            let (parts, stages) = (from.bytes(parts.try_into().ok()?)?, from.bytes(stages.try_into().ok()?)?);
            let differs = |((_, here), there): &(&(Stage, u64), &[u8])| here.to_le_bytes() != **there;
            if let Some(row) = self.row(tick) {
                let part = self.entries(row).take(row.parts).zip(parts.chunks(8)).position(|pair| differs(&pair));
                if part.is_some() {
                    let place = match self.entries(row).skip(row.parts).zip(stages.chunks(8)).find(differs) {
                        Some(((Some(system), _), _)) => Place::System(system.clone()),
                        Some(_) => Place::BeforeFirstSystem,
                        None if row.stages == 0 || stages.is_empty() => Place::Unknown,
                        None => Place::AfterLastSystem,
                    };
                    return Some((Difference { tick, part, place }, ticks));
                }
            }
            tick = tick.checked_add(1)?;
        }
        Some((Difference { tick: ticks.start, part: None, place: Place::Unknown }, ticks))
    }
}

/// The wire format fixes this function.
fn mix(digest: u64, value: u64) -> u64 {
    let product = (digest ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 32)
}

/// How far the comparison with one peer has got.
#[derive(Default)]
pub(super) struct Comparison {
    /// The ticks before this are the same on both sides, or were never shared.
    pub(super) agreed: u64,
    /// The peer's digest of ticks that may not all be confirmed here yet.
    waiting: Option<(Range<u64>, u32)>,
    /// This side has sent its full hashes, which it does once.
    pub(super) has_described: bool,
    pub(super) difference: Option<Difference>,
}

impl Comparison {
    /// A digest that is waiting stays, or those of a peer that is always ahead would never be compared.
    pub(super) fn offer(&mut self, ticks: Range<u64>, digest: u32) {
        self.waiting.get_or_insert((ticks, digest));
    }

    /// Returns the ticks of a digest that has turned out to differ.
    #[inline]
    pub(super) fn settle(&mut self, history: &History) -> Option<Range<u64>> {
        let (ticks, theirs) = self.waiting.take_if(|(ticks, _)| ticks.end <= history.end)?;
        if history.digest(&ticks)? != theirs {
            return Some(ticks);
        }
        self.agreed = self.agreed.max(ticks.end);
        None
    }
}
