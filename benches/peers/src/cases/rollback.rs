//! Rollback beside GGRS: the sync test, and a frame of a match between two peers.

use std::ffi::c_void;

use crate::peers::ggrs;
use crate::race::{SHORT_ROUND, Work, race, timed};
use crate::report::Target::{Faster, Within};
use crate::report::{Table, digits};

const CHECK_DISTANCE: u32 = 7;
const COUNTED_FRAMES: u64 = 2000;

unsafe extern "C" {
    safe fn host_allocations() -> u64;
    safe fn host_side(local_players: u32, check_distance: u32) -> *mut c_void;
    fn host_side_frames(side: *mut c_void, frames: u64);
    fn host_match_frames(first: *mut c_void, second: *mut c_void, frames: u64);
    fn host_side_end(side: *mut c_void);
}

/// One machine of Aura's, in native/rollback.c.
struct Side(*mut c_void);

impl Side {
    fn run(&self, frames: u64) {
        // SAFETY: it is from `host_side`.
        unsafe { host_side_frames(self.0, frames) };
    }

    fn run_with(&self, other: &Self, frames: u64) {
        // SAFETY: both are from `host_side`.
        unsafe { host_match_frames(self.0, other.0, frames) };
    }
}

impl Drop for Side {
    fn drop(&mut self) {
        // SAFETY: it is from `host_side`, and is not used again.
        unsafe { host_side_end(self.0) };
    }
}

type Frames = Box<dyn FnMut(u64)>;

/// The nanoseconds and the allocations of one frame of each.
fn measure<const N: usize>(mut entrants: [Frames; N]) -> ([f64; N], [f64; N]) {
    let allocations = entrants.each_mut().map(|run| {
        run(COUNTED_FRAMES);
        let before = host_allocations();
        run(COUNTED_FRAMES);
        (host_allocations() - before) as f64 / COUNTED_FRAMES as f64
    });
    let work = entrants.map(|mut run| Some(Box::new(move |frames| timed(|| run(frames))) as Work));
    (race(SHORT_ROUND, work).map(|time| time.expect("each entrant ran")), allocations)
}

pub fn frames() {
    let table = Table::new("Rollback", ["Aura", "GGRS"], "GGRS");

    let (checked, plain) = (Side(host_side(3, CHECK_DISTANCE)), Side(host_side(0, 0)));
    let mut theirs = ggrs::SyncTest::new(CHECK_DISTANCE as usize);
    let ([checked, plain, theirs], allocations) = measure([
        Box::new(move |frames| checked.run(frames)),
        Box::new(move |frames| plain.run(frames)),
        Box::new(move |frames| theirs.run(frames)),
    ]);
    table.times("What the sync test adds to a frame", [Some(checked - plain), Some(theirs)], &[("GGRS", Within(1.0))]);
    table.row("Its allocations", [Some(allocations[0]), Some(allocations[2])], digits, &[("GGRS", Within(0.0))]);

    let (sides, mut theirs) = ([1, 2].map(|player| Side(host_side(player, 0))), ggrs::Match::new());
    let (times, allocations) = measure([
        Box::new(move |frames| sides[0].run_with(&sides[1], frames)),
        Box::new(move |frames| theirs.run(frames)),
    ]);
    let of_one_peer = |both: [f64; 2]| both.map(|figure| Some(figure / 2.0));
    table.times("One peer's frame", of_one_peer(times), &[("GGRS", Faster(3.0))]);
    table.row("Its allocations", of_one_peer(allocations), digits, &[("GGRS", Within(0.0))]);

    println!(
        "\nGGRS is 0.13. The game has two players, 16 bytes of state, and inputs that change every five frames. The"
    );
    println!(
        "sync test rewinds {CHECK_DISTANCE} ticks. The peers' link is in memory and takes three frames each way. A peer's frame"
    );
    println!("includes making and reading packets, its rollbacks, and comparing every tick's hash.");
}
