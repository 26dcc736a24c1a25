use aura::{FrameFlags, GroupConfig, Phase, Status, SystemConfig, TimerClock, TimerConfig};

use crate::rig::{Rig, assert_fails, assert_near};

#[test]
fn a_delay_of_one_tick_fires_in_the_next_to_begin() {
    let rig = Rig::new();
    rig.timer("outside", TimerConfig::ticks(1));
    rig.at_tick(1, |host| _ = host.timer("inside", TimerConfig::ticks(1).interval_ticks(3)));
    assert_eq!(rig.play_steps(9), "outside0 inside2 inside5 inside8");
    let add = |config| rig.add_timer(config, |_| Ok(()));
    assert_fails(add(TimerConfig::new(TimerClock::Real, 0.0).interval_ticks(1)), Status::INVALID_ARGUMENT, "TICKS");
    assert_fails(add(TimerConfig::ticks(1).interval_ticks(1).interval_seconds(1.0)), Status::INVALID_ARGUMENT, "too");
    assert_fails(add(TimerConfig::ticks(u64::MAX)), Status::INVALID_ARGUMENT, "delay_ticks");
}

#[test]
fn ticks_stay_ticks_and_seconds_stay_seconds_when_the_step_changes() {
    let rig = Rig::new();
    rig.timer("ticks", TimerConfig::ticks(4).interval_ticks(3));
    rig.timer("seconds", TimerConfig::new(TimerClock::Ticks, 0.04));
    rig.at_tick(1, |host| host.set_fixed_dt(0.005).unwrap());
    assert_eq!(rig.play_steps(6), "ticks3 seconds5 ticks6 ticks9");
}

#[test]
fn a_disabled_group_holds_timers_on_every_clock() {
    let rig = Rig::new();
    let level = rig.group(GroupConfig::new("level"));
    let room = rig.group(GroupConfig::new("room").parent(level));
    for (name, clock) in
        [("t", TimerClock::Ticks), ("s", TimerClock::Scaled), ("w", TimerClock::Wall), ("r", TimerClock::Real)]
    {
        rig.timer(name, TimerConfig::new(clock, 0.03).group(room));
    }
    assert_eq!(rig.play(10), "");
    rig.set_group_enabled(level, false).unwrap();
    assert_eq!(rig.play_steps(9), "");
    rig.timers().unwrap().iter().for_each(|timer| assert_near(timer.remaining_seconds, 0.02));
    rig.set_group_enabled(level, true).unwrap();
    assert_eq!(rig.play_steps(3), "r11 w11 t11 s12");
}

#[test]
fn a_groups_scale_sets_the_pace_of_its_game_timers() {
    let rig = Rig::new();
    let world = rig.group(GroupConfig::new("world").time_scale(0.25));
    let beat = rig.timer("t", TimerConfig::ticks(2).interval_ticks(2).group(world));
    rig.timer("s", TimerConfig::new(TimerClock::Scaled, 0.02).group(world));
    rig.timer("r", TimerConfig::new(TimerClock::Real, 0.02).group(world));
    assert_eq!(rig.play_steps(10), "r1 t7 s8");
    let info = rig.timer_info(beat).unwrap();
    assert_near(info.remaining_seconds, 0.015);
    assert_eq!((info.remaining_ticks, info.interval_ticks, info.group), (2, 2, Some(world)));
    rig.set_group_time_scale(world, 0.0).unwrap();
    assert_eq!(rig.play_steps(10), "");
    rig.set_group_time_scale(world, 4.0).unwrap();
    assert_eq!(rig.play_steps(2), "t20 t20 t21 t21");
}

#[test]
fn a_scaled_timer_does_not_drift() {
    let rig = Rig::new();
    let world = rig.group(GroupConfig::new("world").time_scale(1.0 / 3.0));
    rig.timer("", TimerConfig::ticks(7).interval_ticks(7).group(world));
    rig.advance(210.0, 1.0).unwrap();
    assert_eq!(rig.words(), (1..=1000).map(|beat| (21 * beat - 1).to_string()).collect::<Vec<_>>().join(" "));
}

