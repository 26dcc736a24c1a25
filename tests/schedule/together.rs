//! Random mixes of all the ways to run ticks must give the plain serial game.

use std::sync::Arc;

use aura::{
    EffectStage, FrameFlags, Phase, PlaybackConfig, ProfilerConfig, RecordingConfig, Replay, ReplayState,
    RollbackConfig, WorkersConfig,
};
use fastrand::Rng;

use crate::game::Game;
use crate::{STEP, Shared};

const TICKS: u64 = 90;

/// How a host runs its game.
struct Host {
    game: Game,
    random: Rng,
    /// The remote inputs that are still on their way, with the frame in which each arrives.
    late: Vec<(u64, u32, u64)>,
    frames: u64,
    fps: f64,
    splits: bool,
    host_ticks: bool,
    pauses: bool,
}

impl Host {
    fn new(seed: u64, rollback: Option<RollbackConfig>, mut random: Rng) -> Self {
        let game = Game::new(seed, rollback);
        let scheduler = &game.scheduler;
        match random.u8(..4) {
            0 => scheduler.set_workers(WorkersConfig::new(random.u32(1..=4))).unwrap(),
            1 => scheduler.set_shuffle(random.u64(1..)).unwrap(),
            _ => {}
        }
        if random.u8(..4) == 0 {
            scheduler.start_profiler(ProfilerConfig::default().ring_bytes(1 << 16)).unwrap();
        }
        let fps = [11.0, 24.0, 60.0, 75.0, 144.0][random.usize(..5)];
        let [splits, host_ticks, pauses] = [2, 4, 2].map(|odds| random.u8(..odds) == 0);
        Self { game, random, late: Vec::new(), frames: 0, fps, splits, host_ticks, pauses }
    }

    fn frame(&mut self) {
        let (scheduler, random) = (&self.game.scheduler, &mut self.random);
        for (_, player, tick) in self.late.iter().filter(|late| late.0 == self.frames) {
            self.game.confirm(*player, *tick);
        }
        self.frames += 1;
        assert!(self.frames < 5000, "the game does not get on");
        scheduler.set_tick_limit(TICKS.min(scheduler.stats().tick + random.u64(..12))).unwrap();
        match (scheduler.settings().unwrap().paused, random.u8(..8)) {
            (false, 0) if self.pauses => scheduler.pause().unwrap(),
            (true, 0) => scheduler.resume().unwrap(),
            (true, 1 | 2) => scheduler.step_ticks(random.u32(..4)).unwrap(),
            (true, 3..) if self.game.rollback.is_none() => scheduler.step_system().unwrap(),
            _ => {}
        }
        let mut flags = if self.host_ticks { FrameFlags::HOST_TICKS } else { FrameFlags::NONE };
        if random.u8(..20) == 0 {
            flags |= FrameFlags::NO_SIMULATE;
        }
        let seconds = (0.5 + random.f64()) / self.fps;
        let host_ticks = |count| (0..if self.host_ticks { count } else { 0 }).for_each(|_| scheduler.tick().unwrap());
        host_ticks(random.u8(..2));
        if self.splits {
            scheduler.begin_frame(seconds, flags).unwrap();
            scheduler.run_through(Phase::ALL[random.usize(..Phase::COUNT)]).unwrap();
            host_ticks(random.u8(..3));
            scheduler.end_frame().unwrap();
        } else {
            scheduler.frame(seconds, flags).unwrap();
        }
    }

    /// Plays to the last tick. `unchecked` is how many ticks the sync test leaves unconfirmed.
    fn play(&mut self, unchecked: u64) {
        let is_done = |game: &Game| {
            let is_confirmed = |it: &aura::Rollback| it.stats().unwrap().confirmed_ticks + unchecked >= TICKS;
            game.scheduler.stats().tick == TICKS && game.rollback.as_deref().is_none_or(is_confirmed)
        };
        while !is_done(&self.game) || self.late.iter().any(|late| late.0 >= self.frames) {
            self.frame();
        }
        // This finishes a half-run tick, and any rerun that the last inputs ask for.
        self.game.scheduler.resume().unwrap();
        self.game.scheduler.frame(STEP, FrameFlags::NONE).unwrap();
    }
}

fn play_one(seed: u64) {
    let (mut random, reference) = (Rng::with_seed(seed), Game::reference(seed, TICKS));
    let window = random.u32(..14);
    let (has_rollback, distance) = (random.u8(..3) > 0, if random.bool() { random.u32(..=window.min(4)) } else { 0 });
    let hash_systems = random.u8(..4) == 0;
    let config = || RollbackConfig::default().local_players(0).window(window).hash_systems(hash_systems);

    let mut host = Host::new(seed, has_rollback.then(|| config().check_distance(distance)), random.fork());
    if has_rollback {
        let (lateness, frames_per_tick) = (random.u64(1..20), host.fps / 60.0);
        let arrival = |(player, tick): (u32, u64)| {
            ((tick as f64 * frames_per_tick) as u64 + random.u64(..lateness), player, tick)
        };
        host.late = (0..TICKS).flat_map(|tick| [(0, tick), (1, tick)]).map(arrival).collect();
    } else {
        host.game.push_all_commands(TICKS);
    }
    let bytes = Shared::<Vec<u8>>::default();
    let (records, sink) = (random.bool(), Arc::clone(&bytes));
    if records {
        let config = RecordingConfig::sink(move |record| {
            let _: () = sink.lock().extend_from_slice(record);
            Ok(())
        });
        host.game.scheduler.start_recording(config).unwrap();
    }
    let unchecked = if has_rollback { distance.into() } else { 0 };
    host.play(unchecked);
    host.game.assert_plays_as(&reference, 0);

    let confirmed = (TICKS - unchecked) as usize;
    if has_rollback {
        let world = &host.game.world;
        assert_eq!(world.confirmed_sounds(confirmed), reference.sounds.lock()[..confirmed]);
        let heard = |is_fired: bool| {
            let effects = world.effects.lock();
            let effects =
                effects.iter().filter(|it| (it.0 == EffectStage::Fired) == is_fired && it.1 < confirmed as u64);
            let mut effects: Vec<_> = effects.map(|&(_, tick, kind, key)| (tick, kind, key)).collect();
            effects.sort_unstable();
            effects
        };
        assert!(heard(true) == heard(false) && heard(true).windows(2).all(|pair| pair[0] != pair[1]));
    }
    if records && unchecked == 0 {
        host.game.scheduler.stop_recording().unwrap();
        let mut viewer = Host::new(seed, has_rollback.then(config), random.fork());
        let replay = Replay::from_bytes(&bytes.lock()).unwrap();
        viewer.game.scheduler.start_playback(&replay, PlaybackConfig::default()).unwrap();
        viewer.play(0);
        viewer.game.assert_plays_as(&reference, 0);
        let status = viewer.game.scheduler.playback_status().unwrap();
        assert_eq!((status.state, status.ticks, status.divergence), (ReplayState::Finished, TICKS, None));
        assert_eq!(status.checked_ticks, if has_rollback { TICKS } else { 0 });
        assert!(viewer.game.rollback.as_ref().is_none_or(|it| it.stats().unwrap().resimulated_ticks == 0));
    }
}

/// `AURA_SEED` and `AURA_SEQUENCES` pick other games.
#[test]
fn any_mix_of_features_gives_the_plain_serial_game() {
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let first = setting("AURA_SEED", 1);
    for seed in first..first + setting("AURA_SEQUENCES", 120) {
        assert!(std::panic::catch_unwind(|| play_one(seed)).is_ok(), "with AURA_SEED={seed}");
    }
}
