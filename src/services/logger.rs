use std::cell::Cell;
use std::ffi::{CStr, CString};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering};
use std::{fmt, mem};

use parking_lot::Mutex;

use super::check_not_borrowed;
use super::id_map::IdMap;
use super::rate_limit::RateLimit;
use crate::base::{Error, Gate, Id, Managed, Owned, Result, Status, limits};
use crate::time::Clock;

const NOUN: &str = "logger";
/// Stored in place of a level by a logger that follows its parent's.
const INHERIT: u8 = u8::MAX;
/// How many sinks may be running inside one another on one thread.
const SINK_DEPTH: usize = 4;
/// Marks a level of nesting that is not a sink.
const NO_SINK: Id = Id(u64::MAX);

thread_local! {
    /// The sinks that this thread is inside, then zeros.
    static RUNNING: Cell<[u64; SINK_DEPTH]> = const { Cell::new([0; SINK_DEPTH]) };
    /// How many sink calls the messages logged from inside sinks have caused, since the outermost message began.
    static NESTED_CALLS: Cell<usize> = const { Cell::new(0) };
}

/// How much a message matters, or the least that a logger lets through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum LogLevel {
    /// Detail for developers.
    Debug,
    /// The ordinary course of things.
    #[default]
    Info,
    /// Something is amiss, and the program goes on.
    Warn,
    /// Something has failed.
    Error,
    /// For a logger: let nothing through. No message has this level.
    Silent,
}

impl LogLevel {
    pub(crate) const ALL: [Self; 5] = [Self::Debug, Self::Info, Self::Warn, Self::Error, Self::Silent];

    pub(crate) fn c_name(self) -> &'static CStr {
        [c"debug", c"info", c"warn", c"error", c"silent"][self as usize]
    }
}

impl fmt::Display for LogLevel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.c_name().to_string_lossy())
    }
}

/// What a sink is shown. `Display` gives one line's text.
#[derive(Clone, Copy, Debug)]
pub struct LogRecord<'a> {
    /// How much it matters.
    pub level: LogLevel,
    /// Such as `net.lobby`; empty for the root, and `aura` for the library's own messages.
    pub scope: &'a str,
    /// The text.
    pub message: &'a str,
    /// How many repeats the rate limit held back since this message last passed.
    pub suppressed: u32,
    pub(crate) c_scope: &'a CStr,
    /// The same text, if it came from C, so that a C sink needs no copy.
    pub(crate) c_message: Option<&'a CStr>,
}

impl fmt::Display for LogRecord<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.scope.is_empty() { "" } else { ": " };
        write!(f, "[{}] {}{colon}{}", self.level, self.scope, self.message)?;
        if self.suppressed > 0 {
            write!(f, " (and {} more)", self.suppressed)?;
        }
        Ok(())
    }
}

/// How a logger starts.
#[derive(Clone, Default)]
pub struct LoggerConfig {
    level: LogLevel,
    clock: Clock,
}

impl LoggerConfig {
    /// The least level that passes. The default is `Info`.
    pub fn level(self, level: LogLevel) -> Self {
        Self { level, ..self }
    }

    /// Monotonic nanoseconds for the rate limit, in place of the system's clock.
    pub fn clock(self, read: impl Fn() -> u64 + Send + Sync + 'static) -> Self {
        Self { clock: Clock::injected(read), ..self }
    }
}

