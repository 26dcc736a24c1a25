//! Inputs, predictions, effects, timers, and the rules for changes.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use aura::{
    EffectStage, FrameContext, FrameFlags, GroupConfig, Id, Owned, Phase, ProfilerConfig, Result, Rollback,
    RollbackConfig, RollbackState, Scheduler, SchedulerConfig, Status, SystemConfig, TimerClock, TimerConfig, WorkKind,
};

use crate::game::Game;
use crate::{STEP, Shared, counting, frame, scheduler};

#[derive(Clone, Default)]
pub struct Counter(pub Arc<AtomicU64>);

impl RollbackState for Counter {
    fn save(&mut self, out: &mut Vec<u8>) -> Result {
        out.extend(self.0.load(Relaxed).to_le_bytes());
        Ok(())
    }

    fn load(&mut self, bytes: &[u8]) -> Result {
        self.0.store(u64::from_le_bytes(bytes.try_into().unwrap()), Relaxed);
        Ok(())
    }

    fn size(&self) -> Option<usize> {
        Some(8)
    }
}

pub struct Duel {
    pub scheduler: Owned<Scheduler>,
    pub rollback: Owned<Rollback>,
    log: Shared<Vec<String>>,
}

impl Duel {
    pub fn new(config: RollbackConfig) -> Self {
        let (scheduler, log) = (scheduler(), Shared::<Vec<String>>::default());
        let for_effects = log.clone();
        let note = move |it: &aura::Effect<'_>| {
            for_effects.lock().push(format!("{:?} {} {:?}", it.stage, it.tick, it.payload))
        };
        let rollback = Rollback::new(&scheduler, config.input_size(1).on_effect(note)).unwrap();
        Self { scheduler, rollback, log }
    }

    /// The system is given both players' inputs, and what it returns goes in the log.
    pub fn fixed(
        &self,
        name: &str,
        mut run: impl FnMut(&FrameContext, [u8; 2]) -> Option<String> + Send + 'static,
    ) -> Id {
        let (rollback, log) = (self.rollback.clone(), self.log.clone());
        let system = move |context: &FrameContext| {
            let mut inputs = [[0]; 2];
            (0..).zip(&mut inputs).try_for_each(|(player, input)| rollback.input(player, input))?;
            let line = run(context, inputs.map(|[input]| input));
            log.lock().extend(line);
            Ok(())
        };
        self.scheduler.add_system(SystemConfig::new(Phase::Fixed).name(name), system).unwrap()
    }

    /// Logs each run of a tick as its index, an `r` for a rerun, and the two inputs.
    fn logging(config: RollbackConfig) -> Self {
        let duel = Self::new(config);
        duel.fixed("log", |it, [a, b]| Some(format!("{}{}:{a}{b}", it.tick, if it.resimulating { "r" } else { "" })));
        duel
    }

    pub fn frames(&self, count: usize) -> String {
        (0..count).for_each(|_| frame(&self.scheduler));
        self.log()
    }

    fn idle_frame(&self) -> String {
        self.scheduler.frame(0.0, FrameFlags::NONE).unwrap();
        self.log()
    }

    fn log(&self) -> String {
        std::mem::take(&mut *self.log.lock()).join(" ")
    }

    pub fn confirm(&self, tick: u64, input: u8) {
        self.rollback.confirm_input(1, tick, &[input]).unwrap();
    }
}

#[track_caller]
pub fn status<T>(result: Result<T>) -> Status {
    result.map(drop).unwrap_err().status()
}

#[test]
fn a_wrong_prediction_reruns_from_there_and_a_right_one_reruns_nothing() {
    let duel = Duel::logging(RollbackConfig::default());
    duel.rollback.set_input(0, &[1]).unwrap();
    assert_eq!(duel.frames(4), "0:10 1:10 2:10 3:10");
    duel.confirm(0, 0);
    assert_eq!(duel.idle_frame(), "");
    duel.confirm(2, 7);
    assert_eq!(duel.idle_frame(), "2r:17 3r:17");
    duel.confirm(1, 5);
    assert_eq!(duel.frames(1), "1r:15 2r:17 3r:17 4:17");
    let stats = duel.rollback.stats().unwrap();
    assert_eq!((stats.confirmed_ticks, stats.predicted_ticks, stats.rollbacks, stats.resimulated_ticks), (3, 2, 2, 5));
    assert_eq!((stats.last_depth, duel.scheduler.stats().substeps_last_frame), (3, 1));
}

