//! What two peers must agree on before they play.

use super::bytes::Writer;
use crate::base::fields::Fields;
use crate::base::float::Shown;
use crate::base::{Error, Result, Status};

/// One side's account of the match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Terms {
    pub(crate) match_id: u64,
    /// The bits of the step in seconds.
    pub(crate) step: u64,
    pub(crate) start_tick: u64,
    pub(crate) players: u64,
    /// A bit for each.
    pub(crate) local_players: u64,
    pub(crate) input_size: u64,
    pub(crate) flags: u64,
    pub(crate) parts: u64,
    /// From [`Terms::add_part`].
    pub(crate) parts_crc: u32,
}

impl Terms {
    /// `size` is 0 for a part whose size may differ between peers.
    pub(crate) fn add_part(&mut self, name: &str, size: usize) {
        let mut crc = crc32fast::Hasher::new_with_initial(self.parts_crc);
        [name.as_bytes(), &[0], &(size as u64).to_le_bytes()].iter().for_each(|bytes| crc.update(bytes));
        (self.parts, self.parts_crc) = (self.parts + 1, crc.finalize());
    }
}

/// What a side says in its first packets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Hello {
    /// Its `start_tick` is the first tick that the sender's stream carries.
    pub(super) terms: Terms,
    /// The players that the sender takes the receiver to have.
    pub(super) remote_players: u64,
}

impl Hello {
    pub(super) fn write(&self, out: &mut impl Writer) {
        let Terms { match_id, step, start_tick, players, local_players, input_size, flags, parts, parts_crc } =
            self.terms;
        out.bytes(&match_id.to_le_bytes());
        out.bytes(&step.to_le_bytes());
        for number in [start_tick, players, local_players, self.remote_players, input_size, flags, parts] {
            out.number(number);
        }
        out.bytes(&parts_crc.to_le_bytes());
    }

    pub(super) fn read(from: &mut Fields<'_>) -> Option<Self> {
        let (match_id, step) = (u64::from_le_bytes(from.array()?), u64::from_le_bytes(from.array()?));
        let (start_tick, players, local_players) = (from.number()?, from.number()?, from.number()?);
        let (remote_players, input_size, flags) = (from.number()?, from.number()?, from.number()?);
        let (parts, parts_crc) = (from.number()?, u32::from_le_bytes(from.array()?));
        let terms = Terms { match_id, step, start_tick, players, local_players, input_size, flags, parts, parts_crc };
        Some(Self { terms, remote_players })
    }

    /// What the checksum of the sender's later packets starts from, so that no other link accepts them.
    pub(super) fn seed(&self) -> u32 {
        let mut bytes = Vec::new();
        self.write(&mut bytes);
        crc32fast::hash(&bytes)
    }

    /// Refuses a peer that is set up for another match.
    pub(super) fn check(&self, theirs: &Self) -> Result {
        let (here, there) = (self.terms, theirs.terms);
        let same = |what: &str, here: u64, there: u64| {
            if here == there { Ok(()) } else { Err(mismatch(what, here, there)) }
        };
        same("the match id", here.match_id, there.match_id)?;
        if here.step != there.step {
            let [here, there] = [here.step, there.step].map(|bits| Shown(f64::from_bits(bits)));
            return Err(mismatch("the step (fixed_dt)", here, there));
        }
        same("the number of players", here.players, there.players)?;
        same("the mask of the peer's players", self.remote_players, there.local_players)?;
        same("the mask of this side's players", here.local_players, theirs.remote_players)?;
        same("the input size (input_size)", here.input_size, there.input_size)?;
        same("the value of the flags", here.flags, there.flags)?;
        same("the number of parts of the state", here.parts, there.parts)?;
        if here.parts_crc != there.parts_crc {
            let message = "the parts of the state differ from the peer's in their names, sizes or order; \
                           add the same parts on both sides";
            return Err(Error::new(Status::SCHEMA_MISMATCH, message));
        }
        // Each side needs the other's input from its own start. So players start together, and a spectator no earlier.
        let lacks_input = |needs: Terms, gives: Terms| gives.local_players != 0 && gives.start_tick > needs.start_tick;
        if lacks_input(here, there) || lacks_input(there, here) {
            return Err(mismatch("the starting tick", here.start_tick, there.start_tick));
        }
        Ok(())
    }
}

pub(super) fn mismatch(what: &str, here: impl std::fmt::Display, there: impl std::fmt::Display) -> Error {
    Error::new(Status::SCHEMA_MISMATCH, format!("{what} is {here} here and {there} at the peer; they must be the same"))
}
