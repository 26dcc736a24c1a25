//! Uses the whole Rust API of release 0.2.0. Written by `make freeze`; never edit it.

// aura::Accumulator
const _: () = { fn f(a0: f64, a1: u32) -> aura::Result<aura::Accumulator> { <aura::Accumulator>::new(a0, a1) } };
const _: () = { fn f<'this>(this: &'this mut aura::Accumulator, a1: f64) -> aura::Steps { <aura::Accumulator>::add(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Accumulator) -> f64 { <aura::Accumulator>::alpha(this) } };
const _: () = { fn f<'this>(this: &'this mut aura::Accumulator) { <aura::Accumulator>::reset(this) } };
const _: () = { fn f<'this>(this: &'this aura::Accumulator) -> f64 { <aura::Accumulator>::fixed_dt(this) } };
const _: () = { fn f<'this>(this: &'this mut aura::Accumulator, a1: f64) -> aura::Result { <aura::Accumulator>::set_fixed_dt(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Accumulator) -> u32 { <aura::Accumulator>::max_substeps(this) } };
const _: () = { fn f<'this>(this: &'this mut aura::Accumulator, a1: u32) -> aura::Result { <aura::Accumulator>::set_max_substeps(this, a1) } };
const _: () = { fn f(this: aura::Accumulator) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Accumulator) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Accumulator) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Accumulator) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Accumulator) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Accumulator) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Accumulator) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::BatchProfile
const _: () = { fn f(this: aura::BatchProfile) -> aura::Id { this.first } };
const _: () = { fn f(this: aura::BatchProfile) -> std::sync::Arc<str> { this.name } };
const _: () = { fn f(this: aura::BatchProfile) -> aura::Phase { this.phase } };
const _: () = { fn f(this: aura::BatchProfile) -> u32 { this.systems } };
const _: () = { fn f(this: aura::BatchProfile) -> u32 { this.workers } };
const _: () = { fn f(this: aura::BatchProfile) -> u64 { this.runs } };
const _: () = { fn f(this: aura::BatchProfile) -> f64 { this.ms } };
const _: () = { fn f(this: aura::BatchProfile) -> f64 { this.work_ms } };
const _: () = { fn f(this: aura::BatchProfile) -> f64 { this.critical_path_ms } };
const _: () = { fn f(this: aura::BatchProfile) -> f64 { this.busy } };
const _: () = { fn f(this: aura::BatchProfile) -> std::vec::Vec<std::sync::Arc<str>> { this.critical_path } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::BatchProfile) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::Budget
const _: () = { fn f(a0: aura::BudgetConfig) -> aura::Result<aura::Owned<aura::Budget>> { <aura::Budget>::new(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Budget, a1: aura::QueueConfig, a2: impl aura::DeferredQueue) -> aura::Result<aura::Id> { <aura::Budget>::register(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Budget, a1: aura::Id) -> aura::Result { <aura::Budget>::unregister(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Budget, a1: f64) -> aura::Result { <aura::Budget>::set_ms(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Budget, a1: f64) -> aura::Result { <aura::Budget>::set_target_ms(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Budget) -> aura::Result<f64> { <aura::Budget>::target_ms(this) } };
const _: () = { fn f<'this>(this: &'this aura::Budget, a1: bool) -> aura::Result { <aura::Budget>::set_unbounded(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Budget) -> aura::Result<bool> { <aura::Budget>::is_unbounded(this) } };
const _: () = { fn f<'this>(this: &'this aura::Budget) -> aura::Result { <aura::Budget>::flush_all(this) } };
const _: () = { fn f<'this>(this: &'this aura::Budget) -> aura::Result<aura::BudgetStats> { <aura::Budget>::stats(this) } };
const _: () = { fn f<'this>(this: &'this aura::Budget, a1: aura::Id) -> aura::Result<aura::QueueStats> { <aura::Budget>::queue_stats(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Budget) -> aura::Result<std::vec::Vec<aura::QueueInfo>> { <aura::Budget>::queues(this) } };
const _: () = { fn f<'this>(this: &'this aura::Budget) -> aura::Result { <aura::Budget>::begin_frame(this) } };
const _: () = { fn f<'this>(this: &'this aura::Budget, a1: aura::Phase) -> aura::Result { <aura::Budget>::drain(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Budget) -> aura::Result { <aura::Budget>::dispose(this) } };
const _: () = { fn f(this: aura::Budget) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Budget) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Budget) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Budget) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::BudgetConfig
const _: () = { fn f(this: aura::BudgetConfig, a1: f64) -> aura::BudgetConfig { <aura::BudgetConfig>::ms(this, a1) } };
const _: () = { fn f(this: aura::BudgetConfig, a1: impl std::ops::Fn() -> u64 + std::marker::Send + std::marker::Sync + 'static) -> aura::BudgetConfig { <aura::BudgetConfig>::clock(this, a1) } };
const _: () = { fn f(this: aura::BudgetConfig, a1: impl std::ops::Fn(&aura::Failure) + std::marker::Send + std::marker::Sync + 'static) -> aura::BudgetConfig { <aura::BudgetConfig>::on_error(this, a1) } };
const _: () = { fn f(this: aura::BudgetConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::BudgetStats
const _: () = { fn f(this: aura::BudgetStats) -> f64 { this.ms } };
const _: () = { fn f(this: aura::BudgetStats) -> f64 { this.spent_ms } };
const _: () = { fn f(this: aura::BudgetStats) -> f64 { this.debt_ms } };
const _: () = { fn f(this: aura::BudgetStats) -> f64 { this.target_ms } };
const _: () = { fn f(this: aura::BudgetStats) -> f64 { this.whole_ms } };
const _: () = { fn f(this: aura::BudgetStats) -> f64 { this.expected_render_ms } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::BudgetStats) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::Category
const _: () = { fn f() -> aura::Category { aura::Category::None {  } } };
const _: () = assert!(aura::Category::None as i64 == 0);
const _: () = { fn f() -> aura::Category { aura::Category::Validation {  } } };
const _: () = assert!(aura::Category::Validation as i64 == 1);
const _: () = { fn f() -> aura::Category { aura::Category::Lifecycle {  } } };
const _: () = assert!(aura::Category::Lifecycle as i64 == 2);
const _: () = { fn f() -> aura::Category { aura::Category::Usage {  } } };
const _: () = assert!(aura::Category::Usage as i64 == 3);
const _: () = { fn f() -> aura::Category { aura::Category::Callback {  } } };
const _: () = assert!(aura::Category::Callback as i64 == 4);
const _: () = { fn f() -> aura::Category { aura::Category::Storage {  } } };
const _: () = assert!(aura::Category::Storage as i64 == 5);
const _: () = { fn f() -> aura::Category { aura::Category::Internal {  } } };
const _: () = assert!(aura::Category::Internal as i64 == 6);
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Category) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::Command
const _: () = { fn f<'a>(this: aura::Command<'a>) -> u32 { this.kind } };
const _: () = { fn f<'a>(this: aura::Command<'a>) -> u64 { this.tick } };
const _: () = { fn f<'a>(this: aura::Command<'a>) -> &'a [u8] { this.payload } };
const _: () = { fn f<'a>(this: aura::Command<'a>) -> std::option::Option<u32> { this.player } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Command<'a>) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::Commands
const _: () = { fn f() -> aura::Owned<aura::Commands> { <aura::Commands>::new() } };
const _: () = { fn f<'this>(this: &'this aura::Commands, a1: u32, a2: &[u8]) -> aura::Result { <aura::Commands>::push(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Commands, a1: u64, a2: u32, a3: &[u8]) -> aura::Result { <aura::Commands>::push_at(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::Commands, a1: u64, a2: u32, a3: &[u8]) -> aura::Result { <aura::Commands>::push_keyed(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::Commands, a1: u64, a2: impl std::ops::FnMut(&aura::Command<'_>) -> aura::Result) -> aura::Result { <aura::Commands>::take(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Commands) { <aura::Commands>::clear(this) } };
const _: () = { fn f<'this>(this: &'this aura::Commands) -> aura::Result { <aura::Commands>::try_clear(this) } };
const _: () = { fn f<'this>(this: &'this aura::Commands) -> usize { <aura::Commands>::pending(this) } };
const _: () = { fn f<'this>(this: &'this aura::Commands, a1: u64) -> aura::Result { <aura::Commands>::set_next_tick(this, a1) } };
const _: () = { fn f(this: aura::Commands) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Commands) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Commands) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Commands) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::Culprit
const _: () = { fn f(this: aura::Culprit) -> aura::WorkKind { this.kind } };
const _: () = { fn f(this: aura::Culprit) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::Culprit) -> std::sync::Arc<str> { this.name } };
const _: () = { fn f(this: aura::Culprit) -> aura::Phase { this.phase } };
const _: () = { fn f(this: aura::Culprit) -> u64 { this.calls } };
const _: () = { fn f(this: aura::Culprit) -> f64 { this.ms } };
const _: () = { fn f(this: aura::Culprit) -> f64 { this.usual_ms } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Culprit) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::Deadline
const _: () = { const fn f<'a>() -> aura::Deadline<'static> { <aura::Deadline<'a>>::NEVER } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Deadline<'a>) -> bool { <aura::Deadline<'a>>::passed(this) } };
const _: () = { fn f<'a>(this: aura::Deadline<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };

// aura::DeferredQueue
const _: () = { fn f<T: aura::DeferredQueue>() {  } };
const _: () = { fn f<'this, T: aura::DeferredQueue>(this: &'this mut T, a1: u64) -> u64 { <T as aura::DeferredQueue>::pending(this, a1) } };
const _: () = { fn f<'this, T: aura::DeferredQueue>(this: &'this mut T, a1: &aura::Deadline<'_>) -> aura::Result<u64> { <T as aura::DeferredQueue>::run(this, a1) } };
const _: () = { fn f<'this, T: aura::DeferredQueue>(this: &'this mut T, a1: u64) -> aura::Result<u64> { <T as aura::DeferredQueue>::flush(this, a1) } };
const _: () = { fn f<'this, T: aura::DeferredQueue>(this: &'this mut T) { <T as aura::DeferredQueue>::attach(this) } };
const _: () = { fn f<'this, T: aura::DeferredQueue>(this: &'this mut T) { <T as aura::DeferredQueue>::detach(this) } };
const _: () = { struct Mine; impl aura::DeferredQueue for Mine { fn pending(self: &mut Self, frame: u64) -> u64 { loop {} } fn run(self: &mut Self, deadline: &aura::Deadline<'_>) -> aura::Result<u64> { loop {} } } };
const _: () = { struct Mine; impl aura::DeferredQueue for Mine { fn pending(self: &mut Self, frame: u64) -> u64 { loop {} } fn run(self: &mut Self, deadline: &aura::Deadline<'_>) -> aura::Result<u64> { loop {} } fn flush(self: &mut Self, pending: u64) -> aura::Result<u64> { loop {} } fn attach(self: &mut Self) { loop {} } fn detach(self: &mut Self) { loop {} } } };
const _: () = { fn f(this: &dyn aura::DeferredQueue) {  } };

// aura::Desync
const _: () = { fn f(this: aura::Desync) -> u64 { this.tick } };
const _: () = { fn f(this: aura::Desync) -> std::option::Option<std::string::String> { this.state } };
const _: () = { fn f(this: aura::Desync) -> std::option::Option<std::string::String> { this.system } };
const _: () = { fn f(this: aura::Desync) -> std::option::Option<std::string::String> { this.other_system } };
const _: () = { fn f(this: aura::Desync) -> std::string::String { this.text } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Desync) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::Diagnostics
const _: () = { const fn f() -> u32 { <aura::Diagnostics>::DEFAULT_HISTORY } };
const _: () = { const fn f() -> usize { <aura::Diagnostics>::SAMPLES } };
const _: () = { fn f(a0: aura::DiagnosticsConfig) -> aura::Result<aura::Owned<aura::Diagnostics>> { <aura::Diagnostics>::new(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Diagnostics, a1: &str, a2: aura::MetricKind) -> aura::Result<aura::MetricId> { <aura::Diagnostics>::resolve(this, a1, a2) } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Diagnostics, a1: impl std::convert::Into<aura::MetricKey<'a>>, a2: f64) -> aura::Result { <aura::Diagnostics>::add(this, a1, a2) } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Diagnostics, a1: impl std::convert::Into<aura::MetricKey<'a>>, a2: f64) -> aura::Result { <aura::Diagnostics>::set(this, a1, a2) } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Diagnostics, a1: impl std::convert::Into<aura::MetricKey<'a>>, a2: f64) -> aura::Result { <aura::Diagnostics>::record(this, a1, a2) } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Diagnostics, a1: impl std::convert::Into<aura::MetricKey<'a>>) -> aura::Result { <aura::Diagnostics>::begin(this, a1) } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Diagnostics, a1: impl std::convert::Into<aura::MetricKey<'a>>) -> aura::Result<f64> { <aura::Diagnostics>::end(this, a1) } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Diagnostics, a1: impl std::convert::Into<aura::MetricKey<'a>>) -> aura::Result<f64> { <aura::Diagnostics>::value(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Diagnostics) -> aura::Result { <aura::Diagnostics>::reset(this) } };
const _: () = { fn f<'this>(this: &'this aura::Diagnostics) -> aura::Result<aura::DiagnosticsSnapshot> { <aura::Diagnostics>::snapshot(this) } };
const _: () = { fn f<'this>(this: &'this aura::Diagnostics) -> aura::Result { <aura::Diagnostics>::dispose(this) } };
const _: () = { fn f(this: aura::Diagnostics) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Diagnostics) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Diagnostics) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Diagnostics) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::DiagnosticsConfig
const _: () = { fn f(this: aura::DiagnosticsConfig, a1: u32) -> aura::DiagnosticsConfig { <aura::DiagnosticsConfig>::history(this, a1) } };
const _: () = { fn f(this: aura::DiagnosticsConfig, a1: impl std::ops::Fn() -> u64 + std::marker::Send + std::marker::Sync + 'static) -> aura::DiagnosticsConfig { <aura::DiagnosticsConfig>::clock(this, a1) } };
const _: () = { fn f(this: aura::DiagnosticsConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::DiagnosticsSnapshot
const _: () = { fn f<'this>(this: &'this aura::DiagnosticsSnapshot) -> &'this [aura::Metric] { <aura::DiagnosticsSnapshot>::metrics(this) } };
const _: () = { fn f<'this>(this: &'this aura::DiagnosticsSnapshot, a1: &str) -> std::option::Option<&'this aura::Metric> { <aura::DiagnosticsSnapshot>::get(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::DiagnosticsSnapshot) -> std::string::String { <aura::DiagnosticsSnapshot>::to_json(this) } };
const _: () = { fn f<'this>(this: &'this aura::DiagnosticsSnapshot, a1: impl std::io::Write) -> std::io::Result<()> { <aura::DiagnosticsSnapshot>::write_json(this, a1) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::DiagnosticsSnapshot) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::Divergence
const _: () = { fn f(this: aura::Divergence) -> u64 { this.tick } };
const _: () = { fn f(this: aura::Divergence) -> std::option::Option<std::string::String> { this.system } };
const _: () = { fn f(this: aura::Divergence) -> std::string::String { this.text } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Divergence) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::Effect
const _: () = { fn f<'a>(this: aura::Effect<'a>) -> aura::EffectStage { this.stage } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) -> u32 { this.kind } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) -> u64 { this.key } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) -> u64 { this.tick } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) -> &'a [u8] { this.payload } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::Effect<'a>) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::EffectStage
const _: () = { fn f() -> aura::EffectStage { aura::EffectStage::Fired {  } } };
const _: () = assert!(aura::EffectStage::Fired as i64 == 0);
const _: () = { fn f() -> aura::EffectStage { aura::EffectStage::Confirmed {  } } };
const _: () = assert!(aura::EffectStage::Confirmed as i64 == 1);
const _: () = { fn f() -> aura::EffectStage { aura::EffectStage::Cancelled {  } } };
const _: () = assert!(aura::EffectStage::Cancelled as i64 == 2);
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::EffectStage) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::Engine
const _: () = { fn f(a0: aura::EngineConfig) -> aura::Result<aura::Owned<aura::Engine>> { <aura::Engine>::new(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> &'this aura::Scheduler { <aura::Engine>::scheduler(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> &'this aura::Tasks { <aura::Engine>::tasks(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> &'this aura::Events { <aura::Engine>::events(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> &'this aura::Diagnostics { <aura::Engine>::diagnostics(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> &'this aura::Logger { <aura::Engine>::logger(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> &'this aura::Scope { <aura::Engine>::scope(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::EngineState { <aura::Engine>::state(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::Result<aura::EngineSettings> { <aura::Engine>::settings(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine, a1: &str, a2: impl aura::Plugin) -> aura::Result { <aura::Engine>::add_plugin(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::Result { <aura::Engine>::init(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::Result { <aura::Engine>::start(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::Result { <aura::Engine>::stop(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine, a1: f64) -> aura::Result { <aura::Engine>::step(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::Result { <aura::Engine>::run(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine, a1: u64) -> aura::Result { <aura::Engine>::pump(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::Result { <aura::Engine>::wake(this) } };
const _: () = { fn f<'this>(this: &'this aura::Engine, a1: f64) -> aura::Result { <aura::Engine>::set_target_fps(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Engine) -> aura::Result { <aura::Engine>::dispose(this) } };
const _: () = { fn f(this: aura::Engine) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Engine) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Engine) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Engine) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::EngineConfig
const _: () = { fn f(this: aura::EngineConfig, a1: aura::SchedulerConfig) -> aura::EngineConfig { <aura::EngineConfig>::scheduler(this, a1) } };
const _: () = { fn f(this: aura::EngineConfig, a1: f64) -> aura::EngineConfig { <aura::EngineConfig>::target_fps(this, a1) } };
const _: () = { fn f(this: aura::EngineConfig, a1: bool) -> aura::EngineConfig { <aura::EngineConfig>::auto_start(this, a1) } };
const _: () = { fn f(this: aura::EngineConfig, a1: u32) -> aura::EngineConfig { <aura::EngineConfig>::diagnostics_history(this, a1) } };
const _: () = { fn f(this: aura::EngineConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::EngineConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::EngineConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::EngineConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::EngineConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::EngineSettings
const _: () = { fn f(this: aura::EngineSettings) -> f64 { this.target_fps } };
const _: () = { fn f(this: aura::EngineSettings) -> f64 { this.run_fps } };
const _: () = { fn f(this: aura::EngineSettings) -> bool { this.auto_start } };
const _: () = { fn f(this: aura::EngineSettings) -> u32 { this.diagnostics_history } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::EngineSettings) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::EngineState
const _: () = { fn f() -> aura::EngineState { aura::EngineState::Created {  } } };
const _: () = assert!(aura::EngineState::Created as i64 == 0);
const _: () = { fn f() -> aura::EngineState { aura::EngineState::Initializing {  } } };
const _: () = assert!(aura::EngineState::Initializing as i64 == 1);
const _: () = { fn f() -> aura::EngineState { aura::EngineState::Initialized {  } } };
const _: () = assert!(aura::EngineState::Initialized as i64 == 2);
const _: () = { fn f() -> aura::EngineState { aura::EngineState::Running {  } } };
const _: () = assert!(aura::EngineState::Running as i64 == 3);
const _: () = { fn f() -> aura::EngineState { aura::EngineState::Stopped {  } } };
const _: () = assert!(aura::EngineState::Stopped as i64 == 4);
const _: () = { fn f() -> aura::EngineState { aura::EngineState::Failed {  } } };
const _: () = assert!(aura::EngineState::Failed as i64 == 5);
const _: () = { fn f() -> aura::EngineState { aura::EngineState::Disposed {  } } };
const _: () = assert!(aura::EngineState::Disposed as i64 == 6);
const _: () = { fn f(this: aura::EngineState) { match this { aura::EngineState::Created { .. } | aura::EngineState::Initializing { .. } | aura::EngineState::Initialized { .. } | aura::EngineState::Running { .. } | aura::EngineState::Stopped { .. } | aura::EngineState::Failed { .. } | aura::EngineState::Disposed { .. } => () } } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::EngineState) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::Error
const _: () = { fn f(a0: aura::Status, a1: impl std::convert::Into<std::string::String>) -> aura::Error { <aura::Error>::new(a0, a1) } };
const _: () = { fn f(a0: impl std::fmt::Display) -> aura::Error { <aura::Error>::callback(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Error) -> aura::Status { <aura::Error>::status(this) } };
const _: () = { fn f<'this>(this: &'this aura::Error) -> &'this str { <aura::Error>::message(this) } };
const _: () = { fn f<'this>(this: &'this aura::Error) -> &'this [aura::Failure] { <aura::Error>::failures(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::error::Error) {} needs(this) } };
const _: () = { fn f(this: aura::Error) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::Event
const _: () = { fn f<'this, 'a>(this: &'this aura::Event<'a>) -> aura::EventId { <aura::Event<'a>>::id(this) } };
const _: () = { fn f<'this, 'a>(this: &'this aura::Event<'a>) -> &'a [u8] { <aura::Event<'a>>::payload(this) } };
const _: () = { fn f<'this, 'a, T: 'static>(this: &'this aura::Event<'a>) -> std::option::Option<&'a T> { <aura::Event<'a>>::value(this) } };
const _: () = { fn f<'a>(this: aura::Event<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };

// aura::EventId
const _: () = { const fn f() -> aura::EventId { <aura::EventId>::STATE_CHANGED } };
const _: () = { const fn f() -> aura::EventId { <aura::EventId>::FRAME } };
const _: () = { const fn f() -> aura::EventId { <aura::EventId>::ERROR } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::EventId) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::Events
const _: () = { const fn f() -> u32 { <aura::Events>::DEPTH } };
const _: () = { fn f() -> aura::Owned<aura::Events> { <aura::Events>::new() } };
const _: () = { fn f<'this>(this: &'this aura::Events, a1: &str, a2: usize) -> aura::Result<aura::EventId> { <aura::Events>::resolve(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Events, a1: aura::EventId, a2: impl std::ops::Fn(&aura::Event<'_>) -> aura::Result + std::marker::Send + 'static) -> aura::Result<aura::Id> { <aura::Events>::on(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Events, a1: aura::EventId, a2: impl std::ops::Fn(&aura::Event<'_>) -> aura::Result + std::marker::Send + 'static) -> aura::Result<aura::Id> { <aura::Events>::once(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Events, a1: aura::Id) -> aura::Result { <aura::Events>::off(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Events, a1: aura::EventId, a2: &[u8]) -> aura::Result { <aura::Events>::emit(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Events, a1: aura::EventId) -> aura::Result<usize> { <aura::Events>::listener_count(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Events, a1: aura::EventId) -> aura::Result { <aura::Events>::clear(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Events) -> aura::Result { <aura::Events>::clear_all(this) } };
const _: () = { fn f<'this>(this: &'this aura::Events) -> aura::Result { <aura::Events>::dispose(this) } };
const _: () = { fn f(this: aura::Events) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Events) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Events) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Events) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::Failure
const _: () = { fn f(this: aura::Failure) -> aura::Status { this.status } };
const _: () = { fn f(this: aura::Failure) -> std::option::Option<aura::Phase> { this.phase } };
const _: () = { fn f(this: aura::Failure) -> std::string::String { this.source } };
const _: () = { fn f(this: aura::Failure) -> std::string::String { this.message } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Failure) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::FollowStatus
const _: () = { fn f(this: aura::FollowStatus) -> bool { this.following } };
const _: () = { fn f(this: aura::FollowStatus) -> f64 { this.lead_ticks } };
const _: () = { fn f(this: aura::FollowStatus) -> f64 { this.rate } };
const _: () = { fn f(this: aura::FollowStatus) -> f64 { this.owed_seconds } };
const _: () = { fn f(this: aura::FollowStatus) -> f64 { this.hold_seconds } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::FollowStatus) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::FrameContext
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.dt } };
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.real_dt } };
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.fixed_dt } };
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.smoothed_dt } };
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.alpha } };
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.time_scale } };
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.sim_time } };
const _: () = { fn f(this: aura::FrameContext) -> f64 { this.real_time } };
const _: () = { fn f(this: aura::FrameContext) -> u64 { this.frame } };
const _: () = { fn f(this: aura::FrameContext) -> u64 { this.tick } };
const _: () = { fn f(this: aura::FrameContext) -> aura::Phase { this.phase } };
const _: () = { fn f(this: aura::FrameContext) -> u32 { this.substep } };
const _: () = { fn f(this: aura::FrameContext) -> u32 { this.fixed_steps } };
const _: () = { fn f(this: aura::FrameContext) -> bool { this.paused } };
const _: () = { fn f(this: aura::FrameContext) -> bool { this.scripted } };
const _: () = { fn f(this: aura::FrameContext) -> bool { this.simulated } };
const _: () = { fn f(this: aura::FrameContext) -> u32 { this.worker } };
const _: () = { fn f(this: aura::FrameContext) -> bool { this.resimulating } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::FrameContext) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::FrameFlags
const _: () = { const fn f() -> aura::FrameFlags { <aura::FrameFlags>::NONE } };
const _: () = { const fn f() -> aura::FrameFlags { <aura::FrameFlags>::EXACT } };
const _: () = { const fn f() -> aura::FrameFlags { <aura::FrameFlags>::NO_RENDER } };
const _: () = { const fn f() -> aura::FrameFlags { <aura::FrameFlags>::NO_SIMULATE } };
const _: () = { const fn f() -> aura::FrameFlags { <aura::FrameFlags>::HOST_TICKS } };
const _: () = { fn f(this: aura::FrameFlags, a1: aura::FrameFlags) -> bool { <aura::FrameFlags>::contains(this, a1) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::ops::BitOr) {} needs(this) } };
const _: () = { fn f(this: aura::FrameFlags) { fn needs(_: impl std::ops::BitOrAssign) {} needs(this) } };

// aura::GroupConfig
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>) -> aura::GroupConfig { <aura::GroupConfig>::new(a0) } };
const _: () = { fn f(this: aura::GroupConfig, a1: aura::Id) -> aura::GroupConfig { <aura::GroupConfig>::parent(this, a1) } };
const _: () = { fn f(this: aura::GroupConfig, a1: f64) -> aura::GroupConfig { <aura::GroupConfig>::time_scale(this, a1) } };
const _: () = { fn f(this: aura::GroupConfig, a1: bool) -> aura::GroupConfig { <aura::GroupConfig>::real_time(this, a1) } };
const _: () = { fn f(this: aura::GroupConfig, a1: impl std::ops::FnMut(&aura::FrameContext) -> aura::Result<bool> + std::marker::Send + 'static) -> aura::GroupConfig { <aura::GroupConfig>::condition(this, a1) } };
const _: () = { fn f(this: aura::GroupConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::GroupConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };

// aura::GroupInfo
const _: () = { fn f(this: aura::GroupInfo) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::GroupInfo) -> std::string::String { this.name } };
const _: () = { fn f(this: aura::GroupInfo) -> std::option::Option<aura::Id> { this.parent } };
const _: () = { fn f(this: aura::GroupInfo) -> bool { this.enabled } };
const _: () = { fn f(this: aura::GroupInfo) -> bool { this.active } };
const _: () = { fn f(this: aura::GroupInfo) -> f64 { this.time_scale } };
const _: () = { fn f(this: aura::GroupInfo) -> bool { this.real_time } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::GroupInfo) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::GroupProfile
const _: () = { fn f(this: aura::GroupProfile) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::GroupProfile) -> std::option::Option<aura::Id> { this.parent } };
const _: () = { fn f(this: aura::GroupProfile) -> std::sync::Arc<str> { this.name } };
const _: () = { fn f(this: aura::GroupProfile) -> u64 { this.calls } };
const _: () = { fn f(this: aura::GroupProfile) -> f64 { this.total_ms } };
const _: () = { fn f(this: aura::GroupProfile) -> f64 { this.per_frame_ms } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::GroupProfile) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::Hitch
const _: () = { fn f(this: aura::Hitch) -> u64 { this.frame } };
const _: () = { fn f(this: aura::Hitch) -> f64 { this.ms } };
const _: () = { fn f(this: aura::Hitch) -> f64 { this.usual_ms } };
const _: () = { fn f(this: aura::Hitch) -> f64 { this.other_ms } };
const _: () = { fn f(this: aura::Hitch) -> std::vec::Vec<aura::Culprit> { this.culprits } };
const _: () = { fn f(this: aura::Hitch) -> u64 { this.rollback_depth } };
const _: () = { const fn f() -> usize { <aura::Hitch>::MOST_CULPRITS } };
const _: () = { fn f<'this>(this: &'this aura::Hitch) -> &'this str { <aura::Hitch>::text(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Hitch) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::Id
const _: () = { const fn f(this: aura::Id) -> u64 { <aura::Id>::to_bits(this) } };
const _: () = { const fn f(a0: u64) -> std::option::Option<aura::Id> { <aura::Id>::from_bits(a0) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::cmp::PartialOrd) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::cmp::Ord) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::Id) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::JobStep
const _: () = { fn f() -> aura::JobStep { aura::JobStep::Done {  } } };
const _: () = assert!(aura::JobStep::Done as i64 == 0);
const _: () = { fn f() -> aura::JobStep { aura::JobStep::Again {  } } };
const _: () = assert!(aura::JobStep::Again as i64 == 1);
const _: () = { fn f() -> aura::JobStep { aura::JobStep::NextFrame {  } } };
const _: () = assert!(aura::JobStep::NextFrame as i64 == 2);
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::JobStep) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::Jobs
const _: () = { fn f(a0: &aura::Budget, a1: aura::QueueConfig) -> aura::Result<aura::Owned<aura::Jobs>> { <aura::Jobs>::new(a0, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Jobs, a1: impl std::ops::FnMut() -> aura::Result<aura::JobStep> + std::marker::Send + 'static) -> aura::Result<aura::Id> { <aura::Jobs>::push(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Jobs, a1: aura::Id) -> aura::Result { <aura::Jobs>::cancel(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Jobs) -> u64 { <aura::Jobs>::pending(this) } };
const _: () = { fn f<'this>(this: &'this aura::Jobs) -> aura::Result<aura::Id> { <aura::Jobs>::queue_id(this) } };
const _: () = { fn f<'this>(this: &'this aura::Jobs) -> aura::Result { <aura::Jobs>::flush(this) } };
const _: () = { fn f<'this>(this: &'this aura::Jobs) -> aura::Result { <aura::Jobs>::dispose(this) } };
const _: () = { fn f(this: aura::Jobs) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Jobs) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Jobs) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Jobs) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::LogLevel
const _: () = { fn f() -> aura::LogLevel { aura::LogLevel::Debug {  } } };
const _: () = assert!(aura::LogLevel::Debug as i64 == 0);
const _: () = { fn f() -> aura::LogLevel { aura::LogLevel::Info {  } } };
const _: () = assert!(aura::LogLevel::Info as i64 == 1);
const _: () = { fn f() -> aura::LogLevel { aura::LogLevel::Warn {  } } };
const _: () = assert!(aura::LogLevel::Warn as i64 == 2);
const _: () = { fn f() -> aura::LogLevel { aura::LogLevel::Error {  } } };
const _: () = assert!(aura::LogLevel::Error as i64 == 3);
const _: () = { fn f() -> aura::LogLevel { aura::LogLevel::Silent {  } } };
const _: () = assert!(aura::LogLevel::Silent as i64 == 4);
const _: () = { fn f(this: aura::LogLevel) { match this { aura::LogLevel::Debug { .. } | aura::LogLevel::Info { .. } | aura::LogLevel::Warn { .. } | aura::LogLevel::Error { .. } | aura::LogLevel::Silent { .. } => () } } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::cmp::PartialOrd) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::cmp::Ord) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::LogLevel) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::LogRecord
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) -> aura::LogLevel { this.level } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) -> &'a str { this.scope } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) -> &'a str { this.message } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) -> u32 { this.suppressed } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::LogRecord<'a>) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::LogRecord<'_>) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::Logger
const _: () = { fn f(a0: aura::LoggerConfig) -> aura::Owned<aura::Logger> { <aura::Logger>::new(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Logger, a1: &str) -> aura::Result<aura::Owned<aura::Logger>> { <aura::Logger>::child(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Logger) -> &'this str { <aura::Logger>::scope(this) } };
const _: () = { fn f<'this>(this: &'this aura::Logger, a1: aura::LogLevel, a2: &str) -> aura::Result { <aura::Logger>::log(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Logger) -> aura::LogLevel { <aura::Logger>::level(this) } };
const _: () = { fn f<'this>(this: &'this aura::Logger, a1: aura::LogLevel) -> aura::Result { <aura::Logger>::set_level(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Logger, a1: u32, a2: f64) -> aura::Result { <aura::Logger>::set_rate_limit(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Logger, a1: impl std::ops::Fn(&aura::LogRecord<'_>) -> aura::Result + std::marker::Send + std::marker::Sync + 'static) -> aura::Result<aura::Id> { <aura::Logger>::add_sink(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Logger, a1: aura::Id) -> aura::Result { <aura::Logger>::remove_sink(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Logger) -> aura::Result { <aura::Logger>::dispose(this) } };
const _: () = { fn f(this: aura::Logger) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Logger) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Logger) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Logger) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::LoggerConfig
const _: () = { fn f(this: aura::LoggerConfig, a1: aura::LogLevel) -> aura::LoggerConfig { <aura::LoggerConfig>::level(this, a1) } };
const _: () = { fn f(this: aura::LoggerConfig, a1: impl std::ops::Fn() -> u64 + std::marker::Send + std::marker::Sync + 'static) -> aura::LoggerConfig { <aura::LoggerConfig>::clock(this, a1) } };
const _: () = { fn f(this: aura::LoggerConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::LoggerConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::LoggerConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::LoggerConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::LoggerConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::Metric
const _: () = { fn f(this: aura::Metric) -> std::string::String { this.name } };
const _: () = { fn f(this: aura::Metric) -> aura::MetricKind { this.kind } };
const _: () = { fn f(this: aura::Metric) -> f64 { this.value } };
const _: () = { fn f(this: aura::Metric) -> u64 { this.updates } };
const _: () = { fn f(this: aura::Metric) -> std::vec::Vec<f64> { this.history } };
const _: () = { fn f<'this>(this: &'this aura::Metric) -> f64 { <aura::Metric>::min(this) } };
const _: () = { fn f<'this>(this: &'this aura::Metric) -> f64 { <aura::Metric>::max(this) } };
const _: () = { fn f<'this>(this: &'this aura::Metric) -> f64 { <aura::Metric>::mean(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Metric) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::MetricId
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::MetricId) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKey<'_>) { fn needs(_: impl std::convert::From<aura::MetricId>) {} needs(this) } };

// aura::MetricKey
const _: () = { fn f<'a>(a0: &'a str) -> aura::MetricKey<'a> { aura::MetricKey::Name { 0: a0 } } };
const _: () = { fn f<'a>(a0: aura::MetricId) -> aura::MetricKey<'a> { aura::MetricKey::Id { 0: a0 } } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { match this { aura::MetricKey::Name { .. } | aura::MetricKey::Id { .. } => () } } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::MetricKey<'a>) { fn needs<'a>(_: impl std::convert::From<&'a str>) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKey<'_>) { fn needs(_: impl std::convert::From<aura::MetricId>) {} needs(this) } };

// aura::MetricKind
const _: () = { fn f() -> aura::MetricKind { aura::MetricKind::Counter {  } } };
const _: () = assert!(aura::MetricKind::Counter as i64 == 0);
const _: () = { fn f() -> aura::MetricKind { aura::MetricKind::Gauge {  } } };
const _: () = assert!(aura::MetricKind::Gauge as i64 == 1);
const _: () = { fn f() -> aura::MetricKind { aura::MetricKind::Timer {  } } };
const _: () = assert!(aura::MetricKind::Timer as i64 == 2);
const _: () = { fn f(this: aura::MetricKind) { match this { aura::MetricKind::Counter { .. } | aura::MetricKind::Gauge { .. } | aura::MetricKind::Timer { .. } => () } } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::MetricKind) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::Object
const _: () = { fn f<T: aura::Object>() {  } };

// aura::Owned
const _: () = { fn f<T: aura::Object>(this: aura::Owned<T>) -> aura::Result { <aura::Owned<T>>::destroy(this) } };
const _: () = { fn f<T: aura::Object>(this: aura::Owned<T>) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f<T: aura::Object>(this: aura::Owned<T>) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f<T: aura::Object + std::marker::Unpin>(this: aura::Owned<T>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f<T: aura::Object + std::panic::UnwindSafe>(this: aura::Owned<T>) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f<T: aura::Object + std::panic::RefUnwindSafe>(this: aura::Owned<T>) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f<T: aura::Object>(this: aura::Owned<T>) { fn needs(_: impl std::ops::Deref) {} needs(this) } };
const _: () = { fn f<T: aura::Object>(this: aura::Owned<T>) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::PeerChange
const _: () = { fn f() -> aura::PeerChange { aura::PeerChange::Connected {  } } };
const _: () = assert!(aura::PeerChange::Connected as i64 == 0);
const _: () = { fn f() -> aura::PeerChange { aura::PeerChange::Quiet {  } } };
const _: () = assert!(aura::PeerChange::Quiet as i64 == 1);
const _: () = { fn f() -> aura::PeerChange { aura::PeerChange::Resumed {  } } };
const _: () = assert!(aura::PeerChange::Resumed as i64 == 2);
const _: () = { fn f() -> aura::PeerChange { aura::PeerChange::TimedOut {  } } };
const _: () = assert!(aura::PeerChange::TimedOut as i64 == 3);
const _: () = { fn f() -> aura::PeerChange { aura::PeerChange::Failed {  } } };
const _: () = assert!(aura::PeerChange::Failed as i64 == 4);
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::PeerChange) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::PeerEvent
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) -> aura::Id { this.peer } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) -> u32 { this.players } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) -> aura::PeerChange { this.change } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) -> &'a str { this.reason } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::PeerEvent<'a>) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::PeerState
const _: () = { fn f() -> aura::PeerState { aura::PeerState::Connecting {  } } };
const _: () = assert!(aura::PeerState::Connecting as i64 == 0);
const _: () = { fn f() -> aura::PeerState { aura::PeerState::Connected {  } } };
const _: () = assert!(aura::PeerState::Connected as i64 == 1);
const _: () = { fn f() -> aura::PeerState { aura::PeerState::Quiet {  } } };
const _: () = assert!(aura::PeerState::Quiet as i64 == 2);
const _: () = { fn f() -> aura::PeerState { aura::PeerState::TimedOut {  } } };
const _: () = assert!(aura::PeerState::TimedOut as i64 == 3);
const _: () = { fn f() -> aura::PeerState { aura::PeerState::Failed {  } } };
const _: () = assert!(aura::PeerState::Failed as i64 == 4);
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::PeerState) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::PeerStats
const _: () = { fn f(this: aura::PeerStats) -> aura::PeerState { this.state } };
const _: () = { fn f(this: aura::PeerStats) -> u32 { this.players } };
const _: () = { fn f(this: aura::PeerStats) -> f64 { this.round_trip_ms } };
const _: () = { fn f(this: aura::PeerStats) -> f64 { this.loss } };
const _: () = { fn f(this: aura::PeerStats) -> f64 { this.lead_ticks } };
const _: () = { fn f(this: aura::PeerStats) -> u32 { this.suggested_input_delay } };
const _: () = { fn f(this: aura::PeerStats) -> u64 { this.received_ticks } };
const _: () = { fn f(this: aura::PeerStats) -> u64 { this.agreed_ticks } };
const _: () = { fn f(this: aura::PeerStats) -> bool { this.desynced } };
const _: () = { fn f(this: aura::PeerStats) -> u64 { this.backlog_bytes } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::PeerStats) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::Phase
const _: () = { fn f() -> aura::Phase { aura::Phase::Platform {  } } };
const _: () = assert!(aura::Phase::Platform as i64 == 0);
const _: () = { fn f() -> aura::Phase { aura::Phase::Input {  } } };
const _: () = assert!(aura::Phase::Input as i64 == 1);
const _: () = { fn f() -> aura::Phase { aura::Phase::Tasks {  } } };
const _: () = assert!(aura::Phase::Tasks as i64 == 2);
const _: () = { fn f() -> aura::Phase { aura::Phase::Fixed {  } } };
const _: () = assert!(aura::Phase::Fixed as i64 == 3);
const _: () = { fn f() -> aura::Phase { aura::Phase::Update {  } } };
const _: () = assert!(aura::Phase::Update as i64 == 4);
const _: () = { fn f() -> aura::Phase { aura::Phase::Scene {  } } };
const _: () = assert!(aura::Phase::Scene as i64 == 5);
const _: () = { fn f() -> aura::Phase { aura::Phase::Render {  } } };
const _: () = assert!(aura::Phase::Render as i64 == 6);
const _: () = { fn f() -> aura::Phase { aura::Phase::Idle {  } } };
const _: () = assert!(aura::Phase::Idle as i64 == 7);
const _: () = { fn f() -> aura::Phase { aura::Phase::Present {  } } };
const _: () = assert!(aura::Phase::Present as i64 == 8);
const _: () = { fn f() -> aura::Phase { aura::Phase::Cleanup {  } } };
const _: () = assert!(aura::Phase::Cleanup as i64 == 9);
const _: () = { fn f(this: aura::Phase) { match this { aura::Phase::Platform { .. } | aura::Phase::Input { .. } | aura::Phase::Tasks { .. } | aura::Phase::Fixed { .. } | aura::Phase::Update { .. } | aura::Phase::Scene { .. } | aura::Phase::Render { .. } | aura::Phase::Idle { .. } | aura::Phase::Present { .. } | aura::Phase::Cleanup { .. } => () } } };
const _: () = { const fn f() -> usize { <aura::Phase>::COUNT } };
const _: () = { const fn f() -> [aura::Phase; 10] { <aura::Phase>::ALL } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::cmp::PartialOrd) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::cmp::Ord) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::Phase) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::PlaybackConfig
const _: () = { fn f(this: aura::PlaybackConfig, a1: impl std::ops::Fn() -> aura::Result<u64> + std::marker::Send + std::marker::Sync + 'static) -> aura::PlaybackConfig { <aura::PlaybackConfig>::hash(this, a1) } };
const _: () = { fn f(this: aura::PlaybackConfig, a1: impl std::ops::Fn(&aura::Divergence) + std::marker::Send + std::marker::Sync + 'static) -> aura::PlaybackConfig { <aura::PlaybackConfig>::on_divergence(this, a1) } };
const _: () = { fn f(this: aura::PlaybackConfig, a1: impl std::ops::Fn(&aura::PlaybackStatus) + std::marker::Send + std::marker::Sync + 'static) -> aura::PlaybackConfig { <aura::PlaybackConfig>::on_end(this, a1) } };
const _: () = { fn f(this: aura::PlaybackConfig, a1: bool) -> aura::PlaybackConfig { <aura::PlaybackConfig>::keep_running(this, a1) } };
const _: () = { fn f(this: aura::PlaybackConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::PlaybackStatus
const _: () = { fn f(this: aura::PlaybackStatus) -> aura::ReplayState { this.state } };
const _: () = { fn f(this: aura::PlaybackStatus) -> u64 { this.ticks } };
const _: () = { fn f(this: aura::PlaybackStatus) -> u64 { this.total_ticks } };
const _: () = { fn f(this: aura::PlaybackStatus) -> u64 { this.checked_ticks } };
const _: () = { fn f(this: aura::PlaybackStatus) -> std::option::Option<aura::Divergence> { this.divergence } };
const _: () = { fn f(this: aura::PlaybackStatus) -> std::option::Option<aura::Error> { this.error } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::PlaybackStatus) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::Plugin
const _: () = { fn f<T: aura::Plugin>() {  } };
const _: () = { fn f<'this, T: aura::Plugin>(this: &'this mut T, a1: &aura::Engine) -> aura::Result { <T as aura::Plugin>::init(this, a1) } };
const _: () = { fn f<'this, T: aura::Plugin>(this: &'this mut T, a1: &aura::Engine) -> aura::Result { <T as aura::Plugin>::dispose(this, a1) } };
const _: () = { struct Mine; impl aura::Plugin for Mine {  } };
const _: () = { struct Mine; impl aura::Plugin for Mine { fn init(self: &mut Self, _engine: &aura::Engine) -> aura::Result { loop {} } fn dispose(self: &mut Self, _engine: &aura::Engine) -> aura::Result { loop {} } } };
const _: () = { fn f(this: &dyn aura::Plugin) {  } };

// aura::Prediction
const _: () = { fn f(this: aura::Prediction) -> u32 { this.player } };
const _: () = { fn f(this: aura::Prediction) -> u64 { this.tick } };
const _: () = { fn f(this: aura::Prediction) -> u32 { this.age } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Prediction) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::ProfileEntry
const _: () = { fn f(this: aura::ProfileEntry) -> aura::WorkKind { this.kind } };
const _: () = { fn f(this: aura::ProfileEntry) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::ProfileEntry) -> std::sync::Arc<str> { this.name } };
const _: () = { fn f(this: aura::ProfileEntry) -> aura::Phase { this.phase } };
const _: () = { fn f(this: aura::ProfileEntry) -> u64 { this.calls } };
const _: () = { fn f(this: aura::ProfileEntry) -> f64 { this.last_ms } };
const _: () = { fn f(this: aura::ProfileEntry) -> f64 { this.mean_ms } };
const _: () = { fn f(this: aura::ProfileEntry) -> f64 { this.worst_ms } };
const _: () = { fn f(this: aura::ProfileEntry) -> std::option::Option<aura::Id> { this.group } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileEntry) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::ProfileStats
const _: () = { fn f(this: aura::ProfileStats) -> bool { this.running } };
const _: () = { fn f(this: aura::ProfileStats) -> u64 { this.frames } };
const _: () = { fn f(this: aura::ProfileStats) -> u64 { this.recent_frames } };
const _: () = { fn f(this: aura::ProfileStats) -> u64 { this.hitches } };
const _: () = { fn f(this: aura::ProfileStats) -> f64 { this.last_ms } };
const _: () = { fn f(this: aura::ProfileStats) -> f64 { this.mean_ms } };
const _: () = { fn f(this: aura::ProfileStats) -> f64 { this.p50_ms } };
const _: () = { fn f(this: aura::ProfileStats) -> f64 { this.p99_ms } };
const _: () = { fn f(this: aura::ProfileStats) -> f64 { this.worst_ms } };
const _: () = { fn f(this: aura::ProfileStats) -> u64 { this.worst_frame } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::ProfileStats) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::ProfilerConfig
const _: () = { fn f(this: aura::ProfilerConfig, a1: u32) -> aura::ProfilerConfig { <aura::ProfilerConfig>::frames(this, a1) } };
const _: () = { fn f(this: aura::ProfilerConfig, a1: u64) -> aura::ProfilerConfig { <aura::ProfilerConfig>::ring_bytes(this, a1) } };
const _: () = { fn f(this: aura::ProfilerConfig, a1: f64) -> aura::ProfilerConfig { <aura::ProfilerConfig>::hitch_ms(this, a1) } };
const _: () = { fn f(this: aura::ProfilerConfig, a1: impl std::ops::Fn(&aura::Hitch) + std::marker::Send + std::marker::Sync + 'static) -> aura::ProfilerConfig { <aura::ProfilerConfig>::on_hitch(this, a1) } };
const _: () = { fn f(this: aura::ProfilerConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::ProfilerConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::ProfilerConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::ProfilerConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::ProfilerConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::QueueConfig
const _: () = { const fn f() -> i32 { <aura::QueueConfig>::PRIORITY_HIGH } };
const _: () = { const fn f() -> i32 { <aura::QueueConfig>::PRIORITY_NORMAL } };
const _: () = { const fn f() -> i32 { <aura::QueueConfig>::PRIORITY_LOW } };
const _: () = { fn f(a0: impl std::convert::Into<std::string::String>) -> aura::QueueConfig { <aura::QueueConfig>::new(a0) } };
const _: () = { fn f(this: aura::QueueConfig, a1: aura::Phase) -> aura::QueueConfig { <aura::QueueConfig>::phase(this, a1) } };
const _: () = { fn f(this: aura::QueueConfig, a1: i32) -> aura::QueueConfig { <aura::QueueConfig>::priority(this, a1) } };
const _: () = { fn f(this: aura::QueueConfig, a1: f64) -> aura::QueueConfig { <aura::QueueConfig>::reserve_ms(this, a1) } };
const _: () = { fn f(this: aura::QueueConfig, a1: u32) -> aura::QueueConfig { <aura::QueueConfig>::min_every_frames(this, a1) } };
const _: () = { fn f(this: aura::QueueConfig, a1: bool) -> aura::QueueConfig { <aura::QueueConfig>::drain_whole(this, a1) } };
const _: () = { fn f(this: aura::QueueConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::QueueConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::QueueConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::QueueConfig) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::QueueConfig) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::QueueConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::QueueConfig) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::QueueInfo
const _: () = { fn f(this: aura::QueueInfo) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::QueueInfo) -> std::string::String { this.name } };
const _: () = { fn f(this: aura::QueueInfo) -> aura::Phase { this.phase } };
const _: () = { fn f(this: aura::QueueInfo) -> i32 { this.priority } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::QueueInfo) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::QueueStats
const _: () = { fn f(this: aura::QueueStats) -> u64 { this.pending } };
const _: () = { fn f(this: aura::QueueStats) -> u64 { this.ran_units } };
const _: () = { fn f(this: aura::QueueStats) -> u64 { this.frames_waiting } };
const _: () = { fn f(this: aura::QueueStats) -> u64 { this.max_frames_waiting } };
const _: () = { fn f(this: aura::QueueStats) -> u64 { this.forced } };
const _: () = { fn f(this: aura::QueueStats) -> f64 { this.spent_ms } };
const _: () = { fn f(this: aura::QueueStats) -> f64 { this.unit_ms } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::QueueStats) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::RecordingConfig
const _: () = { fn f(a0: impl std::convert::Into<std::path::PathBuf>) -> aura::RecordingConfig { <aura::RecordingConfig>::file(a0) } };
const _: () = { fn f(a0: impl std::ops::FnMut(&[u8]) -> aura::Result + std::marker::Send + 'static) -> aura::RecordingConfig { <aura::RecordingConfig>::sink(a0) } };
const _: () = { fn f(this: aura::RecordingConfig, a1: impl std::convert::Into<std::string::String>) -> aura::RecordingConfig { <aura::RecordingConfig>::build(this, a1) } };
const _: () = { fn f(this: aura::RecordingConfig, a1: u64) -> aura::RecordingConfig { <aura::RecordingConfig>::seed(this, a1) } };
const _: () = { fn f(this: aura::RecordingConfig, a1: impl std::convert::Into<std::vec::Vec<u8>>) -> aura::RecordingConfig { <aura::RecordingConfig>::metadata(this, a1) } };
const _: () = { fn f(this: aura::RecordingConfig, a1: impl std::ops::Fn() -> aura::Result<u64> + std::marker::Send + std::marker::Sync + 'static) -> aura::RecordingConfig { <aura::RecordingConfig>::hash(this, a1) } };
const _: () = { fn f(this: aura::RecordingConfig, a1: bool) -> aura::RecordingConfig { <aura::RecordingConfig>::hash_systems(this, a1) } };
const _: () = { fn f(this: aura::RecordingConfig, a1: u32) -> aura::RecordingConfig { <aura::RecordingConfig>::flush_ticks(this, a1) } };
const _: () = { fn f(this: aura::RecordingConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };

// aura::RecordingStatus
const _: () = { fn f(this: aura::RecordingStatus) -> aura::ReplayState { this.state } };
const _: () = { fn f(this: aura::RecordingStatus) -> u64 { this.ticks } };
const _: () = { fn f(this: aura::RecordingStatus) -> u64 { this.bytes } };
const _: () = { fn f(this: aura::RecordingStatus) -> std::option::Option<aura::Error> { this.error } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::RecordingStatus) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::Replay
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>) -> aura::Result<aura::Replay> { <aura::Replay>::open(a0) } };
const _: () = { fn f(a0: &[u8]) -> aura::Result<aura::Replay> { <aura::Replay>::from_bytes(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Replay) -> aura::ReplayInfo { <aura::Replay>::info(this) } };
const _: () = { fn f<'this>(this: &'this aura::Replay) -> &'this str { <aura::Replay>::build(this) } };
const _: () = { fn f<'this>(this: &'this aura::Replay) -> &'this [u8] { <aura::Replay>::metadata(this) } };
const _: () = { fn f(this: aura::Replay) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Replay) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Replay) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Replay) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Replay) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::ReplayInfo
const _: () = { fn f(this: aura::ReplayInfo) -> u32 { this.version } };
const _: () = { fn f(this: aura::ReplayInfo) -> u64 { this.first_tick } };
const _: () = { fn f(this: aura::ReplayInfo) -> u64 { this.ticks } };
const _: () = { fn f(this: aura::ReplayInfo) -> u64 { this.commands } };
const _: () = { fn f(this: aura::ReplayInfo) -> f64 { this.fixed_dt } };
const _: () = { fn f(this: aura::ReplayInfo) -> f64 { this.seconds } };
const _: () = { fn f(this: aura::ReplayInfo) -> u64 { this.seed } };
const _: () = { fn f(this: aura::ReplayInfo) -> bool { this.complete } };
const _: () = { fn f(this: aura::ReplayInfo) -> bool { this.has_hashes } };
const _: () = { fn f(this: aura::ReplayInfo) -> bool { this.has_system_hashes } };
const _: () = { fn f(this: aura::ReplayInfo) -> u32 { this.players } };
const _: () = { fn f(this: aura::ReplayInfo) -> u32 { this.input_size } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayInfo) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::ReplayState
const _: () = { fn f() -> aura::ReplayState { aura::ReplayState::None {  } } };
const _: () = assert!(aura::ReplayState::None as i64 == 0);
const _: () = { fn f() -> aura::ReplayState { aura::ReplayState::Active {  } } };
const _: () = assert!(aura::ReplayState::Active as i64 == 1);
const _: () = { fn f() -> aura::ReplayState { aura::ReplayState::Finished {  } } };
const _: () = assert!(aura::ReplayState::Finished as i64 == 2);
const _: () = { fn f() -> aura::ReplayState { aura::ReplayState::Stopped {  } } };
const _: () = assert!(aura::ReplayState::Stopped as i64 == 3);
const _: () = { fn f() -> aura::ReplayState { aura::ReplayState::Failed {  } } };
const _: () = assert!(aura::ReplayState::Failed as i64 == 4);
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::ReplayState) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::Result
const _: () = { fn f<T: >(this: aura::Result<T>) -> std::result::Result<T, aura::Error> { this } };

// aura::Rollback
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32) -> aura::Result<aura::Id> { <aura::Rollback>::add_peer(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: aura::Id) -> aura::Result { <aura::Rollback>::remove_peer(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: aura::Id, a2: &mut [u8]) -> aura::Result<usize> { <aura::Rollback>::next_packet(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: aura::Id, a2: &[u8]) -> aura::Result { <aura::Rollback>::receive(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: aura::Id) -> aura::Result<aura::PeerStats> { <aura::Rollback>::peer_stats(this, a1) } };
const _: () = { fn f(a0: &aura::Scheduler, a1: aura::RollbackConfig) -> aura::Result<aura::Owned<aura::Rollback>> { <aura::Rollback>::new(a0, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: &str, a2: impl aura::RollbackState) -> aura::Result { <aura::Rollback>::add_state(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: &[u8]) -> aura::Result { <aura::Rollback>::set_input(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: u64, a3: &[u8]) -> aura::Result { <aura::Rollback>::confirm_input(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: u64, a3: u32, a4: &[u8]) -> aura::Result { <aura::Rollback>::confirm_command(this, a1, a2, a3, a4) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: u64) -> aura::Result { <aura::Rollback>::drop_player(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: &mut [u8]) -> aura::Result { <aura::Rollback>::input(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: u32, a3: &[u8]) -> aura::Result { <aura::Rollback>::push_command(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: u64, a3: &mut [u8]) -> aura::Result { <aura::Rollback>::local_input(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: u64, a3: impl std::ops::FnMut(&aura::Command<'_>) -> aura::Result) -> aura::Result { <aura::Rollback>::local_commands(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: u32, a2: u64, a3: &[u8]) -> aura::Result { <aura::Rollback>::effect(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback) -> aura::Result<std::vec::Vec<u8>> { <aura::Rollback>::export_state(this) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback, a1: &[u8], a2: impl std::ops::FnMut(&str, aura::Id) -> aura::Result<aura::TimerFn>) -> aura::Result { <aura::Rollback>::import_state(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Rollback) -> aura::Result<aura::RollbackStats> { <aura::Rollback>::stats(this) } };
const _: () = { fn f(this: aura::Rollback) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Rollback) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Rollback) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Rollback) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::RollbackConfig
const _: () = { fn f(this: aura::RollbackConfig, a1: u32) -> aura::RollbackConfig { <aura::RollbackConfig>::players(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: u32) -> aura::RollbackConfig { <aura::RollbackConfig>::local_players(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: u32) -> aura::RollbackConfig { <aura::RollbackConfig>::input_size(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: u32) -> aura::RollbackConfig { <aura::RollbackConfig>::window(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: u32) -> aura::RollbackConfig { <aura::RollbackConfig>::input_delay(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: u32) -> aura::RollbackConfig { <aura::RollbackConfig>::check_distance(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: bool) -> aura::RollbackConfig { <aura::RollbackConfig>::hash_systems(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: u64) -> aura::RollbackConfig { <aura::RollbackConfig>::match_id(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: f64) -> aura::RollbackConfig { <aura::RollbackConfig>::quiet_seconds(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: f64) -> aura::RollbackConfig { <aura::RollbackConfig>::timeout_seconds(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: impl std::ops::Fn(&aura::Prediction, &mut [u8]) -> aura::Result + std::marker::Send + 'static) -> aura::RollbackConfig { <aura::RollbackConfig>::predict(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: impl std::ops::Fn(&aura::Effect<'_>) + std::marker::Send + 'static) -> aura::RollbackConfig { <aura::RollbackConfig>::on_effect(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: impl std::ops::Fn(&aura::Desync) + std::marker::Send + 'static) -> aura::RollbackConfig { <aura::RollbackConfig>::on_desync(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig, a1: impl std::ops::Fn(&aura::PeerEvent<'_>) + std::marker::Send + 'static) -> aura::RollbackConfig { <aura::RollbackConfig>::on_peer(this, a1) } };
const _: () = { fn f(this: aura::RollbackConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::RollbackState
const _: () = { fn f<T: aura::RollbackState>() {  } };
const _: () = { fn f<'this, T: aura::RollbackState>(this: &'this mut T, a1: &mut std::vec::Vec<u8>) -> aura::Result { <T as aura::RollbackState>::save(this, a1) } };
const _: () = { fn f<'this, T: aura::RollbackState>(this: &'this mut T, a1: &[u8]) -> aura::Result { <T as aura::RollbackState>::load(this, a1) } };
const _: () = { fn f<'this, T: aura::RollbackState>(this: &'this mut T) -> std::option::Option<aura::Result<u64>> { <T as aura::RollbackState>::hash(this) } };
const _: () = { fn f<'this, T: aura::RollbackState>(this: &'this T) -> std::option::Option<usize> { <T as aura::RollbackState>::size(this) } };
const _: () = { struct Mine; impl aura::RollbackState for Mine { fn save(self: &mut Self, out: &mut std::vec::Vec<u8>) -> aura::Result { loop {} } fn load(self: &mut Self, bytes: &[u8]) -> aura::Result { loop {} } } };
const _: () = { struct Mine; impl aura::RollbackState for Mine { fn save(self: &mut Self, out: &mut std::vec::Vec<u8>) -> aura::Result { loop {} } fn load(self: &mut Self, bytes: &[u8]) -> aura::Result { loop {} } fn hash(self: &mut Self) -> std::option::Option<aura::Result<u64>> { loop {} } fn size(self: &Self) -> std::option::Option<usize> { loop {} } } };
const _: () = { fn f(this: &dyn aura::RollbackState) {  } };

// aura::RollbackStats
const _: () = { fn f(this: aura::RollbackStats) -> u64 { this.confirmed_ticks } };
const _: () = { fn f(this: aura::RollbackStats) -> u64 { this.local_input_ticks } };
const _: () = { fn f(this: aura::RollbackStats) -> u64 { this.predicted_ticks } };
const _: () = { fn f(this: aura::RollbackStats) -> u64 { this.rollbacks } };
const _: () = { fn f(this: aura::RollbackStats) -> u64 { this.resimulated_ticks } };
const _: () = { fn f(this: aura::RollbackStats) -> u64 { this.last_depth } };
const _: () = { fn f(this: aura::RollbackStats) -> u64 { this.stalled_frames } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::RollbackStats) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::Scheduler
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::report_lead(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::stop_following(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<aura::FollowStatus> { <aura::Scheduler>::follow_status(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64, a2: aura::FrameFlags) -> aura::Result { <aura::Scheduler>::frame(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64, a2: aura::FrameFlags) -> aura::Result { <aura::Scheduler>::begin_frame(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Phase) -> aura::Result { <aura::Scheduler>::run_through(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::end_frame(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::tick(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64, a2: f64) -> aura::Result { <aura::Scheduler>::advance(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: u32) -> aura::Result { <aura::Scheduler>::step_ticks(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::step_system(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::option::Option<aura::SystemInfo>> { <aura::Scheduler>::next_system(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::run(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::stop(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: u64) -> aura::Result { <aura::Scheduler>::pump(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::wake(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::set_target_fps(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: impl std::ops::FnMut(f64) -> aura::Result<aura::FrameFlags> + std::marker::Send + 'static) -> aura::Result { <aura::Scheduler>::set_frame_hook(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::clear_frame_hook(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::ProfilerConfig) -> aura::Result { <aura::Scheduler>::start_profiler(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::stop_profiler(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::clear_profile(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<aura::ProfileStats> { <aura::Scheduler>::profile_stats(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::vec::Vec<aura::ProfileEntry>> { <aura::Scheduler>::profile_entries(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::vec::Vec<aura::GroupProfile>> { <aura::Scheduler>::profile_groups(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::vec::Vec<aura::BatchProfile>> { <aura::Scheduler>::profile_batches(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::string::String> { <aura::Scheduler>::trace(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: impl std::convert::AsRef<std::path::Path>) -> aura::Result { <aura::Scheduler>::write_trace(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: impl std::ops::Fn(&aura::WorkInfo<'_>) + std::marker::Send + std::marker::Sync + 'static, a2: impl std::ops::Fn(&aura::WorkInfo<'_>) + std::marker::Send + std::marker::Sync + 'static) -> aura::Result { <aura::Scheduler>::set_work_hooks(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::clear_work_hooks(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::RecordingConfig) -> aura::Result { <aura::Scheduler>::start_recording(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::flush_recording(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::stop_recording(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<aura::RecordingStatus> { <aura::Scheduler>::recording_status(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: &aura::Replay, a2: aura::PlaybackConfig) -> aura::Result { <aura::Scheduler>::start_playback(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: u64) -> aura::Result<aura::PlaybackStatus> { <aura::Scheduler>::run_playback(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::stop_playback(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<aura::PlaybackStatus> { <aura::Scheduler>::playback_status(this) } };
const _: () = { const fn f() -> u64 { <aura::Scheduler>::NO_TICK_LIMIT } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<aura::SchedulerSettings> { <aura::Scheduler>::settings(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::pause(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::resume(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::set_time_scale(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::set_fixed_dt(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: u32) -> aura::Result { <aura::Scheduler>::set_max_substeps(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::set_max_frame_seconds(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::set_snap_ms(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Smoothing) -> aura::Result { <aura::Scheduler>::set_smoothing(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::set_refresh_hint_hz(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: f64) -> aura::Result { <aura::Scheduler>::set_alpha(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: u64) -> aura::Result { <aura::Scheduler>::set_tick(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: u64) -> aura::Result { <aura::Scheduler>::set_tick_limit(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::reset_clock(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::SystemConfig, a2: impl std::ops::FnMut(&aura::FrameContext) -> aura::Result + std::marker::Send + 'static) -> aura::Result<aura::Id> { <aura::Scheduler>::add_system(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id) -> aura::Result { <aura::Scheduler>::remove_system(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id, a2: bool) -> aura::Result { <aura::Scheduler>::set_system_enabled(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id) -> aura::Result<bool> { <aura::Scheduler>::is_system_enabled(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::GroupConfig) -> aura::Result<aura::Id> { <aura::Scheduler>::add_group(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id) -> aura::Result { <aura::Scheduler>::remove_group(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id, a2: bool) -> aura::Result { <aura::Scheduler>::set_group_enabled(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id, a2: f64) -> aura::Result { <aura::Scheduler>::set_group_time_scale(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id) -> aura::Result<bool> { <aura::Scheduler>::is_group_enabled(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id) -> aura::Result<f64> { <aura::Scheduler>::group_time_scale(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::vec::Vec<aura::GroupInfo>> { <aura::Scheduler>::groups(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::validate(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::vec::Vec<aura::SystemInfo>> { <aura::Scheduler>::plan(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::string::String> { <aura::Scheduler>::plan_dot(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::TimerConfig, a2: impl std::ops::FnMut(&aura::FrameContext) -> aura::Result + std::marker::Send + 'static) -> aura::Result<aura::Id> { <aura::Scheduler>::add_timer(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id) -> aura::Result { <aura::Scheduler>::cancel_timer(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id, a2: f64) -> aura::Result { <aura::Scheduler>::reschedule_timer(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id, a2: u64) -> aura::Result { <aura::Scheduler>::reschedule_timer_ticks(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::Id) -> aura::Result<aura::TimerInfo> { <aura::Scheduler>::timer_info(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result<std::vec::Vec<aura::TimerInfo>> { <aura::Scheduler>::timers(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: aura::WorkersConfig) -> aura::Result { <aura::Scheduler>::set_workers(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::clear_workers(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler, a1: u64) -> aura::Result { <aura::Scheduler>::set_shuffle(this, a1) } };
const _: () = { fn f(a0: aura::SchedulerConfig) -> aura::Result<aura::Owned<aura::Scheduler>> { <aura::Scheduler>::new(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> &'this aura::Budget { <aura::Scheduler>::budget(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> &'this aura::Commands { <aura::Scheduler>::commands(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::SchedulerStats { <aura::Scheduler>::stats(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scheduler) -> aura::Result { <aura::Scheduler>::dispose(this) } };
const _: () = { fn f(this: aura::Scheduler) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Scheduler) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Scheduler) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Scheduler) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::SchedulerConfig
const _: () = { fn f(this: aura::SchedulerConfig, a1: f64) -> aura::SchedulerConfig { <aura::SchedulerConfig>::fixed_dt(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: u32) -> aura::SchedulerConfig { <aura::SchedulerConfig>::max_substeps(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: f64) -> aura::SchedulerConfig { <aura::SchedulerConfig>::max_frame_seconds(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: f64) -> aura::SchedulerConfig { <aura::SchedulerConfig>::snap_ms(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: f64) -> aura::SchedulerConfig { <aura::SchedulerConfig>::budget_ms(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: f64) -> aura::SchedulerConfig { <aura::SchedulerConfig>::time_scale(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: aura::Smoothing) -> aura::SchedulerConfig { <aura::SchedulerConfig>::smoothing(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: f64) -> aura::SchedulerConfig { <aura::SchedulerConfig>::refresh_hint_hz(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: impl std::ops::Fn() -> u64 + std::marker::Send + std::marker::Sync + 'static) -> aura::SchedulerConfig { <aura::SchedulerConfig>::clock(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig, a1: impl std::ops::Fn(&aura::Failure) + std::marker::Send + std::marker::Sync + 'static) -> aura::SchedulerConfig { <aura::SchedulerConfig>::on_error(this, a1) } };
const _: () = { fn f(this: aura::SchedulerConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerConfig) { fn needs(_: impl std::default::Default) {} needs(this) } };

// aura::SchedulerSettings
const _: () = { fn f(this: aura::SchedulerSettings) -> f64 { this.fixed_dt } };
const _: () = { fn f(this: aura::SchedulerSettings) -> u32 { this.max_substeps } };
const _: () = { fn f(this: aura::SchedulerSettings) -> f64 { this.max_frame_seconds } };
const _: () = { fn f(this: aura::SchedulerSettings) -> f64 { this.snap_ms } };
const _: () = { fn f(this: aura::SchedulerSettings) -> f64 { this.budget_ms } };
const _: () = { fn f(this: aura::SchedulerSettings) -> f64 { this.time_scale } };
const _: () = { fn f(this: aura::SchedulerSettings) -> aura::Smoothing { this.smoothing } };
const _: () = { fn f(this: aura::SchedulerSettings) -> f64 { this.refresh_hint_hz } };
const _: () = { fn f(this: aura::SchedulerSettings) -> f64 { this.target_fps } };
const _: () = { fn f(this: aura::SchedulerSettings) -> bool { this.paused } };
const _: () = { fn f(this: aura::SchedulerSettings) -> u64 { this.tick_limit } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerSettings) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::SchedulerStats
const _: () = { fn f(this: aura::SchedulerStats) -> u64 { this.frame } };
const _: () = { fn f(this: aura::SchedulerStats) -> u64 { this.tick } };
const _: () = { fn f(this: aura::SchedulerStats) -> u32 { this.substeps_last_frame } };
const _: () = { fn f(this: aura::SchedulerStats) -> f64 { this.alpha } };
const _: () = { fn f(this: aura::SchedulerStats) -> f64 { this.dropped_seconds } };
const _: () = { fn f(this: aura::SchedulerStats) -> f64 { this.clamped_seconds } };
const _: () = { fn f(this: aura::SchedulerStats) -> f64 { this.pending_seconds } };
const _: () = { fn f(this: aura::SchedulerStats) -> f64 { this.drift_seconds } };
const _: () = { fn f(this: aura::SchedulerStats) -> f64 { this.refresh_hz } };
const _: () = { fn f(this: aura::SchedulerStats) -> [f64; 10] { this.phase_ms } };
const _: () = { fn f(this: aura::SchedulerStats) -> f64 { this.unsimulated_seconds } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::SchedulerStats) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::Scope
const _: () = { const fn f() -> usize { <aura::Scope>::DEPTH } };
const _: () = { fn f(a0: &str) -> aura::Result<aura::Owned<aura::Scope>> { <aura::Scope>::new(a0) } };
const _: () = { fn f<'this>(this: &'this aura::Scope, a1: &str) -> aura::Result<aura::Owned<aura::Scope>> { <aura::Scope>::child(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scope, a1: std::option::Option<&str>, a2: impl std::ops::FnOnce() -> aura::Result + std::marker::Send + 'static) -> aura::Result<aura::Id> { <aura::Scope>::add(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::Scope, a1: aura::Id) -> aura::Result { <aura::Scope>::remove(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Scope) -> aura::Result<usize> { <aura::Scope>::count(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scope) -> aura::Result<std::string::String> { <aura::Scope>::report(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scope) -> aura::Result<bool> { <aura::Scope>::is_disposed(this) } };
const _: () = { fn f<'this>(this: &'this aura::Scope) -> aura::Result { <aura::Scope>::dispose(this) } };
const _: () = { fn f(this: aura::Scope) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Scope) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Scope) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Scope) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::Smoothing
const _: () = { fn f() -> aura::Smoothing { aura::Smoothing::Off {  } } };
const _: () = assert!(aura::Smoothing::Off as i64 == 0);
const _: () = { fn f() -> aura::Smoothing { aura::Smoothing::Wall {  } } };
const _: () = assert!(aura::Smoothing::Wall as i64 == 1);
const _: () = { fn f() -> aura::Smoothing { aura::Smoothing::Display {  } } };
const _: () = assert!(aura::Smoothing::Display as i64 == 2);
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Smoothing) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::StateChange
const _: () = { fn f(this: aura::StateChange) -> aura::EngineState { this.old } };
const _: () = { fn f(this: aura::StateChange) -> aura::EngineState { this.new } };
const _: () = { fn f(this: aura::StateChange) -> aura::StateChange { aura::StateChange { old: this.old, new: this.new } } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::StateChange) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::Status
const _: () = { fn f(this: aura::Status) -> i32 { this.0 } };
const _: () = { fn f(this: aura::Status) -> aura::Status { aura::Status { 0: this.0 } } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::OK } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::INVALID_ARGUMENT } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::INVALID_HANDLE } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::BUSY } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::REENTRANT } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::DISPOSED } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::LIFECYCLE } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::DUPLICATE } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::NOT_FOUND } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::MISSING_DEPENDENCY } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::CROSS_PHASE_DEPENDENCY } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::CYCLE } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::LIMIT } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::BUFFER_TOO_SMALL } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::CALLBACK } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::PANIC } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::IO } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::CORRUPT } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::TOO_NEW } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::SCHEMA_MISMATCH } };
const _: () = { const fn f() -> aura::Status { <aura::Status>::NO_MIGRATION } };
const _: () = { fn f(this: aura::Status) -> aura::Category { <aura::Status>::category(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::hash::Hash) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::fmt::Display) {} needs(this) } };
const _: () = { fn f(this: aura::Status) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::Steps
const _: () = { fn f(this: aura::Steps) -> u32 { this.count } };
const _: () = { fn f(this: aura::Steps) -> f64 { this.alpha } };
const _: () = { fn f(this: aura::Steps) -> f64 { this.dropped_seconds } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::Steps) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::SystemConfig
const _: () = { const fn f() -> i32 { <aura::SystemConfig>::ORDER_COMMANDS } };
const _: () = { fn f(a0: aura::Phase) -> aura::SystemConfig { <aura::SystemConfig>::new(a0) } };
const _: () = { fn f(this: aura::SystemConfig, a1: impl std::convert::Into<std::string::String>) -> aura::SystemConfig { <aura::SystemConfig>::name(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: i32) -> aura::SystemConfig { <aura::SystemConfig>::order(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: impl std::convert::Into<std::string::String>) -> aura::SystemConfig { <aura::SystemConfig>::after(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: impl std::convert::Into<std::string::String>) -> aura::SystemConfig { <aura::SystemConfig>::before(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: bool) -> aura::SystemConfig { <aura::SystemConfig>::optional_dependencies(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: aura::Id) -> aura::SystemConfig { <aura::SystemConfig>::group(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: u32) -> aura::SystemConfig { <aura::SystemConfig>::every(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: u32) -> aura::SystemConfig { <aura::SystemConfig>::offset(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: bool) -> aura::SystemConfig { <aura::SystemConfig>::stagger(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: bool) -> aura::SystemConfig { <aura::SystemConfig>::parallel(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: impl std::convert::Into<std::string::String>) -> aura::SystemConfig { <aura::SystemConfig>::reads(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig, a1: impl std::convert::Into<std::string::String>) -> aura::SystemConfig { <aura::SystemConfig>::writes(this, a1) } };
const _: () = { fn f(this: aura::SystemConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::SystemConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::SystemConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::SystemConfig) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SystemConfig) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SystemConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::SystemConfig) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::SystemInfo
const _: () = { fn f(this: aura::SystemInfo) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::SystemInfo) -> std::string::String { this.name } };
const _: () = { fn f(this: aura::SystemInfo) -> aura::Phase { this.phase } };
const _: () = { fn f(this: aura::SystemInfo) -> i32 { this.order } };
const _: () = { fn f(this: aura::SystemInfo) -> std::vec::Vec<std::string::String> { this.after } };
const _: () = { fn f(this: aura::SystemInfo) -> u32 { this.every } };
const _: () = { fn f(this: aura::SystemInfo) -> bool { this.enabled } };
const _: () = { fn f(this: aura::SystemInfo) -> std::vec::Vec<std::string::String> { this.before } };
const _: () = { fn f(this: aura::SystemInfo) -> u32 { this.offset } };
const _: () = { fn f(this: aura::SystemInfo) -> std::option::Option<aura::Id> { this.group } };
const _: () = { fn f(this: aura::SystemInfo) -> bool { this.parallel } };
const _: () = { fn f(this: aura::SystemInfo) -> std::vec::Vec<std::string::String> { this.reads } };
const _: () = { fn f(this: aura::SystemInfo) -> std::vec::Vec<std::string::String> { this.writes } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::SystemInfo) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::Tasks
const _: () = { const fn f() -> u32 { <aura::Tasks>::ROUNDS } };
const _: () = { fn f() -> aura::Owned<aura::Tasks> { <aura::Tasks>::new() } };
const _: () = { fn f<'this>(this: &'this aura::Tasks, a1: impl std::ops::FnOnce() -> aura::Result + std::marker::Send + 'static) -> aura::Result<aura::Id> { <aura::Tasks>::post(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Tasks, a1: aura::Id) -> aura::Result { <aura::Tasks>::cancel(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::Tasks) -> usize { <aura::Tasks>::pending(this) } };
const _: () = { fn f<'this>(this: &'this aura::Tasks) -> aura::Result { <aura::Tasks>::flush(this) } };
const _: () = { fn f<'this>(this: &'this aura::Tasks) -> aura::Result { <aura::Tasks>::dispose(this) } };
const _: () = { fn f(this: aura::Tasks) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Tasks) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Tasks) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Tasks) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::TimerClock
const _: () = { fn f() -> aura::TimerClock { aura::TimerClock::Ticks {  } } };
const _: () = assert!(aura::TimerClock::Ticks as i64 == 0);
const _: () = { fn f() -> aura::TimerClock { aura::TimerClock::Scaled {  } } };
const _: () = assert!(aura::TimerClock::Scaled as i64 == 1);
const _: () = { fn f() -> aura::TimerClock { aura::TimerClock::Real {  } } };
const _: () = assert!(aura::TimerClock::Real as i64 == 2);
const _: () = { fn f() -> aura::TimerClock { aura::TimerClock::Wall {  } } };
const _: () = assert!(aura::TimerClock::Wall as i64 == 3);
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::TimerClock) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::TimerConfig
const _: () = { fn f(a0: aura::TimerClock, a1: f64) -> aura::TimerConfig { <aura::TimerConfig>::new(a0, a1) } };
const _: () = { fn f(a0: u64) -> aura::TimerConfig { <aura::TimerConfig>::ticks(a0) } };
const _: () = { fn f(this: aura::TimerConfig, a1: impl std::convert::Into<std::string::String>) -> aura::TimerConfig { <aura::TimerConfig>::name(this, a1) } };
const _: () = { fn f(this: aura::TimerConfig, a1: aura::Id) -> aura::TimerConfig { <aura::TimerConfig>::group(this, a1) } };
const _: () = { fn f(this: aura::TimerConfig, a1: f64) -> aura::TimerConfig { <aura::TimerConfig>::interval_seconds(this, a1) } };
const _: () = { fn f(this: aura::TimerConfig, a1: u64) -> aura::TimerConfig { <aura::TimerConfig>::interval_ticks(this, a1) } };
const _: () = { fn f(this: aura::TimerConfig, a1: bool) -> aura::TimerConfig { <aura::TimerConfig>::coalesce(this, a1) } };
const _: () = { fn f(this: aura::TimerConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::TimerConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::TimerConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::TimerConfig) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::TimerConfig) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::TimerConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::TimerConfig) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::TimerFn
const _: () = { fn f(this: aura::TimerFn) -> std::boxed::Box<(dyn std::ops::FnMut(&aura::FrameContext) -> aura::Result + std::marker::Send)> { this } };

// aura::TimerInfo
const _: () = { fn f(this: aura::TimerInfo) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::TimerInfo) -> std::string::String { this.name } };
const _: () = { fn f(this: aura::TimerInfo) -> aura::TimerClock { this.clock } };
const _: () = { fn f(this: aura::TimerInfo) -> std::option::Option<aura::Id> { this.group } };
const _: () = { fn f(this: aura::TimerInfo) -> f64 { this.remaining_seconds } };
const _: () = { fn f(this: aura::TimerInfo) -> u64 { this.remaining_ticks } };
const _: () = { fn f(this: aura::TimerInfo) -> f64 { this.interval_seconds } };
const _: () = { fn f(this: aura::TimerInfo) -> u64 { this.interval_ticks } };
const _: () = { fn f(this: aura::TimerInfo) -> bool { this.coalesce } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::TimerInfo) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };

// aura::WorkInfo
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) -> aura::WorkKind { this.kind } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) -> aura::Id { this.id } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) -> &'a str { this.name } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) -> aura::Phase { this.phase } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f<'a>(this: aura::WorkInfo<'a>) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::WorkKind
const _: () = { fn f() -> aura::WorkKind { aura::WorkKind::System {  } } };
const _: () = assert!(aura::WorkKind::System as i64 == 0);
const _: () = { fn f() -> aura::WorkKind { aura::WorkKind::Queue {  } } };
const _: () = assert!(aura::WorkKind::Queue as i64 == 1);
const _: () = { fn f() -> aura::WorkKind { aura::WorkKind::Task {  } } };
const _: () = assert!(aura::WorkKind::Task as i64 == 2);
const _: () = { fn f() -> aura::WorkKind { aura::WorkKind::Timer {  } } };
const _: () = assert!(aura::WorkKind::Timer as i64 == 3);
const _: () = { fn f() -> aura::WorkKind { aura::WorkKind::Save {  } } };
const _: () = assert!(aura::WorkKind::Save as i64 == 4);
const _: () = { fn f() -> aura::WorkKind { aura::WorkKind::Load {  } } };
const _: () = assert!(aura::WorkKind::Load as i64 == 5);
const _: () = { fn f() -> aura::WorkKind { aura::WorkKind::Rerun {  } } };
const _: () = assert!(aura::WorkKind::Rerun as i64 == 6);
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::WorkKind) { fn needs(_: impl std::hash::Hash) {} needs(this) } };

// aura::Worker
const _: () = { fn f(this: aura::Worker) { <aura::Worker>::run(this) } };
const _: () = { fn f(this: aura::Worker) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::Worker) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::Worker) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::Worker) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::Worker) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };

// aura::WorkersConfig
const _: () = { fn f(a0: u32) -> aura::WorkersConfig { <aura::WorkersConfig>::new(a0) } };
const _: () = { fn f(this: aura::WorkersConfig, a1: impl std::ops::Fn(aura::Worker) + std::marker::Send + std::marker::Sync + 'static) -> aura::WorkersConfig { <aura::WorkersConfig>::spawn(this, a1) } };
const _: () = { fn f(this: aura::WorkersConfig) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::WorkersConfig) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::WorkersConfig) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::WorkersConfig) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::limits::EXACT_SECONDS
const _: f64 = aura::limits::EXACT_SECONDS;

// aura::limits::EXACT_STEPS
const _: u32 = aura::limits::EXACT_STEPS;

// aura::limits::FAILURES
const _: usize = aura::limits::FAILURES;

// aura::limits::ITEMS
const _: usize = aura::limits::ITEMS;

// aura::limits::JSON_DEPTH
const _: usize = aura::limits::JSON_DEPTH;

// aura::limits::NAME_BYTES
const _: usize = aura::limits::NAME_BYTES;

// aura::limits::PACKET_BYTES
const _: usize = aura::limits::PACKET_BYTES;

// aura::limits::PATH_BYTES
const _: usize = aura::limits::PATH_BYTES;

// aura::limits::PAYLOAD_BYTES
const _: usize = aura::limits::PAYLOAD_BYTES;

// aura::limits::PEERS
const _: usize = aura::limits::PEERS;

// aura::limits::PEER_BACKLOG_BYTES
const _: usize = aura::limits::PEER_BACKLOG_BYTES;

// aura::limits::PENDING_PAYLOAD_BYTES
const _: usize = aura::limits::PENDING_PAYLOAD_BYTES;

// aura::limits::QUEUES
const _: usize = aura::limits::QUEUES;

// aura::limits::SAVE_BYTES
const _: usize = aura::limits::SAVE_BYTES;

// aura::limits::WORKERS
const _: u32 = aura::limits::WORKERS;

// aura::save::Entry
const _: () = { fn f(this: aura::save::Entry) -> std::path::PathBuf { this.path } };
const _: () = { fn f(this: aura::save::Entry) -> aura::Result<aura::save::Header> { this.header } };
const _: () = { fn f(this: aura::save::Entry) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Entry) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Entry) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Entry) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Entry) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Entry) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Entry) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::save::Field
const _: () = { fn f(a0: &str, a1: aura::save::Kind) -> aura::save::Field { <aura::save::Field>::new(a0, a1) } };
const _: () = { fn f(this: aura::save::Field) -> aura::save::Field { <aura::save::Field>::required(this) } };
const _: () = { fn f(this: aura::save::Field) -> aura::save::Field { <aura::save::Field>::nullable(this) } };
const _: () = { fn f(this: aura::save::Field, a1: &str) -> aura::save::Field { <aura::save::Field>::default_json(this, a1) } };
const _: () = { fn f(this: aura::save::Field) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Field) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Field) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Field) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Field) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Field) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Field) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::save::Format
const _: () = { fn f() -> aura::save::Format { aura::save::Format::Json {  } } };
const _: () = assert!(aura::save::Format::Json as i64 == 0);
const _: () = { fn f() -> aura::save::Format { aura::save::Format::Binary {  } } };
const _: () = assert!(aura::save::Format::Binary as i64 == 1);
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::save::Format) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::save::Header
const _: () = { fn f(this: aura::save::Header) -> std::string::String { this.id } };
const _: () = { fn f(this: aura::save::Header) -> i64 { this.timestamp_ms } };
const _: () = { fn f(this: aura::save::Header) -> u32 { this.version } };
const _: () = { fn f(this: aura::save::Header) -> aura::save::Format { this.format } };
const _: () = { fn f(this: aura::save::Header) -> usize { this.size } };
const _: () = { fn f(this: aura::save::Header) -> bool { this.compressed } };
const _: () = { fn f(this: aura::save::Header) -> bool { this.from_backup } };
const _: () = { fn f(this: aura::save::Header) -> aura::save::Metadata { this.metadata } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::save::Header) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::save::Kind
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::Boolean {  } } };
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::Int32 {  } } };
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::Uint32 {  } } };
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::Int64 {  } } };
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::Uint64 {  } } };
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::Float32 {  } } };
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::Float64 {  } } };
const _: () = { fn f() -> aura::save::Kind { aura::save::Kind::String {  } } };
const _: () = { fn f(a0: std::boxed::Box<aura::save::Kind>) -> aura::save::Kind { aura::save::Kind::Array { 0: a0 } } };
const _: () = { fn f(a0: std::option::Option<aura::save::Schema>) -> aura::save::Kind { aura::save::Kind::Object { 0: a0 } } };
const _: () = { fn f(a0: aura::save::Kind) -> aura::save::Kind { <aura::save::Kind>::array(a0) } };
const _: () = { fn f(this: aura::save::Kind) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Kind) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Kind) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Kind) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Kind) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Kind) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Kind) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::save::METADATA_BYTES
const _: usize = aura::save::METADATA_BYTES;

// aura::save::Metadata
const _: () = { const fn f() -> &'static str { <aura::save::Metadata>::NAME } };
const _: () = { const fn f() -> &'static str { <aura::save::Metadata>::DESCRIPTION } };
const _: () = { const fn f() -> &'static str { <aura::save::Metadata>::PLAY_TIME } };
const _: () = { const fn f() -> &'static str { <aura::save::Metadata>::VERSION } };
const _: () = { const fn f() -> &'static str { <aura::save::Metadata>::AUTO_SAVE } };
const _: () = { fn f<'this>(this: &'this aura::save::Metadata) -> &'this str { <aura::save::Metadata>::json(this) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Metadata, a1: impl std::convert::AsRef<[u8]>) -> aura::Result { <aura::save::Metadata>::merge(this, a1) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Metadata, a1: &str, a2: &str) -> aura::Result { <aura::save::Metadata>::set_text(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Metadata, a1: &str, a2: f64) -> aura::Result { <aura::save::Metadata>::set_number(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Metadata, a1: &str, a2: bool) -> aura::Result { <aura::save::Metadata>::set_bool(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::save::Metadata, a1: &str) -> std::option::Option<&'this str> { <aura::save::Metadata>::get(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Metadata, a1: &str) -> std::option::Option<std::borrow::Cow<'this, str>> { <aura::save::Metadata>::text(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Metadata, a1: &str) -> std::option::Option<f64> { <aura::save::Metadata>::number(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Metadata, a1: &str) -> std::option::Option<bool> { <aura::save::Metadata>::bool(this, a1) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::save::Metadata) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::save::Migration
const _: () = { fn f(this: aura::save::Migration) -> aura::Id { this.id } };
const _: () = { fn f(this: aura::save::Migration) -> u32 { this.from } };
const _: () = { fn f(this: aura::save::Migration) -> u32 { this.to } };
const _: () = { fn f(this: aura::save::Migration) -> std::string::String { this.description } };
const _: () = { fn f(this: aura::save::Migration) -> aura::save::Format { this.format } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migration) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::save::Migrations
const _: () = { fn f() -> aura::Owned<aura::save::Migrations> { <aura::save::Migrations>::new() } };
const _: () = { fn f<'this>(this: &'this aura::save::Migrations, a1: u32, a2: u32, a3: &str, a4: impl std::ops::Fn(&str) -> aura::Result<std::string::String> + std::marker::Send + std::marker::Sync + 'static) -> aura::Result<aura::Id> { <aura::save::Migrations>::add(this, a1, a2, a3, a4) } };
const _: () = { fn f<'this>(this: &'this aura::save::Migrations, a1: u32, a2: u32, a3: &str, a4: impl std::ops::Fn(&[u8]) -> aura::Result<std::vec::Vec<u8>> + std::marker::Send + std::marker::Sync + 'static) -> aura::Result<aura::Id> { <aura::save::Migrations>::add_binary(this, a1, a2, a3, a4) } };
const _: () = { fn f<'this>(this: &'this aura::save::Migrations, a1: aura::Id) -> aura::Result { <aura::save::Migrations>::remove(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Migrations) -> aura::Result<std::vec::Vec<aura::save::Migration>> { <aura::save::Migrations>::list(this) } };
const _: () = { fn f<'this>(this: &'this aura::save::Migrations, a1: u32, a2: u32) -> aura::Result<bool> { <aura::save::Migrations>::has_path(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::save::Migrations, a1: impl std::convert::AsRef<[u8]>, a2: u32, a3: u32) -> aura::Result<std::string::String> { <aura::save::Migrations>::migrate(this, a1, a2, a3) } };
const _: () = { fn f(this: aura::save::Migrations) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migrations) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migrations) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Migrations) { fn needs(_: impl std::clone::Clone) {} needs(this) } };

// aura::save::Problem
const _: () = { fn f(this: aura::save::Problem) -> std::string::String { this.path } };
const _: () = { fn f(this: aura::save::Problem) -> &'static str { this.expected } };
const _: () = { fn f(this: aura::save::Problem) -> std::string::String { this.found } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };
const _: () = { fn f(this: aura::save::Problem) { fn needs(_: impl std::fmt::Display) {} needs(this) } };

// aura::save::Schema
const _: () = { fn f<'this>(this: &'this aura::save::Schema, a1: impl std::convert::AsRef<[u8]>) -> aura::Result { <aura::save::Schema>::validate(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Schema, a1: impl std::convert::AsRef<[u8]>) -> aura::Result<std::vec::Vec<aura::save::Problem>> { <aura::save::Schema>::problems(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Schema, a1: impl std::convert::AsRef<[u8]>, a2: aura::save::UnknownFields) -> aura::Result<std::string::String> { <aura::save::Schema>::normalize(this, a1, a2) } };
const _: () = { fn f(a0: impl std::convert::AsRef<[u8]>) -> aura::Result<aura::save::Schema> { <aura::save::Schema>::from_json(a0) } };
const _: () = { fn f(a0: &str, a1: u32) -> aura::Result<aura::save::Schema> { <aura::save::Schema>::new(a0, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Schema) -> &'this str { <aura::save::Schema>::name(this) } };
const _: () = { fn f<'this>(this: &'this aura::save::Schema) -> u32 { <aura::save::Schema>::version(this) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Schema, a1: aura::save::Field) -> aura::Result { <aura::save::Schema>::add_field(this, a1) } };
const _: () = { fn f(this: aura::save::Schema) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Schema) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Schema) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Schema) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Schema) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Schema) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Schema) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::save::Slot
const _: () = { fn f<'this>(this: &'this aura::save::Slot) -> std::vec::Vec<u8> { <aura::save::Slot>::to_bytes(this) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot) -> aura::Result<std::vec::Vec<u8>> { <aura::save::Slot>::try_to_bytes(this) } };
const _: () = { fn f(a0: &[u8]) -> aura::Result<aura::save::Slot> { <aura::save::Slot>::from_bytes(a0) } };
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>) -> aura::Result<aura::save::Slot> { <aura::save::Slot>::read(a0) } };
const _: () = { fn f(a0: &str) -> aura::Result<aura::save::Slot> { <aura::save::Slot>::new(a0) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot) -> &'this aura::save::Header { <aura::save::Slot>::header(this) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot) -> &'this [u8] { <aura::save::Slot>::data(this) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot) -> std::option::Option<&'this str> { <aura::save::Slot>::json(this) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Slot, a1: impl std::convert::AsRef<[u8]>) -> aura::Result { <aura::save::Slot>::set_json(this, a1) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Slot, a1: std::vec::Vec<u8>) -> aura::Result { <aura::save::Slot>::set_binary(this, a1) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Slot, a1: u32) { <aura::save::Slot>::set_version(this, a1) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Slot, a1: i64) { <aura::save::Slot>::set_timestamp_ms(this, a1) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Slot, a1: bool) { <aura::save::Slot>::set_compressed(this, a1) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Slot) -> &'this mut aura::save::Metadata { <aura::save::Slot>::metadata_mut(this) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot) -> std::string::String { <aura::save::Slot>::to_snapshot(this) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot) -> aura::Result<std::string::String> { <aura::save::Slot>::try_to_snapshot(this) } };
const _: () = { fn f(a0: impl std::convert::AsRef<[u8]>) -> aura::Result<aura::save::Slot> { <aura::save::Slot>::from_snapshot(a0) } };
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>, a1: &aura::save::Schema, a2: std::option::Option<&aura::save::Migrations>, a3: aura::save::UnknownFields) -> aura::Result<aura::save::Slot> { <aura::save::Slot>::load(a0, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this mut aura::save::Slot, a1: &aura::save::Schema, a2: std::option::Option<&aura::save::Migrations>, a3: aura::save::UnknownFields) -> aura::Result { <aura::save::Slot>::upgrade(this, a1, a2, a3) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot, a1: &aura::save::Schema) -> aura::Result { <aura::save::Slot>::validate(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot, a1: impl std::convert::AsRef<std::path::Path>, a2: &aura::save::Schema) -> aura::Result { <aura::save::Slot>::write_validated(this, a1, a2) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot, a1: impl std::convert::AsRef<std::path::Path>) -> aura::Result { <aura::save::Slot>::write(this, a1) } };
const _: () = { fn f<'this>(this: &'this aura::save::Slot, a1: impl std::convert::AsRef<std::path::Path>) -> aura::Result { <aura::save::Slot>::force_write(this, a1) } };
const _: () = { fn f(this: aura::save::Slot) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::Slot) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::Slot) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::Slot) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Slot) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::Slot) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::Slot) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };

// aura::save::UnknownFields
const _: () = { fn f() -> aura::save::UnknownFields { aura::save::UnknownFields::Keep {  } } };
const _: () = assert!(aura::save::UnknownFields::Keep as i64 == 0);
const _: () = { fn f() -> aura::save::UnknownFields { aura::save::UnknownFields::Drop {  } } };
const _: () = assert!(aura::save::UnknownFields::Drop as i64 == 1);
const _: () = { fn f(this: aura::save::UnknownFields) { match this { aura::save::UnknownFields::Keep { .. } | aura::save::UnknownFields::Drop { .. } => () } } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::marker::Send) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::marker::Sync) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::marker::Unpin) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::panic::UnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::panic::RefUnwindSafe) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::clone::Clone) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::marker::Copy) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::fmt::Debug) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::default::Default) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::cmp::PartialEq) {} needs(this) } };
const _: () = { fn f(this: aura::save::UnknownFields) { fn needs(_: impl std::cmp::Eq) {} needs(this) } };

// aura::save::delete
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>) -> aura::Result { aura::save::delete(a0) } };

// aura::save::list
const _: () = { fn f(a0: impl std::convert::AsRef<std::path::Path>) -> aura::Result<std::vec::Vec<aura::save::Entry>> { aura::save::list(a0) } };
