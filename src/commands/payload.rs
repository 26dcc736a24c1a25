//! Commands' bytes, aligned for any struct and kept with no allocation in a steady frame.

use crate::base::{Result, memory};

const ALIGN: usize = 16;
const INLINE: usize = 32;
/// Spare buffers are kept up to this many bytes; a burst beyond that goes back to the allocator.
const MOST_SPARE: usize = 16 << 20;

#[repr(align(16))]
pub(crate) struct Aligned([u8; INLINE]);

pub(crate) enum Payload {
    Inline(Aligned, u8),
    /// The bytes start at the buffer's first aligned address.
    Pooled(Box<[u8]>, usize),
}

impl Payload {
    pub(crate) fn bytes(&self) -> &[u8] {
        match self {
            Self::Inline(bytes, size) => &bytes.0[..usize::from(*size)],
            Self::Pooled(buffer, size) => &buffer[padding(buffer)..][..*size],
        }
    }
}

fn padding(buffer: &[u8]) -> usize {
    buffer.as_ptr().addr().wrapping_neg() % ALIGN
}

fn zeroed(size: usize) -> Result<Box<[u8]>> {
    let mut buffer = memory::with_capacity(size, "the command's payload")?;
    buffer.resize(size, 0);
    Ok(buffer.into())
}

/// Spare buffers, in sizes that are powers of two.
#[derive(Default)]
pub(crate) struct Pool {
    spare: Vec<Vec<Box<[u8]>>>,
    spare_bytes: usize,
}

impl Pool {
    pub(crate) fn copy(&mut self, bytes: &[u8]) -> Result<Payload> {
        let size = bytes.len();
        if size <= INLINE {
            let mut inline = Aligned([0; INLINE]);
            inline.0[..size].copy_from_slice(bytes);
            return Ok(Payload::Inline(inline, size as u8));
        }
        let spare = self.spares_for(size).pop().inspect(|buffer| self.spare_bytes -= buffer.len());
        let mut buffer = spare.map_or_else(|| zeroed(size.next_power_of_two() + ALIGN), Ok)?;
        let start = padding(&buffer);
        buffer[start..][..size].copy_from_slice(bytes);
        Ok(Payload::Pooled(buffer, size))
    }

    pub(crate) fn recycle(&mut self, payload: Payload) {
        match payload {
            Payload::Pooled(buffer, size) if self.spare_bytes + buffer.len() <= MOST_SPARE => {
                self.spare_bytes += buffer.len();
                self.spares_for(size).push(buffer);
            }
            _ => {}
        }
    }

    fn spares_for(&mut self, size: usize) -> &mut Vec<Box<[u8]>> {
        let class = size.next_power_of_two().ilog2() as usize;
        if self.spare.len() <= class {
            self.spare.resize_with(class + 1, Vec::new);
        }
        &mut self.spare[class]
    }
}
