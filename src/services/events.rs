use std::any::Any;
use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char, c_void};
use std::ptr;
use std::sync::Arc;

use elsa::FrozenVec;

use super::check_not_borrowed;
use super::id_map::IdMap;
use super::listeners::{Listener, Listeners, Outcomes};
use super::logger::{LogLevel, LoggerCore};
use super::names::Names;
use super::nesting::{self, Nesting};
use crate::base::{
    Driving, Error, Failure, Gate, Id, Life, Managed, Owned, Part, Reporter, Result, Status, in_parallel_system, limits,
};

const NOUN: &str = "event bus";

/// Stands for an event's name on one bus. [`Events::resolve`] gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct EventId(pub(crate) u64);

impl EventId {
    /// An engine's state has changed. The value is a `StateChange`.
    pub const STATE_CHANGED: Self = Self(1);
    /// An engine's frame has run CLEANUP. The value is the frame's context.
    pub const FRAME: Self = Self(2);
    /// A system, a queue, a task or a listener has failed. The value is a [`Failure`].
    pub const ERROR: Self = Self(3);
}

/// `aura_event_t`.
#[repr(C)]
pub(crate) struct RawEvent {
    pub(crate) id: u64,
    pub(crate) payload: *const c_void,
    pub(crate) payload_size: usize,
}

/// `aura_error_t`.
#[repr(C)]
pub(crate) struct RawError {
    pub(crate) status: i32,
    pub(crate) phase: u32,
    pub(crate) source: *const c_char,
    pub(crate) message: *const c_char,
}

impl RawError {
    pub(crate) const NO_PHASE: u32 = 255;
}

/// What a listener is shown.
pub struct Event<'a> {
    pub(super) raw: RawEvent,
    bytes: &'a [u8],
    value: &'a dyn Any,
}

impl<'a> Event<'a> {
    /// C listeners see `raw`, and Rust ones `value`.
    #[inline]
    pub(crate) fn built_in<T>(id: EventId, raw: &'a T, value: &'a dyn Any) -> Self {
        let raw = RawEvent { id: id.0, payload: ptr::from_ref(raw).cast(), payload_size: size_of::<T>() };
        Self { raw, bytes: &[], value }
    }

    #[inline(always)]
    fn emitted(id: EventId, raw: *const [u8], bytes: &'a [u8]) -> Self {
        let payload = if raw.is_empty() { ptr::null() } else { raw.cast() };
        Self { raw: RawEvent { id: id.0, payload, payload_size: raw.len() }, bytes, value: &() }
    }

    /// Which event this is.
    pub fn id(&self) -> EventId {
        EventId(self.raw.id)
    }

    /// What was given to `emit`. It is empty for a built-in event.
    pub fn payload(&self) -> &'a [u8] {
        self.bytes
    }

    /// A built-in event's value, if it is a `T`.
    pub fn value<T: 'static>(&self) -> Option<&'a T> {
        self.value.downcast_ref()
    }
}

struct Channel {
    id: EventId,
    /// `None` for a built-in event, which the host cannot emit.
    payload_size: Option<usize>,
    listeners: Listeners,
    name: Box<str>,
}

impl Channel {
    fn new(id: EventId, payload_size: Option<usize>, name: &str) -> Box<Self> {
        Box::new(Self { id, payload_size, listeners: Listeners::default(), name: name.into() })
    }
}

pub(crate) struct EventsCore {
    /// It grows through a shared reference, so a listener can name a new event while its own is in use.
    channels: FrozenVec<Box<Channel>>,
    names: RefCell<Names>,
    /// Each listener's event.
    event_of: RefCell<IdMap<EventId>>,
    nesting: Nesting,
    disposed: Cell<bool>,
    reporting: Driving,
    /// Logs a source once, so that a system that fails in every frame does not flood the log.
    logged: Reporter,
    logger: Arc<LoggerCore>,
}

impl AsRef<EventsCore> for EventsCore {
    #[inline]
    fn as_ref(&self) -> &Self {
        self
    }
}

impl EventsCore {
    /// `logger` gets the failures that nobody listens for.
    pub(crate) fn new(logger: Arc<LoggerCore>) -> Self {
        let (channels, mut names) = (FrozenVec::new(), Names::default());
        // Index 0 is a blank, so that no id is 0.
        for (index, name) in (0..).zip(["\0", "aura.state_changed", "aura.frame", "aura.error"]) {
            let id = EventId(if index == 0 { u64::MAX } else { index });
            names.add_fixed(name, id.0);
            channels.push(Channel::new(id, None, name));
        }
        Self {
            channels,
            names: RefCell::new(names),
            event_of: RefCell::default(),
            nesting: Nesting::default(),
            disposed: Cell::new(false),
            reporting: Driving::default(),
            logged: Reporter::default(),
            logger,
        }
    }

    #[inline(always)]
    fn channel(&self, event: EventId) -> Result<&Channel> {
        #[cold]
        fn unknown(event: EventId) -> Error {
            Error::new(Status::NOT_FOUND, format!("event {} is not of this bus; resolve its name here", event.0))
        }
        self.channels.get(Names::index(event.0)).filter(|channel| channel.id == event).ok_or_else(|| unknown(event))
    }

