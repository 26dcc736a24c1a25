//! Taskflow, through native/taskflow.cpp.

use std::ffi::{CStr, c_char, c_void};
use std::ptr;

use super::Executor;
use crate::graph::{Graph, RunNode, run_node};

unsafe extern "C" {
    fn taskflow_version() -> *const c_char;
    safe fn taskflow_new(threads: usize) -> *mut c_void;
    fn taskflow_end(flow: *mut c_void);
    #[allow(improper_ctypes)]
    fn taskflow_add(flow: *mut c_void, run: RunNode, node: *const c_void, after: *const usize, after_count: usize);
    fn taskflow_frames(flow: *mut c_void, frames: u64);
}

pub fn version() -> String {
    // SAFETY: It returns a string literal.
    unsafe { CStr::from_ptr(taskflow_version()) }.to_string_lossy().into_owned()
}

pub struct Flow(*mut c_void);

impl Executor for Flow {
    const NAME: &str = "Taskflow";

    fn new(graph: Graph, threads: u32) -> Self {
        let flow = taskflow_new(threads as usize);
        for node in graph.nodes {
            // SAFETY: The node is never freed, and those that it runs after have been added.
            unsafe { taskflow_add(flow, run_node, ptr::from_ref(node).cast(), node.after.as_ptr(), node.after.len()) };
        }
        Self(flow)
    }

    fn run(&mut self, frames: u64) {
        // SAFETY: The flow lives until `drop`.
        unsafe { taskflow_frames(self.0, frames) }
    }
}

impl Drop for Flow {
    fn drop(&mut self) {
        // SAFETY: Nothing else ends the flow.
        unsafe { taskflow_end(self.0) }
    }
}
