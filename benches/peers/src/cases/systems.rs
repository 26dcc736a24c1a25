//! Running, adding and removing systems.

use std::time::Duration;

use crate::counters::Counters;
use crate::peers::aura::Scheduler;
use crate::peers::bare::Loop;
use crate::peers::bevy::{self, Scheduled};
use crate::peers::flecs::Pipeline;
use crate::peers::{Shape, Systems};
use crate::race::{SHORT_ROUND, Work, race, timed};
use crate::report::Target::{Faster, Within};
use crate::report::{self, Table, Target};

const PEERS: [&str; 4] = [Scheduler::NAME, Loop::NAME, Pipeline::NAME, Scheduled::NAME];

const BEVY_MOST: usize = 10_000;
const BEVY_MOST_IN_CHAINS: usize = 1000;
const FLECS_LONGEST_CHAIN: usize = 1000;

/// Long enough to take in the tidying that a library does only every so many changes.
const CHURN_ROUND: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
enum Job {
    Frame,
    Register,
    Churn,
}

#[derive(Clone, Copy)]
struct Case {
    job: Job,
    count: usize,
    chain: usize,
}

impl Case {
    fn report(self, table: &Table<4>, targets: &[(&str, Target)]) {
        let Self { job, count, chain } = self;
        let bevy_most = if chain > 1 { BEVY_MOST_IN_CHAINS } else { BEVY_MOST };
        let entrants = [
            Some(self.work::<Scheduler>(chain)),
            (count > 0 && chain == 1).then(|| self.work::<Loop>(chain)),
            (chain <= FLECS_LONGEST_CHAIN).then(|| self.work::<Pipeline>(chain)),
            (count <= bevy_most).then(|| self.work::<Scheduled>(if chain > 1 { chain } else { 100 })),
        ];
        let links = match chain {
            1 => String::new(),
            _ if chain == count => " in one chain".into(),
            _ => format!(" in chains of {chain}"),
        };
        let case = format!("{} system{}{links}", report::count(count), if count == 1 { "" } else { "s" });
        table.times(&case, race(if job == Job::Churn { CHURN_ROUND } else { SHORT_ROUND }, entrants), targets);
    }

    fn work<S: Systems>(self, removable_every: usize) -> Work {
        let counters = Counters::new(self.count);
        let shape =
            Shape { counters, chain: self.chain, removable_every: (self.job == Job::Churn).then_some(removable_every) };
        if self.job == Job::Register {
            return Box::new(move |repeats| (0..repeats).map(|_| started::<S>(shape).1).sum());
        }
        let (mut systems, _) = started::<S>(shape);
        let mut random = 1u64;
        Box::new(move |frames| {
            let time = timed(|| {
                let Some(every) = shape.removable_every else { return systems.run(frames) };
                for _ in 0..frames {
                    random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                    systems.replace((random >> 33) as usize % (self.count / every) * every + every - 1);
                    systems.run(1);
                }
            });
            counters.expect(S::NAME, frames);
            time
        })
    }
}

/// The systems after their first frame, and the time that adding them and that frame took.
fn started<S: Systems>(shape: Shape) -> (S, Duration) {
    let mut systems = S::new(shape);
    let time = timed(|| {
        (0..shape.counters.count()).for_each(|slot| systems.add(slot));
        systems.run(1);
    });
    shape.counters.expect(S::NAME, 1);
    (systems, time)
}

fn note_bevy_caps() {
    let (most, in_chains) = (report::count(BEVY_MOST), report::count(BEVY_MOST_IN_CHAINS));
    println!("\nBevy's schedule build is quadratic, so it is capped at {most} systems, and at {in_chains} in chains.");
}

fn empty_app(table: &Table<4>) {
    let (aura, mut app) = (Case { job: Job::Frame, count: 0, chain: 1 }.work::<Scheduler>(1), bevy::empty_app());
    let bevy: Work = Box::new(move |frames| timed(|| (0..frames).for_each(|_| app.update())));
    let times = race(SHORT_ROUND, [Some(aura), None, None, Some(bevy)]);
    table.times("0 systems, beside an empty Bevy App with its TimePlugin", times, &[("Bevy", Within(1.0))]);
}

pub fn frames() {
    let table = Table::new("One frame", PEERS, "bare");
    for count in [0, 1, 10, 100, 1000, 10_000, 100_000] {
        let targets: &[_] = match count {
            0 => &[("Bevy", Within(1.0))],
            1000 => &[("bare", Within(1.25)), ("Bevy", Faster(8.0))],
            _ => &[],
        };
        Case { job: Job::Frame, count, chain: 1 }.report(&table, targets);
        if count == 0 {
            empty_app(&table);
        }
    }
    note_bevy_caps();
    println!("An empty bare loop has nothing to time. Bevy's other rows run one schedule, and keep no time.");
}

pub fn registration() {
    let table = Table::new("Add the systems and run a frame", PEERS, "flecs");
    let free = [(1000, 1), (10_000, 1), (100_000, 1)];
    let chained = [(1000, 10), (10_000, 10), (100, 100), (1000, 1000), (100_000, 100_000)];
    for (count, chain) in free.into_iter().chain(chained) {
        let targets: &[_] = if (count, chain) == (10_000, 1) { &[("flecs", Faster(5.0))] } else { &[] };
        Case { job: Job::Register, count, chain }.report(&table, targets);
    }
    note_bevy_caps();
    println!("A flecs `DependsOn` chain is quadratic too, and is capped at {}.", report::count(FLECS_LONGEST_CHAIN));
    println!("A chain is made of names in Aura, sets in Bevy and phases in flecs. The bare loop has no dependencies.");
    println!("Making and ending the scheduler or world is not timed.");
}

pub fn churn() {
    let table = Table::new("Remove one system, add one and run a frame", PEERS, "flecs");
    for (count, chain) in [(1000, 1), (10_000, 1), (1000, 10), (10_000, 10)] {
        let targets: &[_] = if (count, chain) == (10_000, 1) { &[("flecs", Faster(50.0))] } else { &[] };
        Case { job: Job::Churn, count, chain }.report(&table, targets);
    }
    note_bevy_caps();
    println!("The change comes between frames, to a random system or to the last of a random chain. The bare loop");
    println!("overwrites an entry. Bevy removes by set, and sets slow its build: without chains, one in 100 has one.");
}
