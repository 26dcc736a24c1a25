//! A two-player game that is drawn from a seed, and uses all that a tick can change.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use aura::{
    Desync, EffectStage, Failure, FrameContext, GroupConfig, Id, Owned, Phase, Result, Rollback, RollbackConfig,
    RollbackState, Scheduler, SchedulerConfig, SystemConfig, TimerConfig, TimerFn,
};
use parking_lot::Mutex;

const PARTS: usize = 5;
const OWN_COMMANDS: usize = PARTS;
const PLAYERS: usize = PARTS + 1;
const TIMERS: usize = PARTS + 2;
/// A timer's id. It differs between a game with a rollback and one with none, so the history leaves it out.
const FUSE: usize = PARTS + 3;

pub fn mix(hash: u64, value: u64) -> u64 {
    let hash = (hash ^ value).wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    hash ^ (hash >> 29)
}

/// What a player holds in a tick. It changes every few ticks.
pub fn input(player: u32, tick: u64) -> [u8; 1] {
    [mix(player.into(), (tick + u64::from(player)) / 3) as u8 % 9]
}

/// The payload of a player's command for a tick, if there is one.
pub fn command(player: u32, tick: u64) -> Option<Vec<u8>> {
    let number = mix(u64::from(player) + 7, tick);
    (number % 7 == 0).then(|| vec![number as u8; (number >> 8) as usize % 70])
}

#[derive(Default)]
pub struct World {
    cells: [AtomicU64; FUSE + 1],
    /// The hash after the latest run of each tick.
    pub history: Mutex<Vec<u64>>,
    /// What the latest run of each tick has asked to be heard, added up.
    pub sounds: Mutex<Vec<u64>>,
    pub effects: Mutex<Vec<(EffectStage, u64, u32, u64)>>,
    pub desyncs: Mutex<Vec<Desync>>,
    pub failures: Mutex<Vec<Failure>>,
    /// The scheduler's clock.
    pub now: AtomicU64,
    /// How long each system takes on the real clock. A cheap batch never goes to the workers.
    pub work_ns: AtomicU64,
    /// How many systems have run on a worker other than the driving thread.
    pub on_workers: AtomicU64,
}

impl World {
    fn stir(&self, cell: usize, value: u64) -> u64 {
        let stirred = mix(self.cells[cell].load(Relaxed), value);
        self.cells[cell].store(stirred, Relaxed);
        stirred
    }

    pub fn hash(&self) -> u64 {
        self.cells[..FUSE].iter().fold(0, |hash, cell| mix(hash, cell.load(Relaxed)))
    }

    fn fuse(&self) -> Option<Id> {
        Id::from_bits(self.cells[FUSE].load(Relaxed))
    }

    pub fn timer(self: &Arc<Self>, name: &str) -> TimerFn {
        let (world, is_fuse) = (self.clone(), name == "fuse");
        Box::new(move |context| {
            // Rounded, because a scaled timer's seconds need only be the same among peers.
            world.stir(TIMERS, mix(context.tick, (context.dt * 1e6).round() as u64));
            if is_fuse {
                world.cells[FUSE].store(0, Relaxed);
            }
            Ok(())
        })
    }

    /// The sum of the effects that were confirmed in each tick.
    pub fn confirmed_sounds(&self, ticks: usize) -> Vec<u64> {
        let mut sounds = vec![0u64; ticks];
        for &(_, tick, kind, key) in self.effects.lock().iter().filter(|it| it.0 == EffectStage::Confirmed) {
            sounds[tick as usize] = sounds[tick as usize].wrapping_add(mix(kind.into(), key));
        }
        sounds
    }
}

struct Cells(Arc<World>);

impl RollbackState for Cells {
    fn save(&mut self, out: &mut Vec<u8>) -> Result {
        out.extend(self.0.cells.iter().flat_map(|cell| cell.load(Relaxed).to_le_bytes()));
        Ok(())
    }

    fn load(&mut self, bytes: &[u8]) -> Result {
        let numbers = bytes.chunks(8).map(|bytes| u64::from_le_bytes(bytes.try_into().unwrap()));
        self.0.cells.iter().zip(numbers).for_each(|(cell, number)| cell.store(number, Relaxed));
        Ok(())
    }
}

/// What the systems share.
#[derive(Clone)]
struct Parts {
    world: Arc<World>,
    scheduler: Scheduler,
    rollback: Option<Rollback>,
}

