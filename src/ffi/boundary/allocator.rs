//! The allocator of a library that is built for a C host. It counts bytes, and passes each request on to the host's
//! functions or else to the system.
//!
//! Every block must go back to the allocator that it came from, so the host's can change only while no block exists.
//! The count of bytes proves that, and doubles as the lock: see [`Allocator::replace`].

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::UnsafeCell;
use std::ffi::c_void;
use std::ptr;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::{Error, Result, Status};

/// Set in the count while the host's functions are being replaced.
const REPLACING: u64 = 1 << 63;
/// No machine has this much memory. Refusing more keeps the requests in progress from adding up to `REPLACING`.
const LARGEST_BLOCK: u64 = 1 << 46;

/// A Rust program has a global allocator of its own, so this is one only if the build asks for it.
#[cfg_attr(feature = "allocator", global_allocator)]
static ALLOCATOR: Allocator = Allocator::new();

pub(crate) fn allocator() -> Result<&'static Allocator> {
    if cfg!(feature = "allocator") {
        return Ok(&ALLOCATOR);
    }
    let message = "this library was built without the `allocator` feature; build it with make, with CMake, or with \
                   `cargo build --features allocator`";
    Err(Error::new(Status::LIFECYCLE, message))
}

#[derive(Clone, Copy)]
pub(crate) struct HostAllocator {
    pub(crate) allocate: unsafe extern "C" fn(*mut c_void, usize, usize) -> *mut c_void,
    pub(crate) deallocate: unsafe extern "C" fn(*mut c_void, *mut c_void, usize, usize),
    pub(crate) user: *mut c_void,
}

pub(crate) struct Allocator {
    /// The size of every block that exists or is being allocated.
    bytes: AtomicU64,
    /// Read only by a thread that has a block counted in `bytes`, and written only while `bytes` is `REPLACING`.
    host: UnsafeCell<Option<HostAllocator>>,
}

// SAFETY: `bytes` keeps the readers of `host` apart from its writer, and the host's functions work on any thread.
unsafe impl Sync for Allocator {}

impl Allocator {
    const fn new() -> Self {
        Self { bytes: AtomicU64::new(0), host: UnsafeCell::new(None) }
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.bytes.load(Ordering::Relaxed) & !REPLACING
    }

    /// `None` is the system's allocator. A host's functions must do what `aura_allocator_desc_t` asks of them.
    pub(crate) unsafe fn replace(&self, host: Option<HostAllocator>) -> Result {
        if let Err(bytes) = self.bytes.compare_exchange(0, REPLACING, Ordering::Acquire, Ordering::Relaxed) {
            let bytes = bytes & !REPLACING;
            let message = format!("Aura already holds {bytes} bytes; call aura_set_allocator before anything else");
            return Err(Error::new(Status::LIFECYCLE, message));
        }
        // SAFETY: no block was counted, and a thread that counts one now waits in `count` before it reads this.
        unsafe { *self.host.get() = host };
        self.bytes.fetch_and(!REPLACING, Ordering::Release);
        Ok(())
    }

    /// Counts `size` more bytes while `get` asks for them, and for good if it succeeds.
    #[inline]
    fn count(&self, size: usize, get: impl FnOnce(Option<HostAllocator>) -> *mut u8) -> *mut u8 {
        if size as u64 > LARGEST_BLOCK {
            return ptr::null_mut();
        }
        let mut seen = self.bytes.fetch_add(size as u64, Ordering::Acquire);
        while seen & REPLACING != 0 {
            std::thread::yield_now();
            seen = self.bytes.load(Ordering::Acquire);
        }
        // SAFETY: these bytes are counted, so no replacement can begin, and the last one has ended.
        let block = get(unsafe { *self.host.get() });
        if block.is_null() {
            self.bytes.fetch_sub(size as u64, Ordering::Release);
        }
        block
    }
}

impl HostAllocator {
    fn allocate(self, size: usize, alignment: usize) -> *mut u8 {
        // SAFETY: promised to `replace`.
        unsafe { (self.allocate)(self.user, size, alignment) }.cast()
    }

    /// `block` must have come from `allocate`, with this layout.
    unsafe fn deallocate(self, block: *mut u8, layout: Layout) {
        // SAFETY: promised by the caller, and to `replace`.
        unsafe { (self.deallocate)(self.user, block.cast(), layout.size(), layout.align()) };
    }
}

