//! What the host is told about its peers.

use crate::base::Id;

/// How the link to a peer stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PeerState {
    /// No packet has come yet.
    #[default]
    Connecting,
    /// Packets are coming.
    Connected,
    /// Nothing has come for `quiet_seconds`.
    Quiet,
    /// Nothing has come for `timeout_seconds`. The peer's players stay in the game, and it may still come back.
    TimedOut,
    /// The peer has broken the protocol or passed a limit. No more packets go to it or are taken from it.
    Failed,
}

/// What has happened to the link to a peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PeerChange {
    /// Its first packet has come.
    Connected,
    /// It has gone quiet.
    Quiet,
    /// It has come back, after going quiet or timing out.
    Resumed,
    /// It has timed out.
    TimedOut,
    /// The link has failed.
    Failed,
}

/// A change in the link to a peer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PeerEvent<'a> {
    /// What `add_peer` returned.
    pub peer: Id,
    /// The peer's players, as a bit for each.
    pub players: u32,
    /// What has happened.
    pub change: PeerChange,
    /// Why the link has failed. It is empty for the other changes.
    pub reason: &'a str,
}

/// The link to one peer, as it is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PeerStats {
    /// How the link stood in the last frame.
    pub state: PeerState,
    /// The peer's players, as a bit for each.
    pub players: u32,
    /// The round trip, with the time that packets wait for the host to pass them in.
    pub round_trip_ms: f64,
    /// The share of the peer's recent packets that did not come, from 0 to 1.
    pub loss: f64,
    /// How many ticks this side is ahead of the peer. It is negative if behind.
    pub lead_ticks: f64,
    /// The input delay, in ticks, at which most input would cross this link before its tick runs.
    pub suggested_input_delay: u32,
    /// The input of the peer's players has come for every tick below this.
    pub received_ticks: u64,
    /// The hashes of the ticks below this have been found to be the same on both sides.
    pub agreed_ticks: u64,
    /// Whether the peer's hashes have been found to differ.
    pub desynced: bool,
    /// The bytes that the peer has not yet acknowledged.
    pub backlog_bytes: u64,
}
