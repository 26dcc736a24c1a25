//! A host that reads bytes as a sequence of C calls. The seeded test and the `calls` fuzz target share it.
//!
//! Every choice takes bytes from the input, and 0 is always the tamest. Callbacks read the same input, so they make
//! calls too. The host keeps the header's one demand: a pointer that is not a handle is NULL or valid.

/// Makes one checked call. The arguments are evaluated inside it, so that it knows what they are.
macro_rules! call {
    ($name:ident($($argument:expr),*)) => {{
        ledger::begin(stringify!($name));
        #[allow(unused_unsafe)]
        let result = unsafe { $name($($argument),*) };
        ledger::end(ledger::Returned::status(result))
    }};
}

/// A table of moves: a weight, and the call.
macro_rules! moves {
    ($($weight:literal $name:ident($($argument:expr),*);)*) => {
        &[$(Move { weight: $weight, name: stringify!($name), play: || _ = call!($name($($argument),*)) }),*]
    };
}

/// A descriptor: its defaults, then the fields given, and now and then a wrong size.
macro_rules! desc {
    ($init:ident { $($field:ident: $value:expr),* $(,)? }) => {{
        let mut desc = defaults($init);
        $(desc.$field = $value;)*
        descriptor(desc)
    }};
}

mod budget;
mod callbacks;
mod engine;
mod groups;
mod handles;
mod input;
mod inspect;
mod ledger;
mod memory;
mod peers;
mod rollback;
mod saves;
mod schedule;
mod services;
mod workers;

mod prelude {
    pub(super) use std::ptr::{null, null_mut};

    pub(super) use super::handles::*;
    pub(super) use super::input::*;
    pub(super) use super::ledger::{self, release, user, visitor, with};
    pub(super) use super::memory::*;
    pub(super) use super::{Move, callbacks as on};
    pub(super) use crate::api::*;
}

use std::collections::HashMap;

use input::{below, one_in};
pub use ledger::Report;
use ledger::with;

struct Move {
    weight: usize,
    name: &'static str,
    play: fn(),
}

const TABLES: &[&[Move]] = &[
    schedule::FRAMES,
    schedule::SETTINGS,
    schedule::COMMANDS,
    budget::MOVES,
    engine::MOVES,
    services::EVENTS,
    services::CLEAN_UP,
    services::RECORDS,
    saves::SCHEMAS,
    saves::SLOTS,
    inspect::PROFILES,
    inspect::REPLAYS,
    groups::GROUPS,
    groups::STEPPING,
    workers::MOVES,
    rollback::MOVES,
    rollback::IN_TICK,
    peers::MOVES,
];

/// A sequence keeps to one mix of tables, or it would touch everything once and get deep into nothing.
const MIXES: &[&[usize]] = &[
    &[0, 0, 0, 1, 2],
    &[0, 3, 3],
    &[0, 4, 4, 5, 6],
    &[0, 0, 1, 2, 3, 4, 4, 5, 6, 7],
    &[3],
    &[5, 6],
    &[4, 7, 7],
    &[8, 8, 9],
    &[8, 9, 9],
    &[0, 0, 0, 3, 10],
    &[0, 0, 4, 6, 10, 11],
    &[0, 0, 1, 2, 11, 11],
    &[0, 0, 1, 10, 12, 12],
    &[0, 0, 2, 11, 12, 13, 13],
    &[0, 0, 14, 14],
    &[0, 0, 2, 3, 4, 5, 6, 7, 13, 14, 14],
    &[15],
    &[0, 1, 2, 12, 13, 14, 15, 15, 15, 15],
    &[0, 4, 10, 11, 11, 15, 15, 15],
    &[17],
    &[15, 17, 17],
    &[0, 1, 11, 15, 15, 17, 17, 17],
];

/// Plays `bytes`, destroys what is left, and reports. No other thread may make or destroy handles meanwhile.
pub fn play(bytes: &[u8]) -> Report {
    ledger::open(bytes);
    play_input();
    ledger::close()
}

/// How far each kind of callback has got through the list of all moves. Chance would take long to make every call from
/// the rare ones.
pub type Tour = HashMap<&'static str, usize>;

/// As `play`, and each callback also makes the next few calls of its tour.
pub fn play_with_tour(bytes: &[u8], tour: &mut Tour) -> Report {
    ledger::open(bytes);
    with(|host| host.tour = Some(std::mem::take(tour)));
    play_input();
    *tour = with(|host| host.tour.take()).unwrap_or_default();
    ledger::close()
}

fn play_input() {
    let (mix, extreme) = (MIXES[below(MIXES.len())], one_in(4));
    with(|host| (host.mix, host.extreme) = (mix, extreme));
    go_on_tour("");
    ledger::settle();
    while !input::is_spent() {
        next_move();
        ledger::settle();
    }
    handles::destroy_all();
    workers::run_postponed();
    play_named("aura_free_cached_memory");
}

fn next_move() {
    let mix = with(|host| host.mix);
    play_from(TABLES[mix[below(mix.len())]]);
}

fn play_from(table: &[Move]) {
    let mut mark = below(table.iter().map(|entry| entry.weight).sum());
    for entry in table {
        match mark.checked_sub(entry.weight) {
            Some(rest) => mark = rest,
            None => return (entry.play)(),
        }
    }
}

/// A move from outside the mix, whatever its weight.
fn any_move() {
    let table = TABLES[below(TABLES.len())];
    (table[below(table.len())].play)();
}

fn go_on_tour(kind: &'static str) {
    const STOPS: usize = 16;
    let Some(done) = with(|host| {
        let done = host.tour.as_mut()?.entry(kind).or_default();
        Some(std::mem::replace(done, *done + STOPS))
    }) else {
        return;
    };
    TABLES.iter().copied().flatten().skip(done).take(STOPS).for_each(|entry| (entry.play)());
}

fn play_named(name: &str) {
    (TABLES.iter().copied().flatten().find(|entry| entry.name == name).expect("a table has it").play)();
}
