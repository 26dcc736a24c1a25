//! What a scheduler needs to run parallel batches: workers, the shuffle, and the calls that wait for a batch's end.
//!
//! `progress` decides which system starts next, `crew` shares that between threads, and `pool` supplies threads if the
//! host does not. `executor/batch.rs` puts them together.

mod crew;
mod pool;
mod progress;
mod thread;
mod workers;

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

pub(crate) use crew::Crew;
pub use crew::Worker;
pub(crate) use progress::{Progress, Ready, Timing};
use workers::Workers;
pub use workers::WorkersConfig;

use crate::base::{LockWord, Outbox, Phase, Result};

#[derive(Default)]
pub(crate) struct Parallel {
    /// The lock of the gate that the scheduler is behind. The driving thread steps out of it while a batch runs.
    pub(crate) lock: OnceCell<&'static LockWord>,
    /// It is made when it is first used.
    state: OnceCell<Box<State>>,
}

#[derive(Default)]
struct State {
    workers: RefCell<Option<Workers>>,
    /// FIXED has one to itself, because stepping can leave its batch half run while other phases go on.
    outboxes: [Outbox; 2],
    /// Kept between batches for its memory.
    progress: Cell<Progress>,
    /// The state of the shuffle's random numbers.
    shuffle: Cell<Option<u64>>,
    /// The plan indices of the last tick's parallel systems, in the order in which they ran.
    tick_order: RefCell<Vec<u32>>,
    /// For each plan index, its place in the order that the next tick must use.
    forced_places: RefCell<Option<Vec<u32>>>,
}

impl Parallel {
    fn state(&self) -> &State {
        self.state.get_or_init(Box::default)
    }

    /// The earlier workers end after the new ones have started, so a failure changes nothing.
    pub(crate) fn set_workers(&self, config: Option<WorkersConfig>) -> Result {
        let workers = config.map(Workers::start).transpose()?;
        drop(self.state().workers.replace(workers));
        Ok(())
    }

    /// `None` unless there is a worker besides the driving thread.
    pub(crate) fn crew(&self) -> Option<Arc<Crew>> {
        self.state().workers.borrow().as_ref()?.crew()
    }

    pub(crate) fn outbox(&self, phase: Phase) -> &Outbox {
        &self.state().outboxes[usize::from(phase == Phase::Fixed)]
    }

    pub(crate) fn with_progress(&self, run: impl FnOnce(&mut Progress)) {
        let mut progress = self.state().progress.take();
        run(&mut progress);
        self.state().progress.set(progress);
    }

    pub(crate) fn dispose(&self) {
        if let Some(state) = self.state.get() {
            drop(state.workers.take());
            state.outboxes.iter().map(Outbox::abandon).for_each(drop);
        }
    }

    /// Gives up what the batch of a half-run tick has asked for. Dropping the result may run a host's `release`.
    pub(crate) fn abandon_tick(&self) -> impl Sized + use<> {
        self.state.get().map(|_| self.outbox(Phase::Fixed).abandon())
    }
}

/// The shuffle, and the order of a tick's parallel systems.
impl Parallel {
    pub(crate) fn set_shuffle(&self, seed: u64) {
        self.state().shuffle.set((seed != 0).then_some(seed));
    }

    pub(crate) fn is_shuffling(&self) -> bool {
        self.state.get().is_some_and(|state| state.shuffle.get().is_some())
    }

    /// SplitMix64. It is written out so that a seed gives the same orders on every platform and in every release.
    pub(crate) fn random(&self) -> u64 {
        let shuffle = &self.state().shuffle;
        shuffle.set(shuffle.get().map(|state| state.wrapping_add(0x9e37_79b9_7f4a_7c15)));
        let mix = |number: u64, shift: u32, factor: u64| (number ^ (number >> shift)).wrapping_mul(factor);
        mix(mix(mix(shuffle.get().unwrap_or(0), 30, 0xbf58_476d_1ce4_e5b9), 27, 0x94d0_49bb_1331_11eb), 31, 1)
    }

    /// Replaces `order` with the plan indices of the parallel systems that the last tick ran, in the order in which
    /// it ran them. It is empty unless that tick was shuffled or forced.
    pub(crate) fn copy_tick_order(&self, order: &mut Vec<u32>) {
        order.clone_from(&self.state().tick_order.borrow());
    }

    /// Makes the next tick run its parallel systems one at a time, as close to this order as their declarations allow.
    pub(crate) fn force_tick_order(&self, order: &[u32]) {
        let mut places = vec![u32::MAX; order.iter().max().map_or(0, |&last| last as usize + 1)];
        (0..).zip(order).for_each(|(place, &index)| places[index as usize] = place);
        self.state().forced_places.replace(Some(places));
    }

    pub(crate) fn is_forced(&self) -> bool {
        self.state().forced_places.borrow().is_some()
    }

    /// A system that the forced order leaves out comes last.
    pub(crate) fn forced_place(&self, index: usize) -> u32 {
        self.state().forced_places.borrow().as_ref().and_then(|places| places.get(index).copied()).unwrap_or(u32::MAX)
    }

    /// Before a tick's first batch.
    pub(crate) fn begin_tick(&self) {
        self.state().tick_order.borrow_mut().clear();
    }

    pub(crate) fn note_turn(&self, index: usize) {
        self.state().tick_order.borrow_mut().push(index as u32);
    }

    /// After a tick's last batch.
    pub(crate) fn end_tick(&self) {
        self.state().forced_places.take();
    }
}
