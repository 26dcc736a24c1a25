//! What a tick may change, the tick limit, and stepping.

use aura::{Engine, EngineConfig, FrameFlags, GroupConfig, Phase, Scheduler, Status, SystemConfig, TimerConfig};

use crate::rig::{Host, Rig, assert_fails, assert_near, fixed, update};

/// What the ticks of 120 ms log when tick 1 makes a change. It must be the same at every frame rate.
#[track_caller]
fn at_any_frame_rate(change: fn(&Host)) -> String {
    let [first, others @ ..] = [10, 5, 20, 30, 40].map(|ms| {
        let rig = Rig::new();
        rig.set_max_substeps(100).unwrap();
        rig.at_tick(1, change);
        rig.on(fixed().name("log"), |host, it| host.note(format!("{}+{:.0}", it.tick, it.dt * 1000.0)));
        (0..120 / ms).for_each(|_| _ = rig.frame(f64::from(ms) / 1000.0, FrameFlags::NONE));
        rig.words()
    });
    others.iter().for_each(|other| assert_eq!(*other, first));
    first
}

#[test]
fn what_a_tick_changes_does_not_depend_on_the_frame_rate() {
    let stopped = "0+10 1+10";
    assert_eq!(at_any_frame_rate(|host| host.pause().unwrap()), stopped);
    assert_eq!(at_any_frame_rate(|host| host.set_time_scale(0.0).unwrap()), stopped);
    assert_eq!(at_any_frame_rate(|host| host.set_tick_limit(2).unwrap()), stopped);
    assert_eq!(at_any_frame_rate(|host| _ = host.say("bad", fixed().after("nothing"))), stopped);
    assert_eq!(at_any_frame_rate(|host| host.set_fixed_dt(0.05).unwrap()), "0+10 1+10 2+50 3+50");
    assert!(at_any_frame_rate(|host| _ = host.say("new", fixed().before("log"))).starts_with("0+10 1+10 new 2+10 new"));
    assert!(at_any_frame_rate(|host| host.set_tick(50).unwrap()).starts_with("0+10 1+10 50+10 51+10"));
    let load_level = |host: &Host| {
        let level = host.group(GroupConfig::new("level").condition(|context| Ok(context.tick == 3)));
        host.say("new", fixed().group(level));
        host.timer("timer", TimerConfig::ticks(1).group(level));
    };
    assert!(at_any_frame_rate(load_level).starts_with("0+10 1+10 2+10 timer2 3+10 new 4+10 5+10"));
}

#[test]
fn a_pause_in_a_tick_drops_the_other_steps_and_a_bad_graph_keeps_them() {
    let rig = Rig::new();
    rig.at_tick(0, |host| host.pause().unwrap());
    rig.at_tick(1, |host| _ = host.say("new", fixed().after("missing")));
    rig.on(update(), |host, context| host.note(context.fixed_steps));
    assert_eq!(rig.play(35), "1");
    assert_near(rig.stats().dropped_seconds, 0.02);
    rig.resume().unwrap();
    assert_eq!(rig.play(25), "1");
    assert_fails(rig.frame(0.01, FrameFlags::NONE), Status::MISSING_DEPENDENCY, "'missing'");
    rig.group(GroupConfig::new("missing"));
    assert_eq!(rig.play(0), "new new 2");
}

#[test]
fn stop_in_a_tick_ends_fixed_and_keeps_the_time() {
    let now = crate::Shared::new(0.into());
    let clock = now.clone();
    let rig = Rig::with_clock(move || *clock.lock());
    rig.on(SystemConfig::new(Phase::Cleanup), move |_, _| *now.lock() += 40_000_000);
    rig.at_tick(1, |host| host.stop().unwrap());
    rig.say_tick("t", fixed());
    rig.set_target_fps(f64::INFINITY).unwrap();
    rig.run().unwrap();
    assert_eq!(rig.words(), "t0 t1");
    assert_eq!(rig.play(0), "t2 t3");
}

