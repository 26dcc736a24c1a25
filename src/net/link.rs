//! The link to one peer: its packets in both directions.

use std::ops::Range;

use super::Game;
use super::hashes::{Comparison, History};
use super::meter::{Meter, Moment, time_ms};
use super::packet::{Check, Header, PER_TICK, corrupt};
use super::records::{Record, TickReader, TickWriter, invalid, write_hashes};
use super::stream::{Incoming, Outgoing};
use super::terms::{Hello, Terms};
use crate::base::fields::Fields;
use crate::base::limits::PACKETS_PER_FRAME;
use crate::base::{Error, Result, Status, float};

/// No header and checksum of this side's are longer than this.
const MOST_OVERHEAD: usize = 150;
/// How far a lead may go beyond what the peer's input shows, to allow for its input delay and for input on its way. It
/// is too little to cause a hold or a catch-up.
const UNPROVEN_TICKS: f64 = 12.0;

/// What is known once the peer's hello has come.
struct Remote {
    hello: Hello,
    seed: u32,
    reader: TickReader,
}

pub(super) struct Link {
    hello: Hello,
    seed: u32,
    remote: Option<Remote>,
    /// The peer has answered a packet, so it has the hello.
    is_answered: bool,
    writer: TickWriter,
    outgoing: Outgoing,
    incoming: Incoming,
    pub(super) meter: Meter,
    pub(super) comparison: Comparison,
    /// The clock when the last new packet came.
    pub(super) last_heard: u64,
    /// The packets made so far, and in this frame.
    pub(super) packets: u64,
    packets_this_frame: usize,
    /// How many this frame is to have.
    packets_due: usize,
    /// Why the link has ended, if it has.
    pub(super) failure: Option<Error>,
}

impl Link {
    pub(super) fn new(terms: Terms, remote_players: u32) -> Self {
        let hello = Hello { terms, remote_players: remote_players.into() };
        Self {
            hello,
            seed: hello.seed(),
            remote: None,
            is_answered: false,
            writer: TickWriter::new(&terms),
            outgoing: Outgoing::default(),
            incoming: Incoming::default(),
            meter: Meter::default(),
            comparison: Comparison::default(),
            last_heard: 0,
            packets: 0,
            packets_this_frame: 0,
            packets_due: 0,
            failure: None,
        }
    }

    pub(super) fn terms(&self) -> &Terms {
        &self.hello.terms
    }

    pub(super) fn is_connected(&self) -> bool {
        self.remote.is_some()
    }

    /// The peer's input has come for every tick below this.
    pub(super) fn received_ticks(&self) -> u64 {
        self.remote.as_ref().map_or(self.hello.terms.start_tick, |remote| remote.reader.next_tick)
    }

    /// This side's input has been written for every tick below this.
    pub(super) fn written_ticks(&self) -> u64 {
        self.writer.next_tick
    }

    pub(super) fn backlog(&self) -> usize {
        self.outgoing.backlog()
    }

    /// Once a frame: moves data between the streams and the game, and makes the next packet due.
    pub(super) fn update(&mut self, game: &mut impl Game, history: &History) {
        self.packets_this_frame = 0;
        self.attempt(|link| {
            link.read_records(game, history)?;
            link.compare(history)?;
            link.writer.write(game, &mut link.outgoing)
        });
    }

    /// Adds the ticks that have become fixed to the stream.
    #[inline(always)]
    pub(super) fn write_ticks(&mut self, game: &impl Game) {
        self.attempt(|link| link.writer.write(game, &mut link.outgoing));
    }

    /// A stream cannot skip what it failed on, so any failure here ends the link.
    #[inline(always)]
    fn attempt(&mut self, work: impl FnOnce(&mut Self) -> Result) {
        if self.failure.is_none() {
            work(self).unwrap_or_else(|error| self.fail(error));
        }
    }

    #[cold]
    fn fail(&mut self, error: Error) {
        self.failure = Some(Error::new(error.status(), format!("the link to the peer has failed: {error}")));
        (self.outgoing, self.incoming) = Default::default();
    }

    /// A sample of this side's lead, if there is a new one. `tick` is this side's next.
    ///
    /// The positions in packets are only the peer's word, so the lead must also fit the input that it has sent.
    pub(super) fn take_lead(&mut self, tick: u64) -> Option<f64> {
        let gap = tick.wrapping_sub(self.received_ticks()) as i64 as f64;
        let believable = match self.hello.remote_players {
            // A spectator sends no input, and is never followed.
            0 => (f64::MIN, f64::MAX),
            _ => (gap.min(0.0) - UNPROVEN_TICKS, gap.max(0.0) + UNPROVEN_TICKS),
        };
        self.meter.take_lead(believable)
    }

    /// Whether this frame's packets have all been made.
    pub(super) fn has_sent_all(&self) -> bool {
        self.packets_this_frame >= self.packets_due.max(1)
    }

