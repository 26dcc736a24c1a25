//! The workers that a host has asked for.

use std::sync::Arc;

use super::crew::{Crew, Spawn, Worker};
use super::pool::Pool;
use crate::base::direct::Keeper;
use crate::base::limits::WORKERS;
use crate::base::{Error, Result, Status};

/// How many threads run parallel systems, and whose threads they are.
#[derive(Clone)]
#[must_use]
pub struct WorkersConfig {
    count: u32,
    spawn: Option<Spawn>,
    pub(crate) keeper: Option<Keeper>,
}

impl WorkersConfig {
    /// `count` includes the driving thread, so 0 and 1 both leave it to work alone. Aura starts the other threads,
    /// unless you call [`spawn`](Self::spawn).
    pub fn new(count: u32) -> Self {
        Self { count, spawn: None, keeper: None }
    }

    /// Uses your job system's threads. `spawn` arranges for the worker to be run, and any worker may call it.
    pub fn spawn(self, spawn: impl Fn(Worker) + Send + Sync + 'static) -> Self {
        Self { spawn: Some(Arc::new(spawn)), ..self }
    }
}

/// Dropping it waits for the calls to `spawn` that are in progress, joins the pool, and then runs the host's `release`.
pub(super) struct Workers {
    crew: Option<Arc<Crew>>,
    _pool: Option<Pool>,
    _keeper: Option<Keeper>,
}

impl Workers {
    pub(super) fn start(WorkersConfig { count, spawn, keeper }: WorkersConfig) -> Result<Self> {
        if count > WORKERS {
            return Err(Error::new(Status::LIMIT, format!("count is {count}; the limit is {WORKERS} workers")));
        }
        let pool = (count > 1 && spawn.is_none()).then(|| Pool::start(count - 1)).transpose()?;
        let spawn = spawn.or_else(|| pool.as_ref().map(Pool::spawner)).filter(|_| count > 1);
        Ok(Self { crew: spawn.map(|spawn| Crew::new(count, spawn)), _pool: pool, _keeper: keeper })
    }

    pub(super) fn crew(&self) -> Option<Arc<Crew>> {
        self.crew.clone()
    }
}

impl Drop for Workers {
    fn drop(&mut self) {
        self.crew.iter().for_each(|crew| crew.close());
    }
}
