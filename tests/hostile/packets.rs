//! Feeds any bytes to a rollback as a peer's packets. The seeded test and the `packet` fuzz target share it.
//!
//! The input is a list of packets with no checksums, each after a byte with its size.

use std::ptr::{null, null_mut};

use crate::api::*;
use crate::readers::Reader;

/// The part of a first packet that the later ones' checksums start from.
const HELLO: std::ops::Range<usize> = 5..32;

pub const PACKETS: Reader = Reader { name: "packet", read, seeds: || vec![seed(0), seed(1)] };

struct Side {
    scheduler: *mut aura_scheduler_t,
    rollback: *mut aura_rollback_t,
    peer: aura_id_t,
    state: *mut u64,
}

impl Side {
    fn new(player: u32, state: u64) -> Self {
        unsafe extern "C-unwind" fn stopped(_: *mut std::ffi::c_void) -> u64 {
            0
        }
        unsafe extern "C-unwind" fn ignore(_: *mut std::ffi::c_void, _: *const aura_desync_t) {}
        let desc = aura_scheduler_desc_t { clock: Some(stopped), ..defaults(aura_scheduler_desc_init) };
        let (scheduler, state) =
            (must(|out| unsafe { aura_scheduler_create(&desc, out) }), Box::into_raw(state.into()));
        let mut desc = defaults(aura_rollback_desc_init);
        (desc.local_players, desc.flags) = (1 << player, AURA_ROLLBACK_HASH_SYSTEMS);
        desc.on_desync = Some(ignore);
        let rollback = must(|out| unsafe { aura_rollback_create(scheduler, &desc, out) });
        let mut part = defaults(aura_rollback_state_desc_init);
        (part.name, part.memory, part.size) = (c"world".as_ptr(), state.cast(), size_of::<u64>());
        ok(unsafe { aura_rollback_add_state(rollback, &part) });
        let peer = must(|out| unsafe { aura_rollback_add_peer(rollback, 2 >> player, out) });
        Self { scheduler, rollback, peer, state }
    }

    /// Runs a frame, and returns its last packet, or nothing once the link has failed.
    fn frame(&self) -> Vec<u8> {
        ok(aura_scheduler_frame(self.scheduler, 1.0 / 60.0, 0));
        let (mut buffer, mut last) = ([0u8; AURA_MAX_PACKET_SIZE as usize], Vec::new());
        loop {
            let (start, capacity) = (buffer.as_mut_ptr().cast(), buffer.len());
            match must(|size| unsafe { aura_rollback_next_packet(self.rollback, self.peer, start, capacity, size) }) {
                0 => return last,
                size => last = buffer[..size].to_vec(),
            }
        }
    }

    /// The link's figures, which must make sense.
    fn figures(&self) -> (u64, u64, u64, f64, f64) {
        let link = filled(|out, size| unsafe { aura_rollback_peer_stats(self.rollback, self.peer, out, size) });
        assert!((0.0..=1.0).contains(&link.loss) && link.lead_ticks.is_finite() && link.round_trip_ms >= 0.0);
        (link.received_ticks, link.agreed_ticks, link.backlog_bytes, link.loss, link.round_trip_ms)
    }

    /// A packet that is refused must change nothing, unless it ends the link.
    fn receive(&self, packet: &[u8]) -> Outcome {
        let (before, start) = (self.figures(), if packet.is_empty() { null() } else { packet.as_ptr().cast() });
        if survived(unsafe { aura_rollback_receive(self.rollback, self.peer, start, packet.len()) }) {
            return Outcome::Taken;
        }
        let why = last_error();
        if why.contains("has failed") {
            return Outcome::LinkFailed;
        }
        assert!(self.figures() == before, "{why}");
        Outcome::Refused
    }
}

#[derive(PartialEq)]
enum Outcome {
    Taken,
    Refused,
    LinkFailed,
}

impl Drop for Side {
    fn drop(&mut self) {
        ok(aura_rollback_destroy(self.rollback));
        ok(aura_scheduler_destroy(self.scheduler));
        drop(unsafe { Box::from_raw(std::mem::replace(&mut self.state, null_mut())) });
    }
}

/// Every call is slow under a fuzzer's instruments, so this leaves out those that could reach nothing new.
fn read(mut bytes: &[u8]) -> bool {
    let (side, mut hello, mut is_all_taken) = (Side::new(0, 0), &[][..], true);
    let mut body = &[][..];
    while let [size, rest @ ..] = bytes {
        (body, bytes) = rest.split_at(rest.len().min(usize::from(*size)));
        side.frame();
        let mut checksum = crc32fast::Hasher::new();
        checksum.update(if body.starts_with(b"AURA") { &[] } else { hello });
        checksum.update(body);
        let outcome = side.receive(&[body, &checksum.finalize().to_le_bytes()].concat());
        is_all_taken &= outcome == Outcome::Taken;
        match outcome {
            Outcome::Taken if hello.is_empty() => hello = &body[HELLO],
            Outcome::LinkFailed => break,
            _ => {}
        }
    }
    // With no checksum, any packet is turned away at the same place, so one is enough.
    side.receive(body);
    side.frame();
    side.figures();
    is_all_taken
}

/// What player 1 sends in a short match with inputs and commands. With a `state` other than 0, there is a desync.
fn seed(state: u64) -> Vec<u8> {
    let (receiver, sender, mut bytes) = (Side::new(0, 0), Side::new(1, state), Vec::new());
    for frame in 0..12u32 {
        let input = (frame / 3).to_le_bytes();
        ok(unsafe { aura_rollback_set_input(sender.rollback, 1, input.as_ptr().cast(), input.len()) });
        ok(unsafe { aura_rollback_push_command(sender.rollback, 1, frame, input.as_ptr().cast(), frame as usize % 4) });
        assert!(sender.receive(&receiver.frame()) == Outcome::Taken);
        let packet = sender.frame();
        assert!(receiver.receive(&packet) == Outcome::Taken);
        bytes.push((packet.len() - 4) as u8);
        bytes.extend(&packet[..packet.len() - 4]);
    }
    bytes
}
