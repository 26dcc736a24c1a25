//! A program from the time of the first release. It uses nothing newer.

use std::sync::{Arc, Mutex};

use aura::save::{Format, Slot};
use aura::{Engine, EngineConfig, Phase, SchedulerConfig, Status, SystemConfig};

#[test]
fn an_engine_runs_its_ticks_commands_and_tasks() -> aura::Result {
    let engine = Engine::new(EngineConfig::default().scheduler(SchedulerConfig::default().fixed_dt(0.125)))?;
    let scheduler = engine.scheduler();
    let seen = Arc::new(Mutex::new(Vec::new()));
    let (commands, in_system, in_task) = (scheduler.commands().clone(), seen.clone(), seen.clone());
    let config = || SystemConfig::new(Phase::Fixed).name("simulate");
    scheduler.add_system(config(), move |frame| {
        commands.take(frame.tick, |command| {
            in_system.lock().unwrap().push(format!("command {} in tick {}", command.kind, frame.tick));
            Ok(())
        })
    })?;
    assert_eq!(scheduler.add_system(config(), |_| Ok(())).unwrap_err().status(), Status::DUPLICATE);
    scheduler.commands().push_at(2, 7, &[])?;
    engine.tasks().post(move || {
        in_task.lock().unwrap().push("task".to_owned());
        Ok(())
    })?;

    for _ in 0..3 {
        engine.step(0.1875)?;
    }
    let stats = scheduler.stats();
    assert_eq!((stats.frame, stats.tick, stats.alpha), (3, 4, 0.5));
    assert_eq!(*seen.lock().unwrap(), ["task", "command 7 in tick 2"]);
    engine.destroy()
}

#[test]
fn a_save_opens() -> aura::Result {
    let slot = Slot::read("tests/fixtures/container-1-binary.sav")?;
    assert_eq!((slot.header().format, slot.header().from_backup), (Format::Binary, false));
    Ok(())
}