#[test]
fn a_predictor_starts_from_the_latest_real_input() {
    let duel = Duel::logging(RollbackConfig::default().predict(|asked, input| {
        input[0] += asked.age as u8;
        Ok(())
    }));
    duel.confirm(1, 5);
    assert_eq!(duel.frames(4), "0:01 1:05 2:06 3:07");
}

#[test]
fn local_input_is_delayed_and_is_fixed_even_when_its_tick_is_stalled() {
    let duel = Duel::logging(RollbackConfig::default().window(0).input_delay(2));
    let local = |tick| {
        let mut input = [9];
        duel.rollback.local_input(0, tick, &mut input).map(|()| input[0]).map_err(|error| error.status())
    };
    for held in [3, 4] {
        duel.rollback.set_input(0, &[held]).unwrap();
        assert_eq!(duel.frames(1), "");
    }
    assert_eq!([0, 1, 2, 3].map(local), [Ok(0), Ok(0), Ok(3), Err(Status::NOT_FOUND)]);
    (0..4).for_each(|tick| duel.confirm(tick, 1));
    assert_eq!(duel.frames(5), "0:01 1:01 2:31 3:41");
    let (stats, time) = (duel.rollback.stats().unwrap(), duel.scheduler.stats());
    assert_eq!((stats.stalled_frames, stats.local_input_ticks, time.pending_seconds), (3, 7, 0.0));
    assert!((time.dropped_seconds - 3.0 * STEP).abs() < 1e-9);
}

#[test]
fn bad_inputs_are_refused() {
    let duel = Duel::logging(RollbackConfig::default());
    let confirm =
        |player, tick, input: &[u8]| duel.rollback.confirm_input(player, tick, input).map_err(|it| it.status());
    assert_eq!(
        [confirm(1, 600, &[1]), confirm(1, 600, &[1]), confirm(1, 601, &[1])],
        [Ok(()), Ok(()), Err(Status::LIMIT)]
    );
    for refused in [confirm(1, 600, &[2]), confirm(0, 0, &[1]), confirm(2, 0, &[1]), confirm(1, 0, &[1, 1])] {
        assert_eq!(refused, Err(Status::INVALID_ARGUMENT));
    }
    assert_eq!(status(duel.rollback.confirm_input(1, u64::MAX, &[1])), Status::LIMIT);
    assert_eq!(status(duel.rollback.confirm_command(1, 600, 0, &[])), Status::LIFECYCLE);
    assert_eq!(status(duel.rollback.set_input(1, &[1])), Status::INVALID_ARGUMENT);
    assert_eq!(status(duel.rollback.input(0, &mut [0])), Status::LIFECYCLE);
    assert_eq!(status(duel.rollback.effect(0, 0, &[])), Status::LIFECYCLE);
    assert_eq!(status(Rollback::new(&duel.scheduler, RollbackConfig::default())), Status::LIFECYCLE);
    let new = |config| status(Rollback::new(&scheduler(), config));
    assert_eq!(new(RollbackConfig::default().window(3).check_distance(4)), Status::INVALID_ARGUMENT);
    assert_eq!(new(RollbackConfig::default().players(17)), Status::LIMIT);
}

#[test]
fn a_dropped_players_input_is_zero_and_nobody_waits_for_it() {
    let duel = Duel::logging(RollbackConfig::default().window(3));
    [0, 2].into_iter().for_each(|tick| duel.confirm(tick, 5));
    assert_eq!(duel.frames(6), "0:05 1:05 2:05 3:05");
    assert_eq!(status(duel.rollback.drop_player(1, 0)), Status::LIFECYCLE);
    duel.rollback.drop_player(1, 1).unwrap();
    duel.confirm(3, 5);
    assert_eq!(duel.frames(2), "1r:00 2r:00 3r:00 4:00 5:00");
    assert_eq!(duel.rollback.stats().unwrap().confirmed_ticks, 6);
}

