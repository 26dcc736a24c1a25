//! Exporting a rollback's confirmed state, and importing it into another scheduler.

use std::io::{self, Write};

use super::Callback;
use super::core::SchedulerCore;
use super::rollback::{Activity, ExportedState, ExportedTimer, RollbackSession, check_start};
use super::simulation::SimulationState;
use super::timers::{TimerCallback, TimerClock};
use crate::base::limits::SAVE_BYTES;
use crate::base::{Error, Failure, FailureList, Id, Result, Status};
use crate::commands::SavedCommands;

/// Runs work that calls the host's parts. No frame may begin beneath it.
fn handling_state<R>(core: &SchedulerCore, session: &RollbackSession, work: impl FnOnce() -> Result<R>) -> Result<R> {
    let driving = core.driving.start("scheduler", "").ok();
    let result = session.during(Activity::Simulating, work);
    drop(driving);
    core.settle_if_idle();
    result
}

/// Saves the state as it is now, and returns the parts' failures.
fn save_now(core: &SchedulerCore, session: &RollbackSession) -> Result {
    let failures = std::cell::RefCell::new(FailureList::default());
    let report = |failure: &Failure| failures.borrow_mut().push(|| failure.clone());
    session.save(&core.simulation, &core.inbox, false, &report);
    Error::gather("saving the state", failures.into_inner())?;
    if session.has_ended() { Err(Error::disposed("rollback")) } else { Ok(()) }
}

fn check_size(size: usize) -> Result {
    if size <= SAVE_BYTES {
        return Ok(());
    }
    Err(Error::new(Status::LIMIT, format!("the exported state has {size} bytes; the limit is {SAVE_BYTES}")))
}

/// Gives `write` the size of the export, and a function that writes it. `write` must run no callback.
pub(super) fn export<R>(
    core: &SchedulerCore,
    session: &RollbackSession,
    write: impl FnOnce(usize, &dyn Fn(&mut dyn Write) -> io::Result<()>) -> Result<R>,
) -> Result<R> {
    session.check_not_simulating("export_state")?;
    if !session.has_started.get() {
        handling_state(core, session, || save_now(core, session))?;
        core.check_live()?;
    }
    let tick = session.confirmed.get();
    let (saved, inputs, table) = (session.saved(tick), session.inputs.borrow(), core.timers().store.table.borrow());
    let (simulation, commands, parts) = (saved.simulation.borrow(), saved.commands.borrow(), saved.parts.borrow());
    let groups = core.systems.list_groups(&simulation.switches);
    let group_name = |id| groups.binary_search_by_key(&id, |group| group.id).map_or("", |at| &*groups[at].name);

    let timer = |(id, timer)| match table.get(id) {
        Some(TimerCallback { name: Some(name), group, .. }) => {
            Ok(ExportedTimer { id, name, group: group.map_or("", group_name), timer })
        }
        _ => Err(Error::invalid(format!("the tick timer {id} has no name, so no importer could restart it; name it"))),
    };
    let disabled =
        simulation.switches.sorted_ids().into_iter().filter(|&id| core.systems.has(id) && core.is_simulated(id));
    let disabled: Vec<_> = disabled.map(|id| core.systems.info(id, &simulation.switches)).collect::<Result<_>>()?;
    let systems = disabled.iter().map(|system| (system.id, &*system.name));
    let is_exported = |group| core.is_simulated(group) || session.switched_groups.borrow().contains_key(&group);
    let switches = systems.chain(groups.iter().filter(|it| is_exported(it.id)).map(|it| (it.id, &*it.name)));

    let failed = || Error::callback(format!("the state before tick {tick} is incomplete, because a save failed"));
    let state = ExportedState {
        layout: session.layout(),
        fixed_dt: core.settings().fixed_dt,
        tick,
        time: simulation.time,
        last_inputs: inputs.row(tick.wrapping_sub(1)),
        // An importer knows of nothing before this tick, so this keeps its own export the same.
        dropped_from: inputs.dropped_from().into_iter().map(|from| from.max(tick)).collect(),
        switches: switches.map(|(id, name)| (name, simulation.switches.get(id))).collect(),
        timers: simulation.timers.in_order().into_iter().map(timer).collect::<Result<_>>()?,
        commands: commands.iter().collect(),
        parts: parts.iter().map(|part| part.as_deref().ok_or_else(failed)).collect::<Result<_>>()?,
    };
    let size = state.size();
    check_size(size)?;
    write(size, &|out| state.write(out))
}

pub(super) fn import(
    core: &SchedulerCore,
    session: &RollbackSession,
    bytes: &[u8],
    mut timer_callback: impl FnMut(&str, Id) -> Result<Callback>,
) -> Result {
    session.check_idle("import_state")?;
    check_size(bytes.len())?;
    let state = ExportedState::read(bytes)?;
    handling_state(core, session, || {
        check(core, session, &state)?;
        let ask = |timer: &ExportedTimer<'_>| {
            let failed = |error| Error::callback(format!("the timer '{}' got no callback: {error}", timer.name));
            let run = timer_callback(timer.name, timer.id).map_err(failed)?;
            if session.has_ended() { Err(Error::disposed("rollback")) } else { Ok(run) }
        };
        let callbacks = state.timers.iter().map(ask).collect::<Result<Vec<_>>>()?;
        // Those callbacks may have changed the scheduler.
        check(core, session, &state)?;
        replace(core, session, &state, callbacks)
    })
}

