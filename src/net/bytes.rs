//! Writes the fields of packets and records.

use crate::base::fields::{Fields, leb128};

/// A number in zigzag form.
#[inline(always)]
pub(super) fn signed(from: &mut Fields<'_>) -> Option<i64> {
    from.number().map(|zigzag| (zigzag >> 1) as i64 ^ -((zigzag & 1) as i64))
}

/// Somewhere to write to, which already has the room.
pub(super) trait Writer {
    fn bytes(&mut self, bytes: &[u8]);
    fn byte(&mut self, byte: u8);

    #[inline(always)]
    fn number(&mut self, value: u64) {
        leb128(value, |byte| self.byte(byte));
    }

    #[inline(always)]
    fn signed(&mut self, value: i64) {
        self.number(((value << 1) ^ (value >> 63)) as u64);
    }
}

/// The most bytes in a number.
pub(super) const NUMBER_BYTES: usize = 10;

impl Writer for Vec<u8> {
    #[inline]
    fn bytes(&mut self, bytes: &[u8]) {
        self.extend_from_slice(bytes);
    }

    #[inline]
    fn byte(&mut self, byte: u8) {
        self.push(byte);
    }
}

/// Fills the host's buffer.
pub(super) struct Cursor<'a> {
    pub(super) buffer: &'a mut [u8],
    pub(super) used: usize,
}

impl Writer for Cursor<'_> {
    #[inline(always)]
    fn bytes(&mut self, bytes: &[u8]) {
        self.buffer[self.used..][..bytes.len()].copy_from_slice(bytes);
        self.used += bytes.len();
    }

    #[inline(always)]
    fn byte(&mut self, byte: u8) {
        self.buffer[self.used] = byte;
        self.used += 1;
    }
}
