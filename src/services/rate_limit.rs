use crate::base::{Result, limits};

const SETS: usize = 256;
const WAYS: usize = 4;

/// One message's current window.
#[derive(Clone, Copy, Default)]
struct Window {
    key: u64,
    start: u64,
    /// When the message last came, counted in messages. 0 for an unused window.
    seen: u64,
    passed: u32,
    suppressed: u32,
}

/// Lets each distinct message through so many times in a window. The table has a fixed size. When it is
/// crowded, the message that has not come for the longest time is forgotten, and so may pass again.
pub(super) struct RateLimit {
    most: u32,
    window_ns: u64,
    messages: u64,
    sets: Box<[[Window; WAYS]]>,
}

impl RateLimit {
    /// `None` if `most` is 0, which means no limit.
    pub(super) fn new(most: u32, seconds: f64) -> Result<Option<Self>> {
        if most == 0 {
            return Ok(None);
        }
        let seconds = limits::check_range("the rate limit's seconds", seconds, 0.001, 86_400.0)?;
        let sets = vec![[Window::default(); WAYS]; SETS].into();
        Ok(Some(Self { most, window_ns: (seconds * 1e9).round() as u64, messages: 0, sets }))
    }

    /// Counts a message. Gives `None` if it is held back, and otherwise how many were held back since it last passed.
    pub(super) fn pass(&mut self, key: u64, now: u64) -> Option<u32> {
        self.messages += 1;
        let set = &mut self.sets[key as usize % SETS];
        let window = set.iter_mut().min_by_key(|window| (window.key != key, window.seen))?;
        if window.key != key {
            *window = Window { key, start: now, ..Window::default() };
        } else if now.abs_diff(window.start) >= self.window_ns {
            (window.start, window.passed) = (now, 0);
        }
        window.seen = self.messages;
        if window.passed == self.most {
            window.suppressed = window.suppressed.saturating_add(1);
            return None;
        }
        window.passed += 1;
        Some(std::mem::take(&mut window.suppressed))
    }
}
