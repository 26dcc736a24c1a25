use std::any::Any;
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use super::guard::panicked;
use super::slot::{Gated, Pin};
use super::table::{self, Entry};
use super::{Out, guard, required, with_c_error};
use crate::base::{Managed, RawGate};
use crate::ffi::common::{aura_error_fn, aura_status_t};
use crate::{Error, Object, Owned, Result, Status};

/// Ties an opaque C type to the object behind it.
pub(crate) trait Handle: Sized + 'static {
    type Object: Object;
    /// The C type's name.
    const NAME: &'static str;
    /// Whether [`with_shortcut`] can check the handle and enter the gate in one atomic step. Of the handles that share a
    /// gate, only the first that asks for this gets it.
    const SHORTCUT: bool = false;

    /// Adds the handles that are borrowed from this one.
    fn parts(_object: &Self::Object, _parts: &mut Parts) -> Result {
        Ok(())
    }

    /// Tells an object its handle, before the host sees either.
    fn published(_object: &Self::Object, _handle: *mut Self) {}
}

enum Held<T: Object> {
    Owned(Owned<T>),
    Borrowed(T),
}

impl<T: Object> Held<T> {
    #[inline]
    fn object(&self) -> &T {
        match self {
            Self::Owned(owned) => owned,
            Self::Borrowed(view) => view,
        }
    }
}

impl<T: Object> Gated for Held<T> {
    fn gate(&self) -> &RawGate {
        self.object().gate()
    }
}

