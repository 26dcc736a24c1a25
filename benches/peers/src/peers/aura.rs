//! Aura, through the C host in native/aura.c.

use std::ffi::{CString, c_char, c_void};
use std::ptr;

use super::{Events, Executor, Shape, Systems};
use crate::counters::Counters;
use crate::graph::{Graph, RunNode, run_node};

/// Aura checks its handles, so any value is safe to pass.
type Handle = *mut c_void;

unsafe extern "C" {
    safe fn host_scheduler() -> Handle;
    safe fn host_scheduler_end(scheduler: Handle);
    fn host_add(scheduler: Handle, counter: *mut c_void, name: *const c_char, after: *const c_char) -> u64;
    safe fn host_workers(scheduler: Handle, count: u32);
    #[allow(improper_ctypes)]
    fn host_add_declared(
        scheduler: Handle,
        run: Option<RunNode>,
        user: *const c_void,
        parallel: bool,
        names: *const *const c_char,
        reads: usize,
        writes: usize,
    );
    safe fn host_remove(scheduler: Handle, id: u64);
    safe fn host_frames(scheduler: Handle, frames: u64);
    fn host_events(counters: *mut u64, count: usize, event: &mut u64) -> Handle;
    safe fn host_events_end(events: Handle);
    safe fn host_emits(events: Handle, event: u64, emits: u64);
    pub fn host_run(
        fps: f64,
        begin: unsafe extern "C" fn(*mut c_void),
        frame: unsafe extern "C" fn(*mut c_void) -> bool,
        user: *mut c_void,
    );
}

pub struct Scheduler {
    handle: Handle,
    shape: Shape,
    ids: Vec<u64>,
    /// Made beforehand, as a host's would be literals. Only systems in chains need them.
    names: Vec<CString>,
}

impl Systems for Scheduler {
    const NAME: &str = "Aura";

    fn new(shape: Shape) -> Self {
        let count = shape.counters.count();
        let named = if shape.chain > 1 { count } else { 0 };
        let names = (0..named).map(|slot| CString::new(format!("system {slot}")).expect("no NUL")).collect();
        Self { handle: host_scheduler(), shape, ids: vec![0; count], names }
    }

    fn add(&mut self, slot: usize) {
        let name = |slot: usize| self.names.get(slot).map_or(ptr::null(), |name| name.as_ptr());
        let after = self.shape.previous(slot).map_or(ptr::null(), name);
        // SAFETY: The counter is never freed, and each name is NULL or a C string.
        self.ids[slot] = unsafe { host_add(self.handle, self.shape.counters.user(slot), name(slot), after) };
    }

    fn replace(&mut self, slot: usize) {
        host_remove(self.handle, self.ids[slot]);
        self.add(slot);
    }

    fn run(&mut self, frames: u64) {
        host_frames(self.handle, frames);
    }
}

impl Drop for Scheduler {
    fn drop(&mut self) {
        host_scheduler_end(self.handle);
    }
}

/// A scheduler with workers from Aura's own pool.
pub struct Parallel(Handle);

impl Parallel {
    pub fn with_workers(count: u32) -> Self {
        let handle = host_scheduler();
        host_workers(handle, count);
        Self(handle)
    }

    pub fn part_name(part: usize) -> CString {
        CString::new(format!("part {part}")).expect("no NUL")
    }

    pub fn add_counter(&mut self, counter: *mut c_void, is_parallel: bool, reads: &[CString], writes: &[CString]) {
        self.add(None, counter, is_parallel, reads, writes);
    }

    fn add(
        &mut self,
        run: Option<RunNode>,
        user: *const c_void,
        parallel: bool,
        reads: &[CString],
        writes: &[CString],
    ) {
        let names: Vec<_> = reads.iter().chain(writes).map(|name| name.as_ptr()).collect();
        // SAFETY: Counters and nodes are never freed, and `names` has that many C strings.
        unsafe { host_add_declared(self.0, run, user, parallel, names.as_ptr(), reads.len(), writes.len()) }
    }
}

impl Executor for Parallel {
    const NAME: &str = "Aura";

    fn new(graph: Graph, threads: u32) -> Self {
        let mut scheduler = Self::with_workers(threads);
        let names = |parts: &[usize]| parts.iter().copied().map(Self::part_name).collect::<Vec<_>>();
        for node in graph.nodes {
            let (reads, writes) = (names(&node.spec.reads), names(&node.spec.writes));
            scheduler.add(Some(run_node), ptr::from_ref(node).cast(), true, &reads, &writes);
        }
        scheduler
    }

    fn run(&mut self, frames: u64) {
        host_frames(self.0, frames);
    }
}

impl Drop for Parallel {
    fn drop(&mut self) {
        host_scheduler_end(self.0);
    }
}

pub struct Bus {
    handle: Handle,
    event: u64,
}

impl Events for Bus {
    const NAME: &str = "Aura";

    fn new(counters: Counters) -> Self {
        let mut event = 0;
        // SAFETY: The array has that many counters, and is never freed.
        let handle = unsafe { host_events(counters.array(), counters.count(), &mut event) };
        Self { handle, event }
    }

    fn emit(&mut self, emits: u64) {
        host_emits(self.handle, self.event, emits);
    }
}

impl Drop for Bus {
    fn drop(&mut self) {
        host_events_end(self.handle);
    }
}