#[test]
fn a_side_that_is_far_behind_can_drop_a_player_from_the_tick_that_the_others_named() {
    let duel = Duel::logging(RollbackConfig::default().window(0));
    duel.rollback.drop_player(1, 700).unwrap();
    for tick in 0..699 {
        duel.confirm(tick, 5);
        duel.frames(1);
    }
    duel.confirm(699, 5);
    assert_eq!(duel.frames(3), "699:05 700:00 701:00");
}

#[test]
fn commands_come_by_player_and_then_the_simulations_own_in_every_run() {
    let duel = Duel::new(RollbackConfig::default().players(3).local_players(0b101).input_delay(1));
    let commands = duel.scheduler.commands().clone();
    duel.fixed("take", move |context, _| {
        let mut taken = Vec::new();
        commands
            .take(context.tick, |it| {
                let _: () = taken.push(format!("{}/{:?}", it.kind, it.player));
                Ok(())
            })
            .unwrap();
        commands.push(9, &[]).unwrap();
        Some(format!("{}[{}]", context.tick, taken.join(" ")))
    });
    duel.rollback.push_command(2, 1, &[]).unwrap();
    duel.scheduler.commands().push(2, &[]).unwrap();
    assert_eq!(duel.frames(2), "0[] 1[2/Some(0) 1/Some(2) 9/None]");
    duel.rollback.confirm_command(1, 1, 3, &[]).unwrap();
    assert_eq!(duel.idle_frame(), "1[2/Some(0) 3/Some(1) 1/Some(2) 9/None]");
    let mut sent = Vec::new();
    duel.rollback
        .local_commands(2, 1, |command| {
            let _: () = sent.push(command.kind);
            Ok(())
        })
        .unwrap();
    assert_eq!(sent, [1]);
    let commands = duel.scheduler.commands();
    assert_eq!(
        [commands.push_at(5, 0, &[]), commands.try_clear(), commands.push_keyed(0, 0, &[])].map(status),
        [Status::LIFECYCLE; 3]
    );
}

#[test]
fn an_effect_fires_once_and_is_then_confirmed_or_cancelled() {
    let duel = Duel::new(RollbackConfig::default());
    let rollback = duel.rollback.clone();
    duel.fixed("sounds", move |_, [_, remote]| rollback.effect(0, (remote / 2).into(), &[remote]).ok().and(None));
    assert_eq!(duel.frames(2), "Fired 0 [0] Fired 1 [0]");
    duel.confirm(0, 1);
    assert_eq!(duel.idle_frame(), "Confirmed 0 [1]");
    duel.confirm(1, 2);
    assert_eq!(duel.idle_frame(), "Fired 1 [2] Cancelled 1 [1] Confirmed 1 [2]");
}

struct Released(Shared<Vec<String>>);

impl Drop for Released {
    fn drop(&mut self) {
        self.0.lock().push("released".to_owned());
    }
}

#[test]
fn a_timer_keeps_its_id_in_reruns_and_is_released_when_its_end_is_confirmed_or_its_start_is_undone() {
    let duel = Duel::new(RollbackConfig::default());
    let (scheduler, log, ids) = (duel.scheduler.clone(), duel.log.clone(), Shared::<Vec<Id>>::default());
    let started = ids.clone();
    duel.fixed("start", move |context, _| {
        let released = (context.tick == 0).then(|| Released(log.clone()))?;
        let fire = move |context: &FrameContext| {
            let _: () = released.0.lock().push(format!("fired {}", context.tick));
            Ok(())
        };
        started.lock().push(scheduler.add_timer(TimerConfig::ticks(2), fire).unwrap());
        None
    });
    assert_eq!(duel.frames(4), "fired 2");
    duel.confirm(0, 1);
    assert_eq!(duel.idle_frame(), "released fired 2");
    duel.confirm(1, 2);
    assert_eq!(duel.idle_frame(), "fired 2");
    duel.confirm(2, 2);
    assert_eq!(duel.idle_frame(), "released");
    let ids = ids.lock();
    assert!(ids.len() == 2 && ids[0] == ids[1]);
}

