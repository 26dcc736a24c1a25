use super::Clock;
use crate::base::ErrorHandler;
use crate::base::direct::Keeper;

/// What a host lends a scheduler or a budget until that is disposed.
#[derive(Clone, Default)]
pub(crate) struct HostCallbacks {
    pub(crate) clock: Clock,
    pub(crate) on_error: Option<ErrorHandler>,
    /// A C host's `user`, which is released at dispose even if neither callback is set.
    pub(crate) _keeper: Option<Keeper>,
}
