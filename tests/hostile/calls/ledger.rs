//! What the host knows, and the promises that it holds the library to.

use std::any::Any;
use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::without_provenance_mut;

use super::handles::{self, Known, Life, Made};
use super::input::one_in;
use crate::api::*;

/// What one sequence did.
#[derive(Default)]
pub struct Report {
    /// Each export called, the kind of callback that called it ("" for none), and its status.
    pub calls: Vec<(&'static str, &'static str, aura_status_t)>,
    /// Broken promises.
    pub faults: Vec<String>,
    calls_before_fault: usize,
}

impl Report {
    /// The calls that led up to the first fault.
    pub fn last_calls(&self) -> &[(&'static str, &'static str, aura_status_t)] {
        &self.calls[self.calls_before_fault.saturating_sub(12)..self.calls_before_fault]
    }
}

/// A `user` pointer is one of these's index, plus one.
#[derive(Default)]
pub(super) struct User {
    given_to: &'static str,
    has_release: bool,
    called: bool,
    active: u32,
    released: bool,
    /// Its registration failed, or the call that it was a visitor of has returned.
    pub(super) void: bool,
    /// The handle whose end releases it.
    pub(super) owner: usize,
    /// It has to be released by the time that the outermost call returns.
    pub(super) due: bool,
    /// Freed at its release, so that a sanitizer sees any later use.
    memory: Vec<u8>,
}

/// A call that is being prepared or made.
#[derive(Default)]
pub(super) struct Call {
    pub(super) name: &'static str,
    /// The first is its subject.
    pub(super) handles: Vec<usize>,
    /// One of them must be refused.
    pub(super) has_bad_handle: bool,
    pub(super) user: Option<usize>,
    visitor: Option<usize>,
    pub(super) removes: Option<usize>,
    pub(super) made: Option<Made>,
    pub(super) id: Option<*mut aura_id_t>,
    /// Out-parameters, which a failure must leave alone.
    pub(super) outputs: Vec<*const [u8]>,
    /// Freed as soon as the call returns, so that a sanitizer sees any later use.
    pub(super) memory: Vec<Box<dyn Any>>,
}

#[derive(Default)]
pub(super) struct Host {
    pub(super) input: std::vec::IntoIter<u8>,
    pub(super) mix: &'static [usize],
    pub(super) extreme: bool,
    pub(super) tour: Option<super::Tour>,
    pub(super) now: u64,
    pub(super) names: u32,
    pub(super) callbacks: u32,
    pub(super) handles: Vec<Known>,
    /// The export that gave it, the handle that it belongs to, the id and its user.
    pub(super) ids: Vec<(&'static str, usize, aura_id_t, Option<usize>)>,
    /// The handle that the next call must take.
    pub(super) forced: Option<usize>,
    pub(super) users: Vec<User>,
    pub(super) stack: Vec<Call>,
    pub(super) inside: Vec<&'static str>,
    /// The schedulers that are in `run`.
    pub(super) loops: Vec<usize>,
    pub(super) deadline: usize,
    /// What the latest recording has written.
    pub(super) tape: Vec<u8>,
    /// The latest state that a rollback has exported.
    pub(super) exported: Vec<u8>,
    /// Each rollback that there has been, and its scheduler's owner.
    pub(super) rollbacks: Vec<(usize, usize)>,
    /// The schedulers whose parallel systems are running.
    pub(super) in_batch: Vec<usize>,
    pub(super) folder: Option<tempfile::TempDir>,
    handles_before: u64,
    report: Report,
}

/// What an out-parameter holds before a call.
pub(super) const UNWRITTEN: u8 = 0xa5;

thread_local!(static HOST: RefCell<Host> = RefCell::default());

/// `look` must not call the library.
pub(super) fn with<R>(look: impl FnOnce(&mut Host) -> R) -> R {
    HOST.with_borrow_mut(look)
}

impl Host {
    pub(super) fn call(&mut self) -> &mut Call {
        self.stack.last_mut().expect("arguments are made inside a call")
    }

    pub(super) fn fault(&mut self, what: String) {
        let calls: Vec<_> = self.stack.iter().map(|call| call.name).collect();
        if self.report.faults.is_empty() {
            self.report.calls_before_fault = self.report.calls.len();
        }
        self.report.faults.push(format!("{what}; in the calls {calls:?} and the callbacks {:?}", self.inside));
    }

    fn new_user(&mut self) -> usize {
        let given_to = self.call().name;
        self.users.push(User { given_to, ..User::default() });
        self.users.len() - 1
    }

    /// Notes that a callback starts. `release` is one too.
    pub(super) fn enter(&mut self, kind: &'static str, pointer: *mut c_void) {
        self.inside.push(kind);
        let Some(user) = self.users.get_mut(pointer.addr().wrapping_sub(1)) else {
            return self.fault(format!("{kind} got the unknown user {pointer:?}"));
        };
        let wrong = match () {
            () if user.void => Some("after that call failed or ended"),
            () if user.released => Some("after its release"),
            () if kind == "aura_release_fn" && user.active > 0 => Some("while its callback was running"),
            () => None,
        };
        if kind == "aura_release_fn" {
            (user.released, user.memory) = (true, Vec::new());
        }
        user.called = true;
        user.active += 1;
        let given_to = user.given_to;
        wrong.into_iter().for_each(|when| self.fault(format!("{kind}, given to {given_to}, was called {when}")));
    }

