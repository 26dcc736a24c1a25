//! The engine and its services, through the Rust API.

mod events;
mod lifecycle;
mod limits;
mod services;
mod threads;

use std::sync::Arc;

use aura::{Engine, EngineConfig, EventId, Owned, StateChange};
use parking_lot::Mutex;

const STEP: f64 = 1.0 / 60.0;

/// What callbacks have noted.
struct Notes<T>(Arc<Mutex<Vec<T>>>);

impl<T> Notes<T> {
    fn new() -> Self {
        Self(Arc::default())
    }

    fn share(&self) -> Self {
        Self(self.0.clone())
    }

    /// Always `Ok`, so that it can end a callback.
    fn note(&self, item: T) -> aura::Result {
        self.0.lock().push(item);
        Ok(())
    }

    fn take(&self) -> Vec<T> {
        std::mem::take(&mut self.0.lock())
    }
}

fn engine() -> Owned<Engine> {
    Engine::new(EngineConfig::default().target_fps(f64::INFINITY)).unwrap()
}

fn on_change(engine: &Engine, listener: impl Fn(&Engine, StateChange) -> aura::Result + Send + 'static) {
    let view = engine.clone();
    engine.events().on(EventId::STATE_CHANGED, move |event| listener(&view, *event.value().unwrap())).unwrap();
}
