use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Barrier, Mutex, mpsc};
use std::thread;

use aura::JobStep::{Again, Done, NextFrame};
use aura::{
    Budget, BudgetConfig, Error, FrameFlags, Id, JobStep, Jobs, Owned, Phase, QueueConfig, Result, Scheduler,
    SchedulerConfig, Status, limits,
};

use crate::load::Clock;

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<String>>>);

impl Log {
    fn note(&self, word: impl Into<String>) {
        self.0.lock().unwrap().push(word.into());
    }

    fn take(&self) -> String {
        std::mem::take(&mut *self.0.lock().unwrap()).join(" ")
    }
}

/// Logs "~" and its name when the job that holds it is over.
struct Token(Log, &'static str);

impl Token {
    fn note(&self) {
        self.0.note(self.1);
    }
}

impl Drop for Token {
    fn drop(&mut self) {
        self.0.note(format!("~{}", self.1));
    }
}

/// A budget with room for three steps a frame.
struct Rig {
    jobs: Owned<Jobs>,
    budget: Owned<Budget>,
    clock: Clock,
    log: Log,
}

impl Rig {
    fn new() -> Self {
        let (clock, log) = (Clock::default(), Log::default());
        let (reader, errors) = (clock.clone(), log.clone());
        let config = BudgetConfig::default().ms(3.0).clock(move || reader.now());
        let budget = Budget::new(config.on_error(move |failure| errors.note(failure.to_string()))).unwrap();
        Self { jobs: Jobs::new(&budget, QueueConfig::new("work")).unwrap(), budget, clock, log }
    }

    fn push_with(&self, name: &'static str, mut step: impl FnMut() -> Result<JobStep> + Send + 'static) -> Id {
        let (token, clock) = (Token(self.log.clone(), name), self.clock.clone());
        let job = move || {
            token.note();
            clock.spend(1.0);
            step()
        };
        self.jobs.push(job).unwrap()
    }

    /// A job that gives these answers, and then is done.
    fn push(&self, name: &'static str, answers: &'static [JobStep]) -> Id {
        let mut answers = answers.iter().copied();
        self.push_with(name, move || Ok(answers.next().unwrap_or(Done)))
    }

    fn frame(&self) -> String {
        self.budget.drain(Phase::Idle).unwrap();
        self.log.take()
    }
}

#[test]
fn jobs_run_in_push_order_across_frames() {
    let rig = Rig::new();
    rig.push("a", &[Again; 3]);
    rig.push("b", &[]);
    assert_eq!((rig.frame(), rig.jobs.pending()), ("a a a".into(), 2));
    assert_eq!((rig.frame(), rig.jobs.pending()), ("a ~a b ~b".into(), 0));
    assert_eq!(rig.budget.queue_stats(rig.jobs.queue_id().unwrap()).unwrap().ran_units, 5);
}

#[test]
fn a_waiting_job_lets_later_ones_run() {
    let rig = Rig::new();
    rig.push("a", &[NextFrame]);
    rig.push("b", &[]);
    assert_eq!([rig.frame(), rig.frame()], ["a b ~b", "a ~a"]);
}

#[test]
fn a_failing_job_is_reported_and_the_rest_go_on() {
    let rig = Rig::new();
    let id = rig.push_with("a", || Err(Error::callback("no disk")));
    rig.push("b", &[]);
    assert_eq!(rig.frame(), format!("a 'queue:work' in IDLE: job {id}: no disk ~a b ~b"));
}

#[test]
fn cancel_releases_at_once_or_after_the_running_step() {
    let rig = Rig::new();
    let waiting = rig.push("a", &[]);
    rig.jobs.cancel(waiting).unwrap();
    assert_eq!(rig.log.take(), "~a");
    assert_eq!(rig.jobs.cancel(waiting).unwrap_err().status(), Status::NOT_FOUND);

    let own_id = Arc::new(Mutex::new(waiting));
    let (jobs, id, log) = (rig.jobs.clone(), own_id.clone(), rig.log.clone());
    *own_id.lock().unwrap() = rig.push_with("b", move || {
        jobs.cancel(*id.lock().unwrap())?;
        log.note("cancelled");
        Ok(Again)
    });
    assert_eq!(rig.frame(), "b cancelled ~b");
}

#[test]
fn flush_finishes_what_is_there_but_for_jobs_that_wait() {
    let rig = Rig::new();
    let jobs = rig.jobs.clone();
    rig.push("a", &[Again; 4]);
    rig.push("b", &[NextFrame]);
    rig.push_with("c", move || {
        assert_eq!(jobs.flush().unwrap_err().status(), Status::REENTRANT);
        jobs.push(|| Ok(Done)).map(|_| Done)
    });
    rig.jobs.flush().unwrap();
    assert_eq!((rig.log.take(), rig.jobs.pending()), ("a a a a a ~a b c ~c".into(), 2));
    rig.budget.flush_all().unwrap();
    assert_eq!((rig.log.take(), rig.jobs.pending()), ("b ~b".into(), 0));
}

#[test]
fn an_endless_job_cannot_hang_a_flush() {
    let rig = Rig::new();
    rig.jobs.push(|| Ok(Again)).unwrap();
    rig.push("b", &[]);
    assert_eq!(rig.jobs.flush().unwrap_err().status(), Status::LIMIT);
    assert_eq!((rig.log.take(), rig.jobs.pending()), ("b ~b".into(), 1));
}

/// Pushes `count` jobs that never end, which count their `steps`.
fn push_endless(jobs: &Jobs, count: usize, steps: &Arc<AtomicUsize>) {
    for steps in vec![steps.clone(); count] {
        let step = move || {
            steps.fetch_add(1, Relaxed);
            Ok(Again)
        };
        jobs.push(step).unwrap();
    }
}

#[test]
fn endless_jobs_in_many_queues_and_frames_share_one_limit() {
    let scheduler = Scheduler::new(SchedulerConfig::default().on_error(|_| ())).unwrap();
    let queues: Vec<_> = (0..5).map(|_| Jobs::new(scheduler.budget(), QueueConfig::new("")).unwrap()).collect();
    let steps = Arc::default();
    queues.iter().for_each(|jobs| push_endless(jobs, 20, &steps));
    scheduler.advance(1.0, 0.0).unwrap();
    let steps = steps.load(Relaxed);
    assert!((2 * limits::ITEMS..2 * limits::ITEMS + 60 * 1100).contains(&steps), "{steps}");

    // A flush starts afresh, so a long job still runs to its end.
    let (jobs, mut left) = (Jobs::new(scheduler.budget(), QueueConfig::new("")).unwrap(), 0..5000);
    jobs.push(move || Ok(left.next().map_or(Done, |_| Again))).unwrap();
    jobs.flush().unwrap();
    assert_eq!(jobs.pending(), 0);
}

#[test]
fn dispose_cancels_all_and_frees_the_name() {
    let rig = Rig::new();
    let jobs = rig.jobs.clone();
    rig.push_with("a", move || jobs.dispose().map(|()| Again));
    rig.push("b", &[]);
    assert_eq!(rig.frame(), "a ~b ~a");
    assert_eq!(rig.jobs.push(|| Ok(Done)).unwrap_err().status(), Status::DISPOSED);
    assert_eq!(rig.jobs.flush().unwrap_err().status(), Status::DISPOSED);
    drop(Jobs::new(&rig.budget, QueueConfig::new("work")).unwrap());
}

#[test]
fn jobs_outlive_their_budget_until_flushed() {
    let rig = Rig::new();
    rig.push("a", &[Again]);
    rig.budget.destroy().unwrap();
    assert_eq!(rig.jobs.push(|| Ok(Done)).unwrap_err().status(), Status::DISPOSED);
    rig.jobs.flush().unwrap();
    assert_eq!(rig.log.take(), "a a ~a");
}

#[test]
fn a_step_that_disposes_the_budget_ends_the_turn() {
    let rig = Rig::new();
    let budget = rig.budget.clone();
    rig.push_with("a", move || budget.dispose().map(|()| Again));
    assert_eq!(rig.frame(), "a");
}

#[test]
fn a_full_queue_refuses_a_push() {
    let rig = Rig::new();
    (0..limits::ITEMS).for_each(|_| _ = rig.jobs.push(|| Ok(Done)).unwrap());
    assert_eq!(rig.jobs.push(|| Ok(Done)).unwrap_err().status(), Status::LIMIT);
}

#[test]
fn other_threads_push_cancel_and_destroy_without_disturbing_the_frames() {
    let rig = Rig::new();
    let doomed = Jobs::new(&rig.budget, QueueConfig::new("doomed")).unwrap();
    doomed.push(|| Ok(NextFrame)).unwrap();
    let queue = doomed.queue_id().unwrap();
    thread::scope(|scope| {
        let worker = scope.spawn(|| {
            for _ in 0..2000 {
                rig.jobs.cancel(rig.push("a", &[Again; 100_000])).unwrap();
            }
            doomed.destroy().unwrap();
        });
        while !worker.is_finished() {
            rig.budget.drain(Phase::Idle).unwrap();
        }
    });
    let log = rig.log.take();
    assert_eq!((log.matches("~a").count(), log.contains("queue:"), rig.jobs.pending()), (2000, false, 0));
    assert_eq!(rig.budget.queue_stats(queue).unwrap_err().status(), Status::NOT_FOUND);
}

#[test]
fn a_drain_passes_over_a_queue_that_another_thread_is_tearing_down() {
    /// Holds the teardown open between two meetings.
    struct Slow(Arc<Barrier>);
    impl Drop for Slow {
        fn drop(&mut self) {
            self.0.wait();
            self.0.wait();
        }
    }
    let (errors, meeting) = (Log::default(), Arc::new(Barrier::new(2)));
    let log = errors.clone();
    let scheduler = Scheduler::new(SchedulerConfig::default().on_error(move |error| log.note(error.to_string())));
    let scheduler = scheduler.unwrap();
    let jobs = Jobs::new(scheduler.budget(), QueueConfig::new("work")).unwrap();
    let slow = Slow(meeting.clone());
    jobs.push(move || unreachable!("a job that holds {:p} ran", &slow)).unwrap();
    let (hook_meeting, (go, gone)) = (meeting.clone(), mpsc::channel());
    let destroyer = thread::spawn(move || gone.recv().map(|()| jobs.destroy()));
    scheduler.set_work_hooks(move |_| _ = (go.send(()), hook_meeting.wait()), |_| ()).unwrap();
    scheduler.frame(0.01, FrameFlags::NONE).unwrap();
    meeting.wait();
    destroyer.join().unwrap().unwrap().unwrap();
    assert_eq!(errors.take(), "");
}

#[test]
fn jobs_that_wait_do_not_starve_later_ones() {
    let rig = Rig::new();
    for name in ["a", "b", "c", "d"] {
        rig.push_with(name, || Ok(NextFrame));
    }
    rig.push("e", &[Again; 3]);
    let frames = [(); 5].map(|()| rig.frame());
    assert_eq!(frames, ["a b c", "d e e", "a b c", "d e e ~e", "a b c"]);
    assert_eq!(rig.frame(), "d a b");
    rig.jobs.flush().unwrap();
    assert_eq!(rig.log.take(), "a b c d");
}

#[test]
fn a_stream_of_new_jobs_does_not_starve_those_that_wait() {
    let rig = Rig::new();
    for _ in 0..100 {
        for _ in 0..3 {
            let (clock, mut started) = (rig.clock.clone(), false);
            let step = move || {
                clock.spend(if started { 0.0 } else { 1.0 });
                Ok(if std::mem::replace(&mut started, true) { Done } else { NextFrame })
            };
            rig.jobs.push(step).unwrap();
        }
        rig.frame();
        assert_eq!(rig.jobs.pending(), 3);
    }
}