    #[inline]
    fn check_open(&self) -> Result {
        if self.disposed.get() { Err(Error::disposed(NOUN)) } else { Ok(()) }
    }

    fn resolve(&self, name: &str, payload_size: usize) -> Result<EventId> {
        const WHAT: &str = "an event's name";
        self.check_open()?;
        limits::check_name(WHAT, name)?;
        let mut names = self.names.borrow_mut();
        if let Some(key) = names.find(name) {
            let channel = self.channel(EventId(key))?;
            let fits = channel.payload_size.is_none_or(|size| size == payload_size);
            return if fits { Ok(channel.id) } else { Err(wrong_payload(channel, payload_size)) };
        }
        if payload_size > limits::PAYLOAD_BYTES {
            let most = limits::PAYLOAD_BYTES;
            let message = format!("event '{name}' has a payload of {payload_size} bytes; the limit is {most}");
            return Err(Error::new(Status::LIMIT, message));
        }
        let id = EventId(names.add(name, WHAT, "events")?);
        self.channels.push(Channel::new(id, Some(payload_size), name));
        Ok(id)
    }

    #[inline(always)]
    fn emit(&self, event: &Event<'_>, life: &Life) -> Result {
        self.check_open()?;
        let channel = self.channel(EventId(event.raw.id))?;
        if channel.payload_size != Some(event.raw.payload_size) {
            return Err(wrong_payload(channel, event.raw.payload_size));
        }
        self.nesting.within(
            &channel.name,
            &channel.listeners,
            #[inline(always)]
            || channel.listeners.emit(event, life, self),
        )
    }

    /// Emits a built-in event, and says whether it had a listener.
    pub(crate) fn announce(&self, event: &Event<'_>, life: &Life) -> bool {
        let heard = self.channel(event.id()).ok().filter(|channel| channel.listeners.count() > 0);
        heard.map(|channel| channel.listeners.emit(event, life, self)).is_some()
    }

    /// Emits the error event. A failure that nobody hears of is logged, unless it was `handled` elsewhere.
    #[cold]
    pub(crate) fn report(&self, failure: &Failure, handled: bool, life: &Life) {
        // A failure that happens inside an error listener is not emitted, because that could go on for ever.
        let heard = self.reporting.start(NOUN, "report").is_ok_and(|_reporting| {
            let text = |text: &str| CString::new(text.replace('\0', "\u{fffd}")).unwrap_or_default();
            let (source, message) = (text(&failure.source), text(&failure.message));
            let phase = failure.phase.map_or(RawError::NO_PHASE, |phase| phase as u32);
            let raw = RawError { status: failure.status.0, phase, source: source.as_ptr(), message: message.as_ptr() };
            self.announce(&Event::built_in(EventId::ERROR, &raw, failure), life)
        });
        if !heard && !handled && self.logger.level() <= LogLevel::Error && self.logged.is_first(failure) {
            self.logger.say(LogLevel::Error, &format!("{failure} (logged once)"));
        }
    }

    /// Removes one event's listeners, or all. They are all stopped first, because a `release` may emit.
    fn clear(&self, only: Option<&Channel>) {
        let channels = || only.into_iter().chain(self.channels.iter().take_while(|_| only.is_none()));
        for channel in channels() {
            channel.listeners.retire_all(&mut |listener| self.forget(listener));
        }
        channels().for_each(|channel| channel.listeners.settle());
    }

    fn forget(&self, listener: Id) {
        self.event_of.borrow_mut().remove(listener);
    }

    pub(crate) fn dispose(&self) {
        self.disposed.set(true);
        self.clear(None);
    }
}

impl Outcomes for EventsCore {
    fn spent(&self, listener: Id) {
        self.forget(listener);
    }

    fn failed(&self, event: &Event<'_>, error: Error, life: &Life) {
        let name = self.channel(event.id()).map_or("", |channel| &channel.name);
        self.report(&Failure::new(format!("listener:{name}"), None, error), false, life);
    }
}

#[cold]
fn wrong_payload(channel: &Channel, given: usize) -> Error {
    let name = &channel.name;
    Error::invalid(match channel.payload_size {
        Some(size) => format!("event '{name}' has a payload of {size} bytes, not {given}; give that size"),
        None => format!("event '{name}' is built in, and only Aura emits it; resolve a name of your own"),
    })
}

/// Named events, whose listeners run in order, inside `emit`.
///
/// ```
/// let events = aura::Events::new();
/// let hit = events.resolve("hit", 1)?;
/// events.on(hit, |event| Ok(assert_eq!(event.payload(), [7])))?;
/// events.emit(hit, &[7])?;
/// # Ok::<(), aura::Error>(())
/// ```
#[derive(Clone)]
pub struct Events {
    core: Part<EventsCore>,
    borrowed: bool,
}

impl Events {
    /// How deep emits may nest.
    pub const DEPTH: u32 = nesting::DEPTH;

    /// A bus that belongs to no engine.
    pub fn new() -> Owned<Self> {
        let core = EventsCore::new(LoggerCore::standard());
        Owned::new(Self { core: Part::of(Arc::new(Gate::new(core))), borrowed: false })
    }

