//! The shape of a rollback's inputs and state, which a recording or an exported state must share with its reader.

use crate::base::fields::{Fields, put_name, put_number};
use crate::base::{Error, OneLine, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct RollbackLayout {
    pub(crate) players: u32,
    pub(crate) input_size: u32,
    /// Each part's name, and its size if that never changes.
    pub(crate) parts: Vec<(String, Option<usize>)>,
}

impl RollbackLayout {
    pub(crate) const MOST_PLAYERS: u32 = 16;
    pub(crate) const MOST_INPUT_BYTES: u32 = 256;
    pub(crate) const MOST_PARTS: usize = 255;

    /// The bytes of all players' inputs for one tick.
    pub(crate) fn row_size(&self) -> usize {
        (self.players * self.input_size) as usize
    }

    pub(crate) fn write(&self, out: &mut Vec<u8>) {
        [self.players.into(), self.input_size.into(), self.parts.len() as u64]
            .into_iter()
            .for_each(|number| put_number(out, number));
        for (name, size) in &self.parts {
            put_name(out, name);
            put_number(out, size.map_or(0, |size| size as u64 + 1));
        }
    }

    pub(crate) fn read(fields: &mut Fields<'_>) -> Option<Self> {
        let players = fields.number().filter(|&players| (1..=Self::MOST_PLAYERS.into()).contains(&players))? as u32;
        let input_size = fields.number().filter(|&size| size <= Self::MOST_INPUT_BYTES.into())? as u32;
        let count = fields.number().filter(|&count| count <= Self::MOST_PARTS as u64)?;
        let part = |_| Some((fields.name()?.to_owned(), usize::try_from(fields.number()?).ok()?.checked_sub(1)));
        Some(Self { players, input_size, parts: (0..count).map(part).collect::<Option<_>>()? })
    }

    /// Names the first difference between `self`, which belongs to `what`, and the rollback's `own`.
    pub(crate) fn check_fits(&self, what: &str, own: &Self) -> Result {
        let part = |layout: &Self, index: usize| match layout.parts.get(index) {
            Some((name, Some(size))) => format!("the state '{}' of {size} bytes", OneLine(name)),
            Some((name, None)) => format!("the state '{}' of no fixed size", OneLine(name)),
            None => "no further state".to_owned(),
        };
        let same_parts = self.parts.iter().zip(&own.parts).take_while(|(theirs, ours)| theirs == ours).count();
        let [theirs, ours] = [self, own].map(|layout| match () {
            () if self.players != own.players => format!("{} players", layout.players),
            () if self.input_size != own.input_size => format!("an input_size of {}", layout.input_size),
            () => part(layout, same_parts),
        });
        if self == own {
            Ok(())
        } else {
            Err(Error::invalid(format!("{what} has {theirs} where this rollback has {ours}")))
        }
    }
}
