//! The ring as Chrome trace JSON. The driving thread has the first lane, and each other worker has one of its own.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::io::{self, Write};

use super::profile::Profile;
use crate::time::milliseconds;

/// Eighths of a microsecond are exact both in binary and in nanoseconds. With finer times, a viewer's rounding makes
/// neighbours overlap, and it drops them.
const GRAIN_NS: u64 = 125;

const START: &str = concat!(
    r#"{"displayTimeUnit":"ms","traceEvents":["#,
    "\n",
    r#"{"ph":"M","pid":1,"tid":1,"ts":0,"cat":"__metadata","name":"process_name","args":{"name":"Aura"}},"#,
    "\n",
    r#"{"ph":"M","pid":1,"tid":1,"ts":0,"cat":"__metadata","name":"thread_name","args":{"name":"Frames"}}"#,
);

impl Profile {
    pub(crate) fn write_trace(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(START.as_bytes())?;
        let mut named = BTreeSet::from([0]);
        for worker in self.ring.calls().iter().map(|call| call.worker).filter(|&worker| named.insert(worker)) {
            write!(out, ",\n{{\"ph\":\"M\",\"pid\":1,\"tid\":{},\"ts\":0,", worker + 1)?;
            write!(out, r#""cat":"__metadata","name":"thread_name","args":{{"name":"Worker {worker}"}}}}"#)?;
        }
        let oldest = self.ring.oldest();
        for frame in self.ring.frames().filter(|frame| frame.calls.start >= oldest || frame.calls.end > oldest) {
            begin_event(out, 0, frame.start, frame.end)?;
            let (number, ms, partial) = (frame.frame, milliseconds(frame.ns), frame.calls.start < oldest);
            write!(out, r#""cat":"frame","name":"frame","args":{{"frame":{number},"ms":{ms},"partial":{partial}}}}}"#)?;
        }
        // A call is kept as it ends, but must be written before those nested in it.
        let calls = self.ring.calls();
        let mut order = Vec::new();
        order.try_reserve_exact(calls.len())?;
        order.extend(0..calls.len() as u32);
        order.sort_unstable_by_key(|&index| (calls[index as usize].start, Reverse(index)));
        for index in order {
            let call = calls[index as usize];
            let label = &self.labels[call.slot];
            begin_event(out, call.worker, call.start, call.start + call.ns)?;
            write!(out, r#""cat":"{}","name":"#, label.kind.noun())?;
            serde_json::to_writer(&mut *out, &*label.name)?;
            write!(out, r#","args":{{"phase":"{}""#, label.phase)?;
            if let Some(group) = &label.group {
                out.write_all(br#","group":"#)?;
                serde_json::to_writer(&mut *out, &*group.name)?;
            }
            out.write_all(b"}}")?;
        }
        out.write_all(b"\n]}\n")
    }
}

fn begin_event(out: &mut dyn Write, worker: u32, start: u64, end: u64) -> io::Result<()> {
    let (start, end) = (start - start % GRAIN_NS, end - end % GRAIN_NS);
    let [(ts, ts_ns), (dur, dur_ns)] = [start, end - start].map(|ns| (ns / 1000, ns % 1000));
    write!(out, ",\n{{\"ph\":\"X\",\"pid\":1,\"tid\":{},\"ts\":{ts}.{ts_ns:03},\"dur\":{dur}.{dur_ns:03},", worker + 1)
}
