//! What the streams carry: each tick's commands and inputs, and the hashes that explain a desync.

use super::Game;
use super::bytes::{NUMBER_BYTES, Writer};
use super::stream::Outgoing;
use super::terms::Terms;
use crate::base::fields::Fields;
use crate::base::limits::{PAYLOAD_BYTES, PEER_BACKLOG_BYTES};
use crate::base::{Error, Result, Status};

/// A record starts with a number. An even one closes a tick, and its other bits say whose input has changed.
const COMMAND: u64 = 1;
const HASHES: u64 = 3;

/// The players of one side, and the input of each in the last tick of its stream.
struct Inputs {
    mask: u64,
    size: usize,
    held: Vec<u8>,
}

impl Inputs {
    fn new(mask: u64, size: u64) -> Self {
        Self { mask, size: size as usize, held: vec![0; mask.count_ones() as usize * size as usize] }
    }

    /// Each player's place among these, its number, and its input.
    fn iter(&mut self) -> impl Iterator<Item = (usize, u32, &mut [u8])> {
        let (mut mask, mut rest, size) = (self.mask, &mut self.held[..], self.size);
        (0..mask.count_ones() as usize).map(move |place| {
            let (player, input);
            (player, mask) = (mask.trailing_zeros(), mask & (mask - 1));
            (input, rest) = std::mem::take(&mut rest).split_at_mut(size);
            (place, player, input)
        })
    }
}

/// Writes this side's ticks for one peer.
pub(super) struct TickWriter {
    pub(super) next_tick: u64,
    inputs: Inputs,
}

impl TickWriter {
    pub(super) fn new(terms: &Terms) -> Self {
        Self { next_tick: terms.start_tick, inputs: Inputs::new(terms.local_players, terms.input_size) }
    }

    /// Writes the ticks that have become fixed.
    pub(super) fn write(&mut self, game: &impl Game, out: &mut Outgoing) -> Result {
        let fixed = game.fixed_ticks();
        if self.inputs.mask == 0 {
            self.next_tick = fixed.end;
        }
        while self.next_tick < fixed.end {
            if out.backlog() > PEER_BACKLOG_BYTES {
                let message = format!("it has left over {PEER_BACKLOG_BYTES} bytes unacknowledged, which is the limit");
                return Err(Error::new(Status::LIMIT, message));
            }
            let tick = self.next_tick;
            if tick < fixed.start {
                let message = format!("it needs the input of tick {tick}, which this side no longer has");
                return Err(Error::new(Status::LIMIT, message));
            }
            game.local_commands(tick, &mut |player, kind, payload| {
                let out = out.reserve(4 * NUMBER_BYTES + payload.len())?;
                [COMMAND, player.into(), kind.into(), payload.len() as u64].into_iter().for_each(|it| out.number(it));
                out.bytes(payload);
                Ok(())
            })?;
            let out = out.reserve(NUMBER_BYTES + self.inputs.held.len())?;
            let changed = self.inputs.iter().fold(0, |changed, (place, player, held)| {
                let input = game.local_input(player, tick);
                let differs = input != held;
                held.copy_from_slice(input);
                changed | (u64::from(differs) << place)
            });
            out.number(changed << 1);
            self.inputs.iter().filter(|(place, ..)| (changed >> place) & 1 != 0).for_each(|(.., it)| out.bytes(it));
            self.next_tick += 1;
        }
        Ok(())
    }
}

pub(super) fn write_hashes(body: &[u8], out: &mut Outgoing) -> Result {
    let out = out.reserve(2 * NUMBER_BYTES + body.len())?;
    out.number(HASHES);
    out.number(body.len() as u64);
    out.bytes(body);
    Ok(())
}

pub(super) enum Record<'a> {
    Tick { changed: u64, inputs: &'a [u8] },
    Command { player: u32, kind: u32, payload: &'a [u8] },
    Hashes(&'a [u8]),
}

/// Reads a peer's ticks into the game.
pub(super) struct TickReader {
    pub(super) next_tick: u64,
    /// The ticks before this are read and dropped, because this side started later.
    first_wanted: u64,
    inputs: Inputs,
}

impl TickReader {
    /// `terms` are the peer's, and have been checked against this side's.
    pub(super) fn new(terms: &Terms, first_wanted: u64) -> Self {
        let inputs = Inputs::new(terms.local_players, terms.input_size);
        Self { next_tick: terms.start_tick, first_wanted, inputs }
    }

    /// `None` if the record has not all come yet. One with an overlong number never does, which only stalls its sender.
    pub(super) fn parse<'a>(&self, from: &mut Fields<'a>) -> Option<Result<Record<'a>>> {
        let sized = |from: &mut Fields<'a>| match from.number()? {
            size if size <= PAYLOAD_BYTES as u64 => from.bytes(size as usize).map(Ok),
            _ => Some(Err(invalid("a record that is over the limit of 1 MiB"))),
        };
        let mask = self.inputs.mask;
        Some(match from.number()? {
            COMMAND => match (from.number()?, u32::try_from(from.number()?)) {
                (player @ 0..64, Ok(kind)) if (mask >> player) & 1 != 0 => {
                    sized(from)?.map(|payload| Record::Command { player: player as u32, kind, payload })
                }
                (_, Ok(_)) => Err(invalid("a command of a player that is not its own")),
                _ => Err(invalid("a command whose kind is out of range")),
            },
            HASHES => sized(from)?.map(Record::Hashes),
            number if number % 2 == 1 => Err(invalid("a record of an unknown kind")),
            number if mask == 0 || number >> 1 >> mask.count_ones() != 0 => {
                Err(invalid("input of a player that is not its own"))
            }
            number => {
                let inputs = from.bytes(number.count_ones() as usize * self.inputs.size)?;
                Ok(Record::Tick { changed: number >> 1, inputs })
            }
        })
    }

    /// Returns false if the game is not ready for this tick.
    pub(super) fn close_tick(&mut self, game: &mut impl Game, changed: u64, inputs: &[u8]) -> Result<bool> {
        let (tick, mut inputs) = (self.next_tick, Fields(inputs));
        if !game.accepts(tick) {
            return Ok(false);
        }
        for (place, player, held) in self.inputs.iter() {
            if (changed >> place) & 1 != 0 {
                held.copy_from_slice(inputs.bytes(held.len()).expect("`parse` counted them"));
            }
            if tick >= self.first_wanted {
                game.confirm_input(player, tick, held)?;
            }
        }
        self.next_tick = tick.checked_add(1).ok_or_else(|| invalid("a tick beyond the last"))?;
        Ok(true)
    }

    /// Returns false if the game is not ready for this command.
    pub(super) fn command(&self, game: &mut impl Game, player: u32, kind: u32, payload: &[u8]) -> bool {
        let tick = self.next_tick;
        tick < self.first_wanted || (game.accepts(tick) && game.confirm_command(player, tick, kind, payload))
    }
}

#[cold]
pub(super) fn invalid(what: &str) -> Error {
    Error::new(Status::CORRUPT, format!("it sent {what}"))
}