#[test]
fn from_the_first_tick_on_the_simulation_changes_only_inside_ticks() {
    let duel = Duel::new(RollbackConfig::default());
    let (s, nothing) = (&*duel.scheduler, |_: &FrameContext| Ok(()));
    let [world, clocks, menu] = ["world", "clocks", "menu"].map(|name| s.add_group(GroupConfig::new(name)).unwrap());
    let inner = s.add_group(GroupConfig::new("inner").parent(world)).unwrap();
    let system = s.add_system(SystemConfig::new(Phase::Fixed).group(inner), nothing).unwrap();
    let timer = s.add_timer(TimerConfig::ticks(99).group(clocks), nothing).unwrap();
    let view = s.clone();
    duel.fixed("meddle", move |_, _| {
        let real = view.add_timer(TimerConfig::new(TimerClock::Real, 1.0), nothing).map(drop);
        let refused = [view.pause(), view.set_time_scale(2.0), real, view.remove_system(system), view.set_tick(0)];
        assert_eq!(refused.map(status), [Status::LIFECYCLE; 5]);
        view.set_group_time_scale(world, 0.5).ok().map(|()| "scaled".to_owned())
    });
    s.set_tick(5).unwrap();
    assert_eq!(duel.frames(2), "scaled scaled");
    s.pause().unwrap();
    let refused = [
        s.set_system_enabled(system, false),
        s.set_group_enabled(world, false),
        s.set_group_time_scale(clocks, 2.0),
        s.remove_group(clocks),
        s.add_system(SystemConfig::new(Phase::Fixed), nothing).map(drop),
        s.add_timer(TimerConfig::ticks(1), nothing).map(drop),
        s.cancel_timer(timer),
        s.reschedule_timer_ticks(timer, 1),
        s.set_fixed_dt(0.5),
        s.step_system(),
        duel.rollback.add_state("late", Counter::default()),
    ];
    assert_eq!(refused.map(status), [Status::LIFECYCLE; 11]);
    s.set_fixed_dt(STEP).unwrap();

    // What the simulation does not own may change, and no rewind brings it back.
    s.set_group_enabled(menu, false).unwrap();
    duel.confirm(5, 1);
    assert_eq!(duel.frames(1), "", "a pause runs no reruns");
    s.step_ticks(1).unwrap();
    assert_eq!(duel.frames(1), "scaled scaled scaled");
    assert!(s.groups().unwrap().iter().all(|group| group.enabled != (group.id == menu)));
}

#[test]
fn a_rollback_and_its_scheduler_end_in_either_order_and_from_inside_a_tick() {
    let Duel { scheduler, rollback, .. } = Duel::new(RollbackConfig::default());
    let state = Counter::default();
    rollback.add_state("state", state.clone()).unwrap();
    drop(scheduler);
    assert_eq!((Arc::strong_count(&state.0), status(rollback.stats())), (1, Status::DISPOSED));

    let Duel { scheduler, rollback, .. } = Duel::new(RollbackConfig::default());
    rollback.add_state("state", state.clone()).unwrap();
    let (view, mut owner) = (rollback.clone(), Some(rollback));
    scheduler
        .add_system(SystemConfig::new(Phase::Fixed), move |_| {
            let _: () = drop(owner.take());
            Ok(())
        })
        .unwrap();
    scheduler.frame(3.0 * STEP, FrameFlags::NONE).unwrap();
    assert_eq!((Arc::strong_count(&state.0), status(view.stats()), scheduler.stats().tick), (1, Status::DISPOSED, 1));
    frame(&scheduler);
    assert_eq!(Rollback::new(&scheduler, RollbackConfig::default()).unwrap().stats().unwrap().confirmed_ticks, 4);
}

#[test]
fn the_profiler_counts_saves_loads_and_reruns_apart() {
    let (now, hitches) = (Arc::new(AtomicU64::new(0)), Shared::<Vec<(u64, String)>>::default());
    let (clock, found) = (now.clone(), hitches.clone());
    let scheduler = Scheduler::new(SchedulerConfig::default().clock(move || clock.load(Relaxed))).unwrap();
    let rollback = Rollback::new(&scheduler, RollbackConfig::default()).unwrap();
    let work = move |_: &FrameContext| Ok(_ = now.fetch_add(1_000_000, Relaxed));
    scheduler.add_system(SystemConfig::new(Phase::Fixed).name("physics"), work).unwrap();
    let config = ProfilerConfig::default().hitch_ms(3.0);
    scheduler
        .start_profiler(config.on_hitch(move |it| found.lock().push((it.rollback_depth, it.text().into()))))
        .unwrap();
    (0..5).for_each(|_| frame(&scheduler));
    rollback.confirm_input(1, 1, &[1; 4]).unwrap();
    frame(&scheduler);
    let calls = |kind| scheduler.profile_entries().unwrap().iter().find(|entry| entry.kind == kind).unwrap().calls;
    assert_eq!([WorkKind::System, WorkKind::Rerun, WorkKind::Load, WorkKind::Save].map(calls), [6, 4, 1, 11]);
    let [(depth, text)] = &hitches.lock()[..] else { panic!("one hitch") };
    assert!(
        *depth == 4 && text.contains("reruns 4.00 ms in 4 calls") && text.ends_with("a rollback of 4 ticks"),
        "{text}"
    );
}

