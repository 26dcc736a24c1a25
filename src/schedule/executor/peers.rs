//! What a frame does for a rollback's peers, after FIXED.

use super::Executor;
use crate::base::Failure;
use crate::net::Moment;
use crate::schedule::context::FrameContext;
use crate::schedule::core::Stop;

impl Executor<'_> {
    /// Whether there are peers, or the last one has just been removed.
    #[inline(always)]
    pub(super) fn has_peers(&self) -> bool {
        self.core.rollback().is_some_and(|session| session.has_peers() || session.follows_peers.get())
    }

    /// Makes the next packets due, steers the clock, and reports. `start` is the clock when FIXED began, which is the
    /// time that the ticks have now reached, however long they took to run.
    #[inline(never)]
    pub(super) fn update_peers(&self, context: &FrameContext, start: u64) {
        let core = self.core;
        let Some(session) = core.rollback().filter(|session| !session.has_ended() && !core.is_playing()) else {
            return;
        };
        let (fixed_dt, mut clock) = (core.fixed_dt(), core.clock.borrow_mut());
        let speed = if context.paused || !context.simulated { 0.0 } else { context.time_scale };
        let moment = Moment {
            now: start,
            tick: core.next_tick(),
            alpha: clock.alpha(),
            ticks_per_second: speed / fixed_dt,
            frame_seconds: context.real_dt,
        };
        if let Some(lead) = session.with_mesh(fixed_dt, |mesh, game| mesh.update(game, moment)) {
            session.follows_peers.set(true);
            clock.report_lead(lead);
        } else if !session.with_mesh(fixed_dt, |mesh, game| mesh.has_players(game))
            && session.follows_peers.replace(false)
        {
            clock.stop_following();
        }
        drop(clock);
        session.deliver_peer_events(&|failure: &Failure| self.hooks.report(failure), || self.stop() < Stop::Now);
    }
}
