//! # Rollback
//!
//! A rollback runs a scheduler's ticks without waiting for the other players' input. It predicts what is missing,
//! and when a prediction proves wrong it loads the earlier state and runs those ticks again. You register your
//! state, give it the players' inputs, and read them back in FIXED.
//!
//! A rerun must find everything as the first run did. So add the state and the FIXED systems before the first tick.
//! From then on, only a tick may change TICKS timers, or switch or scale the simulation's systems and groups. A
//! tick may not pause the scheduler or scale its time, and the step and the tick's index are fixed. A call that
//! breaks one of these rules gives `AURA_ERR_LIFECYCLE`.

use std::ffi::{c_char, c_void};
use std::ptr;
use std::sync::Arc;

use super::peers::{aura_peer_fn, show_event};
use crate::base::Managed;
use crate::ffi::boundary::{
    Descriptor, Growable, Handle, Out, SizedOut, UserData, bytes, c_text, callback, check_flags, destroy, publish, with,
};
use crate::ffi::common::{aura_release_fn, aura_status_t};
use crate::ffi::schedule::scheduler::aura_scheduler_t;
use crate::{Desync, Effect, Result, Rollback, RollbackConfig, limits};

/// Also hashes the state after each FIXED system, so that a desync names the system. Such ticks run serially.
pub const AURA_ROLLBACK_HASH_SYSTEMS: u32 = 1;

/// The first stage of an effect: a tick has made it, perhaps on a prediction. Play it now.
pub const AURA_EFFECT_FIRED: u32 = 0;
/// The effect's tick is now confirmed, and the effect did happen.
pub const AURA_EFFECT_CONFIRMED: u32 = 1;
/// The effect's tick is now confirmed, and the effect did not happen after all. Fade it out.
pub const AURA_EFFECT_CANCELLED: u32 = 2;

/// Predicts, rewinds and reruns one scheduler's ticks.
pub struct aura_rollback_t {
    _private: (),
}

impl Handle for aura_rollback_t {
    type Object = Rollback;
    const NAME: &'static str = "aura_rollback_t";
}

/// Something that a tick wants seen or heard once, however often the tick runs.
#[repr(C)]
pub struct aura_effect_t {
    /// An `AURA_EFFECT_`.
    pub stage: u32,
    /// Your own number for the kind of effect, such as an explosion.
    pub kind: u32,
    /// Your own number that tells apart a tick's effects of one kind, such as an entity's id.
    pub key: u64,
    /// The tick that made it.
    pub tick: u64,
    /// The payload, from the latest run that made the effect. It is aligned to 16 bytes.
    pub payload: *const c_void,
    /// In bytes.
    pub payload_size: usize,
}

/// The first tick whose result differed, between two runs of it or between two peers. A string that is not known is
/// empty, never NULL.
#[repr(C)]
pub struct aura_desync_t {
    /// The tick.
    pub tick: u64,
    /// The first part of the state that differs.
    pub state: *const c_char,
    /// The first system after which the state differs. This needs `AURA_ROLLBACK_HASH_SYSTEMS`.
    pub system: *const c_char,
    /// If the order of two systems is the cause, the second of them in the plan. `system` is then the first.
    pub other_system: *const c_char,
    /// One line for a log.
    pub text: *const c_char,
}

/// The input that a predictor is asked for.
#[repr(C)]
pub struct aura_prediction_t {
    /// Whose input is missing.
    pub player: u32,
    /// The age in ticks of that player's latest real input. It is at least 1.
    pub age: u32,
    /// The tick that it is for.
    pub tick: u64,
}

/// A handler that is called when an effect is fired, confirmed or cancelled.
pub type aura_effect_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, effect: *const aura_effect_t)>;

/// A handler that is called with the report of a desync.
pub type aura_desync_fn = Option<unsafe extern "C-unwind" fn(user: *mut c_void, desync: *const aura_desync_t)>;

/// Guesses a missing input. `input` starts as that player's latest earlier one. It can have any alignment, so read and
/// write it with `memcpy`.
pub type aura_predict_fn = Option<
    unsafe extern "C-unwind" fn(
        user: *mut c_void,
        prediction: *const aura_prediction_t,
        input: *mut c_void,
        size: usize,
    ) -> aura_status_t,
>;

