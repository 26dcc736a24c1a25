//! What every layer shares: errors, ids, limits, ownership and the one-thread-at-a-time gate.

pub(crate) mod direct;
mod driving;
mod error;
pub(crate) mod files;
pub(crate) mod float;
mod gate;
mod id;
pub(crate) mod last_error;
mod lend;
mod life;
pub mod limits;
mod lock_word;
pub(crate) mod memory;
mod one_line;
mod owned;
mod phase;
mod reporter;
mod status;
pub(crate) mod sync;
mod watch;

pub(crate) use driving::Driving;
pub(crate) use error::FailureList;
pub use error::{Error, Failure, Result};
pub(crate) use gate::{Gate, RawGate};
pub use id::Id;
pub(crate) use lend::lend;
pub(crate) use life::Life;
pub(crate) use lock_word::{Level, LockWord};
pub(crate) use one_line::OneLine;
pub(crate) use owned::{Managed, OnceCallback};
pub use owned::{Object, Owned};
pub use phase::Phase;
pub(crate) use reporter::{ErrorHandler, Reporter};
pub use status::{Category, Status};
pub use watch::WorkKind;
pub(crate) use watch::{Watch, Work, watched};
