use std::cell::RefCell;
use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::Engine;
use crate::base::{Error, Failure, FailureList, Managed, Result, Status, limits};

/// A part of a game that sets itself up when the engine is initialized, and cleans up when it is disposed.
pub trait Plugin: Send + 'static {
    /// Runs once, after the plugins that were added earlier.
    fn init(&mut self, _engine: &Engine) -> Result {
        Ok(())
    }

    /// Runs once if `init` succeeded, before the plugins that were added earlier. The engine is still usable.
    fn dispose(&mut self, _engine: &Engine) -> Result {
        Ok(())
    }
}

struct Entry {
    name: Box<str>,
    plugin: Box<dyn Plugin>,
}

impl Entry {
    fn failure(&self, error: Error) -> Failure {
        Failure::new(format!("plugin:{}", self.name), None, error)
    }
}

/// A plugin is taken out of its list while it runs.
#[derive(Default)]
pub(super) struct Plugins {
    names: RefCell<FxHashSet<Box<str>>>,
    waiting: RefCell<VecDeque<Entry>>,
    initialized: RefCell<VecDeque<Entry>>,
    /// Kept until `release`, since disposers and listeners that a plugin added may use its data.
    disposed: RefCell<Vec<Entry>>,
}

impl Plugins {
    pub(super) fn add(&self, name: &str, plugin: Box<dyn Plugin>) -> Result {
        limits::check_name("a plugin's name", name)?;
        limits::check_room("plugins", self.waiting.borrow().len())?;
        if !self.names.borrow_mut().insert(name.into()) {
            return Err(Error::new(Status::DUPLICATE, format!("a plugin is already named '{name}'; use another name")));
        }
        self.waiting.borrow_mut().push_back(Entry { name: name.into(), plugin });
        Ok(())
    }

    /// Stops at the first failure, or when the engine is destroyed.
    pub(super) fn init(&self, engine: &Engine) -> Option<Failure> {
        while !engine.life().is_closing() {
            let mut entry = self.waiting.borrow_mut().pop_front()?;
            if let Err(error) = entry.plugin.init(engine) {
                return Some(entry.failure(error));
            }
            self.initialized.borrow_mut().push_back(entry);
        }
        None
    }

    /// Disposes those that were initialized and drops the rest, newest first.
    pub(super) fn dispose(&self, engine: &Engine, failures: &mut FailureList) {
        self.waiting.take().into_iter().rev().for_each(drop);
        let newest = || self.initialized.borrow_mut().pop_back();
        while let Some(mut entry) = newest() {
            if let Err(error) = entry.plugin.dispose(engine) {
                failures.push(|| entry.failure(error));
            }
            self.disposed.borrow_mut().push(entry);
        }
    }

    pub(super) fn release(&self) {
        drop(self.disposed.take());
    }
}
