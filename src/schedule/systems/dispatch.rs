//! Running one phase's systems.

use super::Systems;
use super::lineup::Lineup;
use super::registry::{Body, Key, System};
use crate::base::{Error, Failure, Phase, Result};
use crate::schedule::FrameContext;
use crate::schedule::driver::Driver;

impl Systems {
    pub(in crate::schedule) fn run(&self, driver: &Driver<'_>, context: &FrameContext) {
        if driver.core.inspection.is_watching() {
            return self.run_inspected(driver, context, None);
        }
        let lineups = self.lineups.borrow();
        let lineup = &lineups[context.phase as usize];
        let turn = lineup.next_turn(context);
        let mut next = 0;
        loop {
            let (index, mut result) = lineup.calls.run(next, context, driver.life);
            if result.is_ok() {
                if index == lineup.calls.len() || driver.life.is_closing() {
                    return;
                }
                result = lineup.key(index).map_or(Ok(()), |key| self.run_one(lineup, index, key, turn, context));
            }
            if let Err(error) = result {
                driver.home.report(&self.failure(lineup, index, context.phase, error));
            }
            next = index + 1;
        }
    }

    /// The slow way, for a system that is a closure, has an interval or is disabled.
    #[inline]
    pub(super) fn run_one(&self, lineup: &Lineup, index: usize, key: Key, turn: u64, context: &FrameContext) -> Result {
        let mut registry = self.registry.borrow_mut();
        let system = &mut registry[key];
        let own_context;
        let context = match &mut system.interval {
            Some(interval) => {
                let Some(dt) = interval.pass(turn, context, system.enabled) else { return Ok(()) };
                own_context = FrameContext { dt, ..*context };
                &own_context
            }
            None if system.enabled => context,
            None => return Ok(()),
        };
        match &mut system.body {
            Body::Direct(_) => {
                drop(registry);
                lineup.calls.entries()[index].as_ref().map_or(Ok(()), |call| call.call(context))
            }
            Body::Closure(slot) => {
                let (id, mut closure) = (system.id, slot.take());
                drop(registry);
                let result = closure.as_mut().map_or(Ok(()), |run| run(context));
                // If it removed itself, it is dropped here, with nothing borrowed.
                if let Some(system) = self.registry.borrow_mut().get_mut(key).filter(|system| system.id == id) {
                    system.body = Body::Closure(closure.take());
                }
                result
            }
        }
    }

    #[cold]
    pub(super) fn failure(&self, lineup: &Lineup, index: usize, phase: Phase, error: Error) -> Failure {
        let (registry, removed) = (self.registry.borrow(), self.removed.borrow());
        let sat_there =
            |system: &&System| system.phase == phase && system.place.map(|at| lineup.index(at)) == Some(index);
        // It may have removed itself before it failed.
        let system = lineup.key(index).map(|key| &registry[key]).or_else(|| removed.iter().rfind(sat_there));
        Failure::new(&*system.expect("a system that ran is kept until its frame ends").name, Some(phase), error)
    }
}
