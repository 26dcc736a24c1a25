use aura::{
    Deadline, DeferredQueue, FrameFlags, GroupConfig, Phase, QueueConfig, Rollback, RollbackConfig, SystemConfig,
    TimerClock, TimerConfig,
};

use crate::counting::{allocations, growth, refused_until_it_fits};
use crate::{STEP, frame, scheduler};

struct Endless;

impl DeferredQueue for Endless {
    fn pending(&mut self, _frame: u64) -> u64 {
        1
    }

    fn run(&mut self, _deadline: &Deadline<'_>) -> aura::Result<u64> {
        Ok(1)
    }
}

#[test]
fn stops_from_another_thread_do_not_pile_up() {
    let scheduler = scheduler();
    let view = scheduler.clone();
    let spin = move || growth(|| (0..10_000).for_each(|_| view.stop().unwrap()));
    let system = move |_: &_| {
        let grown = std::thread::scope(|scope| scope.spawn(&spin).join().unwrap());
        assert!(grown < 1000, "{grown} bytes");
        Ok(())
    };
    scheduler.add_system(SystemConfig::new(Phase::Update), system).unwrap();
    frame(&scheduler);
}

#[test]
fn a_rollback_with_a_long_window_is_refused_until_it_fits() {
    let scheduler = scheduler();
    drop(refused_until_it_fits(|| Rollback::new(&scheduler, RollbackConfig::default().window(1000))));
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let scheduler = scheduler();
    for phase in Phase::ALL {
        scheduler.add_system(SystemConfig::new(phase).every(3), |_| Ok(())).unwrap();
    }
    let commands = scheduler.commands().clone();
    scheduler
        .add_system(SystemConfig::new(Phase::Fixed), move |context| commands.take(context.tick, |_| Ok(())))
        .unwrap();
    scheduler
        .add_timer(TimerConfig::new(TimerClock::Real, 0.0).interval_seconds(0.01).name("beat"), |_| Ok(()))
        .unwrap();
    let queue = scheduler.budget().register(QueueConfig::new("endless").reserve_ms(1.0), Endless).unwrap();
    let play = || {
        for _ in 0..100 {
            let tick = scheduler.stats().tick;
            scheduler.commands().push(1, &[0; 8]).unwrap();
            scheduler.commands().push_at(tick + 5, 2, &[0; 3000]).unwrap();
            scheduler.commands().push_at(tick + 2, 3, &[0; 100]).unwrap();
            frame(&scheduler);
            scheduler.begin_frame(STEP, FrameFlags::NONE).unwrap();
            scheduler.end_frame().unwrap();
        }
    };
    assert!(allocations(play) > 0);
    assert_eq!(allocations(play), 0);
    assert_eq!(scheduler.budget().queue_stats(queue).unwrap().ran_units, 400);
}

#[test]
fn churn_leaves_nothing_behind() {
    let scheduler = scheduler();
    let churn = |frames: bool| {
        for round in 0..20_000 {
            let config = SystemConfig::new(Phase::Update).every(round).stagger(true).order(round as i32 % 7);
            let system = scheduler.add_system(config, |_| Ok(())).unwrap();
            let timer = scheduler.add_timer(TimerConfig::new(TimerClock::Real, 1e6), |_| Ok(())).unwrap();
            if frames {
                frame(&scheduler);
            }
            scheduler.remove_system(system).unwrap();
            scheduler.cancel_timer(timer).unwrap();
        }
    };
    assert!(growth(|| churn(true)) < 16_384);
    assert!(growth(|| churn(false)) < 16_384);
}

#[test]
fn groups_stepping_and_keyed_commands_allocate_nothing_in_a_steady_frame() {
    let scheduler = scheduler();
    let world = scheduler.add_group(GroupConfig::new("world").condition(|it| Ok(it.tick % 3 > 0))).unwrap();
    let menu = scheduler.add_group(GroupConfig::new("menu").real_time(true)).unwrap();
    scheduler.add_system(SystemConfig::new(Phase::Update).group(menu), |_| Ok(())).unwrap();
    scheduler.add_system(SystemConfig::new(Phase::Fixed).group(world), |_| Ok(())).unwrap();
    let commands = scheduler.commands().clone();
    let take = move |context: &aura::FrameContext| {
        (0..3).try_for_each(|key| commands.push_keyed(9 - key, 1, &[0; 100]))?;
        commands.take(context.tick, |_| Ok(()))
    };
    scheduler.add_system(SystemConfig::new(Phase::Fixed), take).unwrap();
    let timer = scheduler.add_timer(TimerConfig::ticks(1).interval_ticks(2).group(world), |_| Ok(())).unwrap();
    let play = || {
        for round in 0..200u32 {
            scheduler.set_group_time_scale(world, f64::from(round % 4)).unwrap();
            scheduler.set_group_enabled(world, round % 5 > 0).unwrap();
            scheduler.reschedule_timer_ticks(timer, u64::from(round % 3)).unwrap();
            scheduler.set_tick_limit(scheduler.stats().tick + u64::from(round % 4)).unwrap();
            frame(&scheduler);
            scheduler.pause().unwrap();
            scheduler.step_system().unwrap();
            frame(&scheduler);
            scheduler.resume().unwrap();
        }
    };
    play();
    assert_eq!(allocations(play), 0);
}

#[test]
fn memory_follows_the_systems_that_are_there_now() {
    let scheduler = scheduler();
    let add = |config| scheduler.add_system(config, |_| Ok(())).unwrap();
    let held = growth(|| {
        let level = scheduler.add_group(GroupConfig::new("level")).unwrap();
        add(SystemConfig::new(Phase::Update).name("a").every(2).stagger(true));
        for _ in 0..10_000 {
            let room = scheduler.add_group(GroupConfig::new("").parent(level).time_scale(2.0)).unwrap();
            add(SystemConfig::new(Phase::Update).group(room).after("a").every(2).stagger(true));
            scheduler.add_timer(TimerConfig::ticks(99).group(room), |_| Ok(())).unwrap();
        }
        frame(&scheduler);
        scheduler.remove_group(level).unwrap();
        frame(&scheduler);
    });
    // Each table keeps room for up to 128 entries, however many it once had.
    assert!(held < 100_000, "{held} bytes");
}
