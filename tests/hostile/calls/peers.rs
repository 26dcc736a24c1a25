//! Calls on a rollback's peers.

use std::ffi::c_void;

use super::prelude::*;
use super::saves::stored;
use super::schedule::{frame_flags, seconds};

const ADD: &str = "aura_rollback_add_peer";

pub(super) const MOVES: &[Move] = moves! {
    4 aura_rollback_add_peer(handle(), number(&[2, 2, 0, 1]), new_id());
    3 aura_rollback_remove_peer(handle(), removed(ADD));
    2 aura_rollback_next_packet(handle(), id(ADD), buffer(), size(), length());
    10 aura_rollback_receive(handle(), id(ADD), packet(), size());
    1 aura_rollback_peer_stats(handle(), id(ADD), sized(), size());
    10 aura_scheduler_frame(handle(), seconds(), frame_flags());
};

/// The rollback's own next packet, with the players in its hello swapped so that it passes for the peer's.
fn packet() -> *const c_void {
    /// Where the two masks are, in a match that starts before tick 128.
    const MASKS: usize = 23;
    let (rollback, peer, mut bytes, mut size) = (subject(), id(ADD), vec![0u8; 1200], 0);
    let buffer = bytes.as_mut_ptr().cast();
    call!(aura_rollback_next_packet(exactly(rollback), peer, buffer, 1200, &mut size));
    bytes.truncate(size.saturating_sub(4));
    if bytes.starts_with(b"AURA") {
        bytes.swap(MASKS, MASKS + 1);
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    stored(&[&bytes])
}