fn set_at(list: &Mutex<Vec<u64>>, tick: u64, value: impl FnOnce(u64) -> u64) {
    let mut list = list.lock();
    let size = list.len().max(tick as usize + 1);
    list.resize(size, 0);
    list[tick as usize] = value(list[tick as usize]);
}

impl Parts {
    fn sound(&self, context: &FrameContext, kind: u32, key: u64) -> Result {
        set_at(&self.world.sounds, context.tick, |sum| sum.wrapping_add(mix(kind.into(), key)));
        self.rollback.as_ref().map_or(Ok(()), |rollback| rollback.effect(kind, key, &key.to_le_bytes()))
    }

    fn direct(&self, context: &FrameContext, groups: &[Id], systems: &[Id]) -> Result {
        let Self { world, scheduler, rollback } = self;
        set_at(&world.sounds, context.tick, |_| 0);
        // Some ticks take nothing, so that commands wait in the state.
        if context.tick % 5 != 3 {
            scheduler.commands().take(context.tick, |command| {
                let is_players = command.kind < 2;
                assert_eq!(command.player, (is_players && rollback.is_some()).then_some(command.kind));
                let value =
                    command.payload.iter().fold(mix(command.kind.into(), command.tick), |a, &b| mix(a, b.into()));
                world.stir(if is_players { PLAYERS } else { OWN_COMMANDS }, value);
                Ok(())
            })?;
        }
        for player in 0..2 {
            let mut held = input(player, context.tick);
            rollback.iter().try_for_each(|rollback| rollback.input(player, &mut held))?;
            let dice = world.stir(PLAYERS, held[0].into()) >> 8;
            let group = groups[dice as usize % groups.len()];
            match (held[0], world.fuse()) {
                (1, None) => {
                    let config = TimerConfig::ticks(dice % 9).name("fuse").group(group);
                    world.cells[FUSE].store(scheduler.add_timer(config, world.timer("fuse"))?.to_bits(), Relaxed);
                }
                (1, Some(fuse)) if dice % 4 == 0 => scheduler.reschedule_timer_ticks(fuse, dice % 5)?,
                (2, Some(fuse)) => {
                    scheduler.cancel_timer(fuse)?;
                    world.cells[FUSE].store(0, Relaxed);
                }
                (3, _) => scheduler.commands().push_at(context.tick + dice % 7, 2, &[dice as u8; 40])?,
                (4, _) => scheduler.set_group_enabled(group, dice % 7 > 1)?,
                (5, _) => {
                    scheduler.set_group_time_scale(group, [0.0, 0.25, 0.3, 1.0, 2.0][(dice >> 8) as usize % 5])?
                }
                (6, _) => scheduler.set_system_enabled(systems[dice as usize % systems.len()], dice % 7 > 1)?,
                (7, _) => scheduler.commands().push_keyed(dice % 3, 3, &dice.to_le_bytes())?,
                (8, _) => self.sound(context, player, dice % 2)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn add_system(&self, random: &mut fastrand::Rng, number: u32, groups: &[Id]) -> Id {
        let (read, written, every) = (random.usize(..=PLAYERS), random.usize(..PARTS), random.u32(1..=3));
        let mut config = SystemConfig::new(Phase::Fixed).name(format!("system {number}")).order(random.i32(0..3));
        config = config.every(every).offset(random.u32(..every));
        if random.u8(..4) > 0 {
            config = config.parallel(true).reads(read.to_string()).writes(written.to_string());
        }
        if random.bool() {
            config = config.group(groups[random.usize(..groups.len())]);
        }
        if number > 0 && random.u8(..4) == 0 {
            config = config.after(format!("system {}", random.u32(..number)));
        }
        let parts = self.clone();
        let run = move |context: &FrameContext| {
            let end = Instant::now() + Duration::from_nanos(parts.world.work_ns.load(Relaxed));
            while Instant::now() < end {}
            parts.world.on_workers.fetch_add((context.worker > 0).into(), Relaxed);
            let value = parts.world.stir(written, mix(parts.world.cells[read].load(Relaxed), context.dt.to_bits()));
            match value % 6 {
                0 => parts.scheduler.commands().push(10 + number, &value.to_le_bytes()),
                1 => parts.sound(context, 10 + number, value % 4),
                _ => Ok(()),
            }
        };
        self.scheduler.add_system(config, run).unwrap()
    }
}

pub struct Game {
    pub world: Arc<World>,
    pub rollback: Option<Owned<Rollback>>,
    pub scheduler: Owned<Scheduler>,
}

impl Game {
    pub fn new(seed: u64, rollback: Option<RollbackConfig>) -> Self {
        let (mut random, world) = (fastrand::Rng::with_seed(seed), Arc::new(World::default()));
        let [for_clock, for_errors, for_effects, for_desyncs] = [(); 4].map(|()| world.clone());
        let config = SchedulerConfig::default()
            .clock(move || for_clock.now.load(Relaxed))
            .on_error(move |it| for_errors.failures.lock().push(it.clone()));
        let scheduler = Scheduler::new(config).unwrap();
        let rollback = rollback.map(|config| {
            let config = config
                .input_size(1)
                .on_effect(move |it| for_effects.effects.lock().push((it.stage, it.tick, it.kind, it.key)))
                .on_desync(move |desync| for_desyncs.desyncs.lock().push(desync.clone()));
            let rollback = Rollback::new(&scheduler, config).unwrap();
            rollback.add_state("world", Cells(world.clone())).unwrap();
            rollback
        });
        let parts =
            Parts { world: world.clone(), scheduler: scheduler.clone(), rollback: rollback.as_deref().cloned() };

        let mut groups = Vec::new();
        for number in 0..random.usize(1..=4) {
            let (mut config, world) = (GroupConfig::new(format!("group {number}")), world.clone());
            if number > 0 && random.bool() {
                config = config.parent(groups[random.usize(..number)]);
            }
            if random.u8(..3) == 0 {
                config = config.condition(move |context| Ok(mix(world.hash(), context.tick) % 4 > 0));
            }
            let group = scheduler.add_group(config).unwrap();
            let pulse =
                TimerConfig::ticks(random.u64(1..5)).interval_ticks(random.u64(1..9)).name("pulse").group(group);
            scheduler.add_timer(pulse, parts.world.timer("pulse")).unwrap();
            groups.push(group);
        }
        let systems: Vec<_> =
            (0..random.u32(3..10)).map(|number| parts.add_system(&mut random, number, &groups)).collect();
        let director = SystemConfig::new(Phase::Fixed).name("director").order(SystemConfig::ORDER_COMMANDS);
        scheduler.add_system(director, move |context| parts.direct(context, &groups, &systems)).unwrap();
        let for_history = world.clone();
        let write_history = move |context: &FrameContext| {
            set_at(&for_history.history, context.tick, |_| for_history.hash());
            Ok(())
        };
        scheduler.add_system(SystemConfig::new(Phase::Fixed).name("history").order(100), write_history).unwrap();
        Self { world, rollback, scheduler }
    }

    /// The plain serial game, with one tick in each frame.
    pub fn reference(seed: u64, ticks: u64) -> Arc<World> {
        let game = Self::new(seed, None);
        game.push_all_commands(ticks);
        (0..ticks).for_each(|_| crate::frame(&game.scheduler));
        assert_eq!(*game.world.failures.lock(), []);
        game.world
    }

    /// With no rollback, the players' commands are pushed ahead of time.
    pub fn push_all_commands(&self, ticks: u64) {
        for (tick, player) in (0..ticks).flat_map(|tick| [(tick, 0), (tick, 1)]) {
            command(player, tick).inspect(|payload| self.scheduler.commands().push_at(tick, player, payload).unwrap());
        }
    }

    pub fn rollback(&self) -> &Rollback {
        self.rollback.as_ref().unwrap()
    }

    /// Gives a remote player's command and input for a tick.
    pub fn confirm(&self, player: u32, tick: u64) {
        command(player, tick)
            .inspect(|payload| self.rollback().confirm_command(player, tick, player, payload).unwrap());
        self.rollback().confirm_input(player, tick, &input(player, tick)).unwrap();
    }

    /// Sets a local player's command and input for a tick.
    pub fn press(&self, player: u32, tick: u64) {
        command(player, tick).inspect(|payload| self.rollback().push_command(player, player, payload).unwrap());
        self.rollback().set_input(player, &input(player, tick)).unwrap();
    }

    /// Checks the ticks from `first` on against the plain serial game.
    #[track_caller]
    pub fn assert_plays_as(&self, reference: &World, first: usize) {
        assert_eq!((&*self.world.failures.lock(), &*self.world.desyncs.lock()), (&vec![], &vec![]));
        let (history, expected) = (self.world.history.lock(), reference.history.lock());
        let differs = (first..expected.len()).find(|&tick| history.get(tick) != expected.get(tick));
        assert_eq!((differs, history.len()), (None, expected.len()), "the first tick that differs, and the count");
    }
}
