//! The tests of parallel systems as a program of their own, for ThreadSanitizer.

#[path = "../tests/schedule/batches.rs"]
mod batches;
#[path = "../tests/support/counting.rs"]
mod counting;
#[path = "../tests/schedule/workers.rs"]
mod workers;
