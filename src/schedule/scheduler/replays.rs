//! Recording and playback.

use super::Scheduler;
use crate::base::Result;
use crate::replay::{PlaybackConfig, PlaybackStatus, RecordingConfig, RecordingStatus, Replay};

impl Scheduler {
    /// Records from the next tick on. It writes the recording's header now, and fails if that write fails.
    ///
    /// A later write that fails ends the recording and goes to the error handler, and the frame goes on.
    pub fn start_recording(&self, config: RecordingConfig) -> Result {
        self.live(|core| core.start_recording(config))
    }

    /// Writes the ticks that have been collected since the last write. With no recording it does nothing.
    pub fn flush_recording(&self) -> Result {
        self.read(|core| core.replays().recorder.flush(&core.replays().session))
    }

    /// Ends the recording. Called from inside a tick, it ends after that tick. If the recording has failed, this
    /// returns that error.
    pub fn stop_recording(&self) -> Result {
        self.read(|core| core.replays().recorder.stop(&core.replays().session))
    }

    /// Where the latest recording stands.
    pub fn recording_status(&self) -> Result<RecordingStatus> {
        self.read(|core| Ok(core.replays().recorder.status()))
    }

    /// Starts playing a recording. Each tick gets its recorded commands, and live input is ignored.
    ///
    /// It drops the pending commands, takes on the recording's tick and step, resets the clock and ends a pause. The
    /// host puts its own state back as it was when the recording began.
    pub fn start_playback(&self, replay: &Replay, config: PlaybackConfig) -> Result {
        self.change(|core| core.start_playback(replay, config))
    }

    /// Plays headless: ticks alone, with no frames, even in a pause. It returns after `max_ticks` (0 is no limit), at
    /// the end, at the tick limit, or at the first tick that differs.
    pub fn run_playback(&self, max_ticks: u64) -> Result<PlaybackStatus> {
        self.execute(|executor| executor.run_playback(if max_ticks == 0 { u64::MAX } else { max_ticks }))?;
        self.playback_status()
    }

    /// Ends the playback at once, goes back to the host's own step, and takes live input again. It may be repeated.
    pub fn stop_playback(&self) -> Result {
        self.read(|core| {
            core.stop_playback();
            core.settle_if_idle();
            Ok(())
        })
    }

    /// Where the latest playback stands.
    pub fn playback_status(&self) -> Result<PlaybackStatus> {
        self.read(|core| Ok(core.replays().player.status.borrow().clone()))
    }
}
