//! Counts each thread's allocations. A test binary that includes this module runs on it.
#![allow(unsafe_code, dead_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
    static PEAK: Cell<isize> = const { Cell::new(0) };
    static CEILING: Cell<isize> = const { Cell::new(isize::MAX) };
    static HELD: Cell<isize> = const { Cell::new(0) };
}

/// Only larger allocations can be refused. Small ones, such as for an error's message, are allowed to abort.
const NEVER_REFUSED: usize = 64 << 10;

struct Counting;

// SAFETY: every call either fails or goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.size() > NEVER_REFUSED && HELD.get().saturating_add_unsigned(layout.size()) > CEILING.get() {
            return std::ptr::null_mut();
        }
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        HELD.set(HELD.get() + layout.size() as isize);
        PEAK.set(PEAK.get().max(HELD.get()));
        // SAFETY: the caller's promise.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// How often `work` allocated on this thread.
pub fn allocations<R>(work: impl FnOnce() -> R) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

/// How many more bytes this thread holds after `work`.
pub fn growth(work: impl FnOnce()) -> isize {
    let before = HELD.get();
    work();
    HELD.get() - before
}

/// The most that `work` holds at once on this thread, beyond what was held before. 0 if it never allocates.
pub fn peak_bytes(work: impl FnOnce()) -> isize {
    let before = HELD.get();
    PEAK.set(before);
    work();
    PEAK.get() - before
}

/// Runs `work` with large allocations refused on this thread once it holds `bytes` more than now.
pub fn with_free_memory<R>(bytes: isize, work: impl FnOnce() -> R) -> R {
    let before = CEILING.replace(HELD.get().saturating_add(bytes));
    let result = work();
    CEILING.set(before);
    result
}

/// Repeats `work` with more and more free memory, so that its large allocations fail in turn. It must give LIMIT at
/// least once, and then succeed.
#[track_caller]
pub fn refused_until_it_fits<T>(mut work: impl FnMut() -> aura::Result<T>) -> T {
    for bytes in (0..16 << 20).step_by(NEVER_REFUSED) {
        match with_free_memory(bytes, &mut work) {
            Ok(_) if bytes == 0 => panic!("it needs no large buffer"),
            Ok(value) => return value,
            Err(error) => assert_eq!(error.status(), aura::Status::LIMIT, "{error}"),
        }
    }
    panic!("it never fitted");
}
