//! Structs that can grow. The host's copy may be shorter or longer than ours, so it is only ever copied as bytes.

use std::marker::PhantomData;
use std::{ptr, slice};

use super::arguments::null;
use super::guard_or;
use crate::{Error, Result};

/// No struct will grow this far, so a larger `struct_size` was never set.
const LARGEST: usize = 4096;

/// A struct that crosses the ABI and may gain fields at its end.
///
/// # Safety
/// It is `repr(C)`, starts with a `u32` size and has no padding. If it is read from the host, any bytes are a valid
/// value.
pub(crate) unsafe trait Growable: Copy {
    /// The C type's name.
    const NAME: &'static str;
    /// Its size in the first release that had it, which is the least that a host may pass.
    ///
    /// A struct that is not released yet says `size_of::<Self>()`. A released one says `size_through!(field)`, with the
    /// field that was its last. `tests/compat/check.sh` compares both forms with the frozen headers.
    const FIRST_SIZE: usize;
}

/// The size of `Self` up to the end of a field. Unlike a number, it is right for every width of pointer.
macro_rules! size_through {
    ($field:ident) => {{
        const fn size_of_field<T, F>(_: fn(&T) -> &F) -> usize {
            size_of::<F>()
        }
        std::mem::offset_of!(Self, $field) + size_of_field(|value: &Self| &value.$field)
    }};
}

/// A growable struct that the host fills.
pub(crate) trait Descriptor: Growable {
    /// `struct_size` may be left 0.
    fn defaults() -> Self;

    /// The body of a `desc_init`. `pointer` must be NULL or have `size` writable bytes.
    unsafe fn init(pointer: *mut Self, size: usize) {
        guard_or((), || {
            if !pointer.is_null() && size <= LARGEST {
                // SAFETY: promised by the caller.
                unsafe { write_sized(&Self::defaults(), pointer.cast(), size) };
            }
        });
    }

    /// `pointer` must be NULL or have as many readable bytes as its `struct_size` says.
    unsafe fn read(pointer: *const Self) -> Result<Self> {
        // SAFETY: promised by the caller.
        let known = unsafe { known_bytes(pointer) }?;
        let mut local = Self::defaults();
        // SAFETY: `known` is no longer than `local`, for which any bytes are valid.
        unsafe { ptr::copy_nonoverlapping(known.as_ptr(), (&raw mut local).cast(), known.len()) };
        Ok(local)
    }

    /// As `read`, with NULL meaning the defaults.
    unsafe fn read_or_defaults(pointer: *const Self) -> Result<Self> {
        // SAFETY: the same promise.
        if pointer.is_null() { Ok(Self::defaults()) } else { unsafe { Self::read(pointer) } }
    }
}

/// The part of a host's descriptor that this version knows. The promise is `read`'s.
unsafe fn known_bytes<'a, T: Growable>(pointer: *const T) -> Result<&'a [u8]> {
    let (name, pointer) = (T::NAME, pointer.cast::<u8>());
    if pointer.is_null() {
        return Err(null(name));
    }
    // SAFETY: every version of the struct starts with its size.
    let size = unsafe { pointer.cast::<u32>().read_unaligned() } as usize;
    check_size::<T>("struct_size", size)?;
    // SAFETY: promised by the caller.
    let (known, unknown) = unsafe { slice::from_raw_parts(pointer, size) }.split_at(size.min(size_of::<T>()));
    if unknown.iter().any(|&byte| byte != 0) {
        return Err(Error::invalid(format!(
            "{name} sets a field that this version does not have; use a newer library"
        )));
    }
    Ok(known)
}

/// An output struct and the size that the host knows it by.
pub(crate) struct SizedOut<T>(*mut u8, usize, PhantomData<T>);

impl<T: Growable> SizedOut<T> {
    /// `pointer` must be NULL or have `size` writable bytes.
    pub(crate) unsafe fn new(pointer: *mut T, size: usize) -> Result<Self> {
        if pointer.is_null() {
            return Err(null("out"));
        }
        check_size::<T>("size", size)?;
        Ok(Self(pointer.cast(), size, PhantomData))
    }

    /// Always `Ok`, so that it can end an export's body. It sets `struct_size`.
    pub(crate) fn write(self, value: T) -> Result {
        // SAFETY: promised to `new`.
        unsafe { write_sized(&value, self.0, self.1) };
        Ok(())
    }
}

fn check_size<T: Growable>(what: &str, size: usize) -> Result {
    // Such a size could end in the middle of an added field, and half a pointer must never be used.
    let splits_a_field = T::FIRST_SIZE < size && size < size_of::<T>() && size % align_of::<T>() != 0;
    if (T::FIRST_SIZE..=LARGEST).contains(&size) && !splits_a_field {
        return Ok(());
    }
    let name = T::NAME;
    Err(Error::invalid(format!(
        "{what} is {size}, which no {name} has; use sizeof({name}), and its init function if any"
    )))
}

/// Writes exactly `size` bytes: what fits of `value`, then zeros, with `size` as the first field.
unsafe fn write_sized<T: Growable>(value: &T, target: *mut u8, size: usize) {
    let known = size.min(size_of::<T>());
    // SAFETY: the caller has `size` writable bytes, and `value` has no padding.
    unsafe {
        ptr::copy_nonoverlapping(ptr::from_ref(value).cast(), target, known);
        target.add(known).write_bytes(0, size - known);
        if size >= size_of::<u32>() {
            target.cast::<u32>().write_unaligned(size as u32);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A descriptor that was released with two fields and has gained a third.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Grown {
        struct_size: u32,
        old: u32,
        added: usize,
    }

    // SAFETY: it is `repr(C)`, starts with its size, and holds only integers, without padding.
    unsafe impl Growable for Grown {
        const NAME: &'static str = "grown_t";
        const FIRST_SIZE: usize = size_through!(old);
    }

    impl Descriptor for Grown {
        fn defaults() -> Self {
            Self { struct_size: 0, old: 1, added: 2 }
        }
    }

    #[test]
    fn an_older_host_gets_the_default_of_an_added_field() {
        // SAFETY: every size below is within the struct.
        let read = |struct_size| unsafe { Grown::read(&Grown { struct_size, old: 10, added: 20 }) };
        assert_eq!(read(8).unwrap(), Grown { struct_size: 8, old: 10, added: 2 });
        assert_eq!(read(size_of::<Grown>() as u32).unwrap().added, 20);
        assert!(read(4).is_err() && read(10).is_err());
    }

    #[test]
    fn an_older_host_is_not_written_past_its_size() {
        let mut out = Grown { struct_size: 0, old: 0, added: 20 };
        // SAFETY: `out` has more than 8 bytes.
        unsafe { SizedOut::new(&raw mut out, 8) }.unwrap().write(Grown::defaults()).unwrap();
        assert_eq!(out, Grown { struct_size: 8, old: 1, added: 20 });
    }
}
