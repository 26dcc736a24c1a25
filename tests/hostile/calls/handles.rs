//! The handles and ids that a sequence has, and the choice of one for a call.

use std::any::TypeId;
use std::ptr::without_provenance_mut;

use super::ledger::{Call, Host};
use super::play_named;
use super::prelude::*;

pub(super) trait Kind: 'static {
    /// The exports that give one.
    const MAKERS: &[&str];
    const DESTROY: fn(usize) -> aura_status_t;
}

macro_rules! kinds {
    ($($kind:ident: $destroy:ident, $($maker:ident)+;)*) => {$(
        impl Kind for $kind {
            const MAKERS: &[&str] = &[$(stringify!($maker)),+];
            const DESTROY: fn(usize) -> aura_status_t = |number| call!($destroy(doomed(exactly(number))));
        }
    )*};
}

kinds! {
    aura_scheduler_t: aura_scheduler_destroy, aura_scheduler_create aura_engine_scheduler;
    aura_commands_t: aura_commands_destroy, aura_scheduler_commands aura_commands_create;
    aura_accumulator_t: aura_accumulator_destroy, aura_accumulator_create;
    aura_budget_t: aura_budget_destroy, aura_scheduler_budget aura_budget_create;
    aura_jobs_t: aura_jobs_destroy, aura_jobs_create;
    aura_engine_t: aura_engine_destroy, aura_engine_create;
    aura_tasks_t: aura_tasks_destroy, aura_tasks_create aura_engine_tasks;
    aura_events_t: aura_events_destroy, aura_events_create aura_engine_events;
    aura_diagnostics_t: aura_diagnostics_destroy, aura_diagnostics_create aura_engine_diagnostics;
    aura_diagnostics_snapshot_t: aura_diagnostics_snapshot_destroy, aura_diagnostics_snapshot_create;
    aura_logger_t: aura_logger_destroy, aura_logger_create aura_engine_logger;
    aura_scope_t: aura_scope_destroy, aura_scope_create aura_engine_scope;
    aura_replay_t: aura_replay_destroy, aura_replay_from_bytes;
    aura_rollback_t: aura_rollback_destroy, aura_rollback_create;
    aura_save_schema_t: aura_save_schema_destroy, aura_save_schema_from_json aura_save_schema_create;
    aura_save_migrations_t: aura_save_migrations_destroy, aura_save_migrations_create;
    aura_save_slot_t: aura_save_slot_destroy, aura_save_slot_create;
}