/// The players of a rollback, how far it predicts, and whom it tells of effects and desyncs.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_rollback_desc_t {
    /// Set by `aura_rollback_desc_init`.
    pub struct_size: u32,
    /// 0 or `AURA_ROLLBACK_HASH_SYSTEMS`.
    pub flags: u32,
    /// How many players there are, up to 16. They are numbered from 0. Default 2.
    pub players: u32,
    /// A bit for each player whose input comes from this machine. Default 1, which is player 0 alone.
    pub local_players: u32,
    /// The bytes in one player's input for one tick, up to 256. Default 4.
    pub input_size: u32,
    /// The most ticks that run on predictions, up to 1,000. Default 12; 0 is lockstep.
    pub window: u32,
    /// The ticks by which local input is delayed, up to 1,000. A delay makes rewinds shorter, and the controls
    /// slower. Default 0.
    pub input_delay: u32,
    /// The sync test: each frame rewinds this many ticks, and compares each rerun with the tick's first run. It must not
    /// be above `window`. Default 0, for off.
    pub check_distance: u32,
    /// A number that all the peers of one match share, and no other match has. Default 0.
    pub match_id: u64,
    /// A peer that is silent for this long counts as quiet. From a millisecond to a day. Default 0.5.
    pub quiet_seconds: f64,
    /// A peer that is silent for this long has timed out, but its players stay in the game. From a millisecond to a
    /// day. Default 5.
    pub timeout_seconds: f64,
    /// Called after FIXED for each effect that has been fired, confirmed or cancelled. May be NULL.
    pub on_effect: aura_effect_fn,
    /// Called once, for the first tick that differs. If it is NULL, the report goes to the scheduler's `on_error`.
    pub on_desync: aura_desync_fn,
    /// If it is NULL, a missing input is predicted as that player's latest earlier one.
    pub predict: aura_predict_fn,
    /// Called after FIXED when a peer connects, goes quiet, comes back, times out or fails. If it is NULL, a
    /// failure goes to the scheduler's `on_error`.
    pub on_peer: aura_peer_fn,
    /// For the callbacks.
    pub user: *mut c_void,
    /// Frees `user` when the rollback or its scheduler ends. May be NULL.
    pub release: aura_release_fn,
}

