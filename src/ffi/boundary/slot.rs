//! One slot of the handle table: a value that any thread may use, and that any thread may end at any time.
//!
//! A call *pins* the slot, which counts it as a user. Ending a handle only stops new pins, and the last pin to go drops
//! the value. So nobody ever waits, and a callback may destroy the handle that it was called through.
//!
//! Pinning and then entering the gate takes four atomic steps. A slot with a *shortcut* needs only two, and none from a
//! callback: it binds the gate's lock word to the handle, and then holding that lock keeps the value alive instead.

use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::Deref;
use std::ptr;

use crate::base::sync::{AtomicPtr, AtomicU64, Ordering, UnsafeCell};
use crate::base::{Level, LockWord, RawGate};

/// The state's low bits count the pins. Each is held by a call in progress, so they are far from overflowing.
const PINS: u64 = LIVE - 1;
const LIVE: u64 = 1 << 21;
/// The generation fills the remaining 42 bits.
const GENERATION_SHIFT: u32 = 22;

/// What a slot holds. It gives the same gate every time.
pub(super) trait Gated: Send + Sync + 'static {
    fn gate(&self) -> &RawGate;
}

pub(super) struct Slot<T> {
    /// 0 while the slot is empty.
    state: AtomicU64,
    /// The gate's lock word if the slot has a shortcut, and otherwise null.
    shortcut: AtomicPtr<LockWord>,
    value: UnsafeCell<Option<T>>,
}

// SAFETY: `value` is written only by `fill` and by the last pin, when no other thread can reach it.
unsafe impl<T: Send + Sync> Sync for Slot<T> {}

impl<T> Default for Slot<T> {
    fn default() -> Self {
        Self { state: AtomicU64::new(0), shortcut: AtomicPtr::new(ptr::null_mut()), value: UnsafeCell::default() }
    }
}

impl<T: Gated> Slot<T> {
    /// Fills an empty slot. `shortcut` is the handle to give one to, if any. A gate has one at most, and the first wins.
    pub(super) fn fill(&'static self, generation: u64, shortcut: Option<usize>, value: T) {
        let pinned = (generation << GENERATION_SHIFT) | 1;
        let claimed = self.state.compare_exchange(0, pinned, Ordering::Acquire, Ordering::Relaxed);
        assert!(claimed.is_ok() && generation != 0, "only an empty slot is filled");
        // SAFETY: the slot was empty and is not live yet, so no other thread can reach the value.
        self.value.with_mut(|stored| unsafe { *stored = Some(value) });
        let pin = Pin(self);
        let word = pin.gate().word();
        if shortcut.is_some_and(|handle| word.bind(handle)) {
            self.shortcut.store(ptr::from_ref(word).cast_mut(), Ordering::Release);
        }
        self.state.fetch_or(LIVE, Ordering::Release);
    }

    /// `None` unless the slot holds this generation, and its handle has not ended.
    #[inline(always)]
    pub(super) fn pin(&'static self, generation: u64) -> Option<Pin<T>> {
        let wanted = (generation << GENERATION_SHIFT) | LIVE;
        let pin = |state: u64| (state & !PINS == wanted).then(|| state + 1);
        self.state.fetch_update(Ordering::Acquire, Ordering::Relaxed, pin).ok().map(|_| Pin(self))
    }

    /// Enters the value's gate through the shortcut. `None` if there is none for this handle, or the gate is not free.
    ///
    /// # Safety
    /// No other slot is ever filled with a shortcut for `handle`.
    #[inline(always)]
    pub(super) unsafe fn enter(&'static self, handle: usize) -> Option<Entered<T>> {
        // SAFETY: no lock word is freed during a call. It may belong to another gate by now, and then `enter_as` refuses.
        let word = unsafe { self.shortcut.load(Ordering::Acquire).as_ref() }?;
        Some(Entered { slot: self, word, level: word.enter_as(handle)?, _this_thread: PhantomData })
    }

    /// The caller must keep the value alive, with a pin or through the shortcut.
    #[inline(always)]
    unsafe fn value(&self) -> &T {
        // SAFETY: promised by the caller. Nothing writes to a value that is in use.
        self.value.with(|value| unsafe { &*value }).as_ref().expect("a slot that is in use is filled")
    }

    /// Adds a pin even if the handle has ended. The promise is that of `value`.
    unsafe fn pin_again(&'static self) -> Pin<T> {
        self.state.fetch_add(1, Ordering::Relaxed);
        Pin(self)
    }
}

/// Keeps a slot's value in place.
pub(super) struct Pin<T: Gated>(&'static Slot<T>);

impl<T: Gated> Pin<T> {
    /// Ends the handle. True for the first caller alone.
    pub(super) fn end(&self) -> bool {
        if self.0.state.fetch_and(!LIVE, Ordering::Relaxed) & LIVE == 0 {
            return false;
        }
        if !self.0.shortcut.swap(ptr::null_mut(), Ordering::Relaxed).is_null() {
            // No call can take the shortcut after this. One that already has holds no pin, so one is held for it.
            self.gate().word().unbind();
            // SAFETY: `self` keeps the value alive.
            let pin = unsafe { self.0.pin_again() };
            let _ = self.gate().after_outermost(Box::new(move || {
                drop(pin);
                Ok(())
            }));
        }
        true
    }
}

impl<T: Gated> Deref for Pin<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this is a pin.
        unsafe { self.0.value() }
    }
}

impl<T: Gated> Drop for Pin<T> {
    #[inline(always)]
    fn drop(&mut self) {
        #[cold]
        unsafe fn empty<T>(slot: &Slot<T>) {
            // SAFETY: the caller had the last pin of a handle that has ended, so no other thread can reach the value.
            let value = slot.value.with_mut(|value| unsafe { (*value).take() });
            slot.state.store(0, Ordering::Release);
            drop(value);
        }
        if self.0.state.fetch_sub(1, Ordering::AcqRel) & (LIVE | PINS) == 1 {
            // SAFETY: just checked.
            unsafe { empty(self.0) };
        }
    }
}

/// A call that is inside a value's gate through the shortcut. [`Pin::end`] keeps the value alive until it has left.
pub(super) struct Entered<T: Gated> {
    slot: &'static Slot<T>,
    word: &'static LockWord,
    level: Level,
    _this_thread: PhantomData<*const ()>,
}

impl<T: Gated> Deref for Entered<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this thread came in through the shortcut, and is still inside.
        unsafe { self.slot.value() }
    }
}

impl<T: Gated> Entered<T> {
    /// The same as dropping it, but always inlined.
    #[inline(always)]
    pub(super) fn leave(self) {
        ManuallyDrop::new(self).unlock();
    }

    /// Runs once, when the call has ended.
    #[inline(always)]
    fn unlock(&mut self) {
        #[cold]
        unsafe fn run_deferred<T: Gated>(slot: &'static Slot<T>) {
            // SAFETY: the lock still keeps the value alive, and the pin takes over from it.
            unsafe { slot.pin_again().gate().run_deferred_and_unlock() }
        }
        // SAFETY: the outermost call holds the lock. If `try_unlock` succeeds, nothing is touched afterwards.
        unsafe {
            if matches!(self.level, Level::Outermost) && !self.word.try_unlock() {
                run_deferred(self.slot);
            }
        }
    }
}

impl<T: Gated> Drop for Entered<T> {
    fn drop(&mut self) {
        self.unlock();
    }
}
