//! Runs the same work on Aura and on its peers, and prints the figures as Markdown.

mod cases;
mod counters;
mod graph;
mod peers;
mod race;
mod report;

use std::process::ExitCode;
use std::{env, fs, thread};

const GROUPS: [(&str, fn()); 7] = [
    ("frames", cases::systems::frames),
    ("registration", cases::systems::registration),
    ("churn", cases::systems::churn),
    ("parallel", cases::parallel::executors),
    ("events", cases::events::emits),
    ("rollback", cases::rollback::frames),
    ("pacing", cases::pacing::at_60_hz),
];

fn main() -> ExitCode {
    let chosen: Vec<String> = env::args().skip(1).collect();
    if chosen == [cases::parallel::SLEEPING_ROW] {
        cases::parallel::sleeping_row();
        return ExitCode::SUCCESS;
    }
    let names = GROUPS.map(|(name, _)| name);
    if let Some(unknown) = chosen.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("there is no group '{unknown}'; choose from: {}", names.join(" "));
        return ExitCode::from(2);
    }
    introduce();
    for (name, run) in GROUPS {
        if chosen.is_empty() || chosen.iter().any(|choice| choice == name) {
            run();
        }
    }
    ExitCode::SUCCESS
}

fn introduce() {
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model = processors.lines().find_map(|line| line.strip_prefix("model name\t: ")).unwrap_or(env::consts::ARCH);
    let cores = thread::available_parallelism().expect("the system tells its cores");
    let mut load = 0.0;
    // SAFETY: There is room for the one figure asked for.
    unsafe { libc::getloadavg(&mut load, 1) };
    println!("# Aura beside its peers\n");
    println!("{model}, {cores} cores, {}; load average {load:.2} at the start.", env::consts::OS);
    println!(
        "flecs 4.1.2, Bevy 0.20.1 (single-threaded but for parallel systems), Taskflow {}, EnTT {}, SDL {}, spin_sleep 1.3.\n",
        peers::taskflow::version(),
        peers::entt::version(),
        peers::sdl::version()
    );
    println!("C code calls Aura's static library. Each callback adds to a counter of its own, and every count is");
    println!("checked. Except in pacing, a figure is the best of interleaved rounds. Work that runs on one thread");
    println!("leaves out any time off the processor.");
    println!("Work of over half a second gets two rounds.");
    println!("flecs and Bevy do more per system than call it: flecs sets up a query iterator and defers commands,");
    println!("and Bevy fetches parameters and keeps change ticks. Aura has no entities and does none of that.");
}
