mod parallel;

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;

use parking_lot::{Mutex, MutexGuard};

use super::check_not_borrowed;
use super::names::Names;
use super::snapshot::{DiagnosticsSnapshot, Metric};
use crate::base::float::{self, Shown};
use crate::base::{Error, Gate, Managed, Owned, Result, Status, in_parallel_system, limits, memory};
use crate::time::{Clock, milliseconds};
use parallel::StartedTimers;

const NOUN: &str = "set of diagnostics";
const SNAPSHOT: &str = "a snapshot of the diagnostics";
const NAME: &str = "a metric's name";

/// What a metric measures. A name keeps its kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MetricKind {
    /// A running total.
    Counter,
    /// The latest reading of something.
    Gauge,
    /// How long something took, in milliseconds.
    Timer,
}

impl fmt::Display for MetricKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["counter", "gauge", "timer"][*self as usize])
    }
}

/// Stands for a metric's name in one set of diagnostics. [`Diagnostics::resolve`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MetricId(pub(crate) u64);

/// Says which metric: pass a `&str` or a [`MetricId`].
#[derive(Clone, Copy, Debug)]
pub enum MetricKey<'a> {
    /// It is hashed at each call. An update to a new name makes the metric.
    Name(&'a str),
    /// For hot paths.
    Id(MetricId),
}

impl<'a> From<&'a str> for MetricKey<'a> {
    fn from(name: &'a str) -> Self {
        Self::Name(name)
    }
}

impl From<MetricId> for MetricKey<'_> {
    fn from(id: MetricId) -> Self {
        Self::Id(id)
    }
}

/// How a set of diagnostics starts.
#[derive(Clone)]
pub struct DiagnosticsConfig {
    history: u32,
    clock: Clock,
}

impl Default for DiagnosticsConfig {
    fn default() -> Self {
        Self { history: Diagnostics::DEFAULT_HISTORY, clock: Clock::default() }
    }
}

impl DiagnosticsConfig {
    /// How many of its latest values each metric keeps.
    pub fn history(self, history: u32) -> Self {
        Self { history, ..self }
    }

    /// Monotonic nanoseconds for the timers, in place of the system's clock.
    pub fn clock(self, read: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        Self { clock: Clock::injected(read), ..self }
    }
}

struct Series {
    id: MetricId,
    kind: MetricKind,
    name: Box<str>,
    value: f64,
    updates: u64,
    /// Allocated in full at the start, so that an update never allocates.
    history: VecDeque<f64>,
    begun: Option<u64>,
}

impl Series {
    #[inline]
    fn check_kind(&self, kind: MetricKind) -> Result {
        let (name, actual) = (&self.name, self.kind);
        if actual != kind {
            return Err(Error::invalid(format!("metric '{name}' is a {actual}, not a {kind}; use another name")));
        }
        Ok(())
    }

    /// `None` if there is no memory for it.
    fn copy(&self) -> Option<Metric> {
        let (mut name, mut history) = (String::new(), Vec::new());
        name.try_reserve_exact(self.name.len()).and(history.try_reserve_exact(self.history.len())).ok()?;
        name.push_str(&self.name);
        history.extend(&self.history);
        Some(Metric { name, kind: self.kind, value: self.value, updates: self.updates, history })
    }

    fn update(&mut self, value: f64, history: usize) {
        (self.value, self.updates) = (value, self.updates + 1);
        if history > 0 {
            if self.history.len() == history {
                self.history.pop_front();
            }
            self.history.push_back(value);
        }
    }
}

struct Table {
    names: Names,
    series: Vec<Series>,
    history: usize,
    started: StartedTimers,
    /// `None` once disposed.
    clock: Option<Clock>,
}

impl Table {
    fn find(&mut self, key: MetricKey<'_>) -> Result<&mut Series> {
        let id = match key {
            MetricKey::Id(id) => id.0,
            MetricKey::Name(name) => self.names.find(name).ok_or_else(|| unknown_name(name))?,
        };
        self.series.get_mut(Names::index(id)).filter(|series| series.id.0 == id).ok_or_else(|| {
            Error::new(Status::NOT_FOUND, format!("metric {id} is not of these diagnostics; resolve its name here"))
        })
    }

    /// Finds a metric in order to change it, and makes it if its name is new.
    fn open(&mut self, key: MetricKey<'_>, kind: MetricKind) -> Result<&mut Series> {
        if self.clock.is_none() {
            return Err(Error::disposed(NOUN));
        }
        let id = match key {
            MetricKey::Id(id) => id,
            MetricKey::Name(name) => {
                self.names.find(name).map_or_else(|| self.make(name, kind), |id| Ok(MetricId(id)))?
            }
        };
        let series = self.find(id.into())?;
        series.check_kind(kind)?;
        Ok(series)
    }