/// The borrowed handles of an owner that is being given a handle. If that fails, dropping this ends them again.
#[derive(Default)]
pub(crate) struct Parts(Vec<(&'static str, usize)>);

impl Parts {
    pub(crate) fn add<H: Handle>(&mut self, view: H::Object) -> Result {
        self.0.push((H::NAME, insert::<H>(Held::Borrowed(view))?.addr()));
        Ok(())
    }
}

impl Drop for Parts {
    fn drop(&mut self) {
        self.0.drain(..).for_each(|(_, handle)| table::remove(handle));
    }
}

fn insert<H: Handle>(held: Held<H::Object>) -> Result<*mut H> {
    let object = held.object().clone();
    let mut parts = Parts::default();
    H::parts(&object, &mut parts)?;
    let entry = Entry::new(held, H::NAME, parts.0.clone());
    let handle = ptr::without_provenance_mut(table::insert(entry, H::SHORTCUT)?);
    parts.0.clear();
    H::published(&object, handle);
    Ok(handle)
}

/// Gives an object a handle, which the host must destroy.
pub(crate) fn publish<H: Handle>(owned: Owned<H::Object>) -> Result<*mut H> {
    insert(Held::Owned(owned))
}

/// The body of a `create`: `make` runs only if `out` is there to take the handle.
pub(crate) unsafe fn create<H: Handle>(
    out: *mut *mut H,
    make: impl FnOnce() -> Result<Owned<H::Object>>,
) -> aura_status_t {
    guard(|| {
        // SAFETY: the caller's `out` is NULL or writable.
        let out = unsafe { Out::required(out, "out") }?;
        out.write(publish(make()?)?)
    })
}

/// The body of an export that takes one handle. All exports of a noun share one copy of the lookup and its error paths,
/// which would otherwise be a quarter of the library.
#[inline(always)]
pub(crate) fn with<H: Handle>(handle: *mut H, call: impl FnOnce(&H::Object) -> Result) -> aura_status_t {
    #[inline(never)]
    fn shared<H: Handle>(handle: *mut H, call: &mut dyn FnMut(&H::Object) -> Result) -> aura_status_t {
        guard(|| using(handle, call))
    }
    let mut call = Some(call);
    shared(handle, &mut |object| call.take().map_or(Ok(()), |call| call(object)))
}

/// As [`with`], but quicker, and `call` starts inside the gate. It is for an export that needs the gate anyway.
///
/// `None` if the handle has no [shortcut](Handle::SHORTCUT), or is bad, or the gate is not free. The export then goes on
/// with [`with`].
#[inline(always)]
pub(crate) fn with_shortcut<H: Handle>(
    handle: *mut H,
    call: impl FnOnce(&H::Object) -> Result,
) -> Option<aura_status_t> {
    let entered = table::enter(handle.addr())?;
    Some(guard(
        #[inline(always)]
        move || {
            let result = call_on(&entered, handle, call);
            // Leaving may run deferred calls, so it too is guarded.
            entered.leave();
            result
        },
    ))
}

/// Looks a handle up for the length of `call`. For use inside a guard, such as for an export's second handle.
#[inline(always)]
pub(crate) fn using<H: Handle, R>(handle: *mut H, call: impl FnOnce(&H::Object) -> Result<R>) -> Result<R> {
    call_on(&*pin(handle)?, handle, call)
}

#[inline(always)]
fn call_on<H: Handle, R>(entry: &Entry, handle: *mut H, call: impl FnOnce(&H::Object) -> Result<R>) -> Result<R> {
    let object = held::<H>(entry, handle)?.object();
    object.life().check_sound()?;
    match catch_unwind(AssertUnwindSafe(move || call(object))) {
        Ok(Ok(value)) => Ok(value),
        Ok(Err(error)) => Err(keep_failures(entry, error)),
        Err(payload) => Err(poison(object, payload)),
    }
}

#[cold]
fn poison(object: &impl Managed, payload: Box<dyn Any + Send>) -> Error {
    object.life().poison();
    // A destroy that was waiting for this call to end still has to happen.
    let _ = object.when_free(Box::new(|| Ok(())));
    panicked(payload)
}

#[cold]
fn keep_failures(entry: &Entry, error: Error) -> Error {
    if !error.failures().is_empty() {
        *entry.failures.lock() = error.failures().to_vec();
    }
    error
}

/// The body of an export that hands out a borrowed handle.
pub(crate) unsafe fn part<H: Handle, P: Handle>(owner: *mut H, out: *mut *mut P) -> aura_status_t {
    with(owner, |_| {
        // SAFETY: the caller's `out` is NULL or writable.
        let out = unsafe { Out::required(out, "out") }?;
        out.write(ptr::without_provenance_mut(find_part(owner.addr(), H::NAME, P::NAME)?))
    })
}

fn find_part(owner: usize, owner_name: &str, name: &str) -> Result<usize> {
    let pin = table::pin(owner).ok_or_else(|| stale(owner_name, owner))?;
    Ok(pin.parts.iter().find(|part| part.0 == name).expect("`parts` adds it").1)
}

/// The body of an export that lists the failures of the last call that gathered any.
pub(crate) unsafe fn failures<H: Handle>(handle: *mut H, visit: aura_error_fn, user: *mut c_void) -> aura_status_t {
    with(handle, |object| {
        object.life().check_not_in_batch()?;
        let visit = required(visit, "visit")?;
        let failures = pin(handle)?.failures.lock().clone();
        for failure in &failures {
            // SAFETY: the caller's `visit` takes its `user`, and the error outlives the call.
            with_c_error(failure, |error| unsafe { visit(user, error) });
        }
        Ok(())
    })
}

/// The body of a `destroy`.
pub(crate) fn destroy<H: Handle>(handle: *mut H) -> aura_status_t {
    guard(|| {
        let pin = pin(handle)?;
        let Held::Owned(owned) = held::<H>(&pin, handle)? else {
            let message = format!("this {} is borrowed from its owner; destroy the owner", H::NAME);
            return Err(Error::new(Status::INVALID_HANDLE, message));
        };
        let number = handle.addr();
        owned.close_then(move || table::remove(number)).unwrap_or_else(|| Err(stale(H::NAME, number)))
    })
}

#[inline(always)]
fn pin<H: Handle>(handle: *mut H) -> Result<Pin<Entry>> {
    table::pin(handle.addr()).ok_or_else(|| stale(H::NAME, handle.addr()))
}

#[inline(always)]
fn held<H: Handle>(entry: &Entry, handle: *mut H) -> Result<&Held<H::Object>> {
    match entry.object::<Held<H::Object>>() {
        Some(held) if held.object().life().is_gone() => Err(stale(H::NAME, handle.addr())),
        Some(held) => Ok(held),
        None => Err(wrong_type(H::NAME, entry.name)),
    }
}

#[cold]
fn stale(name: &str, handle: usize) -> Error {
    let message = match handle {
        0 => format!("the {name} handle is NULL; pass one that was created"),
        _ => format!("the {name} handle {handle:#x} has been destroyed, or was never created"),
    };
    Error::new(Status::INVALID_HANDLE, message)
}

#[cold]
fn wrong_type(wanted: &str, found: &str) -> Error {
    Error::new(Status::INVALID_HANDLE, format!("this call takes an {wanted} handle, and was given an {found}"))
}
