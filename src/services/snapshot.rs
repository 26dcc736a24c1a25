use std::fmt::Display;
use std::io::{self, Write};

use super::MetricKind;
use crate::base::float;

/// One counter, gauge or timer, as it was when a snapshot was taken.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Metric {
    /// Its name.
    pub name: String,
    /// What it measures.
    pub kind: MetricKind,
    /// A counter's total, a gauge's last value or a timer's last milliseconds. 0 before the first update.
    pub value: f64,
    /// How often it has been updated.
    pub updates: u64,
    /// The value after each of the latest updates, oldest first.
    pub history: Vec<f64>,
}

impl Metric {
    /// The least in the history; `value` if that is empty.
    pub fn min(&self) -> f64 {
        self.numbers().min_by(f64::total_cmp).unwrap_or(f64::NAN)
    }

    /// The greatest in the history; `value` if that is empty.
    pub fn max(&self) -> f64 {
        self.numbers().max_by(f64::total_cmp).unwrap_or(f64::NAN)
    }

    /// The mean of the history; `value` if that is empty.
    pub fn mean(&self) -> f64 {
        if self.history.is_empty() {
            return self.value;
        }
        self.history.iter().copied().fold(0.0, float::add) / float::guarded(self.history.len() as f64)
    }

    /// The history and `value`, without any NaN.
    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.history.iter().copied().chain([self.value]).filter(|&number| !float::is_nan(number))
    }
}

/// A copy of every metric, which later updates do not change.
#[derive(Clone, Debug, PartialEq)]
pub struct DiagnosticsSnapshot(pub(super) Vec<Metric>);

impl DiagnosticsSnapshot {
    /// In the order they were first named.
    pub fn metrics(&self) -> &[Metric] {
        &self.0
    }

    /// The metric with this name.
    pub fn get(&self, name: &str) -> Option<&Metric> {
        self.0.iter().find(|metric| metric.name == name)
    }

    /// One object, with a member for each metric. NaN and the infinities become `null`.
    pub fn to_json(&self) -> String {
        let mut text = Vec::new();
        self.write_json(&mut text).expect("a vector takes all that is written");
        String::from_utf8(text).expect("JSON is UTF-8")
    }

    /// Writes what [`to_json`](Self::to_json) gives, without building it in memory first.
    pub fn write_json(&self, mut out: impl Write) -> io::Result<()> {
        let comma = |index: usize| if index == 0 { "" } else { "," };
        out.write_all(b"{")?;
        for (index, metric) in self.0.iter().enumerate() {
            write!(out, "{}", comma(index))?;
            serde_json::to_writer(&mut out, &metric.name)?;
            write_number(&mut out, format_args!(r#":{{"kind":"{}","value":"#, metric.kind), metric.value)?;
            write_number(&mut out, format_args!(r#","updates":{},"min":"#, metric.updates), metric.min())?;
            write_number(&mut out, r#","max":"#, metric.max())?;
            write_number(&mut out, r#","mean":"#, metric.mean())?;
            out.write_all(br#","history":["#)?;
            for (index, &value) in metric.history.iter().enumerate() {
                write_number(&mut out, comma(index), value)?;
            }
            out.write_all(b"]}")?;
        }
        out.write_all(b"}")
    }
}

fn write_number(out: &mut impl Write, before: impl Display, number: f64) -> io::Result<()> {
    write!(out, "{before}")?;
    if float::is_finite(number) {
        Ok(serde_json::to_writer(out, &float::guarded(number))?)
    } else {
        out.write_all(b"null")
    }
}
