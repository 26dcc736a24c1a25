//! The report on a frame that took too long.

use std::fmt::{self, Write};
use std::sync::Arc;

use super::labels::Labels;
use crate::base::{Id, OneLine, Phase, WorkKind};
use crate::time::milliseconds;

/// The text names no more than this many, and past the first only those with this share of the frame.
const NAMED: usize = 3;
const NOTABLE_SHARE: f64 = 0.05;

/// One of the things that took most of a long frame. Times leave out nested work.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Culprit {
    /// What it is.
    pub kind: WorkKind,
    /// Its id; for tasks and timers, that of the longest call.
    pub id: Id,
    /// Its name.
    pub name: Arc<str>,
    /// Its phase.
    pub phase: Phase,
    /// Its calls in this frame.
    pub calls: u64,
    /// What they took together.
    pub ms: f64,
    /// What it takes in a frame that it runs in and that is no hitch; 0 if there has been none.
    pub usual_ms: f64,
}

/// A frame that took longer than `hitch_ms`. It displays as [`text`](Self::text).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hitch {
    /// The frame's number.
    pub frame: u64,
    /// What it took.
    pub ms: f64,
    /// What a frame that is no hitch takes; 0 if there has been none.
    pub usual_ms: f64,
    /// The part spent in no system, queue, task or timer, such as the host's between the calls of a split frame.
    pub other_ms: f64,
    /// Up to [`MOST_CULPRITS`](Self::MOST_CULPRITS), longest first.
    pub culprits: Vec<Culprit>,
    /// How many ticks a rollback rewound in this frame, or 0.
    pub rollback_depth: u64,
    /// Ends with a NUL, for C.
    pub(crate) line: String,
}

impl Hitch {
    /// The most culprits in a report.
    pub const MOST_CULPRITS: usize = 8;

    pub(super) fn with_room() -> Self {
        let (culprits, line) = (Vec::with_capacity(Self::MOST_CULPRITS + 1), String::with_capacity(2048));
        Self { frame: 0, ms: 0.0, usual_ms: 0.0, other_ms: 0.0, culprits, rollback_depth: 0, line }
    }

    /// One line for a log.
    pub fn text(&self) -> &str {
        self.line.trim_end_matches('\0')
    }

    /// Takes the frame's shares from the labels, so that a hitch never counts as usual.
    pub(super) fn explain(&mut self, labels: &mut Labels, round: u64) {
        self.culprits.clear();
        for label in labels.iter_mut() {
            let Some(share) = label.share.take_if(|share| share.round == round) else { continue };
            let ms = milliseconds(share.ns);
            let place = self.culprits.partition_point(|culprit| culprit.ms >= ms);
            if place < Self::MOST_CULPRITS && share.ns > 0 {
                let (kind, id, name, phase) = (label.kind, share.longest.1, label.name.clone(), label.phase);
                let culprit = Culprit { kind, id, name, phase, calls: share.calls, ms, usual_ms: label.usual.ms() };
                self.culprits.insert(place, culprit);
                self.culprits.truncate(Self::MOST_CULPRITS);
            }
        }
        // Writing to a string cannot fail.
        let _ = self.write_line();
    }

    fn write_line(&mut self) -> fmt::Result {
        let line = &mut self.line;
        line.clear();
        write!(line, "frame {} took {:.2} ms (usually {:.2})", self.frame, self.ms, self.usual_ms)?;
        let notable = self.ms * NOTABLE_SHARE;
        let mut separator = ':';
        for culprit in self.culprits.iter().take(NAMED) {
            match (culprit.kind, culprit.calls) {
                _ if separator == ',' && culprit.ms < notable => break,
                (WorkKind::Task, 1) => write!(line, "{separator} task {}", culprit.id)?,
                (WorkKind::Task, _) => write!(line, "{separator} tasks")?,
                (WorkKind::Save | WorkKind::Load | WorkKind::Rerun, _) => {
                    write!(line, "{separator} {}s", culprit.name)?
                }
                (kind, _) => write!(line, "{separator} {} '{}'", kind.noun(), OneLine(&culprit.name))?,
            }
            write!(line, " {:.2} ms", culprit.ms)?;
            if culprit.calls > 1 {
                write!(line, " in {} calls", culprit.calls)?;
            }
            write!(line, " (usually {:.2})", culprit.usual_ms)?;
            separator = ',';
        }
        if self.other_ms >= notable {
            write!(line, "{separator} {:.2} ms outside callbacks", self.other_ms)?;
        }
        if self.rollback_depth > 0 {
            write!(line, "; a rollback of {} ticks", self.rollback_depth)?;
        }
        line.write_char('\0')
    }
}

impl fmt::Display for Hitch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text())
    }
}