// SAFETY: `repr(C)`, sized by its first field, unpadded, and made of numbers and nullable pointers.
unsafe impl Growable for aura_rollback_desc_t {
    const NAME: &'static str = "aura_rollback_desc_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

impl Descriptor for aura_rollback_desc_t {
    fn defaults() -> Self {
        let settings = RollbackConfig::default().settings;
        Self {
            struct_size: 0,
            flags: 0,
            players: settings.players,
            local_players: settings.local_players,
            input_size: settings.input_size,
            window: settings.window,
            input_delay: settings.input_delay,
            check_distance: settings.check_distance,
            match_id: settings.match_id,
            quiet_seconds: settings.quiet_seconds,
            timeout_seconds: settings.timeout_seconds,
            on_effect: None,
            on_desync: None,
            predict: None,
            on_peer: None,
            user: ptr::null_mut(),
            release: None,
        }
    }
}

impl aura_rollback_desc_t {
    /// The callbacks must take this `user`.
    unsafe fn config(&self, user: Arc<UserData>) -> Result<RollbackConfig> {
        check_flags(self.flags, AURA_ROLLBACK_HASH_SYSTEMS, "flags")?;
        let mut config = RollbackConfig::default()
            .players(self.players)
            .local_players(self.local_players)
            .input_size(self.input_size)
            .window(self.window)
            .input_delay(self.input_delay)
            .check_distance(self.check_distance)
            .match_id(self.match_id)
            .quiet_seconds(self.quiet_seconds)
            .timeout_seconds(self.timeout_seconds)
            .hash_systems(self.flags & AURA_ROLLBACK_HASH_SYSTEMS != 0);
        if let Some((on_effect, user)) = self.on_effect.zip(Some(user.clone())) {
            // SAFETY: promised by the caller; the closure keeps `user` alive, and the effect outlives the call.
            config = config.on_effect(move |effect| unsafe { on_effect(user.pointer(), &c_effect(effect)) });
        }
        if let Some((on_desync, user)) = self.on_desync.zip(Some(user.clone())) {
            // SAFETY: as for `on_effect`.
            config =
                config.on_desync(move |desync| show(desync, |desync| unsafe { on_desync(user.pointer(), desync) }));
        }
        if let Some((on_peer, user)) = self.on_peer.zip(Some(user.clone())) {
            config = config.on_peer(move |event| {
                // SAFETY: as for `on_effect`.
                show_event(event, |event| unsafe { on_peer(user.pointer(), event) });
            });
        }
        if let Some((predict, user)) = self.predict.zip(Some(user.clone())) {
            config = config.predict(move |asked, input| {
                let asked = aura_prediction_t { player: asked.player, age: asked.age, tick: asked.tick };
                // SAFETY: as for `on_effect`.
                callback(|| unsafe { predict(user.pointer(), &asked, input.as_mut_ptr().cast(), input.len()) })
            });
        }
        config.keeper = Some(user);
        Ok(config)
    }
}

fn c_effect(&Effect { stage, kind, key, tick, payload }: &Effect<'_>) -> aura_effect_t {
    aura_effect_t {
        stage: stage as u32,
        kind,
        key,
        tick,
        payload: payload.as_ptr().cast(),
        payload_size: payload.len(),
    }
}

fn show(desync: &Desync, call: impl FnOnce(&aura_desync_t)) {
    let texts = [desync.state.as_deref(), desync.system.as_deref(), desync.other_system.as_deref(), Some(&desync.text)];
    let texts = texts.map(|text| c_text(text.unwrap_or_default()));
    let [state, system, other_system, text] = texts.each_ref().map(|text| text.as_ptr());
    call(&aura_desync_t { tick: desync.tick, state, system, other_system, text });
}

/// Where a rollback stands.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct aura_rollback_stats_t {
    /// The `size` that was passed.
    pub struct_size: u32,
    /// 0.
    pub reserved: u32,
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

// SAFETY: `repr(C)`, sized by its first field, and unpadded.
unsafe impl Growable for aura_rollback_stats_t {
    const NAME: &'static str = "aura_rollback_stats_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

/// Fills `size` bytes of `desc` with the defaults.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_desc_init(desc: *mut aura_rollback_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Makes a rollback, which the caller destroys. It starts at the scheduler's next tick. A NULL `desc` means the defaults.
///
/// A scheduler has one rollback at a time, and the two may be destroyed in either order. They count as one object for
/// the rule on threads.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_create(
    scheduler: *mut aura_scheduler_t,
    desc: *const aura_rollback_desc_t,
    out: *mut *mut aura_rollback_t,
) -> aura_status_t {
    // SAFETY: the header's contract.
    with(scheduler, |scheduler| unsafe {
        let (out, desc) = (Out::required(out, "out")?, aura_rollback_desc_t::read_or_defaults(desc)?);
        // The handle is written inside the gate, before another thread's frame could run a callback that needs it.
        scheduler.gate().enter(|_| {
            UserData::adopt(desc.user, desc.release, |user| {
                out.write(publish(Rollback::new(scheduler, desc.config(user)?)?)?)
            })
        })
    })
}

/// Ends the rollback, and with it a recording or a playback. The scheduler goes on from the state as it is. Any thread.
#[unsafe(no_mangle)]
pub extern "C" fn aura_rollback_destroy(rollback: *mut aura_rollback_t) -> aura_status_t {
    destroy(rollback)
}

/// In a tick, makes an effect, such as a sound. However often the tick runs, `on_effect` is called once when the
/// effect is fired, and once when it is confirmed or cancelled.
///
/// An effect is known by its tick, `kind` and `key`. The payload, of up to 1 MiB, is copied.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_effect(
    rollback: *mut aura_rollback_t,
    kind: u32,
    key: u64,
    payload: *const c_void,
    size: usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        rollback.effect(kind, key, unsafe { bytes(payload, size, limits::PAYLOAD_BYTES, "payload") }?)
    })
}

/// Reads the rollback's confirmed ticks and its counters into `size` bytes of `out`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_rollback_stats(
    rollback: *mut aura_rollback_t,
    out: *mut aura_rollback_stats_t,
    size: usize,
) -> aura_status_t {
    with(rollback, |rollback| {
        // SAFETY: the header's contract.
        let out = unsafe { SizedOut::new(out, size) }?;
        let stats = rollback.stats()?;
        out.write(aura_rollback_stats_t {
            struct_size: 0,
            reserved: 0,
            confirmed_ticks: stats.confirmed_ticks,
            local_input_ticks: stats.local_input_ticks,
            predicted_ticks: stats.predicted_ticks,
            rollbacks: stats.rollbacks,
            resimulated_ticks: stats.resimulated_ticks,
            last_depth: stats.last_depth,
            stalled_frames: stats.stalled_frames,
        })
    })
}
