//! # Peers
//!
//! These calls connect the rollbacks of several machines. Aura writes and reads the packets, resends what was lost,
//! keeps the ticks in step and compares the states. You carry the datagrams; Aura opens no socket. Encryption and
//! authentication are your transport's job.

use std::ffi::{c_char, c_void};

use super::session::aura_rollback_t;
use crate::ffi::boundary::{Growable, Out, SizedOut, bytes, c_text, with};
use crate::ffi::common::{aura_id_t, aura_status_t};
use crate::{Id, PeerEvent, Status, limits};

/// The most bytes in a packet.
pub const AURA_MAX_PACKET_SIZE: u32 = 1200;
const _: () = assert!(AURA_MAX_PACKET_SIZE as usize == limits::PACKET_BYTES);

/// A peer's state: no packet has come yet.
pub const AURA_PEER_CONNECTING: u32 = 0;
/// Packets are coming.
pub const AURA_PEER_CONNECTED: u32 = 1;
/// Nothing has come for `quiet_seconds`.
pub const AURA_PEER_QUIET: u32 = 2;
/// Nothing has come for `timeout_seconds`. The peer's players stay in the game, and it may still come back.
pub const AURA_PEER_TIMED_OUT: u32 = 3;
/// The peer has broken the protocol or passed a limit. No more packets go to it or are taken from it.
pub const AURA_PEER_FAILED: u32 = 4;

/// A change in a link: the peer's first packet has come.
pub const AURA_PEER_EVENT_CONNECTED: u32 = 0;
/// The peer has gone quiet.
pub const AURA_PEER_EVENT_QUIET: u32 = 1;
/// The peer has come back, after going quiet or timing out.
pub const AURA_PEER_EVENT_RESUMED: u32 = 2;
/// The peer has timed out.
pub const AURA_PEER_EVENT_TIMED_OUT: u32 = 3;
/// The link has failed.
pub const AURA_PEER_EVENT_FAILED: u32 = 4;

/// A change in the link to a peer.
#[repr(C)]
pub struct aura_peer_event_t {
    /// What `aura_rollback_add_peer` gave.
    pub peer: aura_id_t,
    /// The peer's players, as a bit for each.
    pub players: u32,
    /// An `AURA_PEER_EVENT_`.
    pub change: u32,
    /// Why the link has failed. It is empty for the other changes.
    pub reason: *const c_char,
    /// Always 0.
    pub reserved: usize,
}

/// A handler that is called when the link to a peer changes.
pub type aura_peer_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, event: *const aura_peer_event_t)>;

pub(super) fn show_event(event: &PeerEvent<'_>, call: impl FnOnce(&aura_peer_event_t)) {
    let (reason, change) = (c_text(event.reason), event.change as u32);
    call(&aura_peer_event_t {
        peer: event.peer.0,
        players: event.players,
        change,
        reason: reason.as_ptr(),
        reserved: 0,
    });
}

/// The link to one peer, as it is measured.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_peer_stats_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// How the link stood in the last frame: `AURA_PEER_CONNECTING` or another state.
    pub state: u32,
    /// The peer's players, as a bit for each.
    pub players: u32,
    /// The input delay, in ticks, at which most input would cross this link before its tick runs.
    pub suggested_input_delay: u32,
    /// The round-trip time. It includes the time that packets wait until you pass them to `aura_rollback_receive`.
    pub round_trip_ms: f64,
    /// The share of the peer's recent packets that did not come, from 0 to 1.
    pub loss: f64,
    /// How many ticks this side is ahead of the peer. It is negative if behind.
    pub lead_ticks: f64,
    /// The input of the peer's players has come for every tick below this.
    pub received_ticks: u64,
    /// The hashes of the ticks below this have been found to be the same on both sides.
    pub agreed_ticks: u64,
    /// The bytes that the peer has not yet acknowledged.
    pub backlog_bytes: u64,
    /// 1 if the peer's hashes have been found to differ, else 0.
    pub desynced: u32,
    /// 0.
    pub reserved: u32,
}

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_peer_stats_t {
    const NAME: &'static str = "aura_peer_stats_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// Adds another machine as a peer. A rollback can have up to 16. `players` has a bit for each player there, and is
/// 0 for a spectator.
///
/// No tick runs until a packet has come from every peer that has a player.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_add_peer(
    rollback: *mut aura_rollback_t,
    players: u32,
    out: *mut aura_id_t,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        let out = unsafe { Out::required(out, "out") }?;
        out.write(rollback.add_peer(players)?.0)
    })
}

/// Forgets a peer. Its players stay in the game until `aura_rollback_drop_player`.
#[unsafe(no_mangle)]
pub extern "C" fn aura_rollback_remove_peer(rollback: *mut aura_rollback_t, peer: aura_id_t) -> aura_status_t {
    with(rollback, |rollback| rollback.remove_peer(Id(peer)))
}

/// Writes the next packet for a peer, and its size. After each frame, call it until `size` is 0, and send each packet.
///
/// `capacity` should be `AURA_MAX_PACKET_SIZE`. A smaller one gives smaller packets, and one under 256 is
/// `AURA_ERR_BUFFER_TOO_SMALL`. `size` must not be NULL. Do not call this inside a tick.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_next_packet(
    rollback: *mut aura_rollback_t,
    peer: aura_id_t,
    buffer: *mut c_void,
    capacity: usize,
    size: *mut usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        let size = unsafe { Out::required(size, "size") }?;
        if buffer.is_null() && capacity > 0 {
            return Err(crate::Error::invalid(format!("buffer is NULL, but capacity is {capacity}")));
        }
        // SAFETY: `buffer` has `capacity` bytes, and no packet is longer.
        let mut copy =
            |packet: &[u8]| unsafe { buffer.cast::<u8>().copy_from_nonoverlapping(packet.as_ptr(), packet.len()) };
        match rollback.next_packet_with(Id(peer), capacity, &mut copy) {
            Ok(length) => size.write(length),
            Err(error) if error.status() == Status::BUFFER_TOO_SMALL => {
                size.write(limits::PACKET_BYTES).and(Err(error))
            }
            Err(error) => Err(error),
        }
    })
}

/// Takes a packet that has come from a peer. Packets may be lost, repeated or out of order. Do not call this inside a
/// tick.
///
/// One that is damaged, cut short or foreign gives `AURA_ERR_CORRUPT`, one over `AURA_MAX_PACKET_SIZE` gives
/// `AURA_ERR_LIMIT`, and one from a peer with other settings gives `AURA_ERR_SCHEMA_MISMATCH`. None of these changes
/// anything, so the game can go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_receive(
    rollback: *mut aura_rollback_t,
    peer: aura_id_t,
    packet: *const c_void,
    size: usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        rollback.receive(Id(peer), unsafe { bytes(packet, size, limits::PACKET_BYTES, "packet") }?)
    })
}

/// Reads the state and the measurements of the link to a peer into `size` bytes of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_peer_stats(
    rollback: *mut aura_rollback_t,
    peer: aura_id_t,
    out: *mut aura_peer_stats_t,
    size: usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let stats = rollback.peer_stats(Id(peer))?;
        out.write(aura_peer_stats_t {
            struct_size: 0,
            state: stats.state as u32,
            players: stats.players,
            suggested_input_delay: stats.suggested_input_delay,
            round_trip_ms: stats.round_trip_ms,
            loss: stats.loss,
            lead_ticks: stats.lead_ticks,
            received_ticks: stats.received_ticks,
            agreed_ticks: stats.agreed_ticks,
            backlog_bytes: stats.backlog_bytes,
            desynced: stats.desynced.into(),
            reserved: 0,
        })
    })
}
