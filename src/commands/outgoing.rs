//! Under a rollback, the local players' commands until their tick is fixed. They are input, and no rewind touches them.

use std::collections::VecDeque;

use super::payload::{Payload, Pool};
use crate::base::{Error, Result, Status, memory};

const MOST_COMMANDS: usize = 1 << 16;
const MOST_BYTES: usize = 16 << 20;

#[derive(Default)]
pub(super) struct Outgoing {
    /// Whose a command is if no player is named.
    default_player: Option<u32>,
    /// A playback ignores live input.
    pub(super) is_ignored: bool,
    /// As player, kind and payload.
    queue: VecDeque<(u32, u32, Payload)>,
    bytes: usize,
    pool: Pool,
}

impl Outgoing {
    pub(super) fn new(default_player: Option<u32>) -> Self {
        Self { default_player, ..Self::default() }
    }

    pub(super) fn len(&self) -> usize {
        self.queue.len()
    }

    pub(super) fn push(&mut self, player: Option<u32>, kind: u32, payload: &[u8]) -> Result {
        if self.is_ignored {
            return Ok(());
        }
        let nobodys = || Error::new(Status::LIFECYCLE, "the rollback has no local player to own this command");
        let player = player.or(self.default_player).ok_or_else(nobodys)?;
        if self.len() == MOST_COMMANDS || self.bytes + payload.len() > MOST_BYTES {
            let message = format!("the local players' commands are at the limit of {MOST_COMMANDS}, or 16 MiB");
            return Err(Error::new(Status::LIMIT, message + "; run a tick"));
        }
        self.queue.try_reserve(1).map_err(|_| memory::out_of_memory("the command"))?;
        self.queue.push_back((player, kind, self.pool.copy(payload)?));
        self.bytes += payload.len();
        Ok(())
    }

    /// Hands the commands over in order. The first that `take` refuses stays, with all after it.
    pub(super) fn drain(&mut self, mut take: impl FnMut(u32, u32, &[u8]) -> bool) {
        while self.queue.front().is_some_and(|(player, kind, payload)| take(*player, *kind, payload.bytes())) {
            let Some((_, _, payload)) = self.queue.pop_front() else { break };
            self.bytes -= payload.bytes().len();
            self.pool.recycle(payload);
        }
    }
}