#[test]
fn an_engines_dispose_in_a_tick_ends_fixed_with_that_tick() {
    let engine = Engine::new(EngineConfig::default()).unwrap();
    let view = engine.clone();
    engine.scheduler().add_system(fixed(), move |it| if it.tick == 1 { view.dispose() } else { Ok(()) }).unwrap();
    engine.init().unwrap();
    engine.step(4.0 * crate::STEP).unwrap();
    assert_eq!(engine.scheduler().stats().tick, 2);
}

#[test]
fn the_limit_holds_time_back_up_to_the_clamp_and_pays_it_at_max_substeps() {
    for has_systems in [false, true] {
        let rig = Rig::new();
        if has_systems {
            rig.on(fixed(), |_, _| ());
        }
        rig.say("in", SystemConfig::new(Phase::Input));
        rig.on(update(), |host, it| host.note(format!("{}/{}", it.fixed_steps, it.alpha > 0.999 && it.alpha < 1.0)));
        rig.set_max_frame_seconds(0.1).unwrap();
        rig.set_tick_limit(2).unwrap();
        assert_eq!([rig.play(20), rig.play(10)], ["in 2/false", "in 0/true"]);
        (0..3).for_each(|_| assert_eq!(rig.play(70), "in 0/true"));
        assert_near(rig.stats().pending_seconds, 0.1);
        assert_near(rig.stats().dropped_seconds, 0.12);
        rig.set_tick_limit(Scheduler::NO_TICK_LIMIT).unwrap();
        assert_eq!(rig.play_steps(5), "in 4/true in 4/true in 4/true in 2/false in 1/false");
        assert_near(rig.stats().dropped_seconds, 0.12);
    }
}

#[test]
fn the_limit_is_checked_before_each_step_however_the_ticks_are_run() {
    let rig = Rig::new();
    rig.say_tick("t", fixed());
    rig.at_tick(0, |host| host.set_tick_limit(2).unwrap());
    rig.set_tick_limit(0).unwrap();
    rig.begin_frame(0.03, FrameFlags::NONE).unwrap();
    rig.run_through(Phase::Tasks).unwrap();
    rig.set_tick_limit(1).unwrap();
    rig.end_frame().unwrap();
    assert_eq!(rig.words(), "t0 t1");
    rig.set_tick_limit(3).unwrap();
    (0..3).for_each(|_| rig.tick().unwrap());
    assert_eq!(rig.words(), "t2");
    rig.set_tick_limit(5).unwrap();
    rig.advance(1.0, 0.0).unwrap();
    assert_eq!(rig.words(), "t3 t4");
}

#[test]
fn the_stats_add_up() {
    let rig = Rig::new();
    rig.set_snap_ms(0.25).unwrap();
    let (mut random, mut given) = (fastrand::Rng::with_seed(1), 0.0);
    for _ in 0..2000 {
        let seconds = random.f64() * [0.012, 0.06, 0.4][random.usize(0..3)];
        let flags = [FrameFlags::NONE, FrameFlags::NONE, FrameFlags::NO_SIMULATE][random.usize(0..3)];
        rig.set_tick_limit(rig.stats().tick + random.u64(0..8)).unwrap();
        rig.frame(seconds, flags).unwrap();
        given += seconds;
        let it = rig.stats();
        let lost = it.dropped_seconds + it.clamped_seconds + it.unsimulated_seconds;
        assert_near(it.tick as f64 * 0.01 + it.pending_seconds + it.drift_seconds + lost, given);
    }
}

/// Paused, with the FIXED systems "a" and "b", and a timer in each tick.
fn paused() -> Rig {
    let rig = Rig::new();
    rig.say_tick("a", fixed());
    rig.say_tick("b", fixed());
    rig.timer("timer", TimerConfig::ticks(1).interval_ticks(1));
    rig.pause().unwrap();
    rig
}

fn step_system(rig: &Rig) -> String {
    rig.step_system().unwrap();
    rig.play(10)
}

fn next(rig: &Rig) -> String {
    rig.next_system().unwrap().map(|system| system.name).unwrap_or_default()
}

