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
    count: usize,
    size: usize,
    held: Vec<u8>,
}

impl Inputs {
    fn new(mask: u64, size: u64) -> Self {
        let (count, size) = (mask.count_ones() as usize, size as usize);
        Self { mask, count, size, held: vec![0; count * size] }
    }

    /// Each player's place among these, its number, and its input.
    fn iter(&mut self) -> impl Iterator<Item = (usize, u32, &mut [u8])> {
        let (mut mask, mut rest, size) = (self.mask, &mut self.held[..], self.size);
        (0..self.count).map(move |place| {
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
    #[inline(always)]
    pub(super) fn write(&mut self, game: &impl Game, out: &mut Outgoing) -> Result {
        let fixed = game.fixed_ticks();
        if self.inputs.mask == 0 {
            self.next_tick = fixed.end;
        }
        while self.next_tick < fixed.end {
            self.write_tick(game, fixed.start, out)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn write_tick(&mut self, game: &impl Game, first_kept: u64, out: &mut Outgoing) -> Result {
        if out.backlog() > PEER_BACKLOG_BYTES {
            let message = format!("it has left over {PEER_BACKLOG_BYTES} bytes unacknowledged, which is the limit");
            return Err(Error::new(Status::LIMIT, message));
        }
        let tick = self.next_tick;
        if tick < first_kept {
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

type Parsed<T> = std::result::Result<T, Unreadable>;

enum Unreadable {
    Incomplete,
    /// What the peer sent, for the message.
    Invalid(&'static str),
}

#[inline]
fn number(from: &mut Fields<'_>) -> Parsed<u64> {
    let has_room = from.0.len() >= NUMBER_BYTES;
    from.number().ok_or(if has_room {
        Unreadable::Invalid("a number of over ten bytes")
    } else {
        Unreadable::Incomplete
    })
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

    /// `None` if the record has not all come yet.
    pub(super) fn parse<'a>(&self, from: &mut Fields<'a>) -> Result<Option<Record<'a>>> {
        match self.parse_whole(from) {
            Ok(record) => Ok(Some(record)),
            Err(Unreadable::Incomplete) => Ok(None),
            Err(Unreadable::Invalid(what)) => Err(invalid(what)),
        }
    }

    fn parse_whole<'a>(&self, from: &mut Fields<'a>) -> Parsed<Record<'a>> {
        use Unreadable::{Incomplete, Invalid};
        let sized = |from: &mut Fields<'a>| match number(from)? {
            size if size <= PAYLOAD_BYTES as u64 => from.bytes(size as usize).ok_or(Incomplete),
            _ => Err(Invalid("a record that is over the limit of 1 MiB")),
        };
        let Inputs { mask, count, size, .. } = self.inputs;
        match number(from)? {
            COMMAND => match (number(from)?, u32::try_from(number(from)?)) {
                (player @ 0..64, Ok(kind)) if (mask >> player) & 1 != 0 => {
                    Ok(Record::Command { player: player as u32, kind, payload: sized(from)? })
                }
                (_, Ok(_)) => Err(Invalid("a command of a player that is not its own")),
                _ => Err(Invalid("a command whose kind is out of range")),
            },
            HASHES => sized(from).map(Record::Hashes),
            head if head % 2 == 1 => Err(Invalid("a record of an unknown kind")),
            head if mask == 0 || head >> 1 >> count != 0 => Err(Invalid("input of a player that is not its own")),
            head => {
                let inputs = from.bytes(head.count_ones() as usize * size).ok_or(Incomplete)?;
                Ok(Record::Tick { changed: head >> 1, inputs })
            }
        }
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
    pub(super) fn command(&self, game: &mut impl Game, player: u32, kind: u32, payload: &[u8]) -> Result<bool> {
        let tick = self.next_tick;
        Ok(tick < self.first_wanted || (game.accepts(tick) && game.confirm_command(player, tick, kind, payload)?))
    }
}

#[cold]
pub(super) fn invalid(what: &str) -> Error {
    Error::new(Status::CORRUPT, format!("it sent {what}"))
}
