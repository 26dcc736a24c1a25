//! Smoothing for games that take several vsyncs a frame.

use aura::Smoothing;

use crate::STEP;
use crate::display::{Display, Viewer};

/// A display's rate and a cap.
const CAPS: [(f64, f64); 7] =
    [(144.0, 60.0), (165.0, 60.0), (120.0, 50.0), (240.0, 100.0), (144.0, 30.0), (144.0, 70.0), (144.0, 75.0)];

#[track_caller]
fn assert_reads(viewer: &Viewer, hz: f64) {
    let found = viewer.scheduler.stats().refresh_hz;
    assert!((found / hz - 1.0).abs() < 0.002, "{found} for {hz}");
}

#[test]
fn a_pattern_of_vsyncs_is_not_taken_for_a_slower_display() {
    for (seed, (hz, fps)) in CAPS.into_iter().enumerate() {
        for share in [1.0, 0.1] {
            let display = Display { hz, jitter: share * Display::worst(hz).jitter, missed: 0.0 };
            let mut viewer = Viewer::new(Smoothing::Wall, seed as u64);
            viewer.watch_capped(display, fps, 20.0).assert_smooth((display, fps));
            assert_reads(&viewer, hz);
        }
    }
}

#[test]
fn jitter_that_repeats_is_not_taken_for_a_faster_display() {
    for hz in [30.0, 60.0, 144.0, 240.0] {
        for (stride, cycle) in [(1, 2), (1, 3), (1, 4), (7, 11), (5, 8)] {
            let (mut viewer, mut error) = (Viewer::new(Smoothing::Wall, 1), 0.0);
            for frame in 0..6 * hz as u32 {
                let next = 0.001 * f64::from(frame * stride % cycle) / f64::from(cycle - 1);
                viewer.frame(1.0 / hz + next - std::mem::replace(&mut error, next));
            }
            assert_reads(&viewer, hz);
        }
    }
}

#[test]
fn a_cap_may_come_and_go() {
    let (mut viewer, display) = (Viewer::new(Smoothing::Wall, 1), Display::worst(144.0));
    for fps in [144.0, 60.0, 100.0, 50.0, 144.0, 60.0] {
        viewer.watch_capped(display, fps, 6.0).assert_smooth(fps);
        assert_reads(&viewer, 144.0);
    }
    viewer.watch(Display::worst(60.0), 6.0).assert_smooth("another display");
    assert_reads(&viewer, 60.0);
}

#[test]
fn every_second_vsync_with_some_frames_one_late_is_smooth() {
    for missed in [0.02, 0.1, 0.4] {
        let mut viewer = Viewer::new(Smoothing::Wall, 1);
        viewer.watch_capped(Display { hz: 144.0, jitter: 0.0005, missed }, 72.0, 120.0).assert_smooth(missed);
        assert_reads(&viewer, 144.0);
    }
}

#[test]
fn a_hint_that_fits_is_kept() {
    for (hz, fps, missed) in [(144.0, 60.0, 0.0), (144.0, 72.0, 0.0), (240.0, 60.0, 0.002), (360.0, 100.0, 0.0)] {
        let mut viewer = Viewer::new(Smoothing::Wall, 1);
        viewer.scheduler.set_refresh_hint_hz(hz).unwrap();
        viewer.watch_capped(Display { missed, ..Display::worst(hz) }, fps, 30.0).assert_smooth((hz, fps));
        assert_reads(&viewer, hz);
    }
}

#[test]
fn a_grid_with_too_much_jitter_to_follow_still_rules_out_its_aliases() {
    let display = Display { hz: 240.0, jitter: 0.001, missed: 0.0 };
    let measures = Viewer::new(Smoothing::Wall, 1).watch_capped(display, 100.0, 30.0);
    assert!(measures.judder < 1.2, "{measures:?}");
}

#[test]
fn late_timestamps_are_not_taken_for_a_faster_display() {
    let mut viewer = Viewer::new(Smoothing::Wall, 1);
    viewer.watch(Display { hz: 60.0, jitter: 0.0001, missed: 0.0 }, 3.0);
    let mut error = 0.0;
    for _ in 0..10_000 {
        let late = if viewer.random.chance(0.05) { viewer.random.between(0.0, 0.004) } else { 0.0 };
        let next = late + viewer.random.between(-0.0001, 0.0001);
        let shown = viewer.frame(STEP + next - std::mem::replace(&mut error, next));
        // Only what is later than 2 ms shows.
        assert!((shown - STEP).abs() < 0.0005 + (late - 0.002).max(0.0), "{shown}");
    }
    assert_reads(&viewer, 60.0);
}
