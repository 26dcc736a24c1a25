//! Finding where a played tick left its recording.

use std::fmt;

use super::tick::Hashes;
use crate::base::OneLine;

/// The first place at which a playback differed from its recording. It displays as its `text`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// The tick.
    pub tick: u64,
    /// The first system that differs, if each was hashed and one is to blame.
    pub system: Option<String>,
    /// One line for a log.
    pub text: String,
}

impl Divergence {
    /// `untaken` is how many of the tick's recorded commands no system took.
    pub(crate) fn find(tick: u64, recorded: &Hashes, played: &Hashes, untaken: u64) -> Option<Self> {
        let by_system = recorded.start.is_some() && played.start.is_some();
        let ends_agree = recorded.end.zip(played.end).map(|(recorded, played)| recorded == played);
        // Systems may be split, merged or reordered, as long as the tick ends the same.
        let may_blame = by_system && ends_agree != Some(true);
        let mut system = None;
        let place = if by_system && recorded.start != played.start {
            "before its first system: the state began differently, or was changed outside FIXED".to_owned()
        } else if let Some(name) = may_blame.then(|| first_to_differ(recorded, played)).flatten() {
            system = Some(name.to_owned());
            format!("in system '{}'", OneLine(name))
        } else if ends_agree == Some(false) {
            match by_system {
                true => "after its last system, in a timer".to_owned(),
                false => "in its hash; record with a hash after each system to learn which".to_owned(),
            }
        } else if untaken > 0 {
            format!("in its commands: {untaken} that it took then were not taken now")
        } else {
            return None;
        };
        Some(Self { tick, system, text: format!("tick {tick} differs from the recording {place}") })
    }
}

/// Compares changes, not places in the plan, so that a system which leaves the state alone may come or go. Names only
/// decide the blame.
fn first_to_differ<'a>(recorded: &'a Hashes, played: &'a Hashes) -> Option<&'a str> {
    let mut expected = &recorded.systems[..];
    for place in played.changes() {
        let change = &played.systems[place];
        let [next, later @ ..] = expected else { return Some(&change.0) };
        if next.1 != change.1 {
            // Either this change is new, or the one that was due has not been made.
            let was_missed = match played.systems.iter().position(|(name, _)| *name == next.0) {
                Some(ran_at) => ran_at < place,
                None => later.iter().any(|(name, _)| *name == change.0),
            };
            return Some(if was_missed { &next.0 } else { &change.0 });
        }
        expected = later;
    }
    expected.first().map(|(name, _)| &**name)
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
