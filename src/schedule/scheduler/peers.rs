//! A rollback's calls for its peers.

use super::Rollback;
use crate::base::{Error, Id, Result, Status};
use crate::net::{Mesh, PeerStats};
use crate::schedule::rollback::PeerView;

impl Rollback {
    /// Adds another machine. `players` has a bit for each player there, and is 0 for a spectator.
    ///
    /// No tick runs until a packet has come from every peer that has a player.
    ///
    /// ```
    /// use aura::{FrameFlags, Rollback, RollbackConfig, Scheduler, SchedulerConfig, limits};
    ///
    /// let scheduler = Scheduler::new(SchedulerConfig::default())?;
    /// let rollback = Rollback::new(&scheduler, RollbackConfig::default())?;
    /// let peer = rollback.add_peer(1 << 1)?;
    /// # let (arrived, send) = (Vec::<Vec<u8>>::new(), |_: &[u8]| ());
    ///
    /// // Each frame:
    /// for packet in &arrived {
    ///     rollback.receive(peer, packet)?;
    /// }
    /// scheduler.frame(1.0 / 60.0, FrameFlags::NONE)?;
    /// let mut buffer = [0; limits::PACKET_BYTES];
    /// while let size @ 1.. = rollback.next_packet(peer, &mut buffer)? {
    ///     send(&buffer[..size]);
    /// }
    /// # Ok::<(), aura::Error>(())
    /// ```
    pub fn add_peer(&self, players: u32) -> Result<Id> {
        self.with_mesh("add_peer", |_| false, |mesh, game, _| mesh.add_peer(players, game))
    }

    /// Forgets a peer. Its players stay in the game until [`drop_player`](Self::drop_player).
    pub fn remove_peer(&self, peer: Id) -> Result {
        self.with_mesh("remove_peer", |_| false, |mesh, _, _| mesh.remove_peer(peer))
    }

    /// Writes the next packet for a peer, and returns its size. After each frame, call it until that is 0.
    ///
    /// The buffer should have [`PACKET_BYTES`](crate::limits::PACKET_BYTES). One of at least 256 gives smaller packets.
    pub fn next_packet(&self, peer: Id, buffer: &mut [u8]) -> Result<usize> {
        self.next_packet_with(peer, buffer.len(), &mut |packet| buffer[..packet.len()].copy_from_slice(packet))
    }

    /// Gives a packet of at most `capacity` bytes to `copy`, if there is one. `copy` must call no callback.
    pub(crate) fn next_packet_with(&self, peer: Id, capacity: usize, copy: &mut dyn FnMut(&[u8])) -> Result<usize> {
        let is_due = |mesh: &Mesh| mesh.may_have_packet(peer);
        self.with_mesh("next_packet", is_due, |mesh, game, now| {
            let packet = mesh.next_packet(peer, game, now, capacity)?;
            if !packet.is_empty() {
                copy(packet);
            }
            Ok(packet.len())
        })
    }

    /// Takes a packet from a peer. One that is damaged or foreign gives an error and changes nothing.
    pub fn receive(&self, peer: Id, packet: &[u8]) -> Result {
        self.with_mesh("receive", |_| true, |mesh, game, now| mesh.receive(peer, game, now, packet))
    }

    /// How the link to a peer stands.
    pub fn peer_stats(&self, peer: Id) -> Result<PeerStats> {
        self.with(|core, session| session.with_mesh(core.fixed_dt(), |mesh, _| mesh.stats(peer)))
    }

    /// `work` is also given the scheduler's clock if it `needs_clock`, and otherwise 0.
    fn with_mesh<R>(
        &self,
        call: &str,
        needs_clock: impl FnOnce(&Mesh) -> bool,
        work: impl FnOnce(&mut Mesh, &mut PeerView<'_>, u64) -> Result<R>,
    ) -> Result<R> {
        self.with(|core, session| {
            // The clock is a callback, so it is read before anything is checked or borrowed.
            let now = if session.ask_mesh(needs_clock) { core.now() } else { 0 };
            session.check_not_simulating(call)?;
            if core.is_playing() {
                let message =
                    format!("{call} was called during a playback, which has no peers; call stop_playback first");
                return Err(Error::new(Status::LIFECYCLE, message));
            }
            session.with_mesh(core.fixed_dt(), |mesh, game| work(mesh, game, now))
        })
    }
}
