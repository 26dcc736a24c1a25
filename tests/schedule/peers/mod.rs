//! Peers that play a small game over seeded, made-up links.

mod packets;
mod play;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use aura::limits::PACKET_BYTES;
use aura::{
    Desync, FrameContext, FrameFlags, Id, Owned, PeerChange, PeerStats, Phase, Result, Rollback, RollbackConfig,
    Scheduler, SchedulerConfig, SystemConfig,
};

use crate::rollback::Counter;
use crate::{STEP, Shared};

const MOST_TICKS: usize = 4096;

fn mix(state: u64, value: u64) -> u64 {
    (state.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(0x2545_f491_4f6c_dd1d)
}

/// What a player holds at a tick. It changes every five.
fn script(player: u32, tick: u64) -> [u8; 4] {
    ((mix(player.into(), (tick + 2 * u64::from(player)) / 5) >> 32) as u32).to_le_bytes()
}

/// One machine.
struct Side {
    scheduler: Owned<Scheduler>,
    rollback: Owned<Rollback>,
    local: u32,
    clock: Arc<AtomicU64>,
    /// The state after the latest run of each tick.
    states: Shared<Vec<u64>>,
    /// The tick in which the system `weather` goes wrong on this side.
    fault: Arc<AtomicU64>,
    desyncs: Shared<Vec<Desync>>,
    events: Shared<Vec<(u32, PeerChange)>>,
    /// The id of each other side.
    peers: Vec<Option<Id>>,
    period: f64,
    /// How fast its clock runs.
    speed: f64,
    last_frame: f64,
    next_frame: f64,
    packets: usize,
    bytes: usize,
}

impl Side {
    fn new(players: u32, local: u32, config: RollbackConfig) -> Self {
        let (clock, fault) = (Arc::new(AtomicU64::new(0)), Arc::new(AtomicU64::new(u64::MAX)));
        let (desyncs, events) = (Shared::<Vec<_>>::default(), Shared::<Vec<_>>::default());
        let states = Arc::new(parking_lot::Mutex::new(vec![0; MOST_TICKS]));
        let (now, on_desync, on_peer) = (clock.clone(), desyncs.clone(), events.clone());
        let scheduler = Scheduler::new(SchedulerConfig::default().clock(move || now.load(Relaxed))).unwrap();
        let config = (config.players(players).local_players(local))
            .on_desync(move |desync| on_desync.lock().push(desync.clone()))
            .on_peer(move |event| on_peer.lock().push((event.players, event.change)));
        let rollback = Rollback::new(&scheduler, config).unwrap();
        let (world, sky) = (Counter::default(), Counter::default());
        rollback.add_state("world", world.clone()).unwrap();
        rollback.add_state("sky", sky.clone()).unwrap();

        let (view, commands, log, fault_at) =
            (rollback.clone(), scheduler.commands().clone(), states.clone(), fault.clone());
        let play = move |context: &FrameContext| {
            let add = |value: u32| world.0.store(mix(world.0.load(Relaxed), value.into()), Relaxed);
            commands.take(context.tick, |command| {
                let payload = crc32fast::hash(command.payload);
                [command.player.unwrap(), command.kind, payload].into_iter().for_each(add);
                Ok(())
            })?;
            for player in 0..players {
                let mut input = [0; 4];
                view.input(player, &mut input)?;
                add(u32::from_le_bytes(input));
            }
            log.lock()[context.tick as usize] = world.0.load(Relaxed);
            Ok(())
        };
        let weather = move |context: &FrameContext| {
            sky.0.store(context.tick + u64::from(context.tick == fault_at.load(Relaxed)), Relaxed);
            Ok(())
        };
        scheduler.add_system(SystemConfig::new(Phase::Fixed).name("play"), play).unwrap();
        scheduler.add_system(SystemConfig::new(Phase::Fixed).name("weather"), weather).unwrap();
        Self {
            scheduler,
            rollback,
            local,
            clock,
            states,
            fault,
            desyncs,
            events,
            peers: Vec::new(),
            period: STEP,
            speed: 1.0,
            last_frame: 0.0,
            next_frame: 0.0,
            packets: 0,
            bytes: 0,
        }
    }

    fn frame(&self, seconds: f64) {
        for player in (0..16).filter(|player| (self.local >> player) & 1 != 0) {
            self.rollback.set_input(player, &script(player, self.tick())).unwrap();
        }
        self.scheduler.frame(seconds, FrameFlags::NONE).unwrap();
    }

    fn tick(&self) -> u64 {
        self.scheduler.stats().tick
    }

    /// Where its ticks have got at `now`.
    fn position(&self, now: f64) -> f64 {
        self.tick() as f64 + self.scheduler.stats().alpha + (now - self.last_frame) / STEP
    }

    fn confirmed(&self) -> u64 {
        self.rollback.stats().unwrap().confirmed_ticks
    }

    fn stalls(&self) -> u64 {
        self.rollback.stats().unwrap().stalled_frames
    }

    fn link(&self, to: usize) -> PeerStats {
        self.rollback.peer_stats(self.peers[to].unwrap()).unwrap()
    }

    fn packet(&self, to: usize) -> Option<Vec<u8>> {
        let mut buffer = [0; 2 * PACKET_BYTES];
        let size = self.rollback.next_packet(self.peers[to].unwrap(), &mut buffer).unwrap();
        assert!(size <= PACKET_BYTES);
        (size > 0).then(|| buffer[..size].to_vec())
    }

    fn receive(&self, from: usize, packet: &[u8]) -> Result {
        self.rollback.receive(self.peers[from].unwrap(), packet)
    }
}

/// One direction of a link.
#[derive(Clone, Copy)]
struct Route {
    seconds: f64,
    jitter: f64,
    loss: f64,
    repeats: f64,
}

const ORDINARY: Route = Route { seconds: 0.05, jitter: 0.02, loss: 0.05, repeats: 0.0 };
const PERFECT: Route = Route { seconds: 0.0, jitter: 0.0, loss: 0.0, repeats: 0.0 };

struct Flight {
    due: f64,
    from: usize,
    to: usize,
    bytes: Vec<u8>,
}

struct Match {
    sides: Vec<Side>,
    /// By sender, and then by receiver.
    routes: Vec<Vec<Route>>,
    flights: Vec<Flight>,
    random: fastrand::Rng,
    now: f64,
}

impl Match {
    /// A full mesh, with one side for each mask of local players.
    fn new(masks: &[u32], route: Route, config: impl Fn() -> RollbackConfig) -> Self {
        let players = masks.iter().map(|mask| mask.count_ones()).sum();
        Self::of(masks.iter().map(|&mask| Side::new(players, mask, config())).collect(), route)
    }

    fn of(sides: Vec<Side>, route: Route) -> Self {
        let (routes, random) = (vec![vec![route; 17]; 17], fastrand::Rng::with_seed(18));
        let mut game = Self { sides: Vec::new(), routes, flights: Vec::new(), random, now: 0.0 };
        sides.into_iter().for_each(|side| game.join(side));
        game
    }

    fn join(&mut self, mut side: Side) {
        for other in &mut self.sides {
            other.peers.push(Some(other.rollback.add_peer(side.local).unwrap()));
            side.peers.push(Some(side.rollback.add_peer(other.local).unwrap()));
        }
        side.peers.push(None);
        (side.speed, side.last_frame) = (1.0 + 200e-6 * (self.sides.len() % 2) as f64, self.now);
        side.next_frame = self.now + STEP * (1.0 + self.sides.len() as f64 / 17.0);
        self.sides.push(side);
    }

    /// Runs the next frame that is due on any side.
    fn frame(&mut self) {
        let at = (0..self.sides.len()).min_by(|&a, &b| self.sides[a].next_frame.total_cmp(&self.sides[b].next_frame));
        let (at, count) = (at.unwrap(), self.sides.len());
        let side = &mut self.sides[at];
        self.now = side.next_frame;
        side.clock.store(((self.now + 1000.0 * at as f64) * side.speed * 1e9) as u64, Relaxed);
        self.flights.retain(|flight| {
            let has_come = flight.to == at && flight.due <= self.now;
            if has_come && side.peers[flight.from].is_some() {
                side.receive(flight.from, &flight.bytes).unwrap();
            }
            !has_come
        });
        side.frame((self.now - side.last_frame) * side.speed);
        (side.last_frame, side.next_frame) = (self.now, self.now + side.period);
        for to in 0..count {
            while let Some(bytes) = side.peers[to].and_then(|_| side.packet(to)) {
                (side.packets, side.bytes) = (side.packets + 1, side.bytes + bytes.len());
                let route = self.routes[at][to];
                for chance in [1.0 - route.loss, route.repeats] {
                    let due = self.now + route.seconds + (2.0 * self.random.f64() - 1.0) * route.jitter;
                    if self.random.f64() < chance {
                        self.flights.push(Flight { due, from: at, to, bytes: bytes.clone() });
                    }
                }
            }
        }
    }

    /// Returns the mean number of ticks between the first and the last side.
    fn play(&mut self, seconds: f64) -> f64 {
        let (end, mut total, mut count) = (self.now + seconds, 0.0, 0.0);
        while self.now < end {
            self.frame();
            let positions = || self.sides.iter().map(|side| side.position(self.now));
            total += positions().fold(f64::MIN, f64::max) - positions().fold(f64::MAX, f64::min);
            count += 1.0;
        }
        total / count
    }

    fn stalls(&self) -> u64 {
        self.sides.iter().map(Side::stalls).sum()
    }

    /// Every side has confirmed all but the last second, with the same result.
    #[track_caller]
    fn assert_agreed(&self) {
        let ticks = self.sides.iter().map(Side::confirmed).min().unwrap();
        let first = self.sides[0].states.lock()[..ticks as usize].to_vec();
        for side in &self.sides {
            assert!(ticks > 0 && ticks + 60 > side.tick(), "{ticks} of {} are confirmed", side.tick());
            assert!(side.states.lock()[..ticks as usize] == first && side.desyncs.lock().is_empty());
        }
    }
}
