//! Calls that callbacks make at awkward moments.

use std::sync::Arc;

use aura::{
    FrameFlags, Owned, PlaybackConfig, RecordingConfig, Replay, ReplayState, Result, Rollback, RollbackConfig,
    RollbackState, Scheduler, Status, TimerConfig,
};

use crate::rig::{Rig, fixed, update};
use crate::rollback::status;
use crate::{STEP, Shared, frame, scheduler};

/// A part with no bytes, which calls a function each time it is saved.
struct OnSave<F>(F);

impl<F: FnMut() + Send + 'static> RollbackState for OnSave<F> {
    fn save(&mut self, _: &mut Vec<u8>) -> Result {
        self.0();
        Ok(())
    }

    fn load(&mut self, _: &[u8]) -> Result {
        Ok(())
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0();
    }
}

fn alone() -> RollbackConfig {
    RollbackConfig::default().players(1)
}

fn record_one_tick(scheduler: &Scheduler) -> Replay {
    let bytes = Shared::<Vec<u8>>::default();
    let sink = bytes.clone();
    let write = move |more: &[u8]| {
        sink.lock().extend(more);
        Ok(())
    };
    scheduler.start_recording(RecordingConfig::sink(write)).unwrap();
    frame(scheduler);
    scheduler.stop_recording().unwrap();
    Replay::from_bytes(&bytes.lock()[..]).unwrap()
}

#[test]
fn a_tick_timer_may_set_the_tick_to_zero() {
    let rig = Rig::new();
    rig.say_tick("t", fixed());
    rig.add_timer(TimerConfig::ticks(2), rig.callback(|host, _| host.set_tick(0).unwrap())).unwrap();
    assert_eq!(rig.play_steps(4), "t0 t1 t0 t1");
}

#[test]
fn a_save_callback_cannot_start_a_playback() {
    let (replay, scheduler) = (record_one_tick(&scheduler()), scheduler());
    let rollback = Rollback::new(&scheduler, alone()).unwrap();
    let (view, statuses) = (scheduler.clone(), Shared::<Vec<Status>>::default());
    let seen = statuses.clone();
    let play = move || seen.lock().push(status(view.start_playback(&replay, PlaybackConfig::default())));
    rollback.add_state("state", OnSave(play)).unwrap();
    frame(&scheduler);
    assert_eq!(*statuses.lock(), [Status::LIFECYCLE; 2]);
}

#[test]
fn an_effect_that_is_cancelled_before_the_first_tick_cannot_set_the_tick() {
    let (recorded, scheduler) = (scheduler(), scheduler());
    let _recorded = Rollback::new(&recorded, RollbackConfig::default()).unwrap();
    let (view, statuses) = (scheduler.clone(), Shared::<Vec<Status>>::default());
    let seen = statuses.clone();
    let config = RollbackConfig::default().on_effect(move |_| seen.lock().push(status(view.set_tick(9))));
    let rollback = Rollback::new(&scheduler, config).unwrap();
    let effects = rollback.clone();
    scheduler.add_system(fixed(), move |_| effects.effect(0, 0, &[])).unwrap();
    frame(&scheduler);

    // A playback takes the rollback back to before its first tick, which cancels the effect.
    scheduler.start_playback(&record_one_tick(&recorded), PlaybackConfig::default().keep_running(true)).unwrap();
    scheduler.stop_playback().unwrap();
    scheduler.frame(0.0, FrameFlags::NONE).unwrap();
    assert_eq!(*statuses.lock(), [Status::LIFECYCLE; 2]);
}

#[test]
fn a_rollback_that_a_playbacks_end_creates_runs_the_rest_of_the_frames_ticks() {
    let (replay, scheduler) = (record_one_tick(&scheduler()), scheduler());
    let (view, rollback) = (scheduler.clone(), Shared::<Option<Owned<Rollback>>>::default());
    let made = rollback.clone();
    let take_over = move |_: &_| *made.lock() = Some(Rollback::new(&view, alone()).unwrap());
    scheduler.start_playback(&replay, PlaybackConfig::default().keep_running(true).on_end(take_over)).unwrap();
    scheduler.frame(3.0 * STEP, FrameFlags::NONE).unwrap();
    frame(&scheduler);
    let confirmed = rollback.lock().take().unwrap().stats().unwrap().confirmed_ticks;
    assert_eq!((scheduler.stats().tick, confirmed), (4, 4));
}

#[test]
fn a_system_that_a_rollbacks_release_removes_is_released_in_the_same_frame() {
    let (scheduler, held) = (scheduler(), Arc::new(()));
    let (view, share) = (scheduler.clone(), held.clone());
    let hold = move |_: &_| {
        let _held = &share;
        Ok(())
    };
    let system = scheduler.add_system(update(), hold).unwrap();
    let clean_up = OnDrop(move || view.remove_system(system).unwrap());
    let mut rollback =
        Some(Rollback::new(&scheduler, alone().on_effect(move |_| _ = std::hint::black_box(&clean_up))).unwrap());
    let end_match = move |_: &_| {
        rollback.take();
        Ok(())
    };
    scheduler.add_system(fixed(), end_match).unwrap();
    frame(&scheduler);
    assert_eq!(Arc::strong_count(&held), 1);
}

#[test]
fn before_the_first_tick_an_earlier_import_replaces_a_later_one() {
    let server = scheduler();
    let exporter = Rollback::new(&server, alone()).unwrap();
    let [earlier, later] = [0; 2].map(|_| {
        (0..20).for_each(|_| frame(&server));
        exporter.export_state().unwrap()
    });
    let client = scheduler();
    let importer = Rollback::new(&client, alone().local_players(0)).unwrap();
    importer.confirm_input(0, 50, &[0; 4]).unwrap();
    [later, earlier].iter().for_each(|state| importer.import_state(state, |_, _| unreachable!()).unwrap());
    frame(&client);
    assert_eq!((client.stats().tick, importer.stats().unwrap().predicted_ticks), (21, 1));
}

#[test]
fn an_import_from_before_one_that_skipped_missing_inputs_is_refused() {
    let (server, client) = (scheduler(), scheduler());
    let exporter = Rollback::new(&server, alone()).unwrap();
    let [earlier, later] = [0; 2].map(|_| {
        (0..5).for_each(|_| frame(&server));
        exporter.export_state().unwrap()
    });
    let importer = Rollback::new(&client, alone().local_players(0)).unwrap();
    (0..11).for_each(|_| frame(&client));
    importer.import_state(&later, |_, _| unreachable!()).unwrap();
    // Those below the imported tick come too late to be kept.
    (0..11).for_each(|tick| importer.confirm_input(0, tick, &[0; 4]).unwrap());
    assert_eq!(status(importer.import_state(&earlier, |_, _| unreachable!())), Status::LIMIT);
    frame(&client);
    assert_eq!(importer.stats().unwrap().confirmed_ticks, 11);
}

#[test]
fn a_recording_does_not_attach_to_a_rollback_that_a_tick_has_destroyed() {
    let rig = Rig::new();
    let record = || RecordingConfig::sink(|_| Ok(()));
    let mut rollback = Some(Rollback::new(&rig, alone()).unwrap());
    rig.on(update(), move |host, _| _ = host.start_recording(record()));
    rig.at_tick(0, move |host| {
        rollback.take();
        host.note(status(host.start_recording(record())) == Status::LIFECYCLE);
    });
    assert_eq!(rig.play(10), "true");
    assert_eq!(rig.recording_status().unwrap().state, ReplayState::Active);
}