    #[cold]
    fn make(&mut self, name: &str, kind: MetricKind) -> Result<MetricId> {
        limits::check_name(NAME, name)?;
        check_samples(self.series.len() + 1, self.history)?;
        let history = memory::with_capacity(self.history, "a metric's history")?.into();
        memory::reserve(&mut self.series, 1, "metrics")?;
        let id = MetricId(self.names.add(name, NAME, "metrics")?);
        self.series.push(Series { id, kind, name: name.into(), value: 0.0, updates: 0, history, begun: None });
        Ok(id)
    }
}

#[cold]
fn unknown_name(name: &str) -> Error {
    match limits::check_name(NAME, name) {
        Err(too_long) if too_long.status() == Status::LIMIT => too_long,
        _ => Error::new(Status::NOT_FOUND, format!("no metric is named '{name}'; update or resolve it first")),
    }
}

#[inline]
fn check_number(kind: MetricKind, number: f64) -> Result {
    match kind {
        MetricKind::Counter if !float::is_finite(number) => {
            return Err(Error::invalid(format!("a counter's amount is {}; it must be finite", Shown(number))));
        }
        MetricKind::Timer if !float::within(number, 0.0, f64::MAX) => {
            return Err(Error::invalid(format!(
                "a timer's ms is {}; it must be finite and not negative",
                Shown(number)
            )));
        }
        _ => {}
    }
    Ok(())
}

#[cold]
fn not_begun(name: &str) -> Error {
    Error::new(Status::LIFECYCLE, format!("timer '{name}' was not begun; begin it first"))
}

fn check_samples(metrics: usize, history: usize) -> Result {
    let most = Diagnostics::SAMPLES;
    if metrics.saturating_mul(history) <= most {
        return Ok(());
    }
    let message = format!("{metrics} metrics with a history of {history} pass the limit of {most} values; keep fewer");
    Err(Error::new(Status::LIMIT, message))
}

/// The gate keeps updates to one thread at a time. The lock lets any other thread take a snapshot meanwhile, and no
/// callback runs under it.
pub(crate) struct DiagnosticsCore(Arc<Mutex<Table>>);

impl AsRef<DiagnosticsCore> for DiagnosticsCore {
    fn as_ref(&self) -> &Self {
        self
    }
}

impl DiagnosticsCore {
    pub(crate) fn new(history: u32, clock: Clock) -> Result<Self> {
        let history = history as usize;
        check_samples(1, history)?;
        let table = Table {
            names: Names::default(),
            series: Vec::new(),
            history,
            started: StartedTimers::default(),
            clock: Some(clock),
        };
        Ok(Self(Arc::new(Mutex::new(table))))
    }

    pub(crate) fn resolve(&self, key: MetricKey<'_>, kind: MetricKind) -> Result<MetricId> {
        Ok(self.0.lock().open(key, kind)?.id)
    }

    pub(crate) fn update(&self, key: MetricKey<'_>, kind: MetricKind, number: f64) -> Result {
        check_number(kind, number)?;
        let table = &mut *self.0.lock();
        let history = table.history;
        let series = table.open(key, kind)?;
        series.update(if kind == MetricKind::Counter { float::add(series.value, number) } else { number }, history);
        Ok(())
    }

    fn now(&self) -> Result<u64> {
        let clock = self.0.lock().clock.clone();
        clock.map(|clock| clock.now()).ok_or_else(|| Error::disposed(NOUN))
    }

    fn begin(&self, key: MetricKey<'_>) -> Result {
        // The look-up comes first, so that it is not timed.
        let id = self.resolve(key, MetricKind::Timer)?;
        let now = self.now()?;
        self.0.lock().find(id.into())?.begun = Some(now);
        Ok(())
    }

    fn end(&self, key: MetricKey<'_>) -> Result<f64> {
        // The name is read before the clock, because the host's clock could change the text.
        let id = match key {
            MetricKey::Id(id) => Ok(id),
            MetricKey::Name(name) => match self.0.lock().names.find(name) {
                Some(id) => Ok(MetricId(id)),
                None => limits::check_name(NAME, name).and(Err(not_begun(name))),
            },
        };
        let now = self.now()?;
        let table = &mut *self.0.lock();
        let history = table.history;
        let series = table.open(id?.into(), MetricKind::Timer)?;
        let begun = series.begun.take().ok_or_else(|| not_begun(&series.name))?;
        series.update(milliseconds(now.saturating_sub(begun)), history);
        Ok(series.value)
    }

    pub(crate) fn dispose(&self) {
        let clock = self.0.lock().clock.take();
        drop(clock);
    }
}

/// Counters, gauges and timers, each with a bounded history.
///
/// ```
/// let diagnostics = aura::Diagnostics::new(aura::DiagnosticsConfig::default())?;
/// let draws = diagnostics.resolve("draws", aura::MetricKind::Counter)?;
/// diagnostics.add(draws, 2.0)?;
/// diagnostics.add("draws", 3.0)?;
/// assert_eq!(diagnostics.snapshot()?.metrics()[0].history, [2.0, 5.0]);
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Diagnostics {
    gate: Arc<Gate<dyn AsRef<DiagnosticsCore> + Send>>,
    table: Arc<Mutex<Table>>,
    borrowed: bool,
}

