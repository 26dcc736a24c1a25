//! The bytes of an exported state. docs/rollback-state-format.md has the layout, which later versions must still read.

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use crate::base::fields::{Fields, put_name, put_number};
use crate::base::limits::{ITEMS, PAYLOAD_BYTES};
use crate::base::{Error, Id, Result, Status, float};
use crate::commands::Command;
use crate::replay::RollbackLayout;
use crate::schedule::simulation::Switch;
use crate::schedule::timers::{Length, Timer};
use crate::time::Span;

const MAGIC: &[u8; 8] = b"AURASTAT";
const VERSION: u32 = 1;
/// No real time is longer, and sums of these cannot overflow.
const MOST_TIME: i128 = 1 << 110;
/// A timer is at most one step overdue, which is under this many seconds at any step and scale. Catching up with much
/// more would hang a tick.
const MOST_OVERDUE_SECONDS: f64 = 1e11;

pub(crate) struct ExportedTimer<'a> {
    pub(crate) id: Id,
    pub(crate) name: &'a str,
    /// Empty for none.
    pub(crate) group: &'a str,
    pub(crate) timer: Timer,
}

/// Everything as it was before `tick`. Systems and groups go by name, since their ids differ between processes.
pub(crate) struct ExportedState<'a> {
    pub(crate) layout: RollbackLayout,
    pub(crate) fixed_dt: f64,
    pub(crate) tick: u64,
    pub(crate) time: Span,
    /// The inputs of the tick before, which the first predictions repeat.
    pub(crate) last_inputs: &'a [u8],
    pub(crate) dropped_from: Vec<u64>,
    pub(crate) switches: Vec<(&'a str, Switch)>,
    pub(crate) timers: Vec<ExportedTimer<'a>>,
    pub(crate) commands: Vec<Command<'a>>,
    pub(crate) parts: Vec<&'a [u8]>,
}

impl<'a> ExportedState<'a> {
    /// All that comes before the payloads and the parts.
    fn head(&self) -> Vec<u8> {
        let mut out = [&MAGIC[..], &VERSION.to_le_bytes()].concat();
        self.layout.write(&mut out);
        out.extend(self.fixed_dt.to_le_bytes());
        put_number(&mut out, self.tick);
        out.extend(self.time.0.to_le_bytes());
        out.extend(self.last_inputs);
        self.dropped_from.iter().for_each(|tick| put_number(&mut out, tick.wrapping_add(1)));
        put_number(&mut out, self.switches.len() as u64);
        for (name, switch) in &self.switches {
            put_name(&mut out, name);
            out.push(switch.enabled.into());
            out.extend(switch.scale.to_le_bytes());
        }
        put_number(&mut out, self.timers.len() as u64);
        for ExportedTimer { id, name, group, timer } in &self.timers {
            put_number(&mut out, id.0);
            [name, group].into_iter().for_each(|name| put_name(&mut out, name));
            out.push(
                u8::from(timer.coalesce) | u8::from(timer.due.in_ticks) << 1 | u8::from(timer.interval.in_ticks) << 2,
            );
            out.extend(timer.pace.to_le_bytes());
            out.extend(
                [timer.anchor, timer.since, timer.due.span, timer.interval.span]
                    .iter()
                    .flat_map(|it| it.0.to_le_bytes()),
            );
        }
        put_number(&mut out, self.commands.len() as u64);
        for Command { kind, tick, payload, player } in &self.commands {
            let numbers = [player.map_or(0, |player| player + 1).into(), (*kind).into(), *tick, payload.len() as u64];
            numbers.into_iter().for_each(|number| put_number(&mut out, number));
        }
        self.parts.iter().for_each(|part| put_number(&mut out, part.len() as u64));
        out
    }

    fn tail(&self) -> impl Iterator<Item = &[u8]> {
        self.commands.iter().map(|command| command.payload).chain(self.parts.iter().copied())
    }

    pub(crate) fn size(&self) -> usize {
        self.head().len() + self.tail().map(<[u8]>::len).sum::<usize>() + size_of::<u32>()
    }