#[test]
fn steps_add_up_in_order_and_ignore_max_substeps() {
    let rig = paused();
    rig.set_max_substeps(1).unwrap();
    rig.say("update", update());
    rig.step_system().unwrap();
    rig.step_ticks(1).unwrap();
    rig.step_ticks(1).unwrap();
    rig.step_system().unwrap();
    assert_eq!(rig.play(0), "a0 b0 timer0 a1 b1 timer1 a2");
    assert_eq!((rig.play(10), next(&rig)), ("".into(), "b".into()));
    assert_eq!((step_system(&rig), next(&rig)), ("b2 timer2".into(), "a".into()));
    assert_fails(rig.step_ticks(u32::MAX), Status::LIMIT, "steps");
    rig.resume().unwrap();
    assert_fails(rig.step_ticks(1), Status::LIFECYCLE, "pause");
    assert_fails(rig.step_system(), Status::LIFECYCLE, "pause");
}

#[test]
fn a_step_asked_for_in_a_frame_runs_in_the_next() {
    let rig = paused();
    rig.on(SystemConfig::new(Phase::Platform), |host, it| host.step_ticks((it.frame == 1).into()).unwrap());
    rig.at_tick(0, |host| host.step_system().unwrap());
    assert_eq!([rig.play(10), rig.play(10), rig.play(10)], ["", "a0 b0 timer0", "a1"]);
}

#[test]
fn steps_wait_for_the_limit_or_a_simulated_frame_and_resume_drops_them() {
    let rig = paused();
    rig.set_tick_limit(1).unwrap();
    rig.step_ticks(5).unwrap();
    rig.frame(0.01, FrameFlags::NO_SIMULATE).unwrap();
    assert_eq!(rig.words(), "");
    assert_eq!(rig.play_steps(2), "a0 b0 timer0");
    rig.set_tick_limit(2).unwrap();
    rig.frame(0.01, FrameFlags::HOST_TICKS).unwrap();
    assert_eq!(rig.words(), "a1 b1 timer1");
    rig.resume().unwrap();
    rig.pause().unwrap();
    rig.set_tick_limit(9).unwrap();
    assert_eq!(rig.play(10), "");
}

#[test]
fn after_a_resume_a_half_run_tick_ends_with_no_time_and_no_substep() {
    let rig = paused();
    rig.set_max_substeps(1).unwrap();
    step_system(&rig);
    rig.resume().unwrap();
    assert_eq!(rig.play(10), "b0 timer0 a1 b1 timer1");
    assert_eq!((rig.stats().substeps_last_frame, rig.stats().dropped_seconds), (1, 0.0));
    rig.pause().unwrap();
    step_system(&rig);
    rig.resume().unwrap();
    rig.tick().unwrap();
    assert_eq!(rig.words(), "b2 timer2 a3 b3 timer3");
}

#[test]
fn a_half_run_tick_sees_changes_as_a_whole_one_would() {
    let rig = paused();
    let host = rig.clone();
    let group = rig.group(GroupConfig::new("group").condition(move |_| {
        host.note("asked");
        Ok(true)
    }));
    rig.say_tick("rare", fixed().every(5));
    let removed = rig.say_tick("removed", fixed());
    rig.say_dt("c", fixed().group(group));
    assert_eq!(step_system(&rig), "asked a0");
    rig.say_tick("new", fixed().order(-1));
    rig.remove_system(removed).unwrap();
    rig.set_fixed_dt(0.02).unwrap();
    assert_eq!((step_system(&rig), next(&rig)), ("b0".into(), "c".into()));
    rig.step_ticks(2).unwrap();
    assert_eq!(rig.play(10), "c+10 timer0 asked new1 a1 b1 c+20 timer1");
}

#[test]
fn with_no_system_to_run_a_step_is_a_whole_tick() {
    let rig = Rig::new();
    rig.pause().unwrap();
    assert_eq!((step_system(&rig), next(&rig), rig.stats().tick), ("".into(), "".into(), 1));
}
