/// How many samples are remembered.
const WINDOW: usize = 128;
/// The highest sample is ignored as an outlier, and so is one more for each this many samples.
const SAMPLES_PER_OUTLIER: usize = 50;

/// Predicts the worst cost of something, outliers aside, from what it cost lately. Times are in nanoseconds.
pub(super) struct Forecast {
    ring: [u32; WINDOW],
    sorted: [u32; WINDOW],
    count: usize,
    next: usize,
    last: u32,
    /// The lesser of the last two samples. Two high samples in a row thus raise the forecast immediately.
    recent: u32,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { ring: [0; WINDOW], sorted: [0; WINDOW], count: 0, next: 0, last: u32::MAX, recent: 0 }
    }
}

impl Forecast {
    pub(super) fn add(&mut self, cost: u64) {
        let cost = u32::try_from(cost).unwrap_or(u32::MAX);
        let oldest = std::mem::replace(&mut self.ring[self.next], cost);
        self.next = (self.next + 1) % WINDOW;
        (self.recent, self.last) = (cost.min(self.last), cost);
        if self.count == WINDOW {
            // A phase with no systems costs 0 every time.
            if oldest == cost {
                return;
            }
            let at = self.sorted.partition_point(|&other| other < oldest);
            self.sorted.copy_within(at + 1.., at);
            self.count -= 1;
        }
        let at = self.sorted[..self.count].partition_point(|&other| other <= cost);
        self.sorted.copy_within(at..self.count, at + 1);
        self.sorted[at] = cost;
        self.count += 1;
    }

    /// Adds a sample that comes after `frames` without one. A far lower cost is added once for each of those frames.
    /// Otherwise a forecast that is too high would keep its queue from running, and so from correcting it.
    pub(super) fn add_after(&mut self, cost: u64, frames: u64) {
        let repeats = if cost < self.high() / 2 { frames.min(WINDOW as u64) } else { 0 };
        (0..=repeats).for_each(|_| self.add(cost));
    }

    /// Lowers a recent rise a little, in a frame that brought no sample to confirm it.
    pub(super) fn fade(&mut self) {
        self.recent -= self.recent / 6;
    }

    pub(super) fn high(&self) -> u64 {
        let at = self.count.checked_sub(2 + self.count / SAMPLES_PER_OUTLIER);
        at.map_or(0, |at| self.sorted[at]).max(self.recent).into()
    }

    /// How far the forecast is above the usual cost.
    pub(super) fn spread(&self) -> u64 {
        self.high().saturating_sub(self.sorted[self.count / 2].into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(samples: impl IntoIterator<Item = u64>) -> Forecast {
        let mut forecast = Forecast::default();
        samples.into_iter().for_each(|cost| forecast.add(cost));
        forecast
    }

    #[test]
    fn one_high_sample_is_an_outlier_and_two_in_a_row_are_a_rise() {
        assert_eq!(after([5; 200].into_iter().chain([90])).high(), 5);
        assert_eq!(after([5; 200].into_iter().chain([90, 80])).high(), 80);
    }

    #[test]
    fn old_samples_leave_the_window() {
        assert_eq!(after((0..1000).rev()).high(), 124);
    }
}