/// Only a migration's step is given one.
impl Kind for aura_save_output_t {
    const MAKERS: &[&str] = &[];
    const DESTROY: fn(usize) -> aura_status_t = |_| AURA_OK;
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Life {
    Live,
    /// Destroyed during the outermost call, so a teardown's callbacks may still use it.
    Dying,
    Stale,
}

#[derive(Clone, Copy)]
pub(super) struct Known {
    number: usize,
    kind: TypeId,
    /// Itself, or the handle that it is borrowed from, or that one's owner.
    root: usize,
    life: Life,
    disposed: bool,
    made_by: &'static str,
    destroy: fn(usize) -> aura_status_t,
}

impl Known {
    fn new<H: Kind>() -> Self {
        let kind = TypeId::of::<H>();
        Self { number: 0, kind, root: 0, life: Life::Live, disposed: false, made_by: "", destroy: H::DESTROY }
    }
}

/// A handle that a call will write, if it succeeds.
pub(super) struct Made {
    slot: *const usize,
    known: Known,
    borrowed: bool,
}

fn find(host: &Host, number: usize) -> Option<Known> {
    host.handles.iter().rfind(|known| known.number == number).copied()
}

pub(super) fn life(host: &Host, number: usize) -> Option<Life> {
    find(host, number).map(|known| known.life)
}

pub(super) fn root(host: &Host, number: usize) -> usize {
    find(host, number).map_or(0, |known| known.root)
}

/// One of the newest few that suit.
fn choose(suits: impl Fn(&Known) -> bool) -> Option<usize> {
    let back = pick(&[0, 0, 0, 0, 0, 0, 1, 2]);
    with(|host| host.handles.iter().rev().filter(|known| suits(known)).take(back + 1).last().map(|known| known.number))
}

/// Mostly a usable handle, made now if there is none. Otherwise a disposed, dying, stale, NULL or wrong one.
pub(super) fn handle<H: Kind>() -> *mut H {
    if let Some(forced) = with(|host| host.forced.take()) {
        return exactly(forced);
    }
    let kind = TypeId::of::<H>();
    let usable = |known: &Known| known.kind == kind && known.life == Life::Live && !known.disposed;
    let number = match byte() {
        255 => Some(0),
        254 => Some(pick(&[1, 8, usize::MAX, usize::MAX / 2 + 1, usize::MAX - 7])),
        252.. => choose(|known| known.kind != kind),
        249.. => choose(|known| known.kind == kind && known.life == Life::Stale),
        216.. => choose(|known| known.kind == kind && known.life != Life::Stale),
        _ => None,
    };
    let make = || {
        (!H::MAKERS.is_empty()).then(|| play_named(pick(H::MAKERS)))?;
        choose(usable)
    };
    exactly(number.or_else(|| choose(usable)).or_else(make).unwrap_or(0))
}

pub(super) fn exactly<H: Kind>(number: usize) -> *mut H {
    with(|host| {
        let known = find(host, number).filter(|known| known.kind == TypeId::of::<H>());
        host.call().has_bad_handle |= known.is_none_or(|known| known.life == Life::Stale);
        host.call().handles.push(number);
    });
    without_provenance_mut(number)
}

/// A handle where NULL means none.
pub(super) fn handle_or_null<H: Kind>() -> *mut H {
    let before = with(|host| host.call().has_bad_handle);
    let chosen = if one_in(4) { null_mut() } else { handle::<H>() };
    if chosen.is_null() {
        with(|host| host.call().has_bad_handle = before);
    }
    chosen
}

/// The first handle of the call that is being prepared.
pub(super) fn subject() -> usize {
    with(|host| host.call().handles[0])
}

/// Marks the argument of a `destroy`.
pub(super) fn doomed<H: Kind>(handle: *mut H) -> *mut H {
    with(|host| match root(host, handle.addr()) == handle.addr() && !host.call().has_bad_handle {
        true => end(host, handle.addr(), Life::Dying),
        false => host.call().has_bad_handle = true,
    });
    handle
}

fn end(host: &mut Host, root: usize, life: Life) {
    host.handles.iter_mut().filter(|known| known.root == root).for_each(|known| known.life = life);
}

fn new_handle<H: Kind>(slot: *mut *mut H, borrowed: bool) -> *mut *mut H {
    with(|host| host.call().made = Some(Made { slot: slot.cast(), known: Known::new::<H>(), borrowed }));
    slot
}

pub(super) fn created<H: Kind>() -> *mut *mut H {
    new_handle(out(), false)
}

pub(super) fn borrowed<H: Kind>() -> *mut *mut H {
    borrowed_into(out())
}

pub(super) fn borrowed_into<H: Kind>(slot: *mut *mut H) -> *mut *mut H {
    new_handle(slot, true)
}

/// Knows a handle that a callback is given, until `work` returns.
pub(super) fn lent<H: Kind, R>(handle: *mut H, work: impl FnOnce() -> R) -> R {
    let number = handle.addr();
    with(|host| host.handles.push(Known { number, root: number, ..Known::new::<H>() }));
    let result = work();
    with(|host| end(host, number, Life::Stale));
    result
}

pub(super) fn new_id() -> *mut aura_id_t {
    let slot = out::<aura_id_t>();
    with(|host| host.call().id = Some(slot).filter(|slot| !slot.is_null()));
    slot
}

/// Mostly an id that `maker` gave for this call's subject, made now if there is none.
pub(super) fn id(maker: &'static str) -> aura_id_t {
    known_id(maker).map_or_else(|| wide(0), |at| with(|host| host.ids[at].2))
}

/// As `id`, for a call that removes the thing.
pub(super) fn removed(maker: &'static str) -> aura_id_t {
    let Some(at) = known_id(maker) else { return wide(0) };
    let forget = !one_in(8);
    with(|host| {
        let (_, _, id, user) = if forget { host.ids.remove(at) } else { host.ids[at] };
        host.call().removes = user;
        id
    })
}

fn known_id(maker: &'static str) -> Option<usize> {
    let (subject, back, any) = (subject(), below(4), one_in(16));
    let look = || {
        with(|host| {
            let family = root(host, subject);
            let suits = |&at: &usize| any || (host.ids[at].0 == maker && host.ids[at].1 == family);
            (0..host.ids.len()).rev().filter(suits).take(back + 1).last()
        })
    };
    let make = || {
        with(|host| host.forced = Some(subject));
        play_named(maker);
        look()
    };
    if one_in(32) { None } else { look().or_else(make) }
}

/// Notes what a call has done. Returns the new handle that it has brought, if any.
pub(super) fn record(host: &mut Host, call: &Call, status: aura_status_t) -> Option<Known> {
    let subject = call.handles.first().copied().unwrap_or(0);
    let family = root(host, subject);
    if call.name.ends_with("_dispose") && matches!(status, AURA_OK | AURA_ERR_CALLBACK) {
        host.handles.iter_mut().filter(|known| known.root == family).for_each(|known| known.disposed = true);
        host.users.iter_mut().filter(|user| user.owner == family).for_each(|user| user.due = true);
    }
    if status != AURA_OK {
        return None;
    }
    // A rollback keeps a tick timer until its end is confirmed.
    let is_at_once = !(host.rollbacks.iter().any(|pair| pair.1 == family) && call.name.ends_with("_timer"));
    call.removes.into_iter().for_each(|index| host.users[index].due |= is_at_once);
    host.ids.extend(call.id.map(|slot| (call.name, family, unsafe { slot.read_unaligned() }, call.user)));
    let new = call.made.as_ref().and_then(|made| {
        let number = unsafe { made.slot.read_unaligned() };
        let owner = find(host, subject).filter(|_| made.borrowed);
        let base = owner.unwrap_or(Known { root: number, ..made.known });
        let known = Known { number, kind: made.known.kind, made_by: call.name, ..base };
        let seen = host.handles.iter().position(|other| other.number == number).map(|at| host.handles.remove(at));
        if seen.is_some() && !made.borrowed {
            host.fault(format!("{} gave the handle {number:#x} a second time", call.name));
        }
        host.handles.push(known);
        Some(known).filter(|_| seen.is_none())
    });
    host.rollbacks.extend(new.filter(|_| call.name == "aura_rollback_create").map(|new| (new.number, family)));
    // A sink belongs to the root logger, whichever child added it.
    let is_child = find(host, subject).is_some_and(|known| known.made_by == "aura_logger_create_child");
    if let Some(index) = call.user.filter(|_| !is_child) {
        host.users[index].owner = new.map_or(family, |known| known.root);
    }
    new
}

/// Makes the calls that a new object of some kinds needs at once.
pub(super) fn prepare(known: Known) {
    if known.kind == TypeId::of::<aura_scheduler_t>() {
        super::schedule::mind(known.number);
    } else if known.kind == TypeId::of::<aura_rollback_t>() {
        super::rollback::furnish(known.number);
    }
}

/// With no call in progress, what was destroyed is gone.
pub(super) fn bury(host: &mut Host) {
    for known in host.handles.iter_mut().filter(|known| known.life == Life::Dying) {
        known.life = Life::Stale;
        host.users.iter_mut().filter(|user| user.owner == known.number).for_each(|user| user.due = true);
    }
}

pub(super) fn destroy_all() {
    let owned = |known: &&Known| known.life == Life::Live && known.root == known.number && !known.made_by.is_empty();
    while let Some(known) = with(|host| host.handles.iter().find(owned).copied()) {
        (known.destroy)(known.number);
    }
}
