//! The profiler and the work hooks.

use std::io::{BufWriter, Write};
use std::path::Path;
use std::sync::Arc;

use super::Scheduler;
use crate::base::{Error, Result, Status, files, memory};
use crate::profiler::{
    BatchProfile, GroupProfile, Hooks, Profile, ProfileEntry, ProfileStats, ProfilerConfig, WorkInfo,
};

impl Scheduler {
    /// Starts timing systems, queues, tasks, timers and frames. What an earlier start measured is dropped.
    pub fn start_profiler(&self, config: ProfilerConfig) -> Result {
        self.live(|core| core.profiler().start(config))
    }

    /// Stops timing and drops the hitch handler. What was measured stays readable. It may be repeated.
    pub fn stop_profiler(&self) -> Result {
        self.read(|core| {
            core.profiler().stop();
            Ok(())
        })
    }

    /// Forgets what was measured. A profiler that runs goes on; one that has stopped gives its memory back.
    pub fn clear_profile(&self) -> Result {
        self.read(|core| core.profiler().clear())
    }

    /// The times of frames. All is 0 if nothing has been measured.
    pub fn profile_stats(&self) -> Result<ProfileStats> {
        self.read(|core| {
            let stats = core.profiler().read(Profile::stats).transpose()?.unwrap_or_default();
            Ok(ProfileStats { running: core.profiler().is_running(), ..stats })
        })
    }

    /// The times of all that has run but removed systems, starting with what has taken most.
    pub fn profile_entries(&self) -> Result<Vec<ProfileEntry>> {
        self.read(|core| {
            core.profiler().read(|profile| profile.entries(&|id| core.systems.has(id))).unwrap_or(Ok(Vec::new()))
        })
    }

    /// The total time of each group whose systems have run, starting with the one that has taken most.
    pub fn profile_groups(&self) -> Result<Vec<GroupProfile>> {
        self.read(|core| Ok(core.profiler().read(|it| it.groups(&|id| core.systems.has(id))).unwrap_or_default()))
    }

    /// How well each batch of parallel systems uses its workers, starting with the one that has taken most time.
    pub fn profile_batches(&self) -> Result<Vec<BatchProfile>> {
        self.read(|core| {
            Ok(core.profiler().read(|it| it.batches(&|id| core.systems.starts_batch(id))).unwrap_or_default())
        })
    }

    /// The recent frames as Chrome trace JSON. [`Status::LIFECYCLE`] if there is no profile.
    pub fn trace(&self) -> Result<String> {
        self.with_profile(|profile| memory::write_text("the trace", |out| profile.write_trace(out)))
    }

    /// Writes the [`trace`](Self::trace) to a file, which it replaces.
    pub fn write_trace(&self, path: impl AsRef<Path>) -> Result {
        let path = path.as_ref();
        files::check_path(path)?;
        self.with_profile(|profile| {
            let written = files::create(path).map(BufWriter::new).and_then(|mut file| {
                profile.write_trace(&mut file)?;
                file.flush()
            });
            let name = path.display();
            written.map_err(|error| {
                Error::new(files::status_of(&error), format!("the trace '{name}' cannot be written: {error}"))
            })
        })
    }

    /// Calls `enter` before and `leave` after each system, queue, task and timer, with or without the profiler.
    ///
    /// Every `enter` gets its `leave`, even if the hooks are replaced in between. For a parallel system, both are
    /// called on its worker.
    pub fn set_work_hooks(
        &self,
        enter: impl Fn(&WorkInfo<'_>) + Send + Sync + 'static,
        leave: impl Fn(&WorkInfo<'_>) + Send + Sync + 'static,
    ) -> Result {
        let hooks = Arc::new(Hooks { enter: Box::new(enter), leave: Box::new(leave) });
        self.live(|core| {
            core.profiler().set_hooks(Some(hooks));
            Ok(())
        })
    }

    /// Removes the hooks.
    pub fn clear_work_hooks(&self) -> Result {
        self.read(|core| {
            core.profiler().set_hooks(None);
            Ok(())
        })
    }

    pub(crate) fn with_profile<R>(&self, read: impl FnOnce(&Profile) -> Result<R>) -> Result<R> {
        let missing = || Error::new(Status::LIFECYCLE, "there is no profile to trace; call start_profiler first");
        self.read(|core| core.profiler().read(read).ok_or_else(missing)?)
    }
}
