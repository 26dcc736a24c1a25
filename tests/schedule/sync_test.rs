//! The sync test: what it compares, and whom it blames.

use std::sync::atomic::Ordering::Relaxed;

use aura::{Desync, FrameContext, FrameFlags, GroupConfig, Phase, RollbackConfig, SystemConfig, TimerConfig};

use crate::game;
use crate::rollback::{Counter, Duel};
use crate::{STEP, Shared};

fn sync_tested(hash_systems: bool) -> (Duel, Counter, Shared<Vec<Desync>>) {
    let (state, desyncs) = (Counter::default(), Shared::<Vec<Desync>>::default());
    let (config, found) = (RollbackConfig::default().check_distance(3).hash_systems(hash_systems), desyncs.clone());
    let duel = Duel::new(config.on_desync(move |desync| found.lock().push(desync.clone())));
    duel.rollback.add_state("sound", Counter::default()).unwrap();
    duel.rollback.add_state("score", state.clone()).unwrap();
    (duel, state, desyncs)
}

#[track_caller]
fn the_one(desyncs: &Shared<Vec<Desync>>) -> (u64, String) {
    let [desync] = &desyncs.lock()[..] else { panic!("{:?}", desyncs.lock()) };
    let names = [&desync.state, &desync.system, &desync.other_system].map(|name| name.clone().unwrap_or_default());
    (desync.tick, names.join("/"))
}

#[test]
fn the_sync_test_compares_with_the_first_run_that_had_the_same_input() {
    for (hash_systems, expected) in [(true, "score/slips/"), (false, "score//")] {
        let (duel, Counter(score), desyncs) = sync_tested(hash_systems);
        let for_slips = score.clone();
        duel.fixed("scores", move |_, [_, remote]| Some(score.fetch_add(remote.into(), Relaxed)).and(None));
        duel.fixed("slips", move |it, _| {
            Some(for_slips.fetch_add((it.tick >= 20 && !it.resimulating).into(), Relaxed)).and(None)
        });
        for tick in 0..30 {
            duel.frames(1);
            duel.confirm(tick, tick.min(15) as u8);
        }
        assert_eq!(the_one(&desyncs), (20, expected.to_owned()));
        assert_eq!(duel.rollback.stats().unwrap().confirmed_ticks, 27);
    }
}

#[test]
fn the_sync_test_reruns_every_tick_of_a_frame_that_is_longer_than_its_distance() {
    for (fault, is_stepped) in (0..8).flat_map(|tick| [(tick, false), (tick, true)]) {
        let (duel, Counter(score), desyncs) = sync_tested(false);
        duel.fixed("slips", move |it, _| {
            Some(score.fetch_add((it.tick == fault && !it.resimulating).into(), Relaxed)).and(None)
        });
        (0..8).for_each(|tick| duel.confirm(tick, 0));
        if is_stepped {
            duel.scheduler.pause().unwrap();
            duel.scheduler.step_ticks(10).unwrap();
        }
        duel.scheduler.frame(10.0 * STEP, FrameFlags::EXACT).unwrap();
        assert_eq!(the_one(&desyncs), (fault, "score//".to_owned()));
    }
}

#[test]
fn the_sync_test_finds_a_timer_a_switch_or_a_command_that_only_the_first_run_made() {
    for (fault, expected) in ["aura:timers/once/", "aura:switches/once/", "aura:commands//"].into_iter().enumerate() {
        let (duel, _, desyncs) = sync_tested(true);
        let (scheduler, other) = (duel.scheduler.clone(), duel.fixed("other", |_, _| None));
        let menu = scheduler.add_group(GroupConfig::new("menu")).unwrap();
        let mut is_done = false;
        duel.fixed("once", move |it, _| {
            if it.tick == 5 && !std::mem::replace(&mut is_done, true) {
                match fault {
                    0 => scheduler.add_timer(TimerConfig::ticks(9), |_| Ok(())).map(drop).unwrap(),
                    1 => scheduler.set_system_enabled(other, false).unwrap(),
                    _ => scheduler.commands().push(1, &[]).unwrap(),
                }
            }
            None
        });
        duel.fixed("last", |_, _| None);
        for tick in 0..10 {
            duel.confirm(tick, 0);
            duel.scheduler.set_group_enabled(menu, tick % 2 == 0).unwrap();
            duel.frames(1);
        }
        assert_eq!(the_one(&desyncs), (5, expected.to_owned()));
    }
}

#[test]
fn under_the_shuffle_the_sync_test_names_two_systems_that_race() {
    for (seed, hash_systems) in [(1, false), (2, true), (3, false)] {
        let (duel, Counter(score), desyncs) = sync_tested(hash_systems);
        for number in 0..10 {
            let (score, config) =
                (score.clone(), SystemConfig::new(Phase::Fixed).name(number.to_string()).parallel(true));
            let run = move |_: &FrameContext| match number {
                2 | 7 => {
                    let _: () = score.store(game::mix(score.load(Relaxed), number), Relaxed);
                    Ok(())
                }
                _ => Ok(()),
            };
            duel.scheduler.add_system(config, run).unwrap();
        }
        duel.scheduler.set_shuffle(seed).unwrap();
        duel.frames(10);
        assert_eq!(the_one(&desyncs).1, "score/2/7");
    }
}
