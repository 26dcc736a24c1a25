//! Registering and listing queues, and the budget's clock.

use std::sync::mpsc;

use aura::{Jobs, Phase, QueueConfig, Status, SystemConfig, limits};

use crate::load::Game;

#[test]
fn queues_are_listed_with_their_names_in_the_order_that_they_drain() {
    let game = Game::new(16.0);
    let budget = game.scheduler.budget();
    let unnamed = game.queue(QueueConfig::new(""), 1, || 1.0);
    let _jobs = Jobs::new(budget, QueueConfig::new("meshing").priority(200)).unwrap();
    game.queue(QueueConfig::new("uploads").phase(Phase::Scene).priority(-1), 1, || 1.0);
    let listed = || budget.queues().unwrap().into_iter().map(|q| format!("{} {} {}", q.name, q.phase, q.priority));
    assert!(listed().eq(["uploads SCENE -1", "meshing IDLE 200", "#1 IDLE 100"]));
    assert_eq!(budget.queues().unwrap()[2].id, unnamed);
    budget.unregister(unnamed).unwrap();
    assert_eq!(listed().count(), 2);
}

#[test]
fn a_queue_that_leaves_gives_back_its_name_its_reserve_and_its_place() {
    let game = Game::new(2.0);
    let (budget, reserve) = (game.scheduler.budget(), 2.0 / 3.0);
    let add = |name: usize, ms| Jobs::new(budget, QueueConfig::new(name.to_string()).reserve_ms(ms));
    let mut all: Vec<_> = (0..limits::QUEUES).map(|at| add(at, if at < 3 { reserve } else { 0.0 }).unwrap()).collect();
    assert_eq!(add(limits::QUEUES, 0.0).err().unwrap().status(), Status::LIMIT);
    all.pop();
    assert_eq!(add(limits::QUEUES, 0.001).err().unwrap().status(), Status::INVALID_ARGUMENT);
    drop(all.swap_remove(0));
    assert!(add(0, reserve).is_ok());
}

#[test]
fn a_clock_that_steps_back_does_not_stretch_a_drain() {
    for target_ms in [0.0, 4.0] {
        let game = Game::without_present(4.0);
        game.scheduler.budget().set_target_ms(target_ms).unwrap();
        game.clock.spend(5000.0);
        let (clock, mut units) = (game.clock.clone(), 0..);
        let queue = game.endless_queue(QueueConfig::new(""), move || {
            if units.next() == Some(1) {
                clock.set(0);
            }
            1.0
        });
        // The unit in which it steps back counts as no time.
        assert_eq!(game.units(queue, 2), [5, 4]);
    }
}

#[test]
fn the_budget_reads_as_unbounded_inside_advance() {
    let game = Game::new(16.0);
    let (budget, (sender, seen)) = (game.scheduler.budget().clone(), mpsc::channel());
    let look = move |_: &_| budget.is_unbounded().map(|unbounded| sender.send(unbounded).unwrap());
    game.scheduler.add_system(SystemConfig::new(Phase::Update), look).unwrap();
    game.scheduler.advance(0.01, 0.01).unwrap();
    assert!(!game.scheduler.budget().is_unbounded().unwrap());
    game.play(1);
    assert!(seen.try_iter().eq([true, false]));
}
