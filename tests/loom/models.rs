//! Checks the gate and the handle table's slot with loom, which runs each model once for every way in which its threads
//! can interleave, with up to three preemptions. Loom also lets an atomic load see an old value wherever the memory
//! model allows that, so it finds a missing fence that x86 would hide. `make test-loom` runs this.
#![allow(dead_code, reason = "the library's files have more than the models use")]

mod base;
#[path = "../../src/ffi/boundary/slot.rs"]
mod slot;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use base::{Gate, OnceCallback, RawGate, Result, Status};
use loom::cell::Cell;
use loom::thread::spawn;
use slot::{Gated, Slot};

/// Loom fails a model in which two threads use the cell without synchronising.
type Counter = Arc<Gate<Cell<u32>>>;

fn counter() -> Counter {
    Arc::new(Gate::new(Cell::new(0)))
}

fn add_one(gate: &Counter) -> Result {
    gate.enter(|count| {
        count.set(count.get() + 1);
        Ok(())
    })
}

/// Counts its runs with a plain atomic, so that reading the count does not run a call that was stranded.
fn deferred(gate: &Counter, runs: &Arc<AtomicUsize>) -> OnceCallback {
    let (gate, runs) = (gate.clone(), runs.clone());
    Box::new(move || {
        add_one(&gate).expect("a deferred call is inside");
        runs.fetch_add(1, Relaxed);
        Ok(())
    })
}

fn two_threads_are_never_inside_together() {
    let gate = counter();
    let other = gate.clone();
    let other = spawn(move || other.enter(|_| add_one(&other)));
    let results = [add_one(&gate), other.join().unwrap()];
    assert!(results.iter().all(|result| result.as_ref().err().is_none_or(|error| error.0 == Status::BUSY)));
    let entered = results.iter().filter(|result| result.is_ok()).count() as u32;
    assert!(entered > 0 && gate.enter(|count| Ok(count.get())).unwrap() == entered);
}

fn deferred_calls_are_never_stranded_and_never_make_the_driver_busy() {
    let (gate, runs) = (counter(), Arc::default());
    let others = [0, 1].map(|_| {
        let (gate, call) = (gate.clone(), deferred(&gate, &runs));
        spawn(move || gate.when_free(call).unwrap())
    });
    add_one(&gate).expect("the driver waits for deferred calls");
    others.into_iter().for_each(|other| other.join().unwrap());
    assert_eq!(runs.load(Relaxed), 2);
}

fn a_stop_runs_once_whether_a_loop_or_its_end_finds_it() {
    let (gate, runs) = (counter(), Arc::default());
    let (other, stop) = (gate.clone(), deferred(&gate, &runs));
    let other = spawn(move || other.stop_when_free(stop).unwrap());
    let run_loop = |_: &_| {
        gate.run_deferred_between_frames();
        add_one(&gate)
    };
    gate.enter(run_loop).unwrap();
    other.join().unwrap();
    assert_eq!(runs.load(Relaxed), 1);
}

/// What a slot holds. Loom fails a model in which it is used and dropped without synchronising.
struct Object {
    gate: Counter,
    handle: usize,
    alive: loom::cell::UnsafeCell<()>,
    drops: Arc<AtomicUsize>,
}

// SAFETY: loom checks every use of the cell.
unsafe impl Sync for Object {}

impl Object {
    fn check(&self, handle: usize) {
        self.alive.with(|_| assert_eq!(self.handle, handle));
    }
}

impl Gated for Object {
    fn gate(&self) -> &RawGate {
        &self.gate
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        self.alive.with_mut(|_| self.drops.fetch_add(1, Relaxed));
    }
}

/// A slot whose handles are its generations.
#[derive(Clone)]
struct Table {
    slot: &'static Slot<Object>,
    drops: Arc<AtomicUsize>,
    shortcuts: bool,
}

impl Table {
    fn with_first_handle(shortcuts: bool) -> Self {
        let table = Self { slot: Box::leak(Box::default()), drops: Arc::default(), shortcuts };
        table.fill(1);
        table
    }

