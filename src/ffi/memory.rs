//! # Memory
//!
//! Aura takes its memory from the system unless you give it your own allocator. You can also ask how much it holds, and
//! have it give everything back before a leak check.

use std::ffi::c_void;
use std::ptr::null_mut;

use super::boundary::{self, Descriptor, Growable, HostAllocator, Out, allocator, check_reserved, guard, required};
use super::common::aura_status_t;

/// Returns a block of `size` bytes whose address is a multiple of `alignment`, or NULL if there is no memory. `size` is
/// never 0, and `alignment` is a power of two.
pub type aura_allocate_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, size: usize, alignment: usize) -> *mut c_void>;

/// Frees a block, which is never NULL. `size` and `alignment` are those that it was allocated with.
pub type aura_deallocate_fn =
    Option<unsafe extern "C" fn(user: *mut c_void, block: *mut c_void, size: usize, alignment: usize)>;

/// Your allocator. Its functions are called on every thread that uses Aura, perhaps at the same time, and must not call
/// Aura. They and `user` must stay valid for as long as Aura is used.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aura_allocator_desc_t {
    /// Set by `aura_allocator_desc_init`.
    pub struct_size: u32,
    /// Must be 0.
    pub reserved: u32,
    /// Required.
    pub allocate: aura_allocate_fn,
    /// Required.
    pub deallocate: aura_deallocate_fn,
    /// Passed to both functions.
    pub user: *mut c_void,
}

// SAFETY: it is `repr(C)`, starts with its size, has no padding, and any bytes are a valid value.
unsafe impl Growable for aura_allocator_desc_t {
    const NAME: &'static str = "aura_allocator_desc_t";
    const FIRST_SIZE: usize = size_of::<Self>();
}

impl Descriptor for aura_allocator_desc_t {
    fn defaults() -> Self {
        Self { struct_size: 0, reserved: 0, allocate: None, deallocate: None, user: null_mut() }
    }
}

impl aura_allocator_desc_t {
    fn host(self) -> crate::Result<HostAllocator> {
        check_reserved(self.reserved == 0, Self::NAME)?;
        let (allocate, deallocate) = (required(self.allocate, "allocate")?, required(self.deallocate, "deallocate")?);
        Ok(HostAllocator { allocate, deallocate, user: self.user })
    }
}

/// Fills a descriptor with the defaults. `size` is `sizeof *desc`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_allocator_desc_init(desc: *mut aura_allocator_desc_t, size: usize) {
    // SAFETY: the header's contract.
    unsafe { Descriptor::init(desc, size) }
}

/// Makes Aura take all its memory from your allocator, or from the system's again if `desc_or_null` is NULL. Call it
/// before anything else: while Aura holds any memory it gives `AURA_ERR_LIFECYCLE`. So does a library that was built
/// without the cargo feature `allocator`, which make, CMake and the packages switch on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_set_allocator(desc_or_null: *const aura_allocator_desc_t) -> aura_status_t {
    guard(|| {
        // SAFETY: the header's contract.
        let desc = (!desc_or_null.is_null()).then(|| unsafe { Descriptor::read(desc_or_null) }).transpose()?;
        let host = desc.map(aura_allocator_desc_t::host).transpose()?;
        // SAFETY: the descriptor's comment is the host's promise.
        unsafe { allocator()?.replace(host) }
    })
}

/// Gives how many bytes Aura holds in the whole process, whichever allocator they came from. Like
/// `aura_set_allocator`, it needs the feature `allocator`. Any thread.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_allocated_bytes(out: *mut u64) -> aura_status_t {
    // SAFETY: the header's contract.
    guard(|| unsafe { Out::required(out, "out") }?.write(allocator()?.bytes()))
}

/// Frees the memory that Aura keeps for reuse, so that a leak checker finds none. While any handle is live it gives
/// `AURA_ERR_LIFECYCLE`. No other thread may be in a call to Aura meanwhile. You can go on using Aura afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aura_free_cached_memory() -> aura_status_t {
    // SAFETY: the comment above is the host's promise.
    guard(|| unsafe { boundary::free_table() })
}