    pub(crate) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let (head, mut checksum) = (self.head(), crc32fast::Hasher::new());
        for bytes in [&head[..]].into_iter().chain(self.tail()) {
            checksum.update(bytes);
            out.write_all(bytes)?;
        }
        out.write_all(&checksum.finalize().to_le_bytes())
    }

    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self> {
        let damaged = |why: &str| Error::new(Status::CORRUPT, format!("the exported state {why}; export it again"));
        let (body, checksum) = bytes.split_last_chunk().unwrap_or((&[], &[0; 4]));
        let mut fields = Fields(body.strip_prefix(MAGIC).ok_or_else(|| damaged("does not start with AURASTAT"))?);
        if crc32fast::hash(body) != u32::from_le_bytes(*checksum) {
            return Err(damaged("is damaged or cut short"));
        }
        match fields.array().map(u32::from_le_bytes) {
            Some(version) if version > VERSION => {
                let message = format!("the exported state has version {version}; this library reads {VERSION}");
                Err(Error::new(Status::TOO_NEW, message + ", so use a newer one"))
            }
            version => version
                .filter(|&it| it == VERSION)
                .and_then(|_| Self::parse(fields))
                .ok_or_else(|| damaged("makes no sense")),
        }
    }

    fn parse(mut fields: Fields<'a>) -> Option<Self> {
        let fields = &mut fields;
        let layout = RollbackLayout::read(fields)?;
        let fixed_dt = number_within(fields, 0.0, f64::MAX)?;
        let (tick, time) = (fields.number()?, span(fields)?);
        let last_inputs = fields.bytes(layout.row_size())?;
        let dropped_from =
            (0..layout.players).map(|_| Some(fields.number()?.wrapping_sub(1))).collect::<Option<_>>()?;
        let switches = list(fields, |fields| {
            let (name, [enabled]) = (fields.name()?, fields.array()?);
            Some((name, Switch { enabled: enabled != 0, scale: number_within(fields, 0.0, Switch::MOST_SCALE)? }))
        })?;
        let mut ids = FxHashSet::default();
        let timers = list(fields, |fields| timer(fields, time).filter(|timer| ids.insert(timer.id)))?;
        let heads = list(fields, |fields| {
            let player = fields.number().filter(|&player| player <= layout.players.into())? as u32;
            let (kind, tick) = (fields.number()?.try_into().ok()?, fields.number()?);
            Some((player.checked_sub(1), kind, tick, fields.number().filter(|&size| size <= PAYLOAD_BYTES as u64)?))
        })?;
        let size_of_part = |(_, fixed): &(String, Option<usize>)| {
            usize::try_from(fields.number()?).ok().filter(|&size| fixed.is_none_or(|fixed| fixed == size))
        };
        let sizes: Vec<_> = layout.parts.iter().map(size_of_part).collect::<Option<_>>()?;
        let command =
            |(player, kind, tick, size)| Some(Command { kind, tick, payload: fields.bytes(size as usize)?, player });
        let commands = heads.into_iter().map(command).collect::<Option<_>>()?;
        let parts = sizes.into_iter().map(|size| fields.bytes(size)).collect::<Option<_>>()?;
        let state = Self { layout, fixed_dt, tick, time, last_inputs, dropped_from, switches, timers, commands, parts };
        fields.0.is_empty().then_some(state)
    }
}

fn list<'a, T>(fields: &mut Fields<'a>, mut item: impl FnMut(&mut Fields<'a>) -> Option<T>) -> Option<Vec<T>> {
    let count = fields.number().filter(|&count| count <= 2 * ITEMS as u64)?;
    (0..count).map(|_| item(fields)).collect()
}

fn number_within(fields: &mut Fields<'_>, least: f64, most: f64) -> Option<f64> {
    fields.array().map(f64::from_le_bytes).filter(|&number| float::within(number, least, most)).map(float::guarded)
}

fn span(fields: &mut Fields<'_>) -> Option<Span> {
    fields.array().map(i128::from_le_bytes).filter(|time| (-MOST_TIME..MOST_TIME).contains(time)).map(Span)
}

fn timer<'a>(fields: &mut Fields<'a>, now: Span) -> Option<ExportedTimer<'a>> {
    let (id, name, group) = (Id::from_bits(fields.number()?)?, fields.name()?, fields.name()?);
    let ([flags], pace) = (fields.array()?, number_within(fields, 0.0, Switch::MOST_SCALE)?);
    let [anchor, since, due, interval] = [span(fields)?, span(fields)?, span(fields)?, span(fields)?];
    let is_sound = anchor <= now + Span::TOLERANCE
        && (interval == Span::ZERO || interval >= Span(Span::TOLERANCE.0 / 2))
        && flags < 8
        // An id is one that a process has counted up to, or else one that follows from a tick.
        && !(1 << 48..1 << 63).contains(&id.0);
    let (due, interval) =
        (Length { span: due, in_ticks: flags & 2 != 0 }, Length { span: interval, in_ticks: flags & 4 != 0 });
    let timer = Timer { since, ..Timer::new(anchor, pace, due, interval, flags & 1 != 0) };
    let overdue = (now - anchor).seconds() * pace - due.span.seconds();
    (is_sound && overdue < MOST_OVERDUE_SECONDS && !name.is_empty()).then_some(ExportedTimer { id, name, group, timer })
}