type Sink = Arc<dyn Fn(&LogRecord<'_>) -> Result + Send + Sync>;

/// What a root logger shares with all its descendants. No callback runs or is dropped under its lock.
#[derive(Default)]
struct Family {
    sinks: IdMap<Sink>,
    limit: Option<RateLimit>,
    clock: Clock,
    disposed: bool,
}

pub(crate) struct LoggerCore {
    family: Arc<Mutex<Family>>,
    parent: Option<Arc<LoggerCore>>,
    scope: CString,
    level: AtomicU8,
    disposed: AtomicBool,
}

impl LoggerCore {
    fn root(config: LoggerConfig) -> Arc<Self> {
        let family = Arc::new(Mutex::new(Family { clock: config.clock, ..Family::default() }));
        let level = AtomicU8::new(config.level as u8);
        Arc::new(Self { family, parent: None, scope: CString::default(), level, disposed: AtomicBool::new(false) })
    }

    pub(crate) fn standard() -> Arc<Self> {
        Self::root(LoggerConfig::default())
    }

    pub(super) fn level(&self) -> LogLevel {
        let own = LogLevel::ALL.get(usize::from(self.level.load(Ordering::Relaxed))).copied();
        own.or_else(|| self.parent.as_ref().map(|parent| parent.level())).unwrap_or_default()
    }

    fn check_open(&self) -> Result {
        let mut root = self;
        while let Some(parent) = &root.parent {
            root = parent;
        }
        let disposed = self.disposed.load(Ordering::Relaxed) || root.disposed.load(Ordering::Relaxed);
        if disposed { Err(Error::disposed(NOUN)) } else { Ok(()) }
    }

    /// Logs one of the library's own messages.
    #[cold]
    pub(crate) fn say(&self, level: LogLevel, message: &str) {
        self.write(level, c"aura", message, None);
    }

    fn write(&self, level: LogLevel, c_scope: &CStr, message: &str, c_message: Option<&CStr>) {
        if level < self.level() {
            return;
        }
        let running = RUNNING.get();
        let Some(depth) = running.iter().position(|&sink| sink == 0) else { return };
        if depth == 0 {
            NESTED_CALLS.set(0);
        } else if NESTED_CALLS.get() >= limits::ITEMS {
            // A limit on depth alone would let 100 sinks that each log make a hundred million calls.
            return;
        } else {
            NESTED_CALLS.set(NESTED_CALLS.get() + self.family.lock().sinks.len().max(1));
        }
        let scope = c_scope.to_str().unwrap_or_default();
        let passed = {
            // It counts as nested, so that a clock that logs cannot recurse for ever.
            let _inside = Inside::sink(NO_SINK, depth);
            self.pass_rate_limit(level, scope, message)
        };
        let Some(suppressed) = passed else { return };
        let record = LogRecord { level, scope, message, suppressed, c_scope, c_message };

        let last = self.family.lock().sinks.newest();
        let Some(last) = last else {
            let _ = writeln!(io::stderr().lock(), "{record}");
            return;
        };
        let (mut previous, mut failures) = (Id(0), Vec::new());
        while let Some((id, sink)) = self.sink_after(previous).filter(|(id, _)| *id <= last) {
            previous = id;
            // A sink is not shown what it logs itself.
            if running.contains(&id.0) {
                continue;
            }
            let _inside = Inside::sink(id, depth);
            if let Err(error) = sink(&record) {
                let removed = self.family.lock().sinks.remove(id);
                if removed.is_some() && failures.len() < limits::FAILURES {
                    failures.push(format!("sink {id} failed and was removed: {error}"));
                }
            }
        }
        for failure in failures {
            // It counts as nested, so that sinks that add failing sinks cannot recurse for ever.
            let _inside = Inside::sink(NO_SINK, depth);
            self.say(LogLevel::Warn, &failure);
        }
    }

    /// A message holds one sink at a time, so that any other sink can be released as soon as it is removed.
    fn sink_after(&self, previous: Id) -> Option<(Id, Sink)> {
        self.family.lock().sinks.after(previous).next().map(|(id, sink)| (id, sink.clone()))
    }

    /// Gives `None` if the message is held back, and otherwise how many were held back since it last passed.
    fn pass_rate_limit(&self, level: LogLevel, scope: &str, message: &str) -> Option<u32> {
        let family = self.family.lock();
        if family.limit.is_none() {
            return Some(0);
        }
        let clock = family.clock.clone();
        drop(family);
        let key = BuildHasherDefault::<DefaultHasher>::default().hash_one((level, scope, message));
        let now = clock.now();
        self.family.lock().limit.as_mut().map_or(Some(0), |limit| limit.pass(key, now))
    }

    pub(crate) fn dispose(&self) {
        self.disposed.store(true, Ordering::Relaxed);
        if self.parent.is_none() {
            let ended = mem::replace(&mut *self.family.lock(), Family { disposed: true, ..Family::default() });
            drop(ended);
        }
    }
}

/// Marks this thread as inside a sink until it is dropped.
struct Inside([u64; SINK_DEPTH]);

impl Inside {
    fn sink(id: Id, depth: usize) -> Self {
        let mut running = RUNNING.get();
        running[depth] = id.0;
        Self(RUNNING.replace(running))
    }
}

impl Drop for Inside {
    fn drop(&mut self) {
        RUNNING.set(self.0);
    }
}

/// Sends messages to sinks, or to stderr while it has none. Every method works from any thread.
///
/// ```
/// use aura::{LogLevel, Logger, LoggerConfig};
///
/// let logger = Logger::new(LoggerConfig::default());
/// logger.add_sink(|record| Ok(assert_eq!(record.to_string(), "[warn] net: slow")))?;
/// logger.child("net")?.log(LogLevel::Warn, "slow")?;
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Logger {
    core: Arc<LoggerCore>,
    /// Never entered: it only says when this logger ends.
    gate: Arc<Gate<dyn Send>>,
    borrowed: bool,
}

impl Logger {
    /// A root logger that belongs to no engine.
    pub fn new(config: LoggerConfig) -> Owned<Self> {
        Self::own(LoggerCore::root(config))
    }

    fn own(core: Arc<LoggerCore>) -> Owned<Self> {
        Owned::new(Self { core, gate: Arc::new(Gate::new(())), borrowed: false })
    }

    pub(crate) fn within(gate: Arc<Gate<dyn Send>>, core: Arc<LoggerCore>) -> Self {
        Self { core, gate, borrowed: true }
    }

    /// A logger whose scope is this one's, a dot and `name`. It shares the root's sinks and rate limit, and follows
    /// this one's level until it is given its own.
    pub fn child(&self, name: &str) -> Result<Owned<Self>> {
        self.core.check_open()?;
        limits::check_name("a logger's name", name)?;
        let scope = if self.scope().is_empty() { name.to_owned() } else { format!("{}.{name}", self.scope()) };
        limits::check_name("a logger's whole scope", &scope)?;
        Ok(Self::own(Arc::new(LoggerCore {
            family: self.core.family.clone(),
            parent: Some(self.core.clone()),
            scope: CString::new(scope).unwrap_or_default(),
            level: AtomicU8::new(INHERIT),
            disposed: AtomicBool::new(false),
        })))
    }

    /// Such as `net.lobby`; empty for a root.
    pub fn scope(&self) -> &str {
        self.core.scope.to_str().unwrap_or_default()
    }

    /// Shows a message to each sink, on this thread, if its level and the rate limit let it through.
    pub fn log(&self, level: LogLevel, message: &str) -> Result {
        self.log_both(level, message, None)
    }

    pub(crate) fn log_both(&self, level: LogLevel, message: &str, c_message: Option<&CStr>) -> Result {
        if level == LogLevel::Silent {
            return Err(Error::invalid("a message's level is silent; use debug, info, warn or error"));
        }
        self.core.check_open()?;
        self.core.write(level, &self.core.scope, message, c_message);
        Ok(())
    }

    /// The least level that passes.
    pub fn level(&self) -> LogLevel {
        self.core.level()
    }

    /// Sets the least level that passes, here and in the descendants that have none of their own.
    pub fn set_level(&self, level: LogLevel) -> Result {
        self.core.check_open()?;
        self.core.level.store(level as u8, Ordering::Relaxed);
        Ok(())
    }

    /// Lets each distinct message through `most` times in `seconds`, for the whole family. 0 lifts the limit.
    pub fn set_rate_limit(&self, most: u32, seconds: f64) -> Result {
        self.core.check_open()?;
        self.core.family.lock().limit = RateLimit::new(most, seconds)?;
        Ok(())
    }

    /// Adds a sink for the whole family. Several threads may be in it at once. If it fails, it is removed.
    pub fn add_sink(&self, sink: impl Fn(&LogRecord<'_>) -> Result + Send + Sync + 'static) -> Result<Id> {
        self.add_shared_sink(Arc::new(sink), drop)
    }

    /// `tell` gets the id before any thread can run the sink.
    pub(crate) fn add_shared_sink(&self, sink: Sink, tell: impl FnOnce(Id)) -> Result<Id> {
        self.core.check_open()?;
        let mut family = self.core.family.lock();
        if family.disposed {
            return Err(Error::disposed(NOUN));
        }
        family.sinks.reserve("sinks")?;
        let id = Id::next();
        tell(id);
        family.sinks.push(id, sink);
        Ok(id)
    }

    /// Removes a sink. If a thread is in it, that thread drops it on its way out.
    pub fn remove_sink(&self, sink: Id) -> Result {
        let removed = self.core.family.lock().sinks.remove(sink);
        removed.map(drop).ok_or_else(|| {
            Error::new(Status::NOT_FOUND, format!("sink {sink} is not on this logger; it was removed, or it failed"))
        })
    }

    /// Ends this logger. A root also drops the sinks and ends its descendants. An engine's logger ends with the
    /// engine, and refuses this.
    pub fn dispose(&self) -> Result {
        check_not_borrowed(self.borrowed, NOUN)?;
        self.teardown()
    }
}

impl Managed for Logger {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        &self.gate
    }

    fn teardown(&self) -> Result {
        self.core.dispose();
        Ok(())
    }
}