    /// Returns the packet's size, or 0 if none is due. A peer that is not `listening` gets one packet a frame.
    pub(super) fn next_packet(&mut self, sender: &Sender<'_, impl Game>, listening: bool, buffer: &mut [u8]) -> usize {
        if self.packets_this_frame == 0 {
            self.write_ticks(sender.game);
            let needed = self.outgoing.backlog().div_ceil(buffer.len() - MOST_OVERHEAD);
            self.packets_due = if listening { needed.clamp(1, PACKETS_PER_FRAME) } else { 1 };
            if needed <= PACKETS_PER_FRAME {
                self.outgoing.rewind();
            }
        }
        if self.has_sent_all() || self.failure.is_some() {
            return 0;
        }
        (self.packets, self.packets_this_frame) = (self.packets + 1, self.packets_this_frame + 1);
        let position = float::to_u64(sender.moment.position(self.hello.terms.start_tick, sender.now) * PER_TICK as f64);
        let check = self.check(sender.history, position);
        let (offset, data) = self.outgoing.next();
        let header = Header {
            hello: (!self.is_answered).then_some(self.hello),
            number: self.packets,
            time_ms: time_ms(sender.now),
            position,
            echo: self.meter.echo(sender.now),
            check,
            acknowledged: self.incoming.acknowledged(),
            offset,
        };
        let (size, taken) = header.write(data, self.seed, buffer);
        self.outgoing.advance(taken);
        size
    }

    fn check(&self, history: &History, position: u64) -> Option<Check> {
        let ticks = history.ticks_to_check(self.comparison.agreed);
        let digest = history.digest(&ticks).filter(|_| self.is_connected() && !self.comparison.has_described)?;
        let tick = self.hello.terms.start_tick.wrapping_add(position / PER_TICK);
        Some(Check { age: tick.wrapping_sub(ticks.end) as i64, ticks: ticks.end - ticks.start, digest })
    }

    pub(super) fn receive(
        &mut self,
        packet: &[u8],
        game: &mut impl Game,
        history: &History,
        moment: &Moment,
        now: u64,
    ) -> Result {
        self.failure.clone().map_or(Ok(()), Err)?;
        let (header, data) = Header::read(packet, self.remote.as_ref().map(|remote| remote.seed))?;
        self.validate(&header, data.len())?;
        if !self.meter.is_new(header.number) {
            return Ok(());
        }
        let start = self.hello.terms.start_tick;
        let remote = self.remote.get_or_insert_with(|| {
            let hello = header.hello.expect("only a hello passes the checksum before the first");
            self.comparison.agreed = start.max(hello.terms.start_tick);
            Remote { hello, seed: hello.seed(), reader: TickReader::new(&hello.terms, start) }
        });
        let their_start = remote.hello.terms.start_tick;
        self.last_heard = now;
        self.is_answered |= header.echo.is_some();
        let position = moment.position_at_arrival(start, now) + start.wrapping_sub(their_start) as i64 as f64;
        self.meter.record(&header, position, now);
        self.outgoing.acknowledge(header.acknowledged);
        self.incoming.insert(header.offset, data);
        if let Some(check) = header.check {
            let end = their_start.wrapping_add(header.position / PER_TICK).wrapping_sub(check.age as u64);
            self.comparison.offer(end.saturating_sub(check.ticks)..end, check.digest);
        }
        self.attempt(|link| link.read_records(game, history).and_then(|()| link.compare(history)));
        self.failure.clone().map_or(Ok(()), Err)
    }

    /// Makes every test of a packet before anything changes.
    fn validate(&self, header: &Header, data_size: usize) -> Result {
        let known = self.remote.as_ref().map(|remote| &remote.hello);
        if let Some(hello) = header.hello.as_ref().filter(|&hello| Some(hello) != known) {
            self.hello.check(hello)?;
            if known.is_some() {
                let message = "the peer's starting tick has changed since it connected; remove it and add it again";
                return Err(Error::new(Status::SCHEMA_MISMATCH, message));
            }
        }
        if !self.outgoing.has_sent(header.acknowledged) {
            return Err(corrupt("it acknowledges data that was never sent"));
        }
        if !self.incoming.is_in_window(header.offset, data_size) {
            return Err(corrupt("its data lies too far beyond what has been acknowledged"));
        }
        Ok(())
    }

    /// Gives the game every record that has come, up to the first that it is not ready for.
    fn read_records(&mut self, game: &mut impl Game, history: &History) -> Result {
        let unread = self.incoming.unread();
        let Some(Remote { reader, .. }) = self.remote.as_mut().filter(|_| !unread.is_empty()) else { return Ok(()) };
        let (mut from, mut rest, mut disputed) = (Fields(unread), unread.len(), None);
        while let Some(record) = reader.parse(&mut from)? {
            let is_taken = match record {
                Record::Tick { changed, inputs } => reader.close_tick(game, changed, inputs)?,
                Record::Command { player, kind, payload } => reader.command(game, player, kind, payload)?,
                Record::Hashes(body) => {
                    let found = history.compare(body).filter(|_| self.comparison.difference.is_none());
                    let (difference, ticks) = found.ok_or_else(|| invalid("hashes that are not valid"))?;
                    (self.comparison.difference, disputed) = (Some(difference), Some(ticks));
                    true
                }
            };
            if !is_taken {
                break;
            }
            rest = from.0.len();
        }
        self.incoming.consume(unread.len() - rest);
        disputed.map_or(Ok(()), |ticks| self.describe(history, ticks))
    }

    #[inline]
    fn compare(&mut self, history: &History) -> Result {
        self.comparison.settle(history).map_or(Ok(()), |ticks| self.describe(history, ticks))
    }

    /// Sends the full hashes of ticks that differ, from which the peer finds the first.
    #[cold]
    fn describe(&mut self, history: &History, ticks: Range<u64>) -> Result {
        if std::mem::replace(&mut self.comparison.has_described, true) {
            return Ok(());
        }
        write_hashes(&history.describe(ticks), &mut self.outgoing)
    }
}

/// What a packet is made from.
pub(super) struct Sender<'a, G> {
    pub(super) game: &'a G,
    pub(super) history: &'a History,
    pub(super) moment: &'a Moment,
    pub(super) now: u64,
}
