use crate::base::limits::{check_name, check_range};
use crate::base::{Error, Id, Result, float};
use crate::time::Span;

const MOST_SECONDS: f64 = 1e9;

/// The time that a timer counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TimerClock {
    /// The fixed steps, so it is deterministic. It fires after the systems of FIXED.
    Ticks,
    /// UPDATE's time, which the scale and the pause affect. It fires after the systems of UPDATE.
    Scaled,
    /// Real time, which runs on in a pause. It fires at the end of TASKS.
    Real,
    /// The frames' time before the clamp, for time-outs that must hold in a throttled tab. It fires after `Real`.
    Wall,
}

impl TimerClock {
    /// Whether a group's time scale applies. Such a clock also stops in a pause.
    pub(crate) fn is_scaled(self) -> bool {
        matches!(self, Self::Ticks | Self::Scaled)
    }
}

/// When a timer fires.
#[derive(Clone, Debug)]
#[must_use]
pub struct TimerConfig {
    pub(crate) clock: TimerClock,
    pub(crate) name: String,
    pub(crate) group: Option<Id>,
    pub(crate) delay_seconds: f64,
    pub(crate) delay_ticks: u64,
    pub(crate) interval_seconds: f64,
    pub(crate) interval_ticks: u64,
    pub(crate) coalesce: bool,
}

impl TimerConfig {
    /// Fires once, `delay_seconds` from now.
    pub fn new(clock: TimerClock, delay_seconds: f64) -> Self {
        let (name, group, delay_ticks, interval_seconds, interval_ticks, coalesce) = Default::default();
        Self { clock, name, group, delay_seconds, delay_ticks, interval_seconds, interval_ticks, coalesce }
    }

    /// Fires once, on the TICKS clock. With a delay of 1 it fires in the next tick to begin.
    pub fn ticks(delay_ticks: u64) -> Self {
        Self { delay_ticks, ..Self::new(TimerClock::Ticks, 0.0) }
    }

    /// For reports and saves. It need not be unique.
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Puts it in a group, which can hold it still, scale its time and remove it.
    pub fn group(self, group: Id) -> Self {
        Self { group: Some(group), ..self }
    }

    /// After the first firing, repeats this often, with no drift. 0, the default, is never.
    pub fn interval_seconds(self, interval_seconds: f64) -> Self {
        Self { interval_seconds, ..self }
    }

    /// On the TICKS clock, the interval as a number of ticks, in place of `interval_seconds`.
    pub fn interval_ticks(self, interval_ticks: u64) -> Self {
        Self { interval_ticks, ..self }
    }

    /// After a long frame, fires once for all the intervals that have passed. By default it fires once for each.
    pub fn coalesce(self, coalesce: bool) -> Self {
        Self { coalesce, ..self }
    }

    /// Checks it, and returns its delay and its interval.
    pub(super) fn lengths(&self, step: Span) -> Result<(Length, Length)> {
        if !self.name.is_empty() {
            check_name("a timer's name", &self.name)?;
        }
        if !float::within(self.interval_seconds, 0.0, 0.0) {
            check_range("interval_seconds, unless 0,", self.interval_seconds, 1e-5, MOST_SECONDS)?;
        }
        let delay = Length::new("delay", self.clock, self.delay_seconds, self.delay_ticks, step)?;
        Ok((delay, Length::new("interval", self.clock, self.interval_seconds, self.interval_ticks, step)?))
    }
}

/// A delay or an interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Length {
    pub(crate) span: Span,
    /// It was given in ticks, so it keeps that number of ticks if the step changes.
    pub(crate) in_ticks: bool,
}

impl Length {
    /// `what` is the start of the two fields' names.
    pub(super) fn new(what: &str, clock: TimerClock, seconds: f64, ticks: u64, step: Span) -> Result<Self> {
        let name = if what == "delay" { "delay_seconds" } else { "interval_seconds" };
        let seconds = check_range(name, seconds, 0.0, MOST_SECONDS)?;
        let problem = if ticks == 0 {
            return Ok(Self { span: Span::from_seconds(seconds), in_ticks: false });
        } else if clock != TimerClock::Ticks {
            format!("but the timer is not on the TICKS clock; use {name}")
        } else if seconds != 0.0 {
            format!("and {name} is set too; leave one of them 0")
        } else if ticks > Span::from_seconds(MOST_SECONDS).whole(step) {
            format!("which is more than {MOST_SECONDS} seconds; use fewer")
        } else {
            return Ok(Self { span: step * ticks, in_ticks: true });
        };
        Err(Error::invalid(format!("{what}_ticks is {ticks}, {problem}")))
    }
}

/// A timer that waits. It has all that a save needs to start the timer again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TimerInfo {
    /// What `add_timer` returned.
    pub id: Id,
    /// Its name, which may be empty.
    pub name: String,
    /// The time that it counts.
    pub clock: TimerClock,
    /// The group that it is in.
    pub group: Option<Id>,
    /// The time until it next fires, as the `delay_seconds` of a new timer on the same clock and in the same group.
    pub remaining_seconds: f64,
    /// On the TICKS clock, the same as a number of ticks, rounded up. On the others it is 0.
    pub remaining_ticks: u64,
    /// How often it repeats, or 0.
    pub interval_seconds: f64,
    /// Its interval in ticks, if it was given so, or else 0.
    pub interval_ticks: u64,
    /// Whether it fires once for all the intervals of a long frame.
    pub coalesce: bool,
}
