use aura::{FrameFlags, Smoothing};

use crate::display::{Display, NTSC, Viewer};
use crate::{Random, STEP};

const RATES: [f64; 10] = [30.0, 50.0, NTSC, 60.0, 75.0, 90.0, 120.0, 144.0, 165.0, 240.0];
const CALM: Display = Display { hz: 60.0, jitter: 0.0005, missed: 0.0 };

fn settled(smoothing: Smoothing, display: Display) -> Viewer {
    let mut viewer = Viewer::new(smoothing, 1);
    viewer.watch(display, 5.0);
    viewer
}

#[test]
fn any_display_is_smooth_from_its_third_second() {
    let mut random = Random(1);
    for seed in 0..150 {
        let mut display = Display::worst(30.0 * 8f64.powf(random.between(0.0, 1.0)));
        display.jitter *= [1.0, 0.3, 0.02][seed % 3];
        let mut viewer = Viewer::new(Smoothing::Wall, seed as u64);
        viewer.watch(display, 5.0).assert_smooth((seed, display));
        let found = viewer.scheduler.stats().refresh_hz;
        assert!((found / display.hz - 1.0).abs() < 0.001, "{found} for {display:?}");
    }
}

#[test]
fn without_smoothing_the_jitter_shows() {
    let measures = Viewer::new(Smoothing::Off, 1).watch(Display { hz: NTSC, ..CALM }, 60.0);
    assert!(measures.judder > 0.9 && measures.uneven > 20, "{measures:?}");
}

#[test]
fn ten_minutes_have_at_most_four_uneven_frames_beyond_those_owed() {
    for (seed, (hz, owed)) in
        [(60.0, 0), (60.0, 0), (30.0, 0), (30.0, 0), (NTSC, 36), (60.002, 2)].into_iter().enumerate()
    {
        let measures = Viewer::new(Smoothing::Wall, seed as u64).watch(Display::worst(hz), 600.0);
        measures.assert_smooth(hz);
        assert!(measures.uneven <= owed + 4, "{hz}: {measures:?}");
    }
}

#[test]
fn a_faster_display_or_a_time_scale_keeps_its_cadence() {
    for (hz, scale) in [(120.0, 1.0), (60.0, 0.5)] {
        let mut viewer = Viewer::new(Smoothing::Wall, 3);
        viewer.scheduler.set_time_scale(scale).unwrap();
        let (mut error, mut last_ticks, mut stumbles) = (0.0, 0, 0);
        for frame in 0..20_000 {
            let next = viewer.random.between(-0.001, 0.001);
            viewer.frame(1.0 / hz + next - std::mem::replace(&mut error, next));
            let ticks = viewer.scheduler.stats().substeps_last_frame;
            stumbles += u32::from(std::mem::replace(&mut last_ticks, ticks) == ticks && frame > 240);
        }
        assert!(stumbles <= 4, "{stumbles} at {hz} Hz");
    }
}

#[test]
fn a_missed_vsync_is_two_periods_at_once() {
    let measures = Viewer::new(Smoothing::Wall, 1).watch(Display { missed: 0.02, ..CALM }, 60.0);
    assert!(measures.worst_frame < 0.0001, "{measures:?}");
}

#[test]
fn a_change_of_display_settles_in_two_seconds() {
    for (seed, (from, to)) in RATES.into_iter().flat_map(|from| RATES.map(|to| (from, to))).enumerate() {
        let mut viewer = Viewer::new(Smoothing::Wall, seed as u64);
        viewer.watch(Display::worst(from), 3.0);
        viewer.watch(Display::worst(to), 6.0).assert_smooth((from, to));
        assert!((viewer.scheduler.stats().refresh_hz / to - 1.0).abs() < 0.002, "{from} to {to}");
    }
}

#[test]
fn a_stall_is_passed_on_and_the_rate_is_kept() {
    for stall in [0.025, 0.108, 0.24, 3.0] {
        let mut viewer = settled(Smoothing::Wall, CALM);
        assert!((viewer.frame(stall) - stall.min(0.25)).abs() < 0.002);
        viewer.watch(CALM, 0.1);
        assert!((viewer.scheduler.stats().refresh_hz - 60.0).abs() < 0.05);
        viewer.watch(CALM, 5.0).assert_smooth(stall);
    }
}

#[test]
fn a_late_timestamp_is_hidden_up_to_two_milliseconds() {
    for (late, shows) in [(0.0019, 0.0), (0.003, 0.001)] {
        let mut viewer = settled(Smoothing::Wall, Display { jitter: 0.00002, ..CALM });
        assert!((viewer.frame(STEP + late) - STEP - shows).abs() < 0.00005);
        for raw in [STEP - late, STEP, STEP] {
            assert!((viewer.frame(raw) - STEP).abs() < 0.00005);
        }
    }
}