// Inlined, these would be copied into every place that makes or drops a box or a string.
// SAFETY: each block comes from the system or from a host that keeps the same contract, and goes back to the same one.
unsafe impl GlobalAlloc for Allocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.count(layout.size(), |host| match host {
            Some(host) => host.allocate(layout.size(), layout.align()),
            // SAFETY: the caller's promise.
            None => unsafe { System.alloc(layout) },
        })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.count(layout.size(), |host| {
            // SAFETY: the caller's promise. The system can often give zeros without touching them.
            let Some(host) = host else { return unsafe { System.alloc_zeroed(layout) } };
            let block = host.allocate(layout.size(), layout.align());
            if !block.is_null() {
                // SAFETY: the block has that size.
                unsafe { block.write_bytes(0, layout.size()) };
            }
            block
        })
    }

    #[inline(never)]
    unsafe fn realloc(&self, old: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let block = self.count(size, |host| {
            // SAFETY: the caller's promise.
            let Some(host) = host else { return unsafe { System.realloc(old, layout, size) } };
            let block = host.allocate(size, layout.align());
            if !block.is_null() {
                // SAFETY: both blocks have the bytes that are copied, and `old` has this layout.
                unsafe {
                    ptr::copy_nonoverlapping(old, block, size.min(layout.size()));
                    host.deallocate(old, layout);
                }
            }
            block
        });
        if !block.is_null() {
            self.bytes.fetch_sub(layout.size() as u64, Ordering::Release);
        }
        block
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the block is still counted, so `host` is the allocator that gave it.
        unsafe {
            match *self.host.get() {
                Some(host) => host.deallocate(block, layout),
                None => System.dealloc(block, layout),
            }
        }
        self.bytes.fetch_sub(layout.size() as u64, Ordering::Release);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    /// A host whose `user` counts its bytes. It fills its blocks with ones, and has none over 1,000 bytes.
    fn host(held: &AtomicUsize) -> Option<HostAllocator> {
        unsafe extern "C" fn allocate(user: *mut c_void, size: usize, alignment: usize) -> *mut c_void {
            if size > 1000 {
                return ptr::null_mut();
            }
            // SAFETY: `user` is the counter, and the rest is a layout.
            unsafe {
                (*user.cast::<AtomicUsize>()).fetch_add(size, Ordering::Relaxed);
                let block = System.alloc(Layout::from_size_align_unchecked(size, alignment));
                block.write_bytes(1, size);
                block.cast()
            }
        }
        unsafe extern "C" fn deallocate(user: *mut c_void, block: *mut c_void, size: usize, alignment: usize) {
            // SAFETY: as above.
            unsafe {
                (*user.cast::<AtomicUsize>()).fetch_sub(size, Ordering::Relaxed);
                System.dealloc(block.cast(), Layout::from_size_align_unchecked(size, alignment));
            }
        }
        Some(HostAllocator { allocate, deallocate, user: ptr::from_ref(held).cast_mut().cast() })
    }

    #[test]
    fn a_block_keeps_its_contents_and_its_count_through_growth_and_refusal() {
        let (allocator, held) = (Allocator::new(), AtomicUsize::new(0));
        let layout = |size| Layout::from_size_align(size, 64).unwrap();
        // SAFETY: each block is used within its layout.
        unsafe {
            allocator.replace(host(&held)).unwrap();
            let block = allocator.realloc(allocator.alloc_zeroed(layout(2)), layout(2), 3);
            assert!(allocator.realloc(block, layout(3), 1001).is_null());
            assert_eq!((*block.cast::<[u8; 3]>(), block.addr() % 64), ([0, 0, 1], 0));
            assert_eq!((allocator.bytes(), held.load(Ordering::Relaxed)), (3, 3));
            assert_eq!(allocator.replace(None).unwrap_err().status(), Status::LIFECYCLE);
            allocator.dealloc(block, layout(3));
            allocator.replace(None).unwrap();
        }
        assert_eq!((allocator.bytes(), held.into_inner()), (0, 0));
    }

    #[test]
    fn a_block_goes_back_to_its_own_allocator_while_another_thread_replaces_it() {
        let (allocator, held) = (Allocator::new(), [0, 0].map(AtomicUsize::new));
        std::thread::scope(|scope| {
            let worker = scope.spawn(|| {
                // Each block has its own size, so that two wrong returns do not cancel out.
                for layout in (0..50_000).map(|round| Layout::array::<u8>(1 + round % 997).unwrap()) {
                    // SAFETY: the block is freed with its layout.
                    unsafe { allocator.dealloc(allocator.alloc(layout), layout) };
                }
            });
            for held in held.iter().cycle().take_while(|_| !worker.is_finished()) {
                // SAFETY: both hosts keep the contract.
                let _ = unsafe { allocator.replace(host(held)) };
            }
        });
        assert_eq!(held.map(AtomicUsize::into_inner), [0, 0]);
    }

    #[test]
    #[cfg(not(feature = "allocator"))]
    fn a_build_without_the_feature_says_so() {
        assert!(allocator().err().unwrap().message().contains("without the `allocator` feature"));
    }
}
