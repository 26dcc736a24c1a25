//! Following another clock.

use aura::{FrameFlags, Owned, Phase, Scheduler, Status, SystemConfig};

use crate::{STEP, Shared, frame, scheduler};

/// A client whose server's reports take 100 ms to come, are off by up to 20 ms, and are lost one time in twenty.
struct Client {
    scheduler: Owned<Scheduler>,
    random: fastrand::Rng,
    now: f64,
    /// Where the ticks should be at time 0.
    start: f64,
    frames_per_report: u64,
    reports: Vec<(f64, f64)>,
}

impl Client {
    fn new(start: f64, frames_per_report: u64) -> Self {
        let random = fastrand::Rng::with_seed(7);
        Self { scheduler: scheduler(), random, now: 0.0, start, frames_per_report, reports: Vec::new() }
    }

    /// Returns how many ticks the client is off after the frame.
    fn frame(&mut self, seconds: f64) -> f64 {
        self.now += seconds;
        self.reports.retain(|&(due, lead)| due > self.now || self.scheduler.report_lead(lead).is_err());
        self.scheduler.frame(seconds * 1.0002, FrameFlags::NONE).unwrap();
        let stats = self.scheduler.stats();
        let lead = stats.tick as f64 + stats.alpha - self.start - self.now / STEP;
        let jitter = (self.random.f64() * 2.0 - 1.0) * 0.02;
        if stats.frame % self.frames_per_report == 0 && self.random.f64() > 0.05 {
            self.reports.push((self.now + 0.1 + jitter, lead - jitter / STEP));
        }
        lead.abs()
    }

    /// The mean and the worst error.
    fn play(&mut self, seconds: f64) -> (f64, f64) {
        let errors: Vec<_> = (0..(seconds / STEP) as u32).map(|_| self.frame(STEP)).collect();
        (errors.iter().sum::<f64>() / errors.len() as f64, errors.into_iter().fold(0.0, f64::max))
    }
}

fn tick(scheduler: &Scheduler) -> u64 {
    scheduler.stats().tick
}

#[test]
fn a_client_settles_and_recovers_from_a_freeze() {
    for start in [10.0, -10.0] {
        let mut client = Client::new(start, 1);
        client.play(8.0);
        let (mean, worst) = client.play(30.0);
        assert!(mean <= 0.2 && worst <= 0.6, "{mean}, {worst}");
        client.frame(0.5);
        client.play(0.5);
        assert!(client.play(5.0).1 <= 1.0);
        assert_eq!(client.scheduler.stats().dropped_seconds, 0.0);
    }
}

#[test]
fn one_report_a_second_does_not_make_it_swing() {
    let mut client = Client::new(10.0, 60);
    client.play(12.0);
    let (mean, worst) = client.play(60.0);
    assert!(mean <= 0.4 && worst <= 1.0, "{mean}, {worst}");
}

#[test]
fn a_large_error_is_made_up_with_no_tick_skipped() {
    for start in [40.0, -40.0, 300.0, -300.0] {
        let (mut client, ticks) = (Client::new(start, 1), Shared::<Vec<u64>>::default());
        let (seen, most) = (ticks.clone(), client.scheduler.settings().unwrap().max_substeps);
        let record = move |context: &aura::FrameContext| {
            assert!(context.dt == STEP && context.fixed_steps <= most);
            seen.lock().push(context.tick);
            Ok(())
        };
        client.scheduler.add_system(SystemConfig::new(Phase::Fixed), record).unwrap();
        client.play(if start.abs() < 100.0 { 3.0 } else { 9.0 });
        assert!(client.play(2.0).1 < 1.0, "{start}");
        assert!(ticks.lock().iter().copied().eq(0..tick(&client.scheduler)));
    }
}

#[test]
fn only_the_ticks_change_speed_and_the_scale_still_applies() {
    for (lead, ticks) in [(10.0, 291), (-10.0, 309), (0.09, 300)] {
        let scheduler = scheduler();
        scheduler.set_time_scale(0.5).unwrap();
        let update = |context: &aura::FrameContext| {
            assert_eq!((context.dt, context.time_scale), (STEP / 2.0, 0.5));
            Ok(())
        };
        scheduler.add_system(SystemConfig::new(Phase::Update), update).unwrap();
        for _ in 0..600 {
            scheduler.report_lead(lead).unwrap();
            frame(&scheduler);
        }
        assert_eq!(tick(&scheduler), ticks);
    }
}

#[test]
fn at_most_two_seconds_stay_owed_and_samples_wait_for_the_end() {
    let scheduler = scheduler();
    scheduler.report_lead(0.0).unwrap();
    scheduler.frame(10.0, FrameFlags::NONE).unwrap();
    assert!((scheduler.follow_status().unwrap().owed_seconds - 2.0).abs() < 1e-9);
    while scheduler.follow_status().unwrap().owed_seconds > 0.0 {
        frame(&scheduler);
    }
    let frames_ignored = (0..).take_while(|_| {
        frame(&scheduler);
        scheduler.report_lead(5.0).unwrap();
        scheduler.follow_status().unwrap().lead_ticks == 0.0
    });
    assert!((29..=30).contains(&frames_ignored.count()));
}

#[test]
fn under_host_ticks_the_rate_is_only_reported() {
    let scheduler = scheduler();
    scheduler.report_lead(-100.0).unwrap();
    scheduler.frame(1.0, FrameFlags::HOST_TICKS).unwrap();
    let status = scheduler.follow_status().unwrap();
    assert_eq!((tick(&scheduler), status.rate, status.owed_seconds), (0, 1.03, 0.0));
}

#[test]
fn stopping_ends_a_hold_or_a_catch_up() {
    for lead in [100.0, -100.0] {
        let scheduler = scheduler();
        scheduler.report_lead(lead).unwrap();
        frame(&scheduler);
        scheduler.stop_following().unwrap();
        let before = tick(&scheduler);
        (0..10).for_each(|_| frame(&scheduler));
        assert_eq!((tick(&scheduler) - before, scheduler.follow_status().unwrap()), (10, Default::default()));
    }
}

#[test]
fn reports_from_before_set_tick_are_ignored() {
    let scheduler = scheduler();
    scheduler.report_lead(-1000.0).unwrap();
    scheduler.set_tick(1000).unwrap();
    scheduler.report_lead(-1000.0).unwrap();
    frame(&scheduler);
    assert_eq!(tick(&scheduler), 1001);
}

#[test]
fn a_lead_that_is_not_a_number_is_refused() {
    let scheduler = scheduler();
    for lead in [f64::NAN, f64::INFINITY, f64::MIN] {
        assert_eq!(scheduler.report_lead(lead).unwrap_err().status(), Status::INVALID_ARGUMENT);
    }
    assert!(!scheduler.follow_status().unwrap().following);
}
