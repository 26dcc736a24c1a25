//! Parallel systems: how well they use their threads, and what they cost to run and to plan.

use std::env;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::counters::Counters;
use crate::graph::{Graph, Node, Spec};
use crate::peers::Executor;
use crate::peers::aura::Parallel;
use crate::peers::bevy::MultiThreaded;
use crate::peers::taskflow::Flow;
use crate::race::{SHORT_ROUND, Work, race, timed};
use crate::report::Target::{Faster, Share, Within};
use crate::report::{self, Table, Target};

const COLUMNS: [&str; 5] = [Parallel::NAME, "serial", "ideal", MultiThreaded::NAME, Flow::NAME];
const ROUND: Duration = Duration::from_millis(5);

/// Bevy has one pool for the whole process, so the case with another number of threads runs in a process of its own,
/// which is given this argument.
pub const SLEEPING_ROW: &str = "--sleeping-row";

struct Serial(Graph);

impl Executor for Serial {
    const NAME: &str = "serial";

    fn new(graph: Graph, _threads: u32) -> Self {
        Self(graph)
    }

    fn run(&mut self, frames: u64) {
        (0..frames).flat_map(|_| self.0.nodes).for_each(Node::run);
    }
}

/// It uses the wall clock alone, since the work is spread over threads.
fn work<E: Executor>(graph: Graph, threads: u32) -> Option<Work> {
    let mut executor = E::new(graph, threads);
    Some(Box::new(move |frames| {
        let start = Instant::now();
        executor.run(frames);
        let time = start.elapsed();
        graph.counters.expect(E::NAME, frames);
        time
    }))
}

fn row(table: &Table<5>, case: &str, graph: Graph, threads: u32, targets: &[(&str, Target)]) {
    let entrants = [work::<Parallel>, work::<Serial>, work::<MultiThreaded>, work::<Flow>];
    let [aura, serial, bevy, taskflow] = race(ROUND, entrants.map(|work| work(graph, threads)));
    table.times(case, [aura, serial, Some(graph.ideal(threads)), bevy, taskflow], targets);
}

/// 100 systems that cost from 1 to 32 units, most of them few. Each reads two of 100 parts and writes one.
fn uneven(unit: Duration) -> Vec<Spec> {
    let mut random = fastrand::Rng::with_seed(1);
    let spec = |_| Spec {
        cost: unit.mul_f64(32f64.powf(random.f64())),
        reads: vec![random.usize(..100), random.usize(..100)],
        writes: vec![random.usize(..100)],
    };
    (0..100).map(spec).collect()
}

pub fn sleeping_row() {
    let (case, graph) =
        ("100 uneven systems that sleep, 8 threads", Graph::new(&uneven(Duration::from_micros(100)), true));
    row(&Table::continued(COLUMNS, "ideal"), case, graph, 8, &[("ideal", Share(0.85)), ("Bevy", Faster(1.0))]);
}

pub fn executors() {
    let table = Table::new("One frame of parallel systems", COLUMNS, "ideal");
    let even = Graph::new(&vec![Spec { cost: Duration::from_micros(10), ..Spec::default() }; 64], false);
    let targets = [("serial", Faster(1.85)), ("Bevy", Within(1.0)), ("Taskflow", Within(1.0))];
    row(&table, "64 independent systems of 10 µs, 2 threads", even, 2, &targets);
    let graph = Graph::new(&uneven(Duration::from_micros(5)), false);
    row(&table, "100 uneven systems with random conflicts, 2 threads", graph, 2, &[("ideal", Share(0.9))]);
    let child = env::current_exe().and_then(|program| Command::new(program).arg(SLEEPING_ROW).status());
    assert!(child.expect("this program can run itself").success());
    println!(
        "\nThe ideal is the greater of work / threads and the critical path. Aura is given what each system reads"
    );
    println!(
        "and writes, and uses its own pool. The peers are given the dependencies that follow from that, and a pool"
    );
    println!("of the same size, which their calling thread waits for. Frames follow each other with no pause.");

    empty_systems();
    planning();
}

fn empty_systems() {
    let work = |is_parallel| -> Option<Work> {
        let (counters, mut scheduler) = (Counters::new(1000), Parallel::with_workers(2));
        (0..counters.count()).for_each(|slot| scheduler.add_counter(counters.user(slot), is_parallel, &[], &[]));
        Some(Box::new(move |frames| {
            let time = timed(|| scheduler.run(frames));
            counters.expect(Parallel::NAME, frames);
            time
        }))
    };
    let table = Table::new("Parallel systems that do nothing", ["parallel", "unmarked"], "unmarked");
    table.times("1,000 systems, 2 threads", race(SHORT_ROUND, [work(true), work(false)]), &[("unmarked", Within(3.0))]);
}

fn planning() {
    const COUNTS: [usize; 3] = [1000, 10_000, 100_000];
    let work = |count| -> Option<Work> {
        let (counters, mut random) = (Counters::new(count), fastrand::Rng::with_seed(1));
        let names: Vec<_> = (0..count).map(|_| [(); 4].map(|()| Parallel::part_name(random.usize(..16)))).collect();
        let once = move |_| {
            let mut scheduler = Parallel::with_workers(1);
            let time = timed(|| {
                for (slot, names) in names.iter().enumerate() {
                    scheduler.add_counter(counters.user(slot), true, &names[..3], &names[3..]);
                }
                scheduler.run(1);
            });
            counters.expect(Parallel::NAME, 1);
            time
        };
        Some(Box::new(move |repeats| (0..repeats).map(&once).sum()))
    };
    let times = race(SHORT_ROUND, COUNTS.map(work));
    let growth = |count: usize| count as f64 * (count as f64).ln();
    let table = Table::new("Add parallel systems and run a frame", [Parallel::NAME, "n log n"], "n log n");
    for (count, time) in COUNTS.into_iter().zip(times) {
        let expected = times[0].map(|first| first * growth(count) / growth(COUNTS[0]));
        let targets: &[_] = if count == 10_000 { &[("n log n", Within(1.5))] } else { &[] };
        table.times(&format!("{} systems", report::count(count)), [time, expected], targets);
    }
    println!(
        "\nEach system reads three of 16 names and writes one. The second column scales the first row by n log n."
    );
}