#[test]
fn frames_with_no_rhythm_pass_through() {
    let ranges = [(0.005, 0.03), (0.001, 0.1), (0.014, 0.019), (0.003, 0.006), (0.03, 0.036)];
    // The last can pass for a 30 Hz display for seconds on end, and a locked step keeps what it drifts by.
    for (smoothing, ranges) in [(Smoothing::Wall, &ranges[..]), (Smoothing::Display, &ranges[..4])] {
        for &(least, most) in ranges {
            let mut viewer = settled(smoothing, CALM);
            let mut untouched = 0;
            for _ in 0..5000 {
                let raw = viewer.random.between(least, most);
                untouched += u32::from((viewer.frame(raw) - raw).abs() < 1e-9);
                assert!((viewer.shown() - viewer.given).abs() <= STEP, "{smoothing:?} {least}");
            }
            assert!(untouched > 4750, "{untouched} from {least} to {most}");
            let after = viewer.watch(Display::worst(144.0), 4.0);
            assert!(after.judder <= 0.05 && (smoothing == Smoothing::Display || after.drift_ms <= 2.0), "{after:?}");
        }
    }
}

#[test]
fn a_hint_smooths_the_first_frames_and_a_wrong_one_does_no_harm() {
    let mut viewer = Viewer::new(Smoothing::Wall, 1);
    viewer.scheduler.set_refresh_hint_hz(60.0).unwrap();
    for error in [0.0005, -0.001, 0.001, -0.0005] {
        assert!((viewer.frame(STEP + error) - STEP).abs() < 0.0002);
    }
    for (hint, hz) in [(60.0, NTSC), (60.0, 144.0), (240.0, 30.0), (1e-300, 60.0), (10_000.0, 60.0), (61.0, 60.0)] {
        let mut viewer = Viewer::new(Smoothing::Wall, 2);
        viewer.scheduler.set_refresh_hint_hz(hint).unwrap();
        viewer.watch(Display::worst(hz), 5.0).assert_smooth((hint, hz));
    }
}

#[test]
fn display_mode_locks_the_step_within_half_a_percent() {
    for hz in [NTSC, 59.71, 60.29, 29.97, 30.14] {
        let measures = Viewer::new(Smoothing::Display, 1).watch(Display::worst(hz), 120.0);
        assert_eq!(measures.uneven, 0, "{hz}");
    }
    let mut viewer = settled(Smoothing::Display, Display::worst(2.0 * NTSC));
    assert!((viewer.frame(0.5 / NTSC) - STEP / 2.0).abs() < 1e-12);
    for hz in [59.5, 75.0, 144.0] {
        Viewer::new(Smoothing::Display, 1).watch(Display::worst(hz), 20.0).assert_smooth(hz);
    }
}

#[test]
fn display_mode_reports_its_drift_and_never_pays_it_back_in_a_burst() {
    let mut viewer = Viewer::new(Smoothing::Display, 1);
    viewer.watch(Display { hz: NTSC, ..CALM }, 100.0);
    assert!((viewer.scheduler.stats().drift_seconds - 0.1).abs() < 0.003);
    for smoothing in [Smoothing::Wall, Smoothing::Off] {
        viewer.scheduler.set_smoothing(smoothing).unwrap();
        assert!((viewer.frame(1.0 / NTSC) - STEP).abs() < 0.002);
    }
    assert_eq!(viewer.scheduler.stats().refresh_hz, 0.0);
    viewer.scheduler.reset_clock().unwrap();
    assert_eq!(viewer.scheduler.stats().drift_seconds, 0.0);
}

#[test]
fn exact_frames_bypass_smoothing() {
    let viewer = settled(Smoothing::Wall, CALM);
    let before = viewer.shown();
    viewer.scheduler.frame(0.017, FrameFlags::EXACT).unwrap();
    assert!((viewer.shown() - before - 0.017).abs() < 1e-12);
}

#[test]
fn all_time_is_accounted_for_whatever_the_host_does() {
    let mut viewer = Viewer::new(Smoothing::Wall, 5);
    for _ in 0..3000 {
        match viewer.random.between(0.0, 5.0) as u32 {
            0 => {
                let mode =
                    [Smoothing::Off, Smoothing::Wall, Smoothing::Display][viewer.random.between(0.0, 3.0) as usize];
                viewer.scheduler.set_smoothing(mode).unwrap();
            }
            1 => viewer.scheduler.set_refresh_hint_hz(10f64.powf(viewer.random.between(-3.0, 4.0))).unwrap(),
            2 => drop(viewer.watch(Display::worst(NTSC), 0.5)),
            _ => {
                let seconds = 10f64.powf(viewer.random.between(-19.0, 1.0));
                (0..viewer.random.between(1.0, 80.0) as u32).for_each(|_| assert!(viewer.frame(seconds) > -1e-11));
            }
        }
        let stats = viewer.scheduler.stats();
        let accounted = viewer.shown() + stats.drift_seconds + stats.dropped_seconds + stats.clamped_seconds;
        assert!((accounted - viewer.given).abs() < 1e-6 && stats.refresh_hz.is_finite(), "{stats:?}");
    }
}