#[test]
fn a_steady_frame_allocates_nothing_even_with_reruns() {
    let scheduler = scheduler();
    let config = RollbackConfig::default().input_size(1).check_distance(2).hash_systems(true).on_effect(|_| ());
    let rollback = Rollback::new(&scheduler, config).unwrap();
    rollback.add_state("state", Counter::default()).unwrap();
    let group = scheduler.add_group(GroupConfig::new("group")).unwrap();
    scheduler.add_timer(TimerConfig::ticks(1).interval_ticks(2).group(group), |_| Ok(())).unwrap();
    let (view, effects) = (scheduler.clone(), rollback.clone());
    let run = move |context: &FrameContext| {
        view.commands().take(context.tick, |_| Ok(()))?;
        view.commands().push_at(context.tick + 3, 0, &[0; 50])?;
        view.set_group_enabled(group, context.tick % 4 > 0)?;
        effects.effect(0, 0, &[0; 50])
    };
    scheduler.add_system(SystemConfig::new(Phase::Fixed), run).unwrap();
    let play = |ticks: std::ops::Range<u64>| {
        for tick in ticks {
            scheduler.commands().push(0, &[0; 50]).unwrap();
            frame(&scheduler);
            tick.checked_sub(5).inspect(|&late| rollback.confirm_input(1, late, &[late as u8]).unwrap());
        }
    };
    play(0..120);
    assert_eq!(counting::allocations(|| play(120..4000)), 0);
    assert!(rollback.stats().unwrap().resimulated_ticks > 5 * 3900);
}

#[test]
fn a_local_and_a_late_player_play_the_offline_game() {
    for seed in 0..12 {
        let (mut random, reference) = (fastrand::Rng::with_seed(seed), Game::reference(seed, 100));
        let game = Game::new(seed, Some(RollbackConfig::default().local_players(2)));
        let arrivals: Vec<_> = (0..100).map(|tick| tick + random.u64(..12)).collect();
        for now in 0..112 {
            (0..).zip(&arrivals).filter(|&(_, &at)| at == now).for_each(|(tick, _)| game.confirm(0, tick));
            game.press(1, now);
            game.scheduler.frame(if now < 100 { STEP } else { 0.0 }, FrameFlags::NONE).unwrap();
        }
        game.assert_plays_as(&reference, 0);
        assert!(game.world.effects.lock().iter().any(|effect| effect.0 == EffectStage::Cancelled));
    }
}

#[test]
fn a_tick_reads_each_players_input_whatever_its_size() {
    for size in (1..=9).chain([255, 256]) {
        let scheduler = scheduler();
        let config = RollbackConfig::default().players(3).local_players(0b111).input_size(size);
        let (rollback, seen) = (Rollback::new(&scheduler, config).unwrap(), Shared::<Vec<u8>>::default());
        let inputs: Vec<u8> = (0..3 * size).map(|at| (at % 251) as u8 + 1).collect();
        (0..).zip(inputs.chunks(size as usize)).for_each(|(player, input)| rollback.set_input(player, input).unwrap());
        let (view, log) = (rollback.clone(), seen.clone());
        let read = move |_: &FrameContext| {
            let mut log = log.lock();
            log.resize(3 * size as usize, 0);
            (0..).zip(log.chunks_mut(size as usize)).try_for_each(|(player, out)| view.input(player, out))
        };
        scheduler.add_system(SystemConfig::new(Phase::Fixed), read).unwrap();
        frame(&scheduler);
        assert_eq!(*seen.lock(), inputs);
    }
}
