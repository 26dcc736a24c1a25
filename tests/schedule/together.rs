//! Random mixes of all the ways to run ticks must give the plain serial game.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use aura::limits::PACKET_BYTES;
use aura::{
    EffectStage, FrameContext, FrameFlags, Phase, PlaybackConfig, ProfilerConfig, RecordingConfig, Replay, ReplayState,
    RollbackConfig, Smoothing, SystemConfig, Worker, WorkersConfig,
};
use fastrand::Rng;

use crate::game::{Game, World, mix};
use crate::{STEP, Shared};

const TICKS: u64 = 90;

/// What a game may have. Any two that can go together must do so in some game.
const FEATURES: [&str; 12] = [
    "workers",
    "shuffle",
    "profiler",
    "split",
    "host ticks",
    "pause",
    "steps",
    "pace",
    "recording",
    "rewinds",
    "peers",
    "system steps",
];
const NEVER_TOGETHER: [[&str; 2]; 2] = [["rewinds", "system steps"], ["peers", "system steps"]];

/// How a host runs its game.
struct Host {
    game: Game,
    random: Rng,
    /// The remote inputs that are still on their way, with the frame in which each arrives.
    late: Vec<(u64, u32, u64)>,
    /// The local player if there is one, and the number of ticks whose input has been set.
    local: Option<(u32, u64)>,
    frames: u64,
    fps: f64,
    /// Those that were drawn, and then those that turn out to happen.
    features: HashSet<&'static str>,
    has_workers: bool,
}

impl Host {
    fn new(seed: u64, rollback: Option<RollbackConfig>, mut random: Rng) -> Self {
        let game = Game::new(seed, rollback);
        let odds = [("shuffle", 3), ("profiler", 4), ("split", 2), ("host ticks", 4), ("pause", 2), ("pace", 2)];
        let features = odds.into_iter().filter(|it| random.u8(..it.1) == 0).map(|it| it.0).collect();
        let (fps, has_workers) = (8.0 * 25f64.powf(random.f64()), random.u8(..3) == 0);
        let mut host = Self { game, random, late: Vec::new(), local: None, frames: 0, fps, features, has_workers };
        host.change_workers();

        let scheduler = host.game.scheduler.clone();
        if host.has("profiler") {
            scheduler.start_profiler(ProfilerConfig::default().ring_bytes(1 << 16)).unwrap();
        }
        // A rollback refuses a pause from a tick.
        let (pauses, salt) = (host.has("pause") && host.game.rollback.is_none(), host.random.u64(..));
        let pause = move |context: &FrameContext| {
            if pauses && mix(salt, context.tick) % 20 == 0 { scheduler.pause() } else { Ok(()) }
        };
        host.game.scheduler.add_system(SystemConfig::new(Phase::Fixed).name("pause").order(50), pause).unwrap();
        host
    }

    fn has(&self, feature: &str) -> bool {
        self.features.contains(feature)
    }

    fn change_workers(&mut self) {
        let (shuffles, scheduler, random) = (self.has("shuffle"), &self.game.scheduler, &mut self.random);
        scheduler.set_shuffle(if shuffles && random.u8(..4) > 0 { random.u64(1..) } else { 0 }).unwrap();
        if self.has_workers {
            let workers = WorkersConfig::new(random.u32(1..=4));
            scheduler.set_workers(if random.bool() { workers.spawn(Worker::run) } else { workers }).unwrap();
            self.game.world.work_ns.store(15_000, Relaxed);
        }
    }

    /// All that decides when ticks run, and must not decide what they do.
    fn change_pace(&mut self) {
        let (scheduler, random) = (&self.game.scheduler, &mut self.random);
        let smoothing = [Smoothing::Off, Smoothing::Wall][random.usize(..2)];
        match random.u8(..40) {
            0 => scheduler.set_time_scale(0.0),
            1..5 => scheduler.set_time_scale(0.5 + 2.0 * random.f64()),
            5 => scheduler.set_max_substeps(random.u32(1..12)),
            6 => scheduler.set_smoothing(smoothing),
            7 => scheduler.report_lead(40.0 * random.f64() - 22.0),
            8 => scheduler.stop_following(),
            9 => scheduler.reset_clock(),
            _ => Ok(()),
        }
        .unwrap();
    }

    fn pause_or_step(&mut self) {
        let (scheduler, random) = (&self.game.scheduler, &mut self.random);
        match (scheduler.settings().unwrap().paused, random.u8(..8)) {
            (false, 0) if self.features.contains("pause") => scheduler.pause().unwrap(),
            (true, 0) => scheduler.resume().unwrap(),
            (true, 1 | 2) => {
                scheduler.step_ticks(random.u32(..4)).unwrap();
                self.features.insert("steps");
            }
            (true, 3..) if self.game.rollback.is_none() => {
                scheduler.step_system().unwrap();
                self.features.insert("system steps");
            }
            _ => {}
        }
    }

