//! Updates from parallel systems. They are checked immediately, and take effect when the batch ends.

use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::{Diagnostics, DiagnosticsCore, MetricKey, MetricKind, NAME, Series, check_number, not_begun};
use crate::base::{Error, ParallelSystem, Result, limits};
use crate::time::milliseconds;

/// When each system of the running batch began a timer, or `None` if it has ended it since. Two systems can so time
/// themselves under one name. The key is the system's index and a hash of the name, which may not have an id yet.
pub(super) type StartedTimers = FxHashMap<(usize, u64), Option<u64>>;

impl Diagnostics {
    /// Checks that `key` can be used as this kind of metric. `read` gets its name, and the metric unless it is new.
    fn check<R>(
        &self,
        key: MetricKey<'_>,
        kind: MetricKind,
        read: impl FnOnce(&str, Option<&Series>) -> R,
    ) -> Result<R> {
        let mut table = self.table.lock();
        match key {
            MetricKey::Name(name) if table.names.find(name).is_none() => {
                limits::check_name(NAME, name).map(|()| read(name, None))
            }
            _ => {
                let series = table.find(key)?;
                series.check_kind(kind).map(|()| read(&series.name, Some(series)))
            }
        }
    }

    /// Leaves `apply` for the end of the batch, with a copy of the key.
    fn defer(
        &self,
        system: &ParallelSystem<'_>,
        key: MetricKey<'_>,
        apply: impl FnOnce(&DiagnosticsCore, MetricKey<'_>) -> Result + Send + 'static,
    ) -> Result {
        let core = DiagnosticsCore(self.table.clone());
        match key {
            MetricKey::Id(id) => system.defer(&[], move |_| apply(&core, id.into())),
            MetricKey::Name(name) => system.defer(name.as_bytes(), move |name| {
                apply(&core, std::str::from_utf8(name).map_err(Error::callback)?.into())
            }),
        }
    }

    pub(super) fn update_later(
        &self,
        system: &ParallelSystem<'_>,
        key: MetricKey<'_>,
        kind: MetricKind,
        number: f64,
    ) -> Result {
        check_number(kind, number)?;
        self.check(key, kind, |_, _| ())?;
        self.defer(system, key, move |core, key| core.update(key, kind, number))
    }

    pub(super) fn begin_later(&self, system: &ParallelSystem<'_>, key: MetricKey<'_>) -> Result {
        let timer = self.check(key, MetricKind::Timer, |name, _| (system.index.get(), hash(name)))?;
        let now = DiagnosticsCore(self.table.clone()).now()?;
        self.set_started(system, key, timer, Some(now), None)
    }

    pub(super) fn end_later(&self, system: &ParallelSystem<'_>, key: MetricKey<'_>) -> Result<f64> {
        let find =
            |name: &str, series: Option<&Series>| ((system.index.get(), hash(name)), series.and_then(|it| it.begun));
        let (timer, before_batch) = self.check(key, MetricKind::Timer, find)?;
        let own = self.table.lock().started.get(&timer).copied();
        let Some(begun) = own.unwrap_or(before_batch) else {
            return Err(self.check(key, MetricKind::Timer, |name, _| not_begun(name))?);
        };
        let ms = milliseconds(DiagnosticsCore(self.table.clone()).now()?.saturating_sub(begun));
        self.set_started(system, key, timer, None, Some(ms)).map(|()| ms)
    }

    /// Starts or stops a timer for this system now, and for everyone when the batch ends.
    fn set_started(
        &self,
        system: &ParallelSystem<'_>,
        key: MetricKey<'_>,
        timer: (usize, u64),
        begun: Option<u64>,
        measured_ms: Option<f64>,
    ) -> Result {
        self.defer(system, key, move |core, key| {
            let mut table = core.0.lock();
            table.started.remove(&timer);
            table.open(key, MetricKind::Timer)?.begun = begun;
            drop(table);
            measured_ms.map_or(Ok(()), |ms| core.update(key, MetricKind::Timer, ms))
        })?;
        self.table.lock().started.insert(timer, begun);
        Ok(())
    }
}

fn hash(name: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    name.hash(&mut hasher);
    hasher.finish()
}
