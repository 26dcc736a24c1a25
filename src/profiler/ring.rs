//! The recent frames and their calls, in memory that is reserved once.

use std::collections::VecDeque;
use std::ops::Range;

use super::labels::Slot;
use crate::base::{Error, Result, Status};

#[derive(Clone, Copy)]
pub(super) struct Call {
    pub(super) start: u64,
    /// With the work nested in it.
    pub(super) ns: u64,
    pub(super) slot: Slot,
    pub(super) worker: u32,
}

pub(super) struct FrameRecord {
    pub(super) frame: u64,
    pub(super) start: u64,
    pub(super) end: u64,
    /// With the calls made between it and the frame before.
    pub(super) ns: u64,
    /// The numbers of its calls.
    pub(super) calls: Range<u64>,
}

/// Frames and calls are dropped apart, so a frame with too many calls to keep still counts in the percentiles.
pub(super) struct Ring {
    frames: VecDeque<FrameRecord>,
    most_frames: usize,
    calls: VecDeque<Call>,
    most_calls: usize,
    written: u64,
}

impl Ring {
    pub(super) fn new(frames: usize, bytes: usize) -> Result<Self> {
        let most_frames = frames.min(bytes / 2 / size_of::<FrameRecord>());
        let most_calls = (bytes - most_frames * size_of::<FrameRecord>()) / size_of::<Call>();
        let mut ring = Self { frames: VecDeque::new(), most_frames, calls: VecDeque::new(), most_calls, written: 0 };
        let reserved = ring.frames.try_reserve_exact(most_frames).and(ring.calls.try_reserve_exact(most_calls));
        let no_room = |_| Error::new(Status::LIMIT, format!("ring_bytes is {bytes}, more than is free; ask for less"));
        reserved.map(|()| ring).map_err(no_room)
    }

    /// The number that the next call gets.
    #[inline]
    pub(super) fn written(&self) -> u64 {
        self.written
    }

    /// The number of the oldest call that is kept.
    pub(super) fn oldest(&self) -> u64 {
        self.written - self.calls.len() as u64
    }

    #[inline(always)]
    pub(super) fn push_call(&mut self, call: Call) {
        if self.calls.len() == self.most_calls {
            self.calls.pop_front();
        }
        self.calls.push_back(call);
        self.written += 1;
    }

    pub(super) fn push_frame(&mut self, frame: FrameRecord) {
        if self.frames.len() == self.most_frames {
            let end = self.frames.pop_front().map_or(0, |oldest| oldest.calls.end);
            self.forget_before(end);
        }
        self.frames.push_back(frame);
    }

    pub(super) fn forget_before(&mut self, call: u64) {
        self.calls.drain(..call.saturating_sub(self.oldest()) as usize);
    }

    pub(super) fn frames(&self) -> impl Iterator<Item = &FrameRecord> {
        self.frames.iter()
    }

    /// In the order they ended.
    pub(super) fn calls(&self) -> &VecDeque<Call> {
        &self.calls
    }
}