    /// Returns the first tick that must not run yet.
    fn give_input(&mut self) -> u64 {
        for (_, player, tick) in self.late.iter().filter(|late| late.0 == self.frames) {
            self.game.confirm(*player, *tick);
        }
        let Some((player, pressed)) = &mut self.local else { return TICKS };
        if *pressed == self.game.scheduler.stats().tick && *pressed < TICKS {
            self.game.press(*player, *pressed);
            *pressed += 1;
        }
        *pressed
    }

    fn frame(&mut self) {
        let limit = self.give_input();
        self.frames += 1;
        assert!(self.frames < 10_000, "the game does not get on");
        if self.random.u8(..20) == 0 {
            self.change_workers();
        }
        if self.has("pace") {
            self.change_pace();
        }
        self.pause_or_step();

        let (splits, has_host_ticks) = (self.has("split"), self.has("host ticks"));
        let (scheduler, random) = (&self.game.scheduler, &mut self.random);
        scheduler.set_tick_limit(limit.min(scheduler.stats().tick + random.u64(..12))).unwrap();
        let mut flags = if has_host_ticks { FrameFlags::HOST_TICKS } else { FrameFlags::NONE };
        if random.u8(..20) == 0 {
            flags |= FrameFlags::NO_SIMULATE;
        }
        let seconds = if random.u8(..50) == 0 { 0.4 } else { (0.5 + random.f64()) / self.fps };
        self.game.world.now.fetch_add((seconds * 1e9) as u64, Relaxed);
        let host_ticks = |count| (0..if has_host_ticks { count } else { 0 }).for_each(|_| scheduler.tick().unwrap());
        host_ticks(random.u8(..2));
        if splits {
            scheduler.begin_frame(seconds, flags).unwrap();
            scheduler.run_through(Phase::ALL[random.usize(..Phase::COUNT)]).unwrap();
            host_ticks(random.u8(..3));
            scheduler.end_frame().unwrap();
        } else {
            scheduler.frame(seconds, flags).unwrap();
        }
    }

    /// `unchecked` is how many ticks the sync test leaves unconfirmed.
    fn is_done(&self, unchecked: u64) -> bool {
        let is_confirmed = |it: &aura::Rollback| it.stats().unwrap().confirmed_ticks + unchecked >= TICKS;
        self.game.scheduler.stats().tick == TICKS
            && self.game.rollback.as_deref().is_none_or(is_confirmed)
            && self.late.iter().all(|late| late.0 < self.frames)
    }

    fn play(&mut self, unchecked: u64) {
        while !self.is_done(unchecked) {
            self.frame();
        }
    }

    /// Plays against another host, over a link that loses and reorders packets.
    fn play_against(&mut self, other: &mut Self) {
        (self.local, other.local) = (Some((0, 0)), Some((1, 0)));
        let peers = [self.game.rollback().add_peer(2).unwrap(), other.game.rollback().add_peer(1).unwrap()];
        let (mut random, mut on_their_way) = (self.random.fork(), [Vec::new(), Vec::new()]);
        let mut hosts = [self, other];
        while !hosts.iter().all(|host| host.is_done(0)) {
            let [first, second] = hosts.each_ref().map(|host| host.game.world.now.load(Relaxed));
            let side = usize::from(second < first);
            let (host, peer) = (&mut *hosts[side], peers[side]);
            for (_, packet) in on_their_way[side].iter().filter(|it: &&(u64, Vec<u8>)| it.0 <= first.min(second)) {
                host.game.rollback().receive(peer, packet).unwrap();
            }
            on_their_way[side].retain(|it| it.0 > first.min(second));
            host.frame();
            let (mut packet, now) = ([0; PACKET_BYTES], host.game.world.now.load(Relaxed));
            while let size @ 1.. = host.game.rollback().next_packet(peer, &mut packet).unwrap() {
                let arrival = (random.u8(..10) > 0).then(|| now + random.u64(..150_000_000));
                on_their_way[1 - side].extend(arrival.map(|arrival| (arrival, packet[..size].to_vec())));
            }
        }
        hosts.iter_mut().for_each(|host| _ = host.features.insert("peers"));
    }

