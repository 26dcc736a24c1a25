//! An engine left running, with everything coming and going under new names, must not grow.

use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};

use crate::api::*;
use crate::counting::growth;
use crate::harness::{alone, progress, setting};
use crate::samples::{hash, take_commands};

/// What the bounded tables can be seen to swing by. It is far under a byte a frame.
const SLACK: isize = 16 << 10;
const SAMPLES: u64 = 200;

extern "C-unwind" fn passes<T>(_: *mut c_void, _: T) -> aura_status_t {
    AURA_OK
}

extern "C-unwind" fn fails(_: *mut c_void, _: *const aura_frame_context_t) -> aura_status_t {
    AURA_ERR_CALLBACK
}

extern "C-unwind" fn task(_: *mut c_void) -> aura_status_t {
    AURA_OK
}

extern "C-unwind" fn discard(_: *mut c_void, _: *const c_void, _: usize) -> aura_status_t {
    AURA_OK
}

struct Game {
    engine: *mut aura_engine_t,
    scheduler: *mut aura_scheduler_t,
    commands: *mut aura_commands_t,
    budget: *mut aura_budget_t,
    tasks: *mut aura_tasks_t,
    events: *mut aura_events_t,
    logger: *mut aura_logger_t,
    scope: *mut aura_scope_t,
    event: aura_id_t,
}

impl Game {
    unsafe fn new(user: *mut c_void) -> Self {
        unsafe {
            let engine = must(|out| aura_engine_create(null(), out));
            let scheduler = must(|out| aura_engine_scheduler(engine, out));
            let events = must(|out| aura_engine_events(engine, out));
            let logger = must(|out| aura_engine_logger(engine, out));
            take_commands(scheduler, user);
            ok(aura_logger_add_sink(logger, Some(passes), null_mut(), None, null_mut()));
            ok(aura_logger_set_rate_limit(logger, 2, 3600.0));
            ok(aura_scheduler_set_smoothing(scheduler, AURA_SMOOTHING_WALL));
            ok(aura_scheduler_start_profiler(scheduler, null()));
            let desc = defaults(aura_recording_desc_init);
            let desc = aura_recording_desc_t { write: Some(discard), hash: Some(hash), user, ..desc };
            ok(aura_scheduler_start_recording(scheduler, &desc));
            Self {
                engine,
                scheduler,
                commands: must(|out| aura_scheduler_commands(scheduler, out)),
                budget: must(|out| aura_scheduler_budget(scheduler, out)),
                tasks: must(|out| aura_engine_tasks(engine, out)),
                events,
                logger,
                scope: must(|out| aura_engine_scope(engine, out)),
                event: must(|out| aura_events_resolve(events, c"hit".as_ptr(), 0, out)),
            }
        }
    }

    fn frame(&self) {
        unsafe {
            ok(aura_tasks_post(self.tasks, Some(task), null_mut(), None, null_mut()));
            ok(aura_commands_push(self.commands, 1, c"jump".as_ptr().cast(), 4));
            ok(aura_events_once(self.events, self.event, Some(passes), null_mut(), None, null_mut()));
            ok(aura_events_emit(self.events, self.event, null(), 0));
        }
        ok(aura_engine_step(self.engine, 1.0 / 60.0));
    }

    /// Ten frames, with one of everything that has a name.
    fn scene(&self, number: u64) {
        let (name, scheduler) = (CString::new(format!("scene-{number:09}")).unwrap(), self.scheduler);
        let name = name.as_ptr();
        // Enough fail to fill the table of logged sources within the first tenth.
        let run: aura_system_fn = Some(if number % 2 == 0 { fails } else { passes });
        let system = aura_system_desc_t { name, run, phase: (number % 10) as u32, ..defaults(aura_system_desc_init) };
        let soon = aura_timer_desc_t { name, run, clock: (number % 3) as u32, ..defaults(aura_timer_desc_init) };
        unsafe {
            let system = must(|out| aura_scheduler_add_system(scheduler, &system, out));
            ok(aura_scheduler_add_timer(scheduler, &soon, null_mut()));
            let never =
                must(|out| aura_scheduler_add_timer(scheduler, &aura_timer_desc_t { delay_seconds: 1e8, ..soon }, out));
            let jobs = must(|out| {
                aura_jobs_create(self.budget, &aura_jobs_desc_t { name, ..defaults(aura_jobs_desc_init) }, out)
            });
            ok(aura_jobs_push(jobs, Some(passes), null_mut(), None, null_mut()));
            let listener = must(|out| aura_engine_on_frame(self.engine, Some(passes), null_mut(), None, out));
            let scope = must(|out| aura_scope_create_child(self.scope, name, out));
            ok(aura_scope_add(scope, name, Some(task), null_mut(), None, null_mut()));
            let disposer = must(|out| aura_scope_add(self.scope, name, Some(task), null_mut(), None, out));
            let logger = must(|out| aura_logger_create_child(self.logger, name, out));
            ok(aura_logger_log(logger, AURA_LOG_WARN, name));
            ok(aura_tasks_cancel(
                self.tasks,
                must(|out| aura_tasks_post(self.tasks, Some(task), null_mut(), None, out)),
            ));

            (0..10).for_each(|_| self.frame());

            ok(aura_scheduler_remove_system(scheduler, system));
            ok(aura_scheduler_cancel_timer(scheduler, never));
            ok(aura_jobs_destroy(jobs));
            ok(aura_events_off(self.events, listener));
            ok(aura_scope_destroy(scope));
            ok(aura_scope_remove(self.scope, disposer));
            ok(aura_logger_destroy(logger));
        }
    }
}

#[test]
#[ignore = "`make test-soak` runs it"]
fn memory_stays_flat_under_churn() {
    alone(|| {
        let (scenes, mut state) = (setting("AURA_FRAMES", 10_000_000) / 10 / SAMPLES, 0u64);
        let (game, mut held, mut peaks) = (unsafe { Game::new((&raw mut state).cast()) }, 0, [0; 2]);
        for sample in 0..SAMPLES {
            progress(format_args!("frame {}", sample * scenes * 10));
            for scene in sample * scenes..(sample + 1) * scenes {
                held += growth(|| game.scene(scene));
                // The first tenth fills the rings and tables.
                let peak = &mut peaks[usize::from(sample >= SAMPLES / 10)];
                *peak = held.max(*peak);
            }
        }
        let frames = filled(|out, size| unsafe { aura_scheduler_stats(game.scheduler, out, size) }).frame;
        println!(
            "note: {frames} frames; the heap grew by at most {} bytes in the first tenth, and {} in all",
            peaks[0], peaks[1]
        );
        assert_eq!(frames, scenes * 10 * SAMPLES);
        assert!(peaks[1] <= peaks[0] + SLACK, "memory grows: {peaks:?}");
        ok(aura_engine_destroy(game.engine));
        assert_eq!(aura_live_handles(), 0);
    });
}
