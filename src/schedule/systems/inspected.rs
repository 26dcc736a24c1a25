//! Running one phase's systems while they are timed, hooked or hashed.

use std::sync::Arc;

use super::Systems;
use super::lineup::Lineup;
use super::registry::Key;
use crate::base::{Error, Id, Result, Watch, Work, WorkKind};
use crate::schedule::FrameContext;
use crate::schedule::driver::Driver;
use crate::schedule::inspection::Profiler;

/// Is given the name of each system that has run.
pub(in crate::schedule) type AfterEach<'a> = &'a mut dyn FnMut(Arc<str>);

/// One run of a phase.
struct Pass<'a> {
    systems: &'a Systems,
    driver: &'a Driver<'a>,
    profiler: &'a Profiler,
    lineup: &'a Lineup,
    context: &'a FrameContext,
    turn: u64,
}

impl Systems {
    pub(in crate::schedule) fn has(&self, id: Id) -> bool {
        self.registry.borrow().has(id)
    }

    #[inline(never)]
    pub(in crate::schedule) fn run_inspected(
        &self,
        driver: &Driver<'_>,
        context: &FrameContext,
        mut after_each: Option<AfterEach<'_>>,
    ) {
        let (profiler, lineups) = (&driver.core.inspection.state().profiler, self.lineups.borrow());
        let lineup = &lineups[context.phase as usize];
        let pass = Pass { systems: self, driver, profiler, lineup, context, turn: lineup.next_turn(context) };
        // One system's end is the next one's start, unless another callback comes between.
        let mut mark = None;
        for index in (0..lineup.calls.len()).take_while(|_| !driver.life.is_closing()) {
            let Some(key) = lineup.key(index) else { continue };
            if !lineup.calls.is_on(index) && !self.registry.borrow()[key].is_due(pass.turn) {
                // It does not run, but its interval counts the time.
                let _ = self.run_one(lineup, index, key, pass.turn, context);
                continue;
            }
            mark = match mark {
                Some(start) if profiler.is_running() && !profiler.has_hooks() => match pass.time(index, key, start) {
                    (Ok(()), end) => Some(end),
                    (Err(error), _) => {
                        pass.report(index, error);
                        None
                    }
                },
                _ => pass.run_fully(index, key, &mut after_each),
            };
        }
        driver.core.tidy_profile();
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn call(&self, index: usize, key: Key) -> Result {
        match self.lineup.calls.entries()[index].as_ref().filter(|_| self.lineup.calls.is_on(index)) {
            Some(direct) => direct.call(self.context),
            None => self.systems.run_one(self.lineup, index, key, self.turn, self.context),
        }
    }

    /// Also returns when it ended.
    #[inline(always)]
    fn time(&self, index: usize, key: Key, start: u64) -> (Result, u64) {
        self.profiler.measure(|profile| {
            let system = &self.systems.registry.borrow()[key];
            profile.open_system(key, system.id, &system.name, system.phase, start);
        });
        let result = self.call(index, key);
        let end = self.driver.core.now();
        self.profiler.measure(|profile| profile.close(end));
        (result, end)
    }

    /// Returns when the system ended, if it was timed and no callback has run since.
    #[inline(never)]
    fn run_fully(&self, index: usize, key: Key, after_each: &mut Option<AfterEach<'_>>) -> Option<u64> {
        let registry = self.systems.registry.borrow();
        let (id, name) = (registry[key].id, registry[key].name.clone());
        drop(registry);
        let (work, hooks) =
            (Work { kind: WorkKind::System, id, name: &name, phase: self.context.phase }, self.profiler.hooks());
        hooks.iter().for_each(|hooks| hooks.enter(&work));
        let start = self.profiler.is_running().then(|| self.driver.core.now());
        // The hook, or an injected clock, may have removed it.
        let runs = self.lineup.key(index).is_some() && !self.driver.life.is_closing();
        let (result, end) = match start.filter(|_| runs).map(|start| self.time(index, key, start)) {
            Some((result, end)) => (result, Some(end)),
            None => (if runs { self.call(index, key) } else { Ok(()) }, None),
        };
        hooks.iter().for_each(|hooks| hooks.leave(&work));
        let mark = end.filter(|_| hooks.is_none() && after_each.is_none() && result.is_ok());
        if let Err(error) = result {
            self.report(index, error);
        }
        if let Some(after_each) = after_each.as_mut().filter(|_| runs) {
            after_each(name);
        }
        mark
    }

    #[cold]
    fn report(&self, index: usize, error: Error) {
        self.driver.home.report(&self.systems.failure(self.lineup, index, self.context.phase, error));
    }
}
