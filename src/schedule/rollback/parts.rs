//! The parts of the host's state: saving, loading and hashing them.

use std::sync::Arc;

use twox_hash::XxHash3_64;

use crate::base::limits::{SAVE_BYTES, check_name};
use crate::base::{Error, Failure, Phase, Result, Status};
use crate::replay::Hashes;

/// A part of the game's state that a rollback saves after each tick, and loads when it rewinds.
pub trait RollbackState: Send + 'static {
    /// Appends the state to `out`, which is empty and is reused from tick to tick.
    fn save(&mut self, out: &mut Vec<u8>) -> Result;

    /// Puts the state back as it was when `save` wrote these bytes.
    fn load(&mut self, bytes: &[u8]) -> Result;

    /// A hash of the state as it is now, for a part whose bytes differ between runs, such as one that holds pointers.
    /// By default the saved bytes are hashed.
    fn hash(&mut self) -> Option<Result<u64>> {
        None
    }

    /// How many bytes `save` writes, if that never changes. Peers, replays and imports then check that they agree.
    fn size(&self) -> Option<usize> {
        None
    }
}

pub(crate) struct Part {
    pub(crate) name: Arc<str>,
    pub(crate) size: Option<usize>,
    pub(super) state: Box<dyn RollbackState>,
}

impl Part {
    pub(super) fn new(name: &str, state: Box<dyn RollbackState>) -> Result<Self> {
        check_name("a state's name", name)?;
        let size = state.size();
        check_size(name, size.unwrap_or(0))?;
        Ok(Self { name: name.into(), size, state })
    }

    /// After a failure `out` is `None`.
    #[inline(always)]
    pub(super) fn save(&mut self, out: &mut Option<Vec<u8>>) -> Result {
        let bytes = out.get_or_insert_default();
        bytes.clear();
        self.state.save(bytes).and_then(|()| check_size(&self.name, bytes.len())).inspect_err(|_| *out = None)
    }

    /// `saved` is what `save` has just written.
    #[inline(always)]
    pub(super) fn hash_saved(&mut self, saved: &[u8]) -> Result<u64> {
        self.state.hash().unwrap_or_else(|| Ok(XxHash3_64::oneshot(saved)))
    }

    pub(super) fn hash_now(&mut self, scratch: &mut Option<Vec<u8>>) -> Result<u64> {
        self.state.hash().unwrap_or_else(|| {
            self.save(scratch)?;
            Ok(XxHash3_64::oneshot(scratch.as_deref().unwrap_or_default()))
        })
    }

    #[cold]
    pub(super) fn note_failure(&self, error: Error, failures: &mut Option<Vec<Failure>>) {
        failures.get_or_insert_default().push(Failure::new(format!("state:{}", self.name), Some(Phase::Fixed), error));
    }
}

#[inline(always)]
pub(crate) fn check_size(name: &str, size: usize) -> Result {
    #[cold]
    fn refuse(name: &str, size: usize) -> Error {
        Error::new(Status::LIMIT, format!("the state '{name}' has {size} bytes; the limit is {SAVE_BYTES}"))
    }
    if size <= SAVE_BYTES { Ok(()) } else { Err(refuse(name, size)) }
}

/// The hashes of one run of a tick.
#[derive(Default)]
pub(crate) struct TickHashes {
    /// Each part's hash at the tick's end. It is empty if the run was not hashed.
    pub(crate) parts: Vec<u64>,
    /// The hash of all the parts together at the end, and with per-system hashes, at the start and after each system.
    pub(crate) whole: Hashes,
    /// Under the shuffle, the plan indices of the parallel systems in the order that they ran.
    pub(crate) order: Vec<u32>,
    /// Under the sync test, the tick timers, the switches and the pending commands at the tick's end.
    pub(crate) own: [u64; 3],
    /// With per-system hashes too, the first two of those after each system.
    pub(crate) own_by_system: Vec<[u64; 2]>,
}

impl TickHashes {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.parts.clear();
        self.whole.clear();
        self.order.clear();
        self.own = [0; 3];
        self.own_by_system.clear();
    }
}

/// Adds one part's hash to that of the parts before it.
#[inline]
pub(super) fn combine(before: u64, part: u64) -> u64 {
    (before.rotate_left(29) ^ part).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}