    /// Compares the game with the plain one, and returns the features that it has had.
    fn check(&mut self, reference: &World) -> HashSet<&'static str> {
        // This finishes a half-run tick, and any rerun that the last inputs ask for.
        self.game.scheduler.resume().unwrap();
        self.game.scheduler.frame(STEP, FrameFlags::NONE).unwrap();
        self.game.assert_plays_as(reference, 0);
        assert_eq!(self.game.world.hash(), reference.hash(), "after the last tick's timers");
        let has_rewound = self.game.rollback.as_ref().is_some_and(|it| it.stats().unwrap().resimulated_ticks > 0);
        self.features.extend(has_rewound.then_some("rewinds"));
        self.features.extend((self.game.world.on_workers.load(Relaxed) > 0).then_some("workers"));
        self.features.clone()
    }

    /// Each effect of the first `confirmed` ticks was fired once, and then confirmed or cancelled once.
    fn check_effects(&self, reference: &World, confirmed: u64) {
        let world = &self.game.world;
        assert_eq!(world.confirmed_sounds(confirmed as usize), reference.sounds.lock()[..confirmed as usize]);
        let heard = |is_fired: bool| {
            let effects = world.effects.lock();
            let effects = effects.iter().filter(|it| (it.0 == EffectStage::Fired) == is_fired && it.1 < confirmed);
            let mut effects: Vec<_> = effects.map(|&(_, tick, kind, key)| (tick, kind, key)).collect();
            effects.sort_unstable();
            effects
        };
        assert!(heard(true) == heard(false) && heard(true).windows(2).all(|pair| pair[0] != pair[1]));
    }

    fn hasher(&self) -> impl Fn() -> aura::Result<u64> + Send + Sync + use<> {
        let world = self.game.world.clone();
        move || Ok(world.hash())
    }

    /// A rollback hashes its own state.
    fn record(&mut self, hash_systems: bool) -> Shared<Vec<u8>> {
        let bytes = Shared::<Vec<u8>>::default();
        let sink = Arc::clone(&bytes);
        let config = RecordingConfig::sink(move |record| {
            let _: () = sink.lock().extend_from_slice(record);
            Ok(())
        });
        let config = if self.game.rollback.is_none() { config.hash(self.hasher()) } else { config };
        self.game.scheduler.start_recording(config.hash_systems(hash_systems)).unwrap();
        self.features.insert("recording");
        bytes
    }

    fn watch(&mut self, recording: &[u8], reference: &World) {
        let (replay, config) = (Replay::from_bytes(recording).unwrap(), PlaybackConfig::default());
        let config = if self.game.rollback.is_none() { config.hash(self.hasher()) } else { config };
        self.game.scheduler.start_playback(&replay, config).unwrap();
        self.play(0);
        assert!(!self.check(reference).contains("rewinds"));
        let status = self.game.scheduler.playback_status().unwrap();
        assert_eq!((status.state, status.divergence), (ReplayState::Finished, None));
        assert_eq!((status.ticks, status.checked_ticks), (TICKS, TICKS));
    }
}

/// Returns the features that the game has had.
fn play_one(seed: u64) -> HashSet<&'static str> {
    let (mut random, reference) = (Rng::with_seed(seed), Game::reference(seed, TICKS));
    let (has_rollback, has_peers) =
        [(false, false), (false, false), (true, false), (true, false), (true, true)][random.usize(..5)];
    let (window, hash_systems) = (random.u32(..14), random.u8(..4) == 0);
    let distance = if has_rollback && !has_peers && random.bool() { random.u32(..=window.min(4)) } else { 0 };
    let config = |local| {
        has_rollback.then(|| RollbackConfig::default().local_players(local).window(window).hash_systems(hash_systems))
    };

    let mut host = Host::new(seed, config(has_peers.into()).map(|it| it.check_distance(distance)), random.fork());
    let recording = random.bool().then(|| host.record(hash_systems));
    if has_peers {
        let mut other = Host::new(seed, config(2), random.fork());
        host.play_against(&mut other);
        other.check(&reference);
        other.check_effects(&reference, TICKS);
    } else if has_rollback {
        let (lateness, frames_per_tick) = (random.u64(1..20), host.fps / 60.0);
        let arrival = |(player, tick): (u32, u64)| {
            ((tick as f64 * frames_per_tick) as u64 + random.u64(..lateness), player, tick)
        };
        host.late = (0..TICKS).flat_map(|tick| [(0, tick), (1, tick)]).map(arrival).collect();
        host.play(distance.into());
    } else {
        host.game.push_all_commands(TICKS);
        host.play(0);
    }
    let features = host.check(&reference);
    if has_rollback {
        host.check_effects(&reference, TICKS - u64::from(distance));
    }
    if let Some(recording) = recording.filter(|_| distance == 0) {
        host.game.scheduler.stop_recording().unwrap();
        Host::new(seed, config(0), random.fork()).watch(&recording.lock(), &reference);
    }
    features
}

/// `AURA_SEED` and `AURA_SEQUENCES` pick other games.
#[test]
fn any_mix_of_features_gives_the_plain_serial_game() {
    const GAMES: u64 = 80;
    let setting = |name, default| std::env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, count) = (setting("AURA_SEED", 1), setting("AURA_SEQUENCES", GAMES));
    let pairs =
        (0..FEATURES.len()).flat_map(|second| (0..second).map(move |first| [FEATURES[first], FEATURES[second]]));
    let mut unmet: Vec<_> = pairs.filter(|pair| !NEVER_TOGETHER.contains(pair)).collect();
    for seed in first..first + count {
        let Ok(features) = std::panic::catch_unwind(|| play_one(seed)) else { panic!("with AURA_SEED={seed}") };
        unmet.retain(|pair| !pair.iter().all(|feature| features.contains(feature)));
    }
    assert!(unmet.is_empty() || count < GAMES, "no game had these together: {unmet:?}");
}
