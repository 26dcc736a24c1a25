//! A stream of bytes that gets through loss, reordering and repeats. Each link has one in each direction.

use std::ops::Range;

use crate::base::limits::PAYLOAD_BYTES;
use crate::base::{Result, memory};

/// A sender keeps within this many bytes of what has been acknowledged.
pub(super) const WINDOW: u64 = 64 << 10;
/// The most that a receiver holds unread. The largest record must fit.
const MOST_UNREAD: u64 = PAYLOAD_BYTES as u64 + 2 * WINDOW;
/// The most separate pieces that a receiver keeps beyond a gap.
const MOST_PIECES: usize = 64;
/// What each buffer starts with, so that an ordinary game never grows one.
const FIRST_CAPACITY: usize = 4096;

/// The bytes of a stream from `start` on.
struct Buffer {
    bytes: Vec<u8>,
    /// How many at the front of `bytes` are no longer wanted.
    spent: usize,
    start: u64,
}

impl Default for Buffer {
    fn default() -> Self {
        Self { bytes: Vec::with_capacity(FIRST_CAPACITY), spent: 0, start: 0 }
    }
}

impl Buffer {
    fn index(&self, offset: u64) -> usize {
        self.spent + (offset - self.start) as usize
    }

    fn end(&self) -> u64 {
        self.start + (self.bytes.len() - self.spent) as u64
    }

    #[inline]
    fn get(&self, range: Range<u64>) -> &[u8] {
        &self.bytes[self.index(range.start)..self.index(range.end)]
    }

    fn discard_before(&mut self, offset: u64) {
        (self.spent, self.start) = (self.index(offset), offset);
        // Moving the rest only once it is the smaller half keeps the cost linear.
        let rest = self.bytes.len() - self.spent;
        if self.spent >= rest {
            let (front, back) = self.bytes.split_at_mut(std::mem::take(&mut self.spent));
            front[..rest].copy_from_slice(back);
            self.bytes.truncate(rest);
        }
    }
}

/// What has been written for a peer and not yet acknowledged.
#[derive(Default)]
pub(super) struct Outgoing {
    buffer: Buffer,
    /// Where the next packet's data starts. It goes round the window, so that whatever was lost is sent again.
    cursor: u64,
    /// The end of what has ever been sent.
    sent: u64,
}

impl Outgoing {
    /// Makes room for `size` more bytes, which the caller appends.
    #[inline]
    pub(super) fn reserve(&mut self, size: usize) -> Result<&mut Vec<u8>> {
        memory::reserve(&mut self.buffer.bytes, size, "what a peer has not yet acknowledged")?;
        Ok(&mut self.buffer.bytes)
    }

    pub(super) fn backlog(&self) -> usize {
        self.buffer.bytes.len() - self.buffer.spent
    }

    pub(super) fn has_sent(&self, offset: u64) -> bool {
        offset <= self.sent
    }

    /// `offset` must have been sent.
    pub(super) fn acknowledge(&mut self, offset: u64) {
        self.buffer.discard_before(offset.max(self.buffer.start));
    }

    /// Has the next packet start with the first byte that is not acknowledged.
    pub(super) fn rewind(&mut self) {
        self.cursor = self.buffer.start;
    }

    /// The offset of the next packet's data, and all that it may carry.
    pub(super) fn next(&mut self) -> (u64, &[u8]) {
        let window = self.buffer.start..self.buffer.end().min(self.buffer.start + WINDOW);
        if !window.contains(&self.cursor) {
            self.rewind();
        }
        (self.cursor, self.buffer.get(self.cursor..window.end))
    }

    pub(super) fn advance(&mut self, size: usize) {
        self.cursor += size as u64;
        self.sent = self.sent.max(self.cursor);
    }
}

/// What has come from a peer and not yet been read.
#[derive(Default)]
pub(super) struct Incoming {
    buffer: Buffer,
    /// Every byte before this has come.
    whole: u64,
    /// What has come beyond a gap, in order. No two pieces touch.
    pieces: Vec<Range<u64>>,
}

impl Incoming {
    pub(super) fn acknowledged(&self) -> u64 {
        self.whole
    }

    /// Whether a sender that keeps to the window could have sent this.
    pub(super) fn is_in_window(&self, offset: u64, size: usize) -> bool {
        offset.saturating_add(size as u64) <= self.whole + WINDOW
    }

    /// The data must be in the window. If there is no room for it, it counts as lost.
    pub(super) fn insert(&mut self, offset: u64, data: &[u8]) {
        let new = offset.max(self.whole)..offset + data.len() as u64;
        let is_full = new.start > self.whole && self.pieces.len() == MOST_PIECES;
        if new.is_empty() || is_full || new.end - self.buffer.start > MOST_UNREAD {
            return;
        }
        let (start, end) = (self.buffer.index(new.start), self.buffer.index(new.end));
        let bytes = &mut self.buffer.bytes;
        if !memory::try_grow(bytes, end.saturating_sub(bytes.len())) {
            return;
        }
        let data = &data[(new.start - offset) as usize..];
        if new.start == self.whole && self.pieces.is_empty() {
            bytes.extend_from_slice(data);
            self.whole = new.end;
            return;
        }
        bytes.resize(bytes.len().max(end), 0);
        bytes[start..end].copy_from_slice(data);

        let first = self.pieces.partition_point(|piece| piece.end < new.start);
        let last = self.pieces.partition_point(|piece| piece.start <= new.end);
        let joined = self.pieces.drain(first..last).fold(new, |a, b| a.start.min(b.start)..a.end.max(b.end));
        if joined.start == self.whole {
            self.whole = joined.end;
        } else {
            self.pieces.insert(first, joined);
        }
    }

    pub(super) fn unread(&self) -> &[u8] {
        self.buffer.get(self.buffer.start..self.whole)
    }

    pub(super) fn consume(&mut self, size: usize) {
        self.buffer.discard_before(self.buffer.start + size as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_get_through_loss_reordering_and_repeats() {
        let mut random = fastrand::Rng::with_seed(3);
        let text: Vec<u8> = (0..200_000).map(|_| random.u8(..)).collect();
        let (mut outgoing, mut incoming) = (Outgoing::default(), Incoming::default());
        outgoing.reserve(text.len()).unwrap().extend(&text);
        let (mut in_flight, mut read) = (Vec::new(), Vec::<u8>::new());
        while outgoing.backlog() > 0 {
            let (offset, data) = outgoing.next();
            let data = data[..data.len().min(random.usize(1..1200))].to_vec();
            outgoing.advance(data.len());
            in_flight.extend(std::iter::repeat_n((offset, data), random.usize(0..3)));
            while in_flight.len() > 40 {
                let (offset, data) = in_flight.swap_remove(random.usize(..in_flight.len()));
                assert!(incoming.is_in_window(offset, data.len()));
                incoming.insert(offset, &data);
            }
            let size = random.usize(..=incoming.unread().len());
            read.extend(&incoming.unread()[..size]);
            incoming.consume(size);
            outgoing.acknowledge(incoming.acknowledged());
        }
        read.extend(incoming.unread());
        assert!(read == text);
    }

    #[test]
    fn a_receiver_that_does_not_read_stops_acknowledging() {
        let mut incoming = Incoming::default();
        (0..2000).for_each(|_| incoming.insert(incoming.acknowledged(), &[0; 1024]));
        assert_eq!(incoming.acknowledged(), MOST_UNREAD);
    }
}
