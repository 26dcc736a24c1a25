//! Packets between the peers of a rollback game. This is plain data: it opens no socket, reads no clock and calls no
//! callback. It is given the time, and returns events for the rollback to report.
//!
//! Each `link` has a reliable `stream` of bytes in each direction, which carries the `records` of ticks. The header of
//! each `packet` feeds the `meter` and the comparison of `hashes`. docs/wire-format.md has the layout.

mod bytes;
mod hashes;
mod link;
mod meter;
mod packet;
mod records;
mod status;
mod stream;
mod terms;

use std::ops::Range;

pub(crate) use hashes::{Difference, History, Place};
use link::{Link, Sender};
pub(crate) use meter::Moment;
pub use status::{PeerChange, PeerEvent, PeerState, PeerStats};
pub(crate) use terms::Terms;

use crate::base::limits::{PACKET_BYTES, PEERS};
use crate::base::{Error, Id, Result, Status, float};

/// The smallest buffer that a packet is made in.
pub(crate) const SMALLEST_BUFFER: usize = 256;
/// A lead over the slowest peer is excused by a lag behind the fastest, up to this many ticks.
const MOST_BALANCED_TICKS: f64 = 4.0;

/// What the packets need from the rollback.
pub(crate) trait Game {
    /// Its `start_tick` is the first tick that is not confirmed.
    fn terms(&self) -> Terms;
    /// The ticks whose local inputs and commands can no longer change, and can still be read.
    fn fixed_ticks(&self) -> Range<u64>;
    /// A bit for each.
    fn dropped_players(&self) -> u32;
    fn local_input(&self, player: u32, tick: u64) -> &[u8];
    /// Shows each local command's player, kind and payload, in order.
    fn local_commands(&self, tick: u64, visit: &mut dyn FnMut(u32, u32, &[u8]) -> Result) -> Result;
    /// Whether remote input for `tick` would be taken now, rather than being too far ahead.
    fn accepts(&self, tick: u64) -> bool;
    fn confirm_input(&mut self, player: u32, tick: u64, input: &[u8]) -> Result;
    /// Returns false if there is no room for the command yet, and fails if waiting would not make any.
    fn confirm_command(&mut self, player: u32, tick: u64, kind: u32, payload: &[u8]) -> Result<bool>;
}

/// Something for the rollback to report.
pub(crate) enum Event {
    Changed { peer: Id, players: u32, change: PeerChange, failure: Option<Error> },
    Desync { peer: Id, players: u32, difference: Difference },
}

struct Peer {
    id: Id,
    players: u32,
    link: Link,
    /// The state that the last frame found, and the one that the host has been told of.
    state: PeerState,
    reported: PeerState,
}

impl Peer {
    fn new(id: Id, players: u32, game: &impl Game) -> Self {
        let mut terms = game.terms();
        if players == 0 {
            // It may have imported any recent state, so it gets all the input that there still is.
            terms.start_tick = game.fixed_ticks().start;
        }
        let mut link = Link::new(terms, players);
        // The very next tick may forget the oldest input.
        link.write_ticks(game);
        Self { id, players, link, state: PeerState::Connecting, reported: PeerState::Connecting }
    }

    /// The host may still be setting the game up while it waits for the peer.
    #[inline(always)]
    fn refresh_terms(&mut self, game: &impl Game) {
        if !self.link.is_connected() && self.link.failure.is_none() {
            self.restart_if_terms_differ(game);
        }
    }

    #[cold]
    fn restart_if_terms_differ(&mut self, game: &impl Game) {
        let (mut terms, fixed) = (game.terms(), game.fixed_ticks());
        // The game does not wait for a spectator, so its stream keeps its start unless the ticks have jumped.
        if self.players == 0 && (fixed.start..=fixed.end).contains(&self.link.written_ticks()) {
            terms.start_tick = self.link.terms().start_tick;
        }
        if terms != *self.link.terms() {
            *self = Self::new(self.id, self.players, game);
        }
    }

    fn next_change(&mut self) -> Option<PeerChange> {
        use PeerState::*;
        let (state, change) = match (self.reported, self.state) {
            (old, new) if old == new => return None,
            (_, Failed) => (Failed, PeerChange::Failed),
            (Connecting, _) => (Connected, PeerChange::Connected),
            (Connected, _) => (Quiet, PeerChange::Quiet),
            (Quiet, TimedOut) => (TimedOut, PeerChange::TimedOut),
            _ => (Connected, PeerChange::Resumed),
        };
        self.reported = state;
        Some(change)
    }
}

