//! Bevy: a schedule on each of its two executors, an empty app, and global observers.

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{MultiThreadedExecutor, ScheduleCleanupPolicy, SingleThreadedExecutor};
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};
use bevy_time::TimePlugin;

use super::{Events, Executor, Shape, Systems};
use crate::counters::{self, Counters};
use crate::graph::Graph;

/// Systems of one type are told apart by sets. A set slows the schedule's build, so only those that need one get it.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct Slot(usize);

pub struct Scheduled {
    world: World,
    schedule: Schedule,
    shape: Shape,
}

impl Systems for Scheduled {
    const NAME: &str = "Bevy";

    fn new(shape: Shape) -> Self {
        let mut schedule = Schedule::default();
        schedule.set_executor(SingleThreadedExecutor::new());
        Self { world: World::new(), schedule, shape }
    }

    fn add(&mut self, slot: usize) {
        let counter = self.shape.counters.get(slot);
        let mut system = (move || counters::add(counter, 1)).into_configs();
        if self.shape.chain > 1 || self.shape.removable_every.is_some_and(|every| (slot + 1).is_multiple_of(every)) {
            system = system.in_set(Slot(slot));
        }
        if let Some(previous) = self.shape.previous(slot) {
            system = system.after(Slot(previous));
        }
        self.schedule.add_systems(system);
    }

    // Removing comes first: on a changed schedule it would cost a second build.
    fn replace(&mut self, slot: usize) {
        let policy = ScheduleCleanupPolicy::RemoveSystemsOnly;
        let removed = self.schedule.remove_systems_in_set(Slot(slot), &mut self.world, policy);
        assert_eq!(removed.expect("the system has a set"), 1);
        self.add(slot);
    }

    fn run(&mut self, frames: u64) {
        for _ in 0..frames {
            self.schedule.run(&mut self.world);
        }
    }
}

/// An app that keeps time and runs its fixed step, as an empty Aura frame does.
pub fn empty_app() -> App {
    let mut app = App::new();
    app.add_plugins(TimePlugin);
    for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
        schedule.set_executor(SingleThreadedExecutor::new());
    }
    app.finish();
    app.cleanup();
    app
}

pub struct MultiThreaded(World, Schedule);

impl Executor for MultiThreaded {
    const NAME: &str = "Bevy";

    fn new(graph: Graph, threads: u32) -> Self {
        let pool = ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads as usize).build());
        assert_eq!(pool.thread_num(), threads as usize, "Bevy has one pool for the process");
        let mut schedule = Schedule::default();
        schedule.set_executor(MultiThreadedExecutor::new());
        for node in graph.nodes {
            let system = (move || node.run()).in_set(Slot(node.slot));
            schedule.add_systems(node.after.iter().fold(system, |system, &earlier| system.after(Slot(earlier))));
        }
        Self(World::new(), schedule)
    }

    fn run(&mut self, frames: u64) {
        for _ in 0..frames {
            self.1.run(&mut self.0);
        }
    }
}

#[derive(Event)]
struct Hit(u64);

pub struct Observers(World);

impl Events for Observers {
    const NAME: &str = "Bevy";

    fn new(counters: Counters) -> Self {
        let mut world = World::new();
        for counter in (0..counters.count()).map(|slot| counters.get(slot)) {
            world.add_observer(move |hit: On<Hit>| counters::add(counter, hit.0));
        }
        world.flush();
        Self(world)
    }

    fn emit(&mut self, emits: u64) {
        for _ in 0..emits {
            self.0.trigger(Hit(1));
        }
    }
}
