//! What every export is made of: the guard, handles, descriptors, arguments and callbacks.

mod allocator;
mod arguments;
mod callbacks;
#[macro_use]
mod descriptors;
mod guard;
mod handles;
mod plain;
mod slot;
mod table;

pub(crate) use allocator::{HostAllocator, allocator};
pub(crate) use arguments::{
    Out, array, bytes, c_text, check_flags, check_reserved, copy_out, copy_text_out, optional_text, path, phase,
    stream_sized_out, stream_text_out, text,
};
pub(crate) use callbacks::{UserData, required, with_c_error};
pub(crate) use descriptors::{Descriptor, Growable, SizedOut};
pub(crate) use guard::{guard, guard_or};
pub(crate) use handles::{Handle, Parts, create, destroy, failures, part, publish, using, with, with_shortcut};
pub(crate) use plain::Plain;
pub(crate) use table::{free_table, live_handles};

pub(crate) use crate::base::last_error::callback;