/// One side's links to all its peers.
pub(crate) struct Mesh {
    peers: Vec<Peer>,
    pub(crate) history: History,
    /// How long a peer may be silent, in nanoseconds.
    quiet: u64,
    timeout: u64,
    moment: Moment,
    /// The clock at the first frame that found every player's peer connected.
    complete_since: Option<u64>,
    has_reported_desync: bool,
    /// Where packets are made, since a C host's own buffer may be uninitialised.
    packet: [u8; PACKET_BYTES],
}

impl Mesh {
    /// Both times must have been checked against a range.
    pub(crate) fn new(quiet_seconds: f64, timeout_seconds: f64) -> Self {
        let [quiet, timeout] = [quiet_seconds, timeout_seconds].map(|it| float::to_u64(float::guarded(it) * 1e9));
        let (peers, history, moment) = Default::default();
        let packet = [0; PACKET_BYTES];
        Self { peers, history, quiet, timeout, moment, complete_since: None, has_reported_desync: false, packet }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.peers.is_empty()
    }

    pub(crate) fn has_connected_peer(&self) -> bool {
        self.peers.iter().any(|peer| peer.link.is_connected())
    }

    pub(crate) fn add_peer(&mut self, players: u32, game: &impl Game) -> Result<Id> {
        let terms = game.terms();
        if let Some(player) = lowest(u64::from(players) >> terms.players << terms.players) {
            let count = terms.players;
            return Err(Error::invalid(format!(
                "players has the bit of player {player}, in a game of {count} players"
            )));
        }
        if let Some(player) = lowest(u64::from(players) & terms.local_players) {
            return Err(Error::invalid(format!("player {player} is local, so no peer can have it")));
        }
        if let Some(player) = self.peers.iter().find_map(|peer| lowest((peer.players & players).into())) {
            return Err(Error::new(Status::DUPLICATE, format!("player {player} already belongs to another peer")));
        }
        if self.peers.len() == PEERS {
            return Err(Error::new(
                Status::LIMIT,
                format!("there are already {PEERS} peers, the limit; remove one first"),
            ));
        }
        if self.peers.is_empty() {
            // Frames keep this up to date only while there are peers, and a packet may come before the next one.
            self.moment = Moment { tick: terms.start_tick, ..Moment::default() };
        }
        let id = Id::next();
        self.peers.push(Peer::new(id, players, game));
        self.complete_since.take_if(|_| players != 0);
        Ok(id)
    }

    pub(crate) fn remove_peer(&mut self, id: Id) -> Result {
        self.peers.remove(self.find(id)?);
        Ok(())
    }

    #[inline]
    fn find(&self, id: Id) -> Result<usize> {
        #[cold]
        fn missing(id: Id) -> Error {
            Error::new(Status::NOT_FOUND, format!("no peer has the id {id}; use one from add_peer"))
        }
        self.peers.iter().position(|peer| peer.id == id).ok_or_else(|| missing(id))
    }

    /// The peers that have a player who is still in the game.
    fn playing(&self, game: &impl Game) -> impl Iterator<Item = &Peer> {
        let dropped = game.dropped_players();
        self.peers.iter().filter(move |peer| peer.players & !dropped != 0)
    }

    pub(crate) fn has_players(&self, game: &impl Game) -> bool {
        self.playing(game).next().is_some()
    }

    /// A quick test before `is_waiting`.
    pub(crate) fn may_be_waiting(&self) -> bool {
        self.complete_since.is_none()
    }

    /// Whether the ticks must wait for a player's peer to connect.
    #[inline]
    pub(crate) fn is_waiting(&self, game: &impl Game) -> bool {
        self.may_be_waiting() && self.playing(game).any(|peer| !peer.link.is_connected())
    }