    fn fill(&self, handle: usize) {
        let object = Object { gate: counter(), handle, alive: Default::default(), drops: self.drops.clone() };
        self.slot.fill(handle as u64, self.shortcuts.then_some(handle), object);
    }

    /// As an export makes a call: through the shortcut if it can, and otherwise with a pin.
    fn call(&self, handle: usize, callback: impl FnOnce(&Object)) -> Option<Result> {
        let body = |object: &Object| {
            let result = object.gate.enter(|count| {
                callback(object);
                count.set(1);
                Ok(())
            });
            object.check(handle);
            assert_eq!(self.drops.load(Relaxed), handle - 1, "the object is in use");
            result
        };
        // SAFETY: there is no other slot.
        match unsafe { self.slot.enter(handle) } {
            Some(entered) => {
                let result = body(&entered);
                entered.leave();
                Some(result)
            }
            None => self.slot.pin(handle as u64).map(|pin| body(&pin)),
        }
    }

    fn end(&self, handle: usize) -> bool {
        self.slot.pin(handle as u64).is_some_and(|pin| pin.end())
    }

    /// As `destroy` does: the handle ends inside the gate.
    fn destroy(&self, handle: usize) {
        let (table, Some(pin)) = (self.clone(), self.slot.pin(handle as u64)) else { return };
        let end = move || {
            table.end(handle);
            Ok(())
        };
        pin.gate.when_free(Box::new(end)).unwrap();
    }
}

fn a_handle_ends_once_and_its_last_user_drops_it(shortcuts: bool) {
    let table = Table::with_first_handle(shortcuts);
    let enders = [table.clone(), table.clone()].map(|table| spawn(move || table.end(1)));
    table.call(1, |_| ());
    let ended = enders.map(|ender| ender.join().unwrap());
    assert!(ended[0] != ended[1] && table.drops.load(Relaxed) == 1 && table.call(1, |_| ()).is_none());
}

fn a_destroy_waits_for_nested_calls_and_loops(shortcuts: bool) {
    let table = Table::with_first_handle(shortcuts);
    let other = table.clone();
    let other = spawn(move || other.destroy(1));
    table.call(1, |object| {
        object.gate.run_deferred_between_frames();
        table.call(1, |_| ()).transpose().expect("a nested call is not busy");
        object.gate.run_deferred_between_frames();
    });
    other.join().unwrap();
    assert_eq!(table.drops.load(Relaxed), 1);
}

fn a_stale_handle_never_disturbs_the_next_object_in_its_slot(shortcuts: bool) {
    let table = Table::with_first_handle(shortcuts);
    let other = table.clone();
    let other = spawn(move || other.call(1, |_| ()));
    table.destroy(1);
    // The table reuses a slot only once its object has been dropped.
    if table.drops.load(Relaxed) == 1 {
        table.fill(2);
        table.call(2, |_| ()).expect("the new handle is live").expect("and is not busy");
    }
    other.join().unwrap();
    assert_eq!(table.drops.load(Relaxed), 1);
}

fn check(name: &str, model: impl Fn() + Send + Sync + 'static) {
    let (mut builder, runs) = (loom::model::Builder::new(), Arc::new(AtomicUsize::new(0)));
    builder.preemption_bound.get_or_insert(3);
    let counted = runs.clone();
    builder.check(move || {
        counted.fetch_add(1, Relaxed);
        model();
    });
    println!("ok: {name} ({} interleavings)", runs.load(Relaxed));
}

fn main() {
    check("exclusion", two_threads_are_never_inside_together);
    check("deferred calls", deferred_calls_are_never_stranded_and_never_make_the_driver_busy);
    check("a stop", a_stop_runs_once_whether_a_loop_or_its_end_finds_it);
    for (shortcuts, how) in [(false, "pinned"), (true, "with a shortcut")] {
        check(&format!("ending, {how}"), move || a_handle_ends_once_and_its_last_user_drops_it(shortcuts));
        check(&format!("destroying, {how}"), move || a_destroy_waits_for_nested_calls_and_loops(shortcuts));
        check(&format!("reuse, {how}"), move || a_stale_handle_never_disturbs_the_next_object_in_its_slot(shortcuts));
    }
}