#[test]
fn timers_that_are_listed_and_started_again_fire_as_they_would_have() {
    let make = || {
        let rig = Rig::new();
        (rig.group(GroupConfig::new("world").time_scale(0.3)), rig)
    };
    let ((world, saved), (new_world, loaded)) = (make(), make());
    let first = saved.timer("a", TimerConfig::ticks(9));
    saved.timer("b", TimerConfig::ticks(12).interval_ticks(5));
    saved.timer("c", TimerConfig::ticks(4).interval_ticks(2).group(world));
    saved.play_steps(7);
    saved.reschedule_timer_ticks(first, 5).unwrap();
    loaded.set_tick(7).unwrap();
    for info in saved.timers().unwrap() {
        let config = TimerConfig::new(info.clock, info.remaining_seconds).interval_ticks(info.interval_ticks);
        let run = loaded.callback(move |host, context| host.note(format!("{}{}", info.name, context.tick)));
        loaded.add_timer(if info.group.is_some() { config.group(new_world) } else { config }, run).unwrap();
    }
    let wanted = "b11 a11 c13 b16 c19 b21";
    assert_eq!([saved.play_steps(16), loaded.play_steps(16)], [wanted, wanted]);
}

#[test]
fn a_one_shot_timer_may_reschedule_itself_while_it_fires() {
    let rig = Rig::new();
    let own = crate::Shared::new(None.into());
    let id = own.clone();
    let again = rig.callback(move |host, context| {
        host.note(context.tick);
        if context.tick < 3 {
            host.reschedule_timer_ticks(id.lock().unwrap(), context.tick * 2).unwrap();
        }
    });
    let timer = *own.lock().insert(rig.add_timer(TimerConfig::ticks(1), again).unwrap());
    assert_eq!(rig.play_steps(9), "0 1 3");
    assert_fails(rig.reschedule_timer(timer, 1.0), Status::NOT_FOUND, "no timer");
    assert_fails(rig.timer_info(timer), Status::NOT_FOUND, "no timer");
}

#[test]
fn a_refused_reschedule_changes_nothing() {
    let rig = Rig::new();
    let timer = rig.timer("r", TimerConfig::new(TimerClock::Real, 0.02).interval_seconds(0.03));
    assert_fails(rig.reschedule_timer_ticks(timer, 1), Status::INVALID_ARGUMENT, "TICKS");
    assert_fails(rig.reschedule_timer(timer, f64::NAN), Status::INVALID_ARGUMENT, "delay_seconds");
    assert_eq!(rig.play_steps(2), "r1");
    rig.reschedule_timer(timer, 0.01).unwrap();
    assert_eq!(rig.play_steps(4), "r2 r5");
}

#[test]
fn wall_timers_count_what_the_clamp_cuts_but_not_the_gap_before_a_wake() {
    const SECOND: u64 = 1_000_000_000;
    let rig = Rig::new();
    rig.pause().unwrap();
    rig.timer("wall", TimerConfig::new(TimerClock::Wall, 10.0));
    rig.timer("real", TimerConfig::new(TimerClock::Real, 0.5));
    [0, 6].into_iter().for_each(|at| rig.pump(at * SECOND).unwrap());
    rig.wake().unwrap();
    rig.pump(100 * SECOND).unwrap();
    assert_eq!(rig.words(), "");
    rig.pump(104 * SECOND).unwrap();
    assert_eq!(rig.words(), "real0 wall0");
}

#[test]
fn reset_clock_forgets_a_load_under_pump_and_run() {
    let load_then_time = |rig: &Rig| {
        rig.on(SystemConfig::new(Phase::Cleanup), |host, context| {
            if context.frame == 2 {
                host.reset_clock().unwrap();
                host.timer("timer", TimerConfig::new(TimerClock::Real, 0.2));
            }
            host.note(format!("{:.0}", context.real_dt * 1000.0));
            if context.frame == 4 {
                host.stop().unwrap();
            }
        })
    };
    let times = [0, 10, 3000, 3010].map(|ms| ms * 1_000_000);
    let rig = Rig::new();
    load_then_time(&rig);
    times.into_iter().for_each(|now| rig.pump(now).unwrap());
    assert_eq!(rig.words(), "0 10 0 10");

    let now = crate::Shared::new(0.into());
    let clock = now.clone();
    let rig = Rig::with_clock(move || *clock.lock());
    load_then_time(&rig);
    rig.on(SystemConfig::new(Phase::Cleanup), move |_, context| *now.lock() = times[context.frame as usize % 4]);
    rig.set_target_fps(f64::INFINITY).unwrap();
    rig.run().unwrap();
    assert_eq!(rig.words(), "0 10 0 10");
}

#[test]
fn a_timer_that_missed_ten_million_intervals_fires_once() {
    let rig = Rig::new();
    rig.timer("wall", TimerConfig::new(TimerClock::Wall, 0.0).interval_seconds(1e-5));
    rig.frame(101.0, FrameFlags::NO_SIMULATE).unwrap();
    assert_eq!(rig.words(), "wall0");
}