    /// Once a frame. Returns a sample of how far ahead this side is, if there is a new one.
    pub(crate) fn update(&mut self, game: &mut impl Game, moment: Moment) -> Option<f64> {
        self.moment = moment;
        if !self.is_waiting(game) {
            self.complete_since.get_or_insert(moment.now);
        }
        let (dropped, mut most_lead, mut least_lead) = (game.dropped_players(), f64::NEG_INFINITY, 0.0f64);
        // The newest sample from the slowest peer, and the share of it that this side makes up.
        let mut slowest = None;
        for peer in &mut self.peers {
            peer.refresh_terms(game);
            let link = &mut peer.link;
            link.update(game, &self.history);
            let silence = self.complete_since.map_or(0, |since| moment.now.saturating_sub(since.max(link.last_heard)));
            peer.state = match silence {
                _ if link.failure.is_some() => PeerState::Failed,
                _ if !link.is_connected() => PeerState::Connecting,
                _ if silence >= self.timeout => PeerState::TimedOut,
                _ if silence >= self.quiet => PeerState::Quiet,
                _ => PeerState::Connected,
            };
            let (sample, lead) = (link.take_lead(moment.tick), link.meter.lead());
            let is_followed = peer.state == PeerState::Connected && peer.players & !dropped != 0;
            if is_followed {
                least_lead = least_lead.min(lead);
            }
            if is_followed && lead > most_lead {
                // The peer makes up the other half, unless this side is a spectator, which nobody follows.
                let share = if link.terms().local_players != 0 { 0.5 } else { 1.0 };
                (most_lead, slowest) = (lead, sample.map(|sample| (sample, share)));
            }
        }
        let (sample, share) = slowest.filter(|_| self.complete_since.is_some())?;
        // Where routes are slower one way round a ring, every side seems ahead of one peer and as far behind another.
        // If they all gave way, the whole game would run slow.
        let balanced = most_lead.min(-least_lead).clamp(0.0, MOST_BALANCED_TICKS);
        Some((float::guarded(sample) - balanced) * share)
    }

    /// Takes the next thing that the host has not been told.
    pub(crate) fn next_event(&mut self) -> Option<Event> {
        self.peers.iter_mut().find_map(|peer| {
            let (id, players) = (peer.id, peer.players);
            if let Some(change) = peer.next_change() {
                let failure = peer.link.failure.clone().filter(|_| change == PeerChange::Failed);
                return Some(Event::Changed { peer: id, players, change, failure });
            }
            let difference = peer.link.comparison.difference.as_ref().filter(|_| !self.has_reported_desync)?.clone();
            self.has_reported_desync = true;
            Some(Event::Desync { peer: id, players, difference })
        })
    }

    /// If not, `next_packet` has no use for the time.
    pub(crate) fn may_have_packet(&self, id: Id) -> bool {
        self.peers.iter().any(|peer| peer.id == id && !(peer.link.is_connected() && peer.link.has_sent_all()))
    }

    /// A packet of at most `capacity` bytes. It is empty once the frame has no more for this peer.
    pub(crate) fn next_packet(&mut self, id: Id, game: &impl Game, now: u64, capacity: usize) -> Result<&[u8]> {
        let index = self.find(id)?;
        if capacity < SMALLEST_BUFFER {
            let message =
                format!("the buffer has {capacity} bytes; give it {PACKET_BYTES}, or at least {SMALLEST_BUFFER}");
            return Err(Error::new(Status::BUFFER_TOO_SMALL, message));
        }
        let (peer, buffer) = (&mut self.peers[index], &mut self.packet[..capacity.min(PACKET_BYTES)]);
        peer.refresh_terms(game);
        let sender = Sender { game, history: &self.history, moment: &self.moment, now };
        let size = peer.link.next_packet(&sender, peer.state == PeerState::Connected, buffer);
        Ok(&buffer[..size])
    }

    pub(crate) fn receive(&mut self, id: Id, game: &mut impl Game, now: u64, packet: &[u8]) -> Result {
        let index = self.find(id)?;
        let peer = &mut self.peers[index];
        peer.refresh_terms(game);
        peer.link.receive(packet, game, &self.history, &self.moment, now)
    }

    pub(crate) fn stats(&self, id: Id) -> Result<PeerStats> {
        let Peer { players, link, state, .. } = &self.peers[self.find(id)?];
        Ok(PeerStats {
            state: *state,
            players: *players,
            round_trip_ms: link.meter.round_trip_ms(),
            loss: link.meter.loss(),
            lead_ticks: link.meter.lead(),
            suggested_input_delay: link.meter.one_way_ticks(f64::from_bits(link.terms().step)),
            received_ticks: link.received_ticks(),
            agreed_ticks: link.comparison.agreed,
            desynced: link.comparison.difference.is_some(),
            backlog_bytes: link.backlog() as u64,
        })
    }
}

fn lowest(players: u64) -> Option<u32> {
    (players != 0).then(|| players.trailing_zeros())
}