    pub(crate) fn within(gate: Arc<Gate<impl AsRef<EventsCore> + Send + 'static>>) -> Self {
        Self { core: Part::of(gate), borrowed: true }
    }

    #[inline]
    fn enter<R>(&self, call: impl FnOnce(&EventsCore) -> Result<R>) -> Result<R> {
        self.core.enter(call)
    }

    /// The id of the event with this name. The first call for a name fixes its payload's size in bytes.
    pub fn resolve(&self, name: &str, payload_size: usize) -> Result<EventId> {
        self.enter(|core| core.resolve(name, payload_size))
    }

    /// Adds a listener after the others. One added during an emit waits for the next.
    pub fn on(&self, event: EventId, listener: impl Fn(&Event<'_>) -> Result + Send + 'static) -> Result<Id> {
        self.listen(event, false, Listener::Closure(Box::new(listener)))
    }

    /// As [`on`](Self::on), for a listener that is removed just before it runs.
    pub fn once(&self, event: EventId, listener: impl Fn(&Event<'_>) -> Result + Send + 'static) -> Result<Id> {
        self.listen(event, true, Listener::Closure(Box::new(listener)))
    }

    pub(crate) fn listen(&self, event: EventId, once: bool, listener: Listener) -> Result<Id> {
        self.enter(|core| {
            core.check_open()?;
            let listeners = &core.channel(event)?.listeners;
            limits::check_room("listeners", listeners.held())?;
            core.event_of.borrow_mut().reserve("listeners")?;
            let id = Id::next();
            core.event_of.borrow_mut().push(id, event);
            listeners.add(id, once, listener);
            Ok(id)
        })
    }

    /// Removes a listener. It does not run again, even in an emit in progress.
    pub fn off(&self, listener: Id) -> Result {
        self.enter(|core| {
            let event = core.event_of.borrow_mut().remove(listener).ok_or_else(|| {
                Error::new(Status::NOT_FOUND, format!("listener {listener} is not on this bus, or was removed"))
            })?;
            core.channel(event)?.listeners.remove(listener);
            Ok(())
        })
    }

    /// Runs the event's listeners. Their failures go to [`EventId::ERROR`], not to the caller.
    ///
    /// From a parallel system of the bus's engine, it copies the payload, and they run when the batch ends.
    #[inline]
    pub fn emit(&self, event: EventId, payload: &[u8]) -> Result {
        self.emit_later(event, payload, true).unwrap_or_else(|| self.emit_raw(event, payload, payload))
    }

    /// In a parallel system, leaves the emit for the end of the batch. `shows_bytes` is false for a C host.
    #[inline(always)]
    pub(crate) fn emit_later(&self, event: EventId, payload: &[u8], shows_bytes: bool) -> Option<Result> {
        in_parallel_system(self.core.life(), |system| {
            let events = self.clone();
            system.defer(payload, move |copy| match shows_bytes {
                true => events.emit(event, copy),
                false => events.emit_raw(event, ptr::from_mut(copy), &[]),
            })
        })
    }

    /// C listeners get `raw`, and closures get `bytes`. A C host passes no `bytes`: its listeners may write to the
    /// payload, and a Rust reference would promise that nobody does.
    #[inline(always)]
    pub(crate) fn emit_raw(&self, event: EventId, raw: *const [u8], bytes: &[u8]) -> Result {
        self.core.enter(
            #[inline(always)]
            |core| core.emit(&Event::emitted(event, raw, bytes), self.core.life()),
        )
    }

    /// As [`emit_raw`](Self::emit_raw), for a C call that has come in through its handle's shortcut.
    #[inline(always)]
    pub(crate) fn emit_inside(&self, event: EventId, raw: *const [u8]) -> Result {
        let life = self.core.life();
        self.core.use_inside(
            #[inline(always)]
            move |core| core.emit(&Event::emitted(event, raw, &[]), life),
        )
    }

    /// How many listeners the event has.
    pub fn listener_count(&self, event: EventId) -> Result<usize> {
        self.enter(|core| Ok(core.channel(event)?.listeners.count()))
    }

    /// Removes the event's listeners.
    pub fn clear(&self, event: EventId) -> Result {
        self.enter(|core| core.channel(event).map(|channel| core.clear(Some(channel))))
    }

    /// Removes every listener. Ids stay valid.
    pub fn clear_all(&self) -> Result {
        self.enter(|core| {
            core.clear(None);
            Ok(())
        })
    }

    /// Removes every listener and refuses further use. An engine's bus ends with the engine, and refuses this.
    pub fn dispose(&self) -> Result {
        check_not_borrowed(self.borrowed, NOUN)?;
        self.teardown()
    }
}

impl Managed for Events {
    #[inline]
    fn gate(&self) -> &Gate<impl Send + ?Sized> {
        self.core.owner()
    }

    #[inline(always)]
    fn life(&self) -> &Life {
        self.core.life()
    }

    fn teardown(&self) -> Result {
        self.enter(|core| {
            core.dispose();
            Ok(())
        })
    }
}