/// Refuses a state that does not fit this scheduler, before anything has changed.
fn check(core: &SchedulerCore, session: &RollbackSession, state: &ExportedState<'_>) -> Result {
    if core.active_replays().is_some() {
        let message = "import_state was called during a recording or a playback; stop that first";
        return Err(Error::new(Status::LIFECYCLE, message));
    }
    state.layout.check_fits("the exported state", &session.layout())?;
    let (theirs, ours) = (state.fixed_dt, core.settings().fixed_dt);
    if theirs != ours {
        return Err(Error::invalid(format!(
            "the exported state has a step of {theirs} s, and this scheduler {ours} s"
        )));
    }
    check_start(state.tick)?;
    let inputs = session.inputs.borrow();
    // The peers have been promised a player's input for every tick from the start that they compared.
    let moves_start =
        state.tick > inputs.local_end() || !(session.has_started.get() || inputs.reaches_back_to(state.tick));
    if moves_start && session.settings.local_players != 0 && session.has_connected_peer() {
        let message =
            format!("the state of tick {} would change the starting tick after a peer has connected", state.tick);
        return Err(Error::new(Status::LIFECYCLE, message + "; import it before adding the peers"));
    }
    if session.has_started.get() && !inputs.reaches_back_to(state.tick) {
        let message = format!("the exported state is of tick {}, whose inputs are no longer kept", state.tick);
        return Err(Error::new(Status::LIMIT, message + "; import a newer one"));
    }
    let missing = |name| Error::new(Status::NOT_FOUND, format!("the exported state names '{name}'; add that first"));
    for &(name, switch) in &state.switches {
        let id = core.systems.named(name).ok_or_else(|| missing(name))?;
        if switch.scale != 1.0 {
            core.systems.switch_in(id).map_err(|_| missing(name))?;
        }
    }
    for timer in &state.timers {
        if !timer.group.is_empty() {
            let group = core.systems.named(timer.group).ok_or_else(|| missing(timer.group))?;
            core.systems.check_not_real_time(Some(group), "the exported tick timer")?;
        }
        if core.timers().store.table.borrow().get(timer.id).is_some_and(|own| own.clock != TimerClock::Ticks) {
            let message = format!("the exported timer '{}' has the id of a timer on another clock here", timer.name);
            return Err(Error::new(Status::DUPLICATE, message + "; start tick timers after creating the rollback"));
        }
    }
    Ok(())
}

/// A FIXED system that the state does not list is enabled. A group that it does not list is as the host has set it here.
fn import_switches(
    core: &SchedulerCore,
    session: &RollbackSession,
    state: &ExportedState<'_>,
    simulation: &mut SimulationState,
) {
    let (own, mut switched) = (&core.simulation.borrow().switches, session.switched_groups.borrow_mut());
    let is_fixed_system = |id| core.systems.has(id) && core.is_simulated(id);
    own.ids().filter(|&id| !is_fixed_system(id)).for_each(|id| simulation.switches.set(id, own.get(id)));
    for (id, before) in switched.drain().filter(|&(id, _)| core.systems.switch_in(id).is_ok()) {
        simulation.switches.set(id, before);
    }
    for (id, switch) in state.switches.iter().filter_map(|&(name, it)| Some((core.systems.named(name)?, it))) {
        if !core.systems.has(id) {
            switched.insert(id, simulation.switches.get(id));
        }
        simulation.switches.set(id, switch);
    }
}

fn replace(core: &SchedulerCore, session: &RollbackSession, state: &ExportedState<'_>, runs: Vec<Callback>) -> Result {
    let mut commands = SavedCommands::default();
    state.commands.iter().try_for_each(|command| commands.push(command))?;
    let mut simulation = SimulationState::at(state.tick, state.time);
    import_switches(core, session, state, &mut simulation);

    let mut table = core.timers().store.table.borrow_mut();
    let mut old = table.ids();
    old.retain(|&id| table.get(id).is_some_and(|timer| timer.clock == TimerClock::Ticks));
    let old: Vec<_> = old.into_iter().map(|id| table.remove(id)).collect();
    for (timer, run) in state.timers.iter().zip(runs) {
        timer.id.reserve();
        simulation.timers.start(timer.id, timer.timer);
        let (name, group) = (Some(timer.name.into()), core.systems.named(timer.group));
        let _group_keeper = core.systems.keeper_of(group);
        table.insert(timer.id, TimerCallback { clock: TimerClock::Ticks, group, name, run: Some(run), _group_keeper });
    }
    drop(table);
    core.restore_simulation(&simulation);
    let commands = core.inbox.restore(&commands, state.tick);
    let loaded = session.continue_from(state);
    let saved = if session.has_started.get() && !session.has_ended() { save_now(core, session) } else { Ok(()) };
    drop(old);
    commands.and(loaded).and(saved)
}
