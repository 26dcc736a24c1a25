//! Seeded damage to stored data, and the fuzzers' first inputs.

use std::path::PathBuf;
use std::{env, fs};

use fastrand::Rng;

use crate::api::aura_live_handles;
use crate::harness::{alone, progress};
use crate::packets::PACKETS;
use crate::readers::{REPLAY, Reader, SAVE, SCHEMAS, STATE};

const READERS: [Reader; 5] = [SAVE, SCHEMAS, REPLAY, STATE, PACKETS];
const CASES: u64 = 600;

#[test]
fn readers_refuse_damaged_input_or_read_it_soundly() {
    alone(|| {
        for Reader { name, read, seeds } in READERS {
            let (seeds, mut taken) = (seeds(), 0);
            assert!(seeds.iter().all(|seed| read(seed)), "{name} refuses a sound input");
            for case in 0..CASES {
                progress(format_args!("{name} case {case}"));
                let (mut random, mut bytes) = (Rng::with_seed(case), seeds[case as usize % seeds.len()].clone());
                let at = random.usize(0..bytes.len());
                match random.usize(0..4) {
                    0 => bytes.insert(at, bytes[random.usize(0..bytes.len())]),
                    1 => _ = bytes.remove(at),
                    2 => bytes[at] = random.u8(..),
                    _ => bytes[at] ^= 1 << random.usize(0..8),
                }
                taken += u64::from(read(&bytes));
            }
            assert!((CASES / 20..CASES).contains(&taken), "{name} took {taken} of {CASES} damaged inputs");
        }
        assert_eq!(aura_live_handles(), 0);
    });
}

/// Random damage seldom makes one, and catching up with it would hang a tick.
#[test]
fn an_imported_timer_may_be_overdue_but_not_by_ages() {
    alone(|| {
        for (seconds, is_taken) in [(1, true), (1_000_000_000_000_000i128, false)] {
            let mut bytes = (STATE.seeds)().swap_remove(0);
            // Its name is followed by an empty group, the flags and the pace.
            let anchor = bytes.windows(4).position(|name| name == b"wave").unwrap() + 14;
            bytes[anchor..][..16].copy_from_slice(&(-seconds * 10i128.pow(18)).to_le_bytes());
            assert_eq!((STATE.read)(&bytes), is_taken, "{seconds} s");
        }
    });
}

#[test]
#[ignore = "`make test-fuzz` runs it"]
fn seeds_are_sound_and_go_to_the_corpus() {
    let corpus = PathBuf::from(env::var_os("AURA_CORPUS").expect("AURA_CORPUS names a folder"));
    let write = |name: &str, seeds: Vec<Vec<u8>>| {
        fs::create_dir_all(corpus.join(name)).unwrap();
        seeds
            .iter()
            .enumerate()
            .for_each(|(at, seed)| fs::write(corpus.join(format!("{name}/seed-{at}")), seed).unwrap());
    };
    for Reader { name, read, seeds } in READERS {
        assert!(seeds().iter().all(|seed| read(seed)), "{name} refuses a sound input");
        write(name, seeds());
    }
    write("calls", (0..64).map(|seed| crate::sequences::sequence(seed)[..1024].to_vec()).collect());
}