    pub(super) fn leave(&mut self, pointer: *mut c_void) {
        self.inside.pop();
        self.users.get_mut(pointer.addr().wrapping_sub(1)).into_iter().for_each(|user| user.active -= 1);
    }
}

/// The `user` of a registration.
pub(super) fn user() -> *mut c_void {
    with(|host| {
        let index = host.new_user();
        host.call().user = Some(index);
        without_provenance_mut(index + 1)
    })
}

/// The `release` of the `user` just made.
pub(super) fn release() -> aura_release_fn {
    let release = super::callbacks::RELEASE.filter(|_| !one_in(16));
    with(|host| {
        let index = host.call().user.expect("the user comes first");
        host.users[index].has_release = release.is_some();
    });
    release
}

/// Memory that belongs to the `user` just made.
pub(super) fn memory_until_release(size: usize) -> *mut c_void {
    with(|host| {
        let index = host.call().user.expect("the user comes first");
        host.users[index].memory = vec![0; size];
        host.users[index].memory.as_mut_ptr().cast()
    })
}

/// A `user` that a callback hands over. The library has to release it, even if its call then fails.
pub(super) fn adopted_user() -> *mut c_void {
    with(|host| {
        let index = host.new_user();
        host.users[index].has_release = true;
        without_provenance_mut(index + 1)
    })
}

/// The `user` of a callback that lasts for one call.
pub(super) fn visitor() -> *mut c_void {
    with(|host| {
        let index = host.new_user();
        host.call().visitor = Some(index);
        without_provenance_mut(index + 1)
    })
}

/// What an export returns. Only a status can be a failure.
pub(super) trait Returned: Sized {
    fn status(self) -> aura_status_t {
        AURA_OK
    }
}

impl Returned for () {}
impl Returned for bool {}
impl Returned for u32 {}
impl Returned for u64 {}

impl Returned for aura_status_t {
    fn status(self) -> aura_status_t {
        self
    }
}

impl Returned for *const c_char {
    fn status(self) -> aura_status_t {
        super::callbacks::read_text(self);
        AURA_OK
    }
}

pub(super) fn open(bytes: &[u8]) {
    let fresh = Host { input: Vec::from(bytes).into_iter(), handles_before: aura_live_handles(), ..Host::default() };
    with(|host| *host = fresh);
}

pub(super) fn begin(name: &'static str) {
    with(|host| host.stack.push(Call { name, ..Call::default() }));
}

pub(super) fn end(status: aura_status_t) -> aura_status_t {
    let message = if status == AURA_OK { c"" } else { unsafe { CStr::from_ptr(aura_last_error()) } };
    let made = with(|host| {
        let call = host.stack.pop().expect("it was begun");
        host.report.calls.push((call.name, host.inside.last().copied().unwrap_or(""), status));
        if let Some(wrong) = judge(host, &call, status, message).or_else(|| super::workers::judge(host, &call, status))
        {
            host.fault(format!("{} {wrong}: status {status}, {message:?}", call.name));
        }
        call.visitor.into_iter().for_each(|index| host.users[index].void = true);
        call.user.into_iter().for_each(|index| host.users[index].void = status != AURA_OK);
        handles::record(host, &call, status)
    });
    made.into_iter().for_each(handles::prepare);
    status
}

fn judge(host: &Host, call: &Call, status: aura_status_t, message: &CStr) -> Option<&'static str> {
    let is_written = |&output: &*const [u8]| unsafe { &*output }.iter().any(|&byte| byte != UNWRITTEN);
    let is_live = |&handle: &usize| handles::life(host, handle) == Some(Life::Live);
    let user = call.user.map(|index| &host.users[index]);
    match status {
        AURA_OK => call.has_bad_handle.then_some("took a bad handle"),
        _ if call.name == "aura_set_error" => None,
        AURA_ERR_PANIC => Some("panicked"),
        AURA_ERR_BUSY if host.inside.is_empty() || !message.to_bytes().starts_with(b"parallel systems") => {
            Some("was busy, with one thread and no parallel system")
        }
        AURA_ERR_INVALID_HANDLE if !call.has_bad_handle && call.handles.iter().all(is_live) => {
            Some("refused a good handle")
        }
        _ if message.is_empty() || message.to_str().is_err() => Some("failed with no readable message"),
        _ if user.is_some_and(|user| user.released) => Some("failed, yet released its user"),
        // A recording fails to start if its header cannot be written.
        _ if user.is_some_and(|user| user.called) && call.name != "aura_scheduler_start_recording" => {
            Some("failed, yet called back")
        }
        _ => call.outputs.iter().any(is_written).then_some("failed, yet wrote a result"),
    }
}

/// Checks what holds whenever no call is in progress.
pub(super) fn settle() {
    with(|host| {
        handles::bury(host);
        for index in 0..host.users.len() {
            let user = &mut host.users[index];
            if std::mem::take(&mut user.due) && user.has_release && !user.void && !user.released {
                let given_to = user.given_to;
                host.fault(format!("the user given to {given_to} is over, and was not released"));
            }
        }
    });
}

pub(super) fn close() -> Report {
    with(|host| host.users.iter_mut().for_each(|user| user.due = true));
    settle();
    let mut host = with(std::mem::take);
    if aura_live_handles() != host.handles_before {
        host.fault(format!("{} handles are left, not {}", aura_live_handles(), host.handles_before));
    }
    host.report
}