impl Diagnostics {
    /// How many values a metric keeps, unless configured.
    pub const DEFAULT_HISTORY: u32 = 120;
    /// The most values that all the histories can hold together.
    pub const SAMPLES: usize = 1 << 24;

    /// Diagnostics that belong to no engine.
    pub fn new(config: DiagnosticsConfig) -> Result<Owned<Self>> {
        let core = DiagnosticsCore::new(config.history, config.clock)?;
        Ok(Owned::new(Self { table: core.0.clone(), gate: Arc::new(Gate::new(core)), borrowed: false }))
    }

    /// A view of `core`, which is behind `gate`.
    pub(crate) fn within(gate: Arc<Gate<dyn AsRef<DiagnosticsCore> + Send>>, core: &DiagnosticsCore) -> Self {
        Self { gate, table: core.0.clone(), borrowed: true }
    }

    fn enter<R>(&self, call: impl FnOnce(&DiagnosticsCore) -> Result<R>) -> Result<R> {
        self.gate.enter(|core| call(core.as_ref()))
    }

    /// The id of the metric with this name, which is made if it is new.
    pub fn resolve(&self, name: &str, kind: MetricKind) -> Result<MetricId> {
        self.enter(|core| core.resolve(name.into(), kind))
    }

    fn update(&self, key: MetricKey<'_>, kind: MetricKind, number: f64) -> Result {
        in_parallel_system(self.life(), |system| self.update_later(system, key, kind, number))
            .unwrap_or_else(|| self.enter(|core| core.update(key, kind, number)))
    }

    /// Adds a finite amount to a counter.
    pub fn add<'a>(&self, counter: impl Into<MetricKey<'a>>, amount: f64) -> Result {
        self.update(counter.into(), MetricKind::Counter, amount)
    }

    /// Sets a gauge to any number.
    pub fn set<'a>(&self, gauge: impl Into<MetricKey<'a>>, value: f64) -> Result {
        self.update(gauge.into(), MetricKind::Gauge, value)
    }

    /// Gives a timer milliseconds that were measured elsewhere.
    pub fn record<'a>(&self, timer: impl Into<MetricKey<'a>>, ms: f64) -> Result {
        self.update(timer.into(), MetricKind::Timer, ms)
    }

    /// Starts a timer. One that is already running starts again.
    pub fn begin<'a>(&self, timer: impl Into<MetricKey<'a>>) -> Result {
        let key = timer.into();
        in_parallel_system(self.life(), |system| self.begin_later(system, key))
            .unwrap_or_else(|| self.enter(|core| core.begin(key)))
    }

    /// Stops a timer that was begun, and records and returns its milliseconds.
    pub fn end<'a>(&self, timer: impl Into<MetricKey<'a>>) -> Result<f64> {
        let key = timer.into();
        in_parallel_system(self.life(), |system| self.end_later(system, key))
            .unwrap_or_else(|| self.enter(|core| core.end(key)))
    }

    /// A counter's total, a gauge's last value or a timer's last milliseconds.
    pub fn value<'a>(&self, metric: impl Into<MetricKey<'a>>) -> Result<f64> {
        self.enter(|core| Ok(core.0.lock().find(metric.into())?.value))
    }

    /// Zeroes every metric and forgets its history. Names keep their kinds and ids, and running timers continue.
    pub fn reset(&self) -> Result {
        self.enter(|core| {
            for series in &mut core.0.lock().series {
                (series.value, series.updates) = (0.0, 0);
                series.history.clear();
            }
            Ok(())
        })
    }

    /// Copies every metric. Any thread may call it. An update that arrives meanwhile waits for the copy to finish.
    pub fn snapshot(&self) -> Result<DiagnosticsSnapshot> {
        self.life().check_sound()?;
        let table = self.table.lock();
        let mut metrics = memory::with_capacity(table.series.len(), SNAPSHOT)?;
        let copied = table.series.iter().try_for_each(|series| series.copy().map(|metric| metrics.push(metric)));
        // A waiting update goes next, even if this thread takes snapshots in a tight loop.
        MutexGuard::unlock_fair(table);
        // A partial copy is freed first, because making the error needs memory too.
        let snapshot = copied.and(Some(DiagnosticsSnapshot(metrics)));
        snapshot.ok_or_else(|| memory::out_of_memory(SNAPSHOT))
    }

    /// Drops the clock and refuses updates; the values can still be read. An engine's diagnostics end with the
    /// engine, and refuse this.
    pub fn dispose(&self) -> Result {
        check_not_borrowed(self.borrowed, NOUN)?;
        self.teardown()
    }
}

impl Managed for Diagnostics {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    fn teardown(&self) -> Result {
        self.enter(|core| {
            core.dispose();
            Ok(())
        })
    }
}
