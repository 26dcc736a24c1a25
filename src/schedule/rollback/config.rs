//! What a rollback starts with, and what it tells the host.

use std::fmt;

use crate::base::direct::Keeper;
use crate::base::limits::{EXACT_SECONDS, check_range};
use crate::base::{Error, Result, Status};
use crate::net::PeerEvent;
use crate::replay::RollbackLayout;
use crate::schedule::config::setters;

pub(super) type Predictor = Box<dyn Fn(&Prediction, &mut [u8]) -> Result + Send>;
type EffectHandler = Box<dyn Fn(&Effect<'_>) + Send>;
type DesyncHandler = Box<dyn Fn(&Desync) + Send>;
type PeerHandler = Box<dyn Fn(&PeerEvent<'_>) + Send>;

pub(crate) const MOST_PLAYERS: u32 = RollbackLayout::MOST_PLAYERS;
pub(crate) const MOST_INPUT_BYTES: u32 = RollbackLayout::MOST_INPUT_BYTES;
/// The largest window and the largest input delay.
const MOST_TICKS: u32 = 1000;

/// The numbers of a [`RollbackConfig`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct RollbackSettings {
    pub(crate) players: u32,
    pub(crate) local_players: u32,
    pub(crate) input_size: u32,
    pub(crate) window: u32,
    pub(crate) input_delay: u32,
    pub(crate) check_distance: u32,
    pub(crate) hash_systems: bool,
    pub(crate) match_id: u64,
    pub(crate) quiet_seconds: f64,
    pub(crate) timeout_seconds: f64,
}

impl RollbackSettings {
    pub(crate) fn check(&self) -> Result {
        let Self { players, local_players, window, check_distance, .. } = *self;
        let ranges = [
            ("players", players, MOST_PLAYERS),
            ("input_size", self.input_size, MOST_INPUT_BYTES),
            ("window", window, MOST_TICKS),
            ("input_delay", self.input_delay, MOST_TICKS),
        ];
        if let Some((name, value, most)) = ranges.into_iter().find(|&(_, value, most)| value > most) {
            return Err(Error::new(Status::LIMIT, format!("{name} is {value}; the limit is {most}")));
        }
        check_range("quiet_seconds", self.quiet_seconds, 0.001, EXACT_SECONDS)?;
        check_range("timeout_seconds", self.timeout_seconds, 0.001, EXACT_SECONDS)?;
        Err(Error::invalid(if players == 0 {
            "players is 0; a rollback needs at least one".to_owned()
        } else if local_players >> players != 0 {
            format!("local_players is {local_players:#b}, but there are only {players} players; clear the higher bits")
        } else if check_distance > window {
            format!("check_distance is {check_distance}; it must not be above the window, which is {window}")
        } else {
            return Ok(());
        }))
    }

    pub(crate) fn check_player(&self, player: u32) -> Result {
        if player < self.players {
            return Ok(());
        }
        Err(Error::invalid(format!("player is {player}; this rollback has the players 0 to {}", self.players - 1)))
    }

    /// Refuses a player who is not local, or with `local` false, one who is.
    #[inline]
    pub(crate) fn check_local(&self, player: u32, local: bool) -> Result {
        if player < self.players && self.is_local(player) == local { Ok(()) } else { self.refuse_player(player) }
    }

    #[cold]
    fn refuse_player(&self, player: u32) -> Result {
        self.check_player(player)?;
        Err(Error::invalid(match self.is_local(player) {
            true => format!("player {player} is local; this call is for remote players"),
            false => format!("player {player} is remote; this call is for local players"),
        }))
    }

    pub(crate) fn check_input_size(&self, size: usize) -> Result {
        if size == self.input_size as usize {
            return Ok(());
        }
        Err(Error::invalid(format!("the input has {size} bytes, but input_size is {}", self.input_size)))
    }

    pub(crate) fn is_local(&self, player: u32) -> bool {
        self.local_players >> player & 1 != 0
    }
}

/// The players of a rollback, how far it predicts, and whom it tells of effects and desyncs.
#[must_use]
pub struct RollbackConfig {
    pub(crate) settings: RollbackSettings,
    pub(super) predictor: Option<Predictor>,
    pub(super) on_effect: Option<EffectHandler>,
    pub(super) on_desync: Option<DesyncHandler>,
    pub(super) on_peer: Option<PeerHandler>,
    pub(crate) keeper: Option<Keeper>,
}

impl Default for RollbackConfig {
    fn default() -> Self {
        let settings = RollbackSettings {
            players: 2,
            local_players: 1,
            input_size: 4,
            window: 12,
            input_delay: 0,
            check_distance: 0,
            hash_systems: false,
            match_id: 0,
            quiet_seconds: 0.5,
            timeout_seconds: 5.0,
        };
        Self { settings, predictor: None, on_effect: None, on_desync: None, on_peer: None, keeper: None }
    }
}

impl RollbackConfig {
    setters! {
        /// How many players there are, up to 16. They are numbered from 0. Default 2.
        players: u32;
        /// A bit for each player whose input comes from this machine. Default 1, which is player 0 alone.
        local_players: u32;
        /// The bytes in one player's input for one tick, up to 256. Default 4.
        input_size: u32;
        /// The most ticks that run on predictions, up to 1,000. Default 12; 0 is lockstep.
        window: u32;
        /// The ticks by which local input is delayed, up to 1,000. More makes rollbacks shorter. Default 0.
        input_delay: u32;
        /// The sync test: each frame rewinds this many ticks, and compares each rerun with the tick's first run. It must
        /// not be above `window`. Default 0, for off.
        check_distance: u32;
        /// Also hashes the state after each FIXED system, so that a desync names the system. Default false.
        hash_systems: bool;
        /// A number that all the peers of one match share, and no other match has. Default 0.
        match_id: u64;
        /// A peer that is silent for this long counts as quiet. From a millisecond to a day. Default 0.5.
        quiet_seconds: f64;
        /// A peer that is silent for this long has timed out, which drops nobody. The range is the same. Default 5.
        timeout_seconds: f64;
    }

    /// Guesses a remote player's missing input. The buffer starts as that player's latest earlier input, which is the
    /// guess when there is no predictor.
    pub fn predict(self, predictor: impl Fn(&Prediction, &mut [u8]) -> Result + Send + 'static) -> Self {
        Self { predictor: Some(Box::new(predictor)), ..self }
    }

    /// Is told after FIXED of each effect that has been fired, confirmed or cancelled.
    pub fn on_effect(self, handler: impl Fn(&Effect<'_>) + Send + 'static) -> Self {
        Self { on_effect: Some(Box::new(handler)), ..self }
    }

    /// Is told of the first tick that differs. Without it, the scheduler's error handler is.
    pub fn on_desync(self, handler: impl Fn(&Desync) + Send + 'static) -> Self {
        Self { on_desync: Some(Box::new(handler)), ..self }
    }

    /// Is told after FIXED when a peer connects, goes quiet, comes back, times out or fails. Without it, a failure goes
    /// to the scheduler's error handler.
    pub fn on_peer(self, handler: impl Fn(&PeerEvent<'_>) + Send + 'static) -> Self {
        Self { on_peer: Some(Box::new(handler)), ..self }
    }
}

/// The input that a predictor is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Prediction {
    /// Whose input is missing.
    pub player: u32,
    /// The tick that it is for.
    pub tick: u64,
    /// How many ticks earlier the latest real input is. It is at least 1.
    pub age: u32,
}

/// What has become of an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EffectStage {
    /// A tick has made it. Play it now.
    Fired,
    /// Its tick is final, and made it.
    Confirmed,
    /// Its tick is final, and did not make it after all.
    Cancelled,
}

/// Something that a tick wants seen or heard once, however often the tick runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect<'a> {
    /// What has become of it.
    pub stage: EffectStage,
    /// The host's own number for what it is.
    pub kind: u32,
    /// The host's own number for which one it is, such as an entity's id.
    pub key: u64,
    /// The tick that made it.
    pub tick: u64,
    /// From the latest run that made it. It is aligned to 16 bytes.
    pub payload: &'a [u8],
}

/// The first tick whose result differed, between two runs of it or between two peers. It displays as its `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Desync {
    /// The tick.
    pub tick: u64,
    /// The first part of the state that differs, if that is known.
    pub state: Option<String>,
    /// The first system after which it does, if that is known.
    pub system: Option<String>,
    /// If the order of two systems is the cause, the second of them in the plan. `system` is then the first.
    pub other_system: Option<String>,
    /// One line for a log.
    pub text: String,
}

impl fmt::Display for Desync {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Where a rollback stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RollbackStats {
    /// Every tick below this index is final.
    pub confirmed_ticks: u64,
    /// The local players' inputs and commands are fixed for every tick below this index, and can be sent.
    pub local_input_ticks: u64,
    /// How many ticks have run beyond the confirmed ones.
    pub predicted_ticks: u64,
    /// How often it has rewound, which the sync test does in every frame.
    pub rollbacks: u64,
    /// How many ticks it has run again.
    pub resimulated_ticks: u64,
    /// How many ticks the latest rollback rewound.
    pub last_depth: u64,
    /// The frames in which the window held a tick back.
    pub stalled_frames: u64,
}
