//! Seeded call sequences, and proof that they reach everything.

use std::collections::{BTreeSet, HashSet};

use crate::api::AURA_OK;
use crate::calls::{Report, Tour, play, play_with_tour};
use crate::harness::{alone, progress, setting};

const SEQUENCES: u64 = 400;
const HEADER: &str = include_str!("../../include/aura.h");

/// The names that come just before `mark` in the header's code.
fn declared(mark: &str) -> BTreeSet<&'static str> {
    let code = HEADER.lines().filter(|line| !line.trim_start().starts_with(['*', '/', '#']));
    let heads = code.filter_map(|line| Some(line.split_once(mark)?.0));
    heads.filter_map(|head| head.rsplit([' ', '*']).next()).filter(|name| !name.is_empty()).collect()
}

pub fn sequence(seed: u64) -> Vec<u8> {
    let mut bytes = vec![0; 4096];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

fn checked(report: Report) -> Report {
    assert!(
        report.faults.is_empty(),
        "{:#?} after {:?}",
        &report.faults[..report.faults.len().min(5)],
        report.last_calls()
    );
    report
}

#[test]
fn random_calls_break_no_promise_and_each_export_succeeds() {
    alone(|| {
        let (first, count) = (setting("AURA_SEED", 0), setting("AURA_SEQUENCES", SEQUENCES));
        let (mut idle, mut total, mut good) = (declared("("), 0, 0);
        assert!(idle.contains("aura_version") && idle.remove("aura_set_error"), "the header is misread");
        // These need the feature `allocator`, and this program has an allocator of its own. tests/install has them.
        assert!(idle.remove("aura_set_allocator") && idle.remove("aura_allocated_bytes"));
        for seed in first..first + count {
            progress(format_args!("AURA_SEED={seed}"));
            for (export, _, status) in checked(play(&sequence(seed))).calls {
                total += 1;
                if status == AURA_OK {
                    idle.remove(export);
                    good += 1;
                }
            }
        }
        println!("note: {count} sequences; {good} of {total} calls succeeded");
        if count >= SEQUENCES {
            assert!(idle.is_empty(), "no call of these succeeded; give them moves in tests/hostile/calls: {idle:?}");
            assert!(good * 3 > total * 2, "so few calls succeed that the sequences stay shallow");
        }
    });
}

#[test]
fn each_export_is_called_from_each_kind_of_callback() {
    alone(|| {
        let (exports, mut places) = (declared("("), declared(")("));
        assert!(places.contains("aura_release_fn") && places.contains("attach"), "the header is misread");
        places.extend(["", "timer", "tick", "parallel system"]);
        // Aura supplies this one.
        assert!(places.remove("aura_worker_fn"));
        // An allocator may not call Aura.
        assert!(places.remove("aura_allocate_fn") && places.remove("aura_deallocate_fn"));
        println!("note: {} exports, from {} places", exports.len(), places.len());
        let pairs = places.iter().flat_map(|&place| exports.iter().map(move |&export| (export, place)));
        let (mut unmet, mut tour) = (pairs.collect::<HashSet<_>>(), Tour::default());
        for seed in 1_000_000..1_000_000 + 2 * SEQUENCES {
            progress(format_args!("stage {seed} of the tour"));
            let report = checked(play_with_tour(&sequence(seed), &mut tour));
            report.calls.into_iter().for_each(|(export, place, _)| _ = unmet.remove(&(export, place)));
            if unmet.is_empty() {
                return;
            }
        }
        let (exports, places): (BTreeSet<_>, BTreeSet<_>) = unmet.into_iter().unzip();
        panic!("some of {exports:?} were never called from some of {places:?}; see tests/hostile/calls");
    });
}
