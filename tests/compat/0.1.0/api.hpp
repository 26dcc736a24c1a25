// Uses the whole C++ API of release 0.1.0, but for templates. Written by `make freeze`; never edit it.
#include <aura.hpp>

namespace aura {
struct Frozen {
template <class T> using Type = T;
static constexpr aura::Code c0 = aura::Code::ok;
static constexpr aura::Code c1 = aura::Code::invalid_argument;
static constexpr aura::Code c2 = aura::Code::invalid_handle;
static constexpr aura::Code c3 = aura::Code::busy;
static constexpr aura::Code c4 = aura::Code::reentrant;
static constexpr aura::Code c5 = aura::Code::disposed;
static constexpr aura::Code c6 = aura::Code::lifecycle;
static constexpr aura::Code c7 = aura::Code::duplicate;
static constexpr aura::Code c8 = aura::Code::not_found;
static constexpr aura::Code c9 = aura::Code::missing_dependency;
static constexpr aura::Code c10 = aura::Code::cross_phase_dependency;
static constexpr aura::Code c11 = aura::Code::cycle;
static constexpr aura::Code c12 = aura::Code::limit;
static constexpr aura::Code c13 = aura::Code::buffer_too_small;
static constexpr aura::Code c14 = aura::Code::callback;
static constexpr aura::Code c15 = aura::Code::panic;
static constexpr aura::Code c16 = aura::Code::io;
static constexpr aura::Code c17 = aura::Code::corrupt;
static constexpr aura::Code c18 = aura::Code::too_new;
static constexpr aura::Code c19 = aura::Code::schema_mismatch;
static constexpr aura::Code c20 = aura::Code::no_migration;
static constexpr aura::Category c21 = aura::Category::none;
static constexpr aura::Category c22 = aura::Category::validation;
static constexpr aura::Category c23 = aura::Category::lifecycle;
static constexpr aura::Category c24 = aura::Category::usage;
static constexpr aura::Category c25 = aura::Category::callback;
static constexpr aura::Category c26 = aura::Category::storage;
static constexpr aura::Category c27 = aura::Category::internal;
static const char * f28(Type<Code> a0) { return aura::name_of(static_cast<decltype(a0)&&>(a0)); }
static Category f29(Type<Code> a0) { return aura::category_of(static_cast<decltype(a0)&&>(a0)); }
struct Use30 : aura::Error {
  static aura::Error f31(Type<Code> a0, Type<std::string> a1) { return aura::Error(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static aura::Error f32(Type<std::string> a0) { return aura::Error(static_cast<decltype(a0)&&>(a0)); }
  static Code f33(const aura::Error& self) { return self.code(); }
  static Category f34(const aura::Error& self) { return self.category(); }
  static const char * f35(const aura::Error& self) { return self.what(); }
};
static Result<> f37(Type<aura_status_t> a0) { return aura::to_result(static_cast<decltype(a0)&&>(a0)); }
static_assert(std::is_same_v<aura::Seconds, std::chrono::duration<double>>);
static_assert(std::is_same_v<aura::Milliseconds, std::chrono::duration<double, std::milli>>);
static_assert(std::is_same_v<aura::Id, aura_id_t>);
struct Use41 : aura::Bytes {
  static const Type<const void *>& f42(const aura::Bytes& self) { return self.data; }
  static const Type<std::size_t>& f43(const aura::Bytes& self) { return self.size; }
};
static constexpr aura::Phase c45 = aura::Phase::platform;
static constexpr aura::Phase c46 = aura::Phase::input;
static constexpr aura::Phase c47 = aura::Phase::tasks;
static constexpr aura::Phase c48 = aura::Phase::fixed;
static constexpr aura::Phase c49 = aura::Phase::update;
static constexpr aura::Phase c50 = aura::Phase::scene;
static constexpr aura::Phase c51 = aura::Phase::render;
static constexpr aura::Phase c52 = aura::Phase::idle;
static constexpr aura::Phase c53 = aura::Phase::present;
static constexpr aura::Phase c54 = aura::Phase::cleanup;
static constexpr aura::Phase c55 = aura::Phase::none;
static_assert(std::is_same_v<decltype(aura::phase_count), const std::size_t>);
static const char * f57(Type<Phase> a0) { return aura::name_of(static_cast<decltype(a0)&&>(a0)); }
struct Use58 : aura::Failure {
  static aura::Failure f59(Type<const aura_error_t &> a0) { return aura::Failure(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Code>& f60(const aura::Failure& self) { return self.code; }
  static const Type<Phase>& f61(const aura::Failure& self) { return self.phase; }
  static const Type<std::string_view>& f62(const aura::Failure& self) { return self.source; }
  static const Type<std::string_view>& f63(const aura::Failure& self) { return self.message; }
};
static std::uint32_t f65() { return aura::version(); }
static const char * f66() { return aura::version_string(); }
static std::uint64_t f67() { return aura::live_handles(); }
struct Use68 : aura::Registration {
  static aura::Registration f69() { return aura::Registration(); }
  static Id f70(const aura::Registration& self) { return self.id(); }
  static Id f71(const aura::Registration& self) { return self.operator unsigned long(); }
  static Result<> f72(const aura::Registration& self) { return self.remove(); }
  static Scoped f73(const aura::Registration& self) { return self.scoped(); }
};
struct Use75 : aura::Scoped {
  static aura::Scoped f76() { return aura::Scoped(); }
  static aura::Scoped f77(Type<Registration> a0) { return aura::Scoped(static_cast<decltype(a0)&&>(a0)); }
  static aura::Scoped f78(Type<Scoped &&> a0) { return aura::Scoped(static_cast<decltype(a0)&&>(a0)); }
  static Scoped & f79(aura::Scoped& self, Type<Scoped &&> a0) { return self.operator=(static_cast<decltype(a0)&&>(a0)); }
  static Id f80(const aura::Scoped& self) { return self.id(); }
  static Result<> f81(aura::Scoped& self) { return self.reset(); }
  static Registration f82(aura::Scoped& self) { return self.release(); }
};
struct Use84 : aura::Steps {
  static aura::Steps f85(Type<const aura_steps_t &> a0) { return aura::Steps(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint32_t>& f86(const aura::Steps& self) { return self.count; }
  static const Type<double>& f87(const aura::Steps& self) { return self.alpha; }
  static const Type<Seconds>& f88(const aura::Steps& self) { return self.dropped; }
};
struct Use90 : aura::AccumulatorView {
  static Result<Steps> f91(const aura::AccumulatorView& self, Type<Seconds> a0) { return self.add(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f92(const aura::AccumulatorView& self, Type<Seconds> a0) { return self.set_fixed_dt(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f93(const aura::AccumulatorView& self, Type<std::uint32_t> a0) { return self.set_max_substeps(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f94(const aura::AccumulatorView& self) { return self.reset(); }
};
struct Use96 : aura::Accumulator {
  static Result<Accumulator> f97(Type<Seconds> a0, Type<std::uint32_t> a1) { return aura::Accumulator::create(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
};
struct Use99 : aura::Deadline {
  static aura::Deadline f100(Type<const aura_deadline_t *> a0) { return aura::Deadline(static_cast<decltype(a0)&&>(a0)); }
  static bool f101(const aura::Deadline& self) { return self.passed(); }
};
static constexpr aura::Priority c103 = aura::Priority::low;
static constexpr aura::Priority c104 = aura::Priority::normal;
static constexpr aura::Priority c105 = aura::Priority::high;
struct Use106 : aura::QueueConfig {
  static aura::QueueConfig f107() { return aura::QueueConfig(); }
  static aura::QueueConfig f108(Type<std::string_view> a0) { return aura::QueueConfig(static_cast<decltype(a0)&&>(a0)); }
  static QueueConfig & f109(aura::QueueConfig& self, Type<Phase> a0) { return self.phase(static_cast<decltype(a0)&&>(a0)); }
  static QueueConfig & f110(aura::QueueConfig& self, Type<Priority> a0) { return self.priority(static_cast<decltype(a0)&&>(a0)); }
  static QueueConfig & f111(aura::QueueConfig& self, Type<Milliseconds> a0) { return self.reserve(static_cast<decltype(a0)&&>(a0)); }
  static QueueConfig & f112(aura::QueueConfig& self, Type<std::uint32_t> a0) { return self.min_every_frames(static_cast<decltype(a0)&&>(a0)); }
  static QueueConfig & f113(aura::QueueConfig& self) { return self.drain_whole(); }
  static QueueConfig & f114(aura::QueueConfig& self, Type<bool> a0) { return self.drain_whole(static_cast<decltype(a0)&&>(a0)); }
};
struct Use116 : aura::QueueStats {
  static aura::QueueStats f117(Type<const aura_queue_stats_t &> a0) { return aura::QueueStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f118(const aura::QueueStats& self) { return self.pending; }
  static const Type<std::uint64_t>& f119(const aura::QueueStats& self) { return self.ran_units; }
  static const Type<std::uint64_t>& f120(const aura::QueueStats& self) { return self.frames_waiting; }
  static const Type<std::uint64_t>& f121(const aura::QueueStats& self) { return self.max_frames_waiting; }
  static const Type<std::uint64_t>& f122(const aura::QueueStats& self) { return self.forced; }
  static const Type<Milliseconds>& f123(const aura::QueueStats& self) { return self.spent; }
  static const Type<Milliseconds>& f124(const aura::QueueStats& self) { return self.unit; }
};
struct Use126 : aura::BudgetConfig {
  static BudgetConfig & f127(aura::BudgetConfig& self, Type<Milliseconds> a0) { return self.time(static_cast<decltype(a0)&&>(a0)); }
};
struct Use129 : aura::BudgetStats {
  static aura::BudgetStats f130(Type<const aura_budget_stats_t &> a0) { return aura::BudgetStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Milliseconds>& f131(const aura::BudgetStats& self) { return self.time; }
  static const Type<Milliseconds>& f132(const aura::BudgetStats& self) { return self.spent; }
  static const Type<Milliseconds>& f133(const aura::BudgetStats& self) { return self.debt; }
  static const Type<Milliseconds>& f134(const aura::BudgetStats& self) { return self.target; }
  static const Type<Milliseconds>& f135(const aura::BudgetStats& self) { return self.whole; }
  static const Type<Milliseconds>& f136(const aura::BudgetStats& self) { return self.expected_render; }
  static const Type<bool>& f137(const aura::BudgetStats& self) { return self.unbounded; }
};
struct Use139 : aura::BudgetView {
  static Result<> f140(const aura::BudgetView& self, Type<Id> a0) { return self.remove_queue(static_cast<decltype(a0)&&>(a0)); }
  static Result<QueueStats> f141(const aura::BudgetView& self, Type<Id> a0) { return self.queue_stats(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f142(const aura::BudgetView& self, Type<Milliseconds> a0) { return self.set_time(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f143(const aura::BudgetView& self, Type<Milliseconds> a0) { return self.set_target(static_cast<decltype(a0)&&>(a0)); }
  static Result<Milliseconds> f144(const aura::BudgetView& self) { return self.target(); }
  static Result<> f145(const aura::BudgetView& self, Type<bool> a0) { return self.set_unbounded(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f146(const aura::BudgetView& self) { return self.flush_all(); }
  static Result<BudgetStats> f147(const aura::BudgetView& self) { return self.stats(); }
  static Result<> f148(const aura::BudgetView& self) { return self.begin_frame(); }
  static Result<> f149(const aura::BudgetView& self) { return self.drain(); }
  static Result<> f150(const aura::BudgetView& self, Type<Phase> a0) { return self.drain(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f151(const aura::BudgetView& self) { return self.dispose(); }
};
struct Use153 : aura::Budget {
  static Result<Budget> f154() { return aura::Budget::create(); }
  static Result<Budget> f155(Type<const BudgetConfig &> a0) { return aura::Budget::create(static_cast<decltype(a0)&&>(a0)); }
};
struct Use157 : aura::Command {
  static aura::Command f158(Type<const aura_command_t &> a0) { return aura::Command(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint32_t>& f159(const aura::Command& self) { return self.kind; }
  static const Type<std::uint64_t>& f160(const aura::Command& self) { return self.tick; }
  static const Type<Bytes>& f161(const aura::Command& self) { return self.payload; }
};
struct Use163 : aura::CommandsView {
  static Result<> f164(const aura::CommandsView& self, Type<CommandKind<>> a0) { return self.push(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f165(const aura::CommandsView& self, Type<std::uint32_t> a0, Type<Bytes> a1) { return self.push(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f166(const aura::CommandsView& self, Type<std::uint64_t> a0, Type<CommandKind<>> a1) { return self.push_at(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f167(const aura::CommandsView& self, Type<std::uint64_t> a0, Type<std::uint32_t> a1, Type<Bytes> a2) { return self.push_at(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f168(const aura::CommandsView& self) { return self.clear(); }
  static Result<std::uint64_t> f169(const aura::CommandsView& self) { return self.pending(); }
  static Result<> f170(const aura::CommandsView& self, Type<std::uint64_t> a0) { return self.set_next_tick(static_cast<decltype(a0)&&>(a0)); }
};
struct Use172 : aura::Commands {
  static Result<Commands> f173() { return aura::Commands::create(); }
};
static constexpr aura::MetricKind c175 = aura::MetricKind::counter;
static constexpr aura::MetricKind c176 = aura::MetricKind::gauge;
static constexpr aura::MetricKind c177 = aura::MetricKind::timer;
struct Use178 : aura::Metric {
  static aura::Metric f179(Type<const aura_metric_t &> a0) { return aura::Metric(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::string_view>& f180(const aura::Metric& self) { return self.name; }
  static const Type<std::uint64_t>& f181(const aura::Metric& self) { return self.updates; }
  static const Type<double>& f182(const aura::Metric& self) { return self.value; }
  static const Type<double>& f183(const aura::Metric& self) { return self.least; }
  static const Type<double>& f184(const aura::Metric& self) { return self.greatest; }
  static const Type<double>& f185(const aura::Metric& self) { return self.mean; }
  static const Type<const double *>& f186(const aura::Metric& self) { return self.history; }
  static const Type<std::size_t>& f187(const aura::Metric& self) { return self.history_count; }
  static const Type<MetricKind>& f188(const aura::Metric& self) { return self.kind; }
};
struct Use190 : aura::DiagnosticsSnapshotView {
  static Result<std::string> f191(const aura::DiagnosticsSnapshotView& self) { return self.json(); }
};
struct Use193 : aura::DiagnosticsSnapshot {
};
struct Use195 : aura::DiagnosticsConfig {
  static DiagnosticsConfig & f196(aura::DiagnosticsConfig& self, Type<std::uint32_t> a0) { return self.history(static_cast<decltype(a0)&&>(a0)); }
};
struct Use198 : aura::DiagnosticsView {
  static Result<Id> f199(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<MetricKind> a1) { return self.resolve(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f200(const aura::DiagnosticsView& self, Type<Id> a0) { return self.add(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f201(const aura::DiagnosticsView& self, Type<Id> a0, Type<double> a1) { return self.add(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f202(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.add(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f203(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<double> a1) { return self.add(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f204(const aura::DiagnosticsView& self, Type<Id> a0, Type<double> a1) { return self.set(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f205(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<double> a1) { return self.set(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f206(const aura::DiagnosticsView& self, Type<Id> a0) { return self.begin(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f207(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.begin(static_cast<decltype(a0)&&>(a0)); }
  static Result<Milliseconds> f208(const aura::DiagnosticsView& self, Type<Id> a0) { return self.end(static_cast<decltype(a0)&&>(a0)); }
  static Result<Milliseconds> f209(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.end(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f210(const aura::DiagnosticsView& self, Type<Id> a0, Type<Milliseconds> a1) { return self.record(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f211(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<Milliseconds> a1) { return self.record(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<double> f212(const aura::DiagnosticsView& self, Type<Id> a0) { return self.value(static_cast<decltype(a0)&&>(a0)); }
  static Result<double> f213(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.value(static_cast<decltype(a0)&&>(a0)); }
  static Result<DiagnosticsSnapshot> f214(const aura::DiagnosticsView& self) { return self.snapshot(); }
  static Result<> f215(const aura::DiagnosticsView& self) { return self.reset(); }
  static Result<> f216(const aura::DiagnosticsView& self) { return self.dispose(); }
};
struct Use218 : aura::Diagnostics {
  static Result<Diagnostics> f219() { return aura::Diagnostics::create(); }
  static Result<Diagnostics> f220(Type<const DiagnosticsConfig &> a0) { return aura::Diagnostics::create(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::FrameFlags c222 = aura::FrameFlags::none;
static constexpr aura::FrameFlags c223 = aura::FrameFlags::exact;
static constexpr aura::FrameFlags c224 = aura::FrameFlags::no_render;
static constexpr aura::FrameFlags c225 = aura::FrameFlags::no_simulate;
static constexpr aura::FrameFlags c226 = aura::FrameFlags::host_ticks;
static FrameFlags f227(Type<FrameFlags> a0, Type<FrameFlags> a1) { return aura::operator|(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
static FrameFlags & f228(Type<FrameFlags &> a0, Type<FrameFlags> a1) { return aura::operator|=(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
struct Use229 : aura::Frame {
  static aura::Frame f230(Type<const aura_frame_context_t &> a0) { return aura::Frame(static_cast<decltype(a0)&&>(a0)); }
  static Seconds f231(const aura::Frame& self) { return self.dt(); }
  static Seconds f232(const aura::Frame& self) { return self.real_dt(); }
  static Seconds f233(const aura::Frame& self) { return self.fixed_dt(); }
  static Seconds f234(const aura::Frame& self) { return self.smoothed_dt(); }
  static Seconds f235(const aura::Frame& self) { return self.sim_time(); }
  static Seconds f236(const aura::Frame& self) { return self.real_time(); }
  static double f237(const aura::Frame& self) { return self.alpha(); }
  static double f238(const aura::Frame& self) { return self.time_scale(); }
  static std::uint64_t f239(const aura::Frame& self) { return self.number(); }
  static std::uint64_t f240(const aura::Frame& self) { return self.tick(); }
  static Phase f241(const aura::Frame& self) { return self.phase(); }
  static std::uint32_t f242(const aura::Frame& self) { return self.substep(); }
  static std::uint32_t f243(const aura::Frame& self) { return self.fixed_steps(); }
  static bool f244(const aura::Frame& self) { return self.paused(); }
  static bool f245(const aura::Frame& self) { return self.scripted(); }
  static bool f246(const aura::Frame& self) { return self.simulated(); }
  static SchedulerView f247(const aura::Frame& self) { return self.scheduler(); }
  static const aura_frame_context_t & f248(const aura::Frame& self) { return self.raw(); }
};
static_assert(std::is_same_v<decltype(aura::frame_event), const Event<Frame>>);
static_assert(std::is_same_v<decltype(aura::error_event), const Event<Failure>>);
struct Use252 : aura::EventsView {
  static Result<Event<Bytes>> f253(const aura::EventsView& self, Type<std::string_view> a0, Type<std::size_t> a1) { return self.resolve_bytes(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f254(const aura::EventsView& self, Type<Id> a0) { return self.off(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f255(const aura::EventsView& self, Type<Event<>> a0) { return self.publish(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f256(const aura::EventsView& self, Type<Event<Bytes>> a0, Type<Bytes> a1) { return self.publish(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f257(const aura::EventsView& self) { return self.clear_all(); }
  static Result<> f258(const aura::EventsView& self) { return self.dispose(); }
};
struct Use260 : aura::Events {
  static Result<Events> f261() { return aura::Events::create(); }
};
static constexpr aura::LogLevel c263 = aura::LogLevel::debug;
static constexpr aura::LogLevel c264 = aura::LogLevel::info;
static constexpr aura::LogLevel c265 = aura::LogLevel::warn;
static constexpr aura::LogLevel c266 = aura::LogLevel::error;
static constexpr aura::LogLevel c267 = aura::LogLevel::silent;
static const char * f268(Type<LogLevel> a0) { return aura::name_of(static_cast<decltype(a0)&&>(a0)); }
struct Use269 : aura::LogRecord {
  static aura::LogRecord f270(Type<const aura_log_record_t &> a0) { return aura::LogRecord(static_cast<decltype(a0)&&>(a0)); }
  static const Type<LogLevel>& f271(const aura::LogRecord& self) { return self.level; }
  static const Type<std::uint32_t>& f272(const aura::LogRecord& self) { return self.suppressed; }
  static const Type<std::string_view>& f273(const aura::LogRecord& self) { return self.scope; }
  static const Type<std::string_view>& f274(const aura::LogRecord& self) { return self.message; }
};
struct Use276 : aura::LoggerConfig {
  static LoggerConfig & f277(aura::LoggerConfig& self, Type<LogLevel> a0) { return self.level(static_cast<decltype(a0)&&>(a0)); }
};
struct Use279 : aura::LoggerView {
  static Result<> f280(const aura::LoggerView& self, Type<LogLevel> a0, Type<std::string_view> a1) { return self.log(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f281(const aura::LoggerView& self, Type<std::string_view> a0) { return self.debug(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f282(const aura::LoggerView& self, Type<std::string_view> a0) { return self.info(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f283(const aura::LoggerView& self, Type<std::string_view> a0) { return self.warn(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f284(const aura::LoggerView& self, Type<std::string_view> a0) { return self.error(static_cast<decltype(a0)&&>(a0)); }
  static Result<LogLevel> f285(const aura::LoggerView& self) { return self.level(); }
  static Result<> f286(const aura::LoggerView& self, Type<LogLevel> a0) { return self.set_level(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f287(const aura::LoggerView& self, Type<std::uint32_t> a0, Type<Seconds> a1) { return self.set_rate_limit(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f288(const aura::LoggerView& self, Type<Id> a0) { return self.remove_sink(static_cast<decltype(a0)&&>(a0)); }
  static Result<Logger> f289(const aura::LoggerView& self, Type<std::string_view> a0) { return self.create_child(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f290(const aura::LoggerView& self) { return self.dispose(); }
};
struct Use292 : aura::Logger {
  static Result<Logger> f293() { return aura::Logger::create(); }
  static Result<Logger> f294(Type<const LoggerConfig &> a0) { return aura::Logger::create(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::WorkKind c296 = aura::WorkKind::system;
static constexpr aura::WorkKind c297 = aura::WorkKind::queue;
static constexpr aura::WorkKind c298 = aura::WorkKind::task;
static constexpr aura::WorkKind c299 = aura::WorkKind::timer;
struct Use300 : aura::Work {
  static aura::Work f301(Type<const aura_work_t &> a0) { return aura::Work(static_cast<decltype(a0)&&>(a0)); }
  static const Type<WorkKind>& f302(const aura::Work& self) { return self.kind; }
  static const Type<Phase>& f303(const aura::Work& self) { return self.phase; }
  static const Type<Id>& f304(const aura::Work& self) { return self.id; }
  static const Type<std::string_view>& f305(const aura::Work& self) { return self.name; }
};
struct Use307 : aura::Culprit {
  static aura::Culprit f308(Type<const aura_culprit_t &> a0) { return aura::Culprit(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f309(const aura::Culprit& self) { return self.calls; }
  static const Type<Milliseconds>& f310(const aura::Culprit& self) { return self.time; }
  static const Type<Milliseconds>& f311(const aura::Culprit& self) { return self.usual; }
};
struct Use313 : aura::Hitch {
  static aura::Hitch f314(Type<const aura_hitch_t &> a0) { return aura::Hitch(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f315(const aura::Hitch& self) { return self.frame; }
  static const Type<Milliseconds>& f316(const aura::Hitch& self) { return self.time; }
  static const Type<Milliseconds>& f317(const aura::Hitch& self) { return self.usual; }
  static const Type<Milliseconds>& f318(const aura::Hitch& self) { return self.other; }
  static const Type<std::string_view>& f319(const aura::Hitch& self) { return self.text; }
  static const Type<std::vector<Culprit>>& f320(const aura::Hitch& self) { return self.culprits; }
};
struct Use322 : aura::ProfileEntry {
  static aura::ProfileEntry f323(Type<const aura_profile_entry_t &> a0) { return aura::ProfileEntry(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f324(const aura::ProfileEntry& self) { return self.calls; }
  static const Type<Milliseconds>& f325(const aura::ProfileEntry& self) { return self.last; }
  static const Type<Milliseconds>& f326(const aura::ProfileEntry& self) { return self.mean; }
  static const Type<Milliseconds>& f327(const aura::ProfileEntry& self) { return self.worst; }
};
struct Use329 : aura::ProfileStats {
  static aura::ProfileStats f330(Type<const aura_profile_stats_t &> a0) { return aura::ProfileStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f331(const aura::ProfileStats& self) { return self.frames; }
  static const Type<std::uint64_t>& f332(const aura::ProfileStats& self) { return self.recent_frames; }
  static const Type<std::uint64_t>& f333(const aura::ProfileStats& self) { return self.hitches; }
  static const Type<std::uint64_t>& f334(const aura::ProfileStats& self) { return self.worst_frame; }
  static const Type<Milliseconds>& f335(const aura::ProfileStats& self) { return self.last; }
  static const Type<Milliseconds>& f336(const aura::ProfileStats& self) { return self.mean; }
  static const Type<Milliseconds>& f337(const aura::ProfileStats& self) { return self.p50; }
  static const Type<Milliseconds>& f338(const aura::ProfileStats& self) { return self.p99; }
  static const Type<Milliseconds>& f339(const aura::ProfileStats& self) { return self.worst; }
  static const Type<bool>& f340(const aura::ProfileStats& self) { return self.running; }
};
struct Use342 : aura::ProfilerConfig {
  static ProfilerConfig & f343(aura::ProfilerConfig& self, Type<std::uint32_t> a0) { return self.frames(static_cast<decltype(a0)&&>(a0)); }
  static ProfilerConfig & f344(aura::ProfilerConfig& self, Type<std::uint64_t> a0) { return self.ring_bytes(static_cast<decltype(a0)&&>(a0)); }
  static ProfilerConfig & f345(aura::ProfilerConfig& self, Type<Milliseconds> a0) { return self.hitch(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::ReplayState c347 = aura::ReplayState::none;
static constexpr aura::ReplayState c348 = aura::ReplayState::active;
static constexpr aura::ReplayState c349 = aura::ReplayState::finished;
static constexpr aura::ReplayState c350 = aura::ReplayState::stopped;
static constexpr aura::ReplayState c351 = aura::ReplayState::failed;
struct Use352 : aura::RecordingConfig {
  static RecordingConfig f353(Type<std::string_view> a0) { return aura::RecordingConfig::to_file(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f354(aura::RecordingConfig& self, Type<std::uint64_t> a0) { return self.seed(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f355(aura::RecordingConfig& self, Type<std::string_view> a0) { return self.build(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f356(aura::RecordingConfig& self, Type<Bytes> a0) { return self.metadata(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f357(aura::RecordingConfig& self, Type<std::uint32_t> a0) { return self.flush_ticks(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f358(aura::RecordingConfig& self) { return self.hash_systems(); }
  static RecordingConfig & f359(aura::RecordingConfig& self, Type<bool> a0) { return self.hash_systems(static_cast<decltype(a0)&&>(a0)); }
};
struct Use361 : aura::RecordingStatus {
  static aura::RecordingStatus f362(Type<const aura_recording_status_t &> a0) { return aura::RecordingStatus(static_cast<decltype(a0)&&>(a0)); }
  static const Type<ReplayState>& f363(const aura::RecordingStatus& self) { return self.state; }
  static const Type<Code>& f364(const aura::RecordingStatus& self) { return self.error; }
  static const Type<std::uint64_t>& f365(const aura::RecordingStatus& self) { return self.ticks; }
  static const Type<std::uint64_t>& f366(const aura::RecordingStatus& self) { return self.bytes; }
};
struct Use368 : aura::Divergence {
  static aura::Divergence f369(Type<const aura_divergence_t &> a0) { return aura::Divergence(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f370(const aura::Divergence& self) { return self.tick; }
  static const Type<std::string_view>& f371(const aura::Divergence& self) { return self.system; }
  static const Type<std::string_view>& f372(const aura::Divergence& self) { return self.text; }
};
struct Use374 : aura::PlaybackStatus {
  static aura::PlaybackStatus f375(Type<const aura_playback_status_t &> a0) { return aura::PlaybackStatus(static_cast<decltype(a0)&&>(a0)); }
  static const Type<ReplayState>& f376(const aura::PlaybackStatus& self) { return self.state; }
  static const Type<Code>& f377(const aura::PlaybackStatus& self) { return self.error; }
  static const Type<std::uint64_t>& f378(const aura::PlaybackStatus& self) { return self.ticks; }
  static const Type<std::uint64_t>& f379(const aura::PlaybackStatus& self) { return self.total_ticks; }
  static const Type<std::uint64_t>& f380(const aura::PlaybackStatus& self) { return self.checked_ticks; }
  static const Type<std::optional<std::uint64_t>>& f381(const aura::PlaybackStatus& self) { return self.diverged_tick; }
};
struct Use383 : aura::PlaybackConfig {
  static PlaybackConfig & f384(aura::PlaybackConfig& self) { return self.keep_running(); }
  static PlaybackConfig & f385(aura::PlaybackConfig& self, Type<bool> a0) { return self.keep_running(static_cast<decltype(a0)&&>(a0)); }
};
struct Use387 : aura::ReplayInfo {
  static aura::ReplayInfo f388(Type<const aura_replay_info_t &> a0) { return aura::ReplayInfo(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f389(const aura::ReplayInfo& self) { return self.first_tick; }
  static const Type<std::uint64_t>& f390(const aura::ReplayInfo& self) { return self.ticks; }
  static const Type<std::uint64_t>& f391(const aura::ReplayInfo& self) { return self.commands; }
  static const Type<std::uint64_t>& f392(const aura::ReplayInfo& self) { return self.seed; }
  static const Type<Seconds>& f393(const aura::ReplayInfo& self) { return self.fixed_dt; }
  static const Type<Seconds>& f394(const aura::ReplayInfo& self) { return self.length; }
  static const Type<std::uint32_t>& f395(const aura::ReplayInfo& self) { return self.version; }
  static const Type<bool>& f396(const aura::ReplayInfo& self) { return self.complete; }
  static const Type<bool>& f397(const aura::ReplayInfo& self) { return self.has_hashes; }
  static const Type<bool>& f398(const aura::ReplayInfo& self) { return self.has_system_hashes; }
};
struct Use400 : aura::ReplayView {
  static Result<ReplayInfo> f401(const aura::ReplayView& self) { return self.info(); }
  static Result<std::string> f402(const aura::ReplayView& self) { return self.build(); }
  static Result<std::vector<std::byte>> f403(const aura::ReplayView& self) { return self.metadata(); }
};
struct Use405 : aura::Replay {
  static Result<Replay> f406(Type<std::string_view> a0) { return aura::Replay::open(static_cast<decltype(a0)&&>(a0)); }
  static Result<Replay> f407(Type<Bytes> a0) { return aura::Replay::from_bytes(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::Smoothing c409 = aura::Smoothing::off;
static constexpr aura::Smoothing c410 = aura::Smoothing::wall;
static constexpr aura::Smoothing c411 = aura::Smoothing::display;
struct Use412 : aura::SchedulerConfig {
  static SchedulerConfig & f413(aura::SchedulerConfig& self, Type<Seconds> a0) { return self.fixed_dt(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f414(aura::SchedulerConfig& self, Type<std::uint32_t> a0) { return self.max_substeps(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f415(aura::SchedulerConfig& self, Type<Seconds> a0) { return self.max_frame(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f416(aura::SchedulerConfig& self, Type<Milliseconds> a0) { return self.snap(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f417(aura::SchedulerConfig& self, Type<Milliseconds> a0) { return self.budget(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f418(aura::SchedulerConfig& self, Type<double> a0) { return self.time_scale(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f419(aura::SchedulerConfig& self, Type<Smoothing> a0) { return self.smoothing(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f420(aura::SchedulerConfig& self, Type<double> a0) { return self.refresh_hint_hz(static_cast<decltype(a0)&&>(a0)); }
};
struct Use422 : aura::SchedulerSettings {
  static aura::SchedulerSettings f423(Type<const aura_scheduler_settings_t &> a0) { return aura::SchedulerSettings(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Seconds>& f424(const aura::SchedulerSettings& self) { return self.fixed_dt; }
  static const Type<Seconds>& f425(const aura::SchedulerSettings& self) { return self.max_frame; }
  static const Type<Milliseconds>& f426(const aura::SchedulerSettings& self) { return self.snap; }
  static const Type<Milliseconds>& f427(const aura::SchedulerSettings& self) { return self.budget; }
  static const Type<double>& f428(const aura::SchedulerSettings& self) { return self.time_scale; }
  static const Type<double>& f429(const aura::SchedulerSettings& self) { return self.refresh_hint_hz; }
  static const Type<double>& f430(const aura::SchedulerSettings& self) { return self.target_fps; }
  static const Type<std::uint32_t>& f431(const aura::SchedulerSettings& self) { return self.max_substeps; }
  static const Type<Smoothing>& f432(const aura::SchedulerSettings& self) { return self.smoothing; }
  static const Type<bool>& f433(const aura::SchedulerSettings& self) { return self.paused; }
};
struct Use435 : aura::SchedulerStats {
  static aura::SchedulerStats f436(Type<const aura_scheduler_stats_t &> a0) { return aura::SchedulerStats(static_cast<decltype(a0)&&>(a0)); }
  static Milliseconds f437(const aura::SchedulerStats& self, Type<Phase> a0) { return self.time_in(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f438(const aura::SchedulerStats& self) { return self.frame; }
  static const Type<std::uint64_t>& f439(const aura::SchedulerStats& self) { return self.tick; }
  static const Type<double>& f440(const aura::SchedulerStats& self) { return self.alpha; }
  static const Type<double>& f441(const aura::SchedulerStats& self) { return self.refresh_hz; }
  static const Type<Seconds>& f442(const aura::SchedulerStats& self) { return self.dropped; }
  static const Type<Seconds>& f443(const aura::SchedulerStats& self) { return self.clamped; }
  static const Type<Seconds>& f444(const aura::SchedulerStats& self) { return self.pending; }
  static const Type<Seconds>& f445(const aura::SchedulerStats& self) { return self.drift; }
  static const Type<std::array<Milliseconds, phase_count>>& f446(const aura::SchedulerStats& self) { return self.phases; }
  static const Type<std::uint32_t>& f447(const aura::SchedulerStats& self) { return self.substeps_last_frame; }
};
static_assert(std::is_same_v<decltype(aura::order_commands), const std::int32_t>);
struct Use450 : aura::SystemConfig {
  static aura::SystemConfig f451(Type<Phase> a0) { return aura::SystemConfig(static_cast<decltype(a0)&&>(a0)); }
  static aura::SystemConfig f452(Type<Phase> a0, Type<std::string_view> a1) { return aura::SystemConfig(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static SystemConfig & f453(aura::SystemConfig& self, Type<std::int32_t> a0) { return self.order(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f454(aura::SystemConfig& self, Type<std::string_view> a0) { return self.after(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f455(aura::SystemConfig& self, Type<std::uint32_t> a0) { return self.every(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f456(aura::SystemConfig& self) { return self.stagger(); }
  static SystemConfig & f457(aura::SystemConfig& self, Type<bool> a0) { return self.stagger(static_cast<decltype(a0)&&>(a0)); }
};
struct Use459 : aura::SystemInfo {
  static aura::SystemInfo f460(Type<const aura_system_info_t &> a0) { return aura::SystemInfo(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f461(const aura::SystemInfo& self) { return self.id; }
  static const Type<Phase>& f462(const aura::SystemInfo& self) { return self.phase; }
  static const Type<std::int32_t>& f463(const aura::SystemInfo& self) { return self.order; }
  static const Type<std::uint32_t>& f464(const aura::SystemInfo& self) { return self.every; }
  static const Type<bool>& f465(const aura::SystemInfo& self) { return self.enabled; }
  static const Type<std::string_view>& f466(const aura::SystemInfo& self) { return self.name; }
  static const Type<std::vector<std::string_view>>& f467(const aura::SystemInfo& self) { return self.after; }
};
static constexpr aura::TimerClock c469 = aura::TimerClock::ticks;
static constexpr aura::TimerClock c470 = aura::TimerClock::scaled;
static constexpr aura::TimerClock c471 = aura::TimerClock::real;
struct Use472 : aura::TimerConfig {
  static TimerConfig & f473(aura::TimerConfig& self, Type<Seconds> a0) { return self.delay(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f474(aura::TimerConfig& self, Type<Seconds> a0) { return self.interval(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f475(aura::TimerConfig& self, Type<TimerClock> a0) { return self.clock(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f476(aura::TimerConfig& self) { return self.coalesce(); }
  static TimerConfig & f477(aura::TimerConfig& self, Type<bool> a0) { return self.coalesce(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f478(aura::TimerConfig& self, Type<std::string_view> a0) { return self.name(static_cast<decltype(a0)&&>(a0)); }
};
struct Use480 : aura::SchedulerView {
  static BudgetView f481(const aura::SchedulerView& self) { return self.budget(); }
  static CommandsView f482(const aura::SchedulerView& self) { return self.commands(); }
  static Result<> f483(const aura::SchedulerView& self, Type<Id> a0) { return self.remove_system(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f484(const aura::SchedulerView& self, Type<Id> a0, Type<bool> a1) { return self.set_system_enabled(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f485(const aura::SchedulerView& self) { return self.validate(); }
  static Result<> f486(const aura::SchedulerView& self, Type<Id> a0) { return self.cancel_timer(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f487(const aura::SchedulerView& self, Type<Seconds> a0) { return self.frame(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f488(const aura::SchedulerView& self, Type<Seconds> a0, Type<FrameFlags> a1) { return self.frame(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f489(const aura::SchedulerView& self, Type<Seconds> a0) { return self.begin_frame(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f490(const aura::SchedulerView& self, Type<Seconds> a0, Type<FrameFlags> a1) { return self.begin_frame(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f491(const aura::SchedulerView& self, Type<Phase> a0) { return self.run_through(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f492(const aura::SchedulerView& self) { return self.end_frame(); }
  static Result<> f493(const aura::SchedulerView& self) { return self.tick(); }
  static Result<> f494(const aura::SchedulerView& self, Type<Seconds> a0) { return self.advance(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f495(const aura::SchedulerView& self, Type<Seconds> a0, Type<Seconds> a1) { return self.advance(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f496(const aura::SchedulerView& self) { return self.run(); }
  static Result<> f497(const aura::SchedulerView& self) { return self.stop(); }
  static Result<> f498(const aura::SchedulerView& self, Type<std::chrono::nanoseconds> a0) { return self.pump(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f499(const aura::SchedulerView& self) { return self.wake(); }
  static Result<> f500(const aura::SchedulerView& self, Type<double> a0) { return self.set_target_fps(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f501(const aura::SchedulerView& self) { return self.clear_frame_hook(); }
  static Result<> f502(const aura::SchedulerView& self) { return self.pause(); }
  static Result<> f503(const aura::SchedulerView& self) { return self.resume(); }
  static Result<> f504(const aura::SchedulerView& self, Type<double> a0) { return self.set_time_scale(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f505(const aura::SchedulerView& self, Type<Seconds> a0) { return self.set_fixed_dt(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f506(const aura::SchedulerView& self, Type<std::uint32_t> a0) { return self.set_max_substeps(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f507(const aura::SchedulerView& self, Type<Seconds> a0) { return self.set_max_frame(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f508(const aura::SchedulerView& self, Type<Milliseconds> a0) { return self.set_snap(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f509(const aura::SchedulerView& self, Type<Smoothing> a0) { return self.set_smoothing(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f510(const aura::SchedulerView& self, Type<double> a0) { return self.set_refresh_hint_hz(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f511(const aura::SchedulerView& self, Type<double> a0) { return self.set_alpha(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f512(const aura::SchedulerView& self, Type<std::uint64_t> a0) { return self.set_tick(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f513(const aura::SchedulerView& self) { return self.reset_clock(); }
  static Result<SchedulerSettings> f514(const aura::SchedulerView& self) { return self.settings(); }
  static Result<SchedulerStats> f515(const aura::SchedulerView& self) { return self.stats(); }
  static Result<> f516(const aura::SchedulerView& self) { return self.start_profiler(); }
  static Result<> f517(const aura::SchedulerView& self, Type<const ProfilerConfig &> a0) { return self.start_profiler(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f518(const aura::SchedulerView& self) { return self.stop_profiler(); }
  static Result<> f519(const aura::SchedulerView& self) { return self.clear_profile(); }
  static Result<ProfileStats> f520(const aura::SchedulerView& self) { return self.profile_stats(); }
  static Result<std::string> f521(const aura::SchedulerView& self) { return self.trace(); }
  static Result<> f522(const aura::SchedulerView& self, Type<std::string_view> a0) { return self.write_trace(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f523(const aura::SchedulerView& self) { return self.plan_dot(); }
  static Result<> f524(const aura::SchedulerView& self) { return self.clear_work_hooks(); }
  static Result<> f525(const aura::SchedulerView& self, Type<const RecordingConfig &> a0) { return self.start_recording(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f526(const aura::SchedulerView& self) { return self.flush_recording(); }
  static Result<> f527(const aura::SchedulerView& self) { return self.stop_recording(); }
  static Result<RecordingStatus> f528(const aura::SchedulerView& self) { return self.recording_status(); }
  static Result<> f529(const aura::SchedulerView& self, Type<ReplayView> a0) { return self.start_playback(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f530(const aura::SchedulerView& self, Type<ReplayView> a0, Type<const PlaybackConfig &> a1) { return self.start_playback(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f531(const aura::SchedulerView& self) { return self.run_playback(); }
  static Result<> f532(const aura::SchedulerView& self, Type<std::uint64_t> a0) { return self.run_playback(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f533(const aura::SchedulerView& self) { return self.stop_playback(); }
  static Result<PlaybackStatus> f534(const aura::SchedulerView& self) { return self.playback_status(); }
  static Result<> f535(const aura::SchedulerView& self) { return self.dispose(); }
};
struct Use537 : aura::Scheduler {
  static Result<Scheduler> f538() { return aura::Scheduler::create(); }
  static Result<Scheduler> f539(Type<const SchedulerConfig &> a0) { return aura::Scheduler::create(static_cast<decltype(a0)&&>(a0)); }
};
struct Use541 : aura::ScopeView {
  static Result<> f542(const aura::ScopeView& self, Type<Id> a0) { return self.remove(static_cast<decltype(a0)&&>(a0)); }
  static Result<Scope> f543(const aura::ScopeView& self, Type<std::string_view> a0) { return self.create_child(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::uint64_t> f544(const aura::ScopeView& self) { return self.count(); }
  static Result<bool> f545(const aura::ScopeView& self) { return self.is_disposed(); }
  static Result<std::string> f546(const aura::ScopeView& self) { return self.report(); }
  static Result<> f547(const aura::ScopeView& self) { return self.dispose(); }
};
struct Use549 : aura::Scope {
  static Result<Scope> f550(Type<std::string_view> a0) { return aura::Scope::create(static_cast<decltype(a0)&&>(a0)); }
};
struct Use552 : aura::TasksView {
  static Result<> f553(const aura::TasksView& self, Type<Id> a0) { return self.cancel(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::uint64_t> f554(const aura::TasksView& self) { return self.pending(); }
  static Result<> f555(const aura::TasksView& self) { return self.flush(); }
  static Result<> f556(const aura::TasksView& self) { return self.dispose(); }
};
struct Use558 : aura::Tasks {
  static Result<Tasks> f559() { return aura::Tasks::create(); }
};
static constexpr aura::EngineState c561 = aura::EngineState::created;
static constexpr aura::EngineState c562 = aura::EngineState::initializing;
static constexpr aura::EngineState c563 = aura::EngineState::initialized;
static constexpr aura::EngineState c564 = aura::EngineState::running;
static constexpr aura::EngineState c565 = aura::EngineState::stopped;
static constexpr aura::EngineState c566 = aura::EngineState::failed;
static constexpr aura::EngineState c567 = aura::EngineState::disposed;
static const char * f568(Type<EngineState> a0) { return aura::name_of(static_cast<decltype(a0)&&>(a0)); }
struct Use569 : aura::StateChange {
  static aura::StateChange f570(Type<const aura_state_change_t &> a0) { return aura::StateChange(static_cast<decltype(a0)&&>(a0)); }
  static const Type<EngineState>& f571(const aura::StateChange& self) { return self.old_state; }
  static const Type<EngineState>& f572(const aura::StateChange& self) { return self.new_state; }
};
static_assert(std::is_same_v<decltype(aura::state_changed_event), const Event<StateChange>>);
struct Use575 : aura::EngineConfig {
  static EngineConfig & f576(aura::EngineConfig& self, Type<SchedulerConfig> a0) { return self.scheduler(static_cast<decltype(a0)&&>(a0)); }
  static EngineConfig & f577(aura::EngineConfig& self, Type<double> a0) { return self.target_fps(static_cast<decltype(a0)&&>(a0)); }
  static EngineConfig & f578(aura::EngineConfig& self) { return self.auto_start(); }
  static EngineConfig & f579(aura::EngineConfig& self, Type<bool> a0) { return self.auto_start(static_cast<decltype(a0)&&>(a0)); }
  static EngineConfig & f580(aura::EngineConfig& self, Type<std::uint32_t> a0) { return self.diagnostics_history(static_cast<decltype(a0)&&>(a0)); }
};
struct Use582 : aura::EngineSettings {
  static aura::EngineSettings f583(Type<const aura_engine_settings_t &> a0) { return aura::EngineSettings(static_cast<decltype(a0)&&>(a0)); }
  static const Type<double>& f584(const aura::EngineSettings& self) { return self.target_fps; }
  static const Type<double>& f585(const aura::EngineSettings& self) { return self.run_fps; }
  static const Type<std::uint32_t>& f586(const aura::EngineSettings& self) { return self.diagnostics_history; }
  static const Type<bool>& f587(const aura::EngineSettings& self) { return self.auto_start; }
};
struct Use589 : aura::EngineView {
  static SchedulerView f590(const aura::EngineView& self) { return self.scheduler(); }
  static TasksView f591(const aura::EngineView& self) { return self.tasks(); }
  static EventsView f592(const aura::EngineView& self) { return self.events(); }
  static DiagnosticsView f593(const aura::EngineView& self) { return self.diagnostics(); }
  static LoggerView f594(const aura::EngineView& self) { return self.logger(); }
  static ScopeView f595(const aura::EngineView& self) { return self.scope(); }
  static Result<EngineState> f596(const aura::EngineView& self) { return self.state(); }
  static Result<EngineSettings> f597(const aura::EngineView& self) { return self.settings(); }
  static Result<> f598(const aura::EngineView& self) { return self.init(); }
  static Result<> f599(const aura::EngineView& self) { return self.start(); }
  static Result<> f600(const aura::EngineView& self) { return self.stop(); }
  static Result<> f601(const aura::EngineView& self, Type<Seconds> a0) { return self.step(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f602(const aura::EngineView& self) { return self.run(); }
  static Result<> f603(const aura::EngineView& self, Type<std::chrono::nanoseconds> a0) { return self.pump(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f604(const aura::EngineView& self) { return self.wake(); }
  static Result<> f605(const aura::EngineView& self, Type<double> a0) { return self.set_target_fps(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f606(const aura::EngineView& self) { return self.dispose(); }
};
struct Use608 : aura::Engine {
  static Result<Engine> f609() { return aura::Engine::create(); }
  static Result<Engine> f610(Type<const EngineConfig &> a0) { return aura::Engine::create(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::JobStep c612 = aura::JobStep::done;
static constexpr aura::JobStep c613 = aura::JobStep::again;
static constexpr aura::JobStep c614 = aura::JobStep::next_frame;
struct Use615 : aura::JobsView {
  static Result<> f616(const aura::JobsView& self, Type<Id> a0) { return self.cancel(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::uint64_t> f617(const aura::JobsView& self) { return self.pending(); }
  static Result<> f618(const aura::JobsView& self) { return self.flush(); }
  static Result<Id> f619(const aura::JobsView& self) { return self.queue_id(); }
  static Result<> f620(const aura::JobsView& self) { return self.dispose(); }
};
struct Use622 : aura::Jobs {
  static Result<Jobs> f623(Type<BudgetView> a0) { return aura::Jobs::create(static_cast<decltype(a0)&&>(a0)); }
  static Result<Jobs> f624(Type<BudgetView> a0, Type<const QueueConfig &> a1) { return aura::Jobs::create(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
};
static constexpr aura::SaveKind c626 = aura::SaveKind::none;
static constexpr aura::SaveKind c627 = aura::SaveKind::boolean;
static constexpr aura::SaveKind c628 = aura::SaveKind::int32;
static constexpr aura::SaveKind c629 = aura::SaveKind::uint32;
static constexpr aura::SaveKind c630 = aura::SaveKind::int64;
static constexpr aura::SaveKind c631 = aura::SaveKind::uint64;
static constexpr aura::SaveKind c632 = aura::SaveKind::float32;
static constexpr aura::SaveKind c633 = aura::SaveKind::float64;
static constexpr aura::SaveKind c634 = aura::SaveKind::string;
static constexpr aura::SaveKind c635 = aura::SaveKind::array;
static constexpr aura::SaveKind c636 = aura::SaveKind::object;
static constexpr aura::UnknownFields c637 = aura::UnknownFields::keep;
static constexpr aura::UnknownFields c638 = aura::UnknownFields::drop;
struct Use639 : aura::SaveField {
  static aura::SaveField f640(Type<std::string_view> a0, Type<SaveKind> a1) { return aura::SaveField(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static SaveField & f641(aura::SaveField& self) { return self.required(); }
  static SaveField & f642(aura::SaveField& self, Type<bool> a0) { return self.required(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f643(aura::SaveField& self) { return self.nullable(); }
  static SaveField & f644(aura::SaveField& self, Type<bool> a0) { return self.nullable(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f645(aura::SaveField& self, Type<std::string_view> a0) { return self.default_json(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f646(aura::SaveField& self, Type<SaveKind> a0) { return self.element_kind(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f647(aura::SaveField& self, Type<std::uint32_t> a0) { return self.dimensions(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f648(aura::SaveField& self, Type<View<aura_save_schema_t>> a0) { return self.schema(static_cast<decltype(a0)&&>(a0)); }
};
struct Use650 : aura::SaveProblem {
  static aura::SaveProblem f651(Type<const aura_save_problem_t &> a0) { return aura::SaveProblem(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::string_view>& f652(const aura::SaveProblem& self) { return self.path; }
  static const Type<std::string_view>& f653(const aura::SaveProblem& self) { return self.expected; }
  static const Type<std::string_view>& f654(const aura::SaveProblem& self) { return self.found; }
};
struct Use656 : aura::SaveSchemaView {
  static Result<> f657(const aura::SaveSchemaView& self, Type<const SaveField &> a0) { return self.add_field(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f658(const aura::SaveSchemaView& self) { return self.name(); }
  static Result<std::uint32_t> f659(const aura::SaveSchemaView& self) { return self.version(); }
  static Result<> f660(const aura::SaveSchemaView& self, Type<std::string_view> a0) { return self.validate(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f661(const aura::SaveSchemaView& self, Type<std::string_view> a0) { return self.normalize(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f662(const aura::SaveSchemaView& self, Type<std::string_view> a0, Type<UnknownFields> a1) { return self.normalize(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
};
struct Use664 : aura::SaveSchema {
  static Result<SaveSchema> f665(Type<std::string_view> a0, Type<std::uint32_t> a1) { return aura::SaveSchema::create(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<SaveSchema> f666(Type<std::string_view> a0) { return aura::SaveSchema::from_json(static_cast<decltype(a0)&&>(a0)); }
};
struct Use668 : aura::SaveMigration {
  static aura::SaveMigration f669(Type<const aura_save_migration_t &> a0) { return aura::SaveMigration(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f670(const aura::SaveMigration& self) { return self.id; }
  static const Type<std::uint32_t>& f671(const aura::SaveMigration& self) { return self.from_version; }
  static const Type<std::uint32_t>& f672(const aura::SaveMigration& self) { return self.to_version; }
  static const Type<std::string_view>& f673(const aura::SaveMigration& self) { return self.description; }
};
struct Use675 : aura::SaveMigrationsView {
  static Result<> f676(const aura::SaveMigrationsView& self, Type<Id> a0) { return self.remove(static_cast<decltype(a0)&&>(a0)); }
  static Result<bool> f677(const aura::SaveMigrationsView& self, Type<std::uint32_t> a0, Type<std::uint32_t> a1) { return self.has_path(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<std::string> f678(const aura::SaveMigrationsView& self, Type<std::string_view> a0, Type<std::uint32_t> a1, Type<std::uint32_t> a2) { return self.migrate(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
};
struct Use680 : aura::SaveMigrations {
  static Result<SaveMigrations> f681() { return aura::SaveMigrations::create(); }
};
static constexpr aura::SaveFormat c683 = aura::SaveFormat::json;
static constexpr aura::SaveFormat c684 = aura::SaveFormat::binary;
static_assert(std::is_same_v<aura::Timestamp, std::chrono::time_point<std::chrono::system_clock, std::chrono::milliseconds>>);
struct Use686 : aura::SaveInfo {
  static const Type<Timestamp>& f687(const aura::SaveInfo& self) { return self.timestamp; }
  static const Type<std::uint64_t>& f688(const aura::SaveInfo& self) { return self.data_size; }
  static const Type<SaveFormat>& f689(const aura::SaveInfo& self) { return self.format; }
  static const Type<std::uint32_t>& f690(const aura::SaveInfo& self) { return self.version; }
  static const Type<bool>& f691(const aura::SaveInfo& self) { return self.compressed; }
  static const Type<bool>& f692(const aura::SaveInfo& self) { return self.from_backup; }
};
struct Use694 : aura::SaveEntry {
  static aura::SaveEntry f695(Type<const aura_save_entry_t &> a0) { return aura::SaveEntry(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Code>& f696(const aura::SaveEntry& self) { return self.code; }
  static const Type<bool>& f697(const aura::SaveEntry& self) { return self.auto_save; }
  static const Type<Seconds>& f698(const aura::SaveEntry& self) { return self.play_time; }
  static const Type<std::string_view>& f699(const aura::SaveEntry& self) { return self.path; }
  static const Type<std::string_view>& f700(const aura::SaveEntry& self) { return self.message; }
  static const Type<std::string_view>& f701(const aura::SaveEntry& self) { return self.id; }
  static const Type<std::string_view>& f702(const aura::SaveEntry& self) { return self.name; }
  static const Type<std::string_view>& f703(const aura::SaveEntry& self) { return self.description; }
  static const Type<std::string_view>& f704(const aura::SaveEntry& self) { return self.metadata; }
};
struct Use706 : aura::SaveSlotView {
  static Result<std::string> f707(const aura::SaveSlotView& self) { return self.id(); }
  static Result<SaveInfo> f708(const aura::SaveSlotView& self) { return self.info(); }
  static Result<> f709(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.set_json(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f710(const aura::SaveSlotView& self, Type<Bytes> a0) { return self.set_binary(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::vector<std::byte>> f711(const aura::SaveSlotView& self) { return self.data(); }
  static Result<std::string> f712(const aura::SaveSlotView& self) { return self.json(); }
  static Result<> f713(const aura::SaveSlotView& self, Type<std::uint32_t> a0) { return self.set_version(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f714(const aura::SaveSlotView& self, Type<bool> a0) { return self.set_compressed(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f715(const aura::SaveSlotView& self) { return self.metadata(); }
  static Result<> f716(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.merge_metadata(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f717(const aura::SaveSlotView& self, Type<std::string_view> a0, Type<std::string_view> a1) { return self.set_metadata_text(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f718(const aura::SaveSlotView& self, Type<std::string_view> a0, Type<double> a1) { return self.set_metadata_number(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f719(const aura::SaveSlotView& self, Type<std::string_view> a0, Type<bool> a1) { return self.set_metadata_bool(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<std::string> f720(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.metadata_text(static_cast<decltype(a0)&&>(a0)); }
  static Result<double> f721(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.metadata_number(static_cast<decltype(a0)&&>(a0)); }
  static Result<bool> f722(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.metadata_bool(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f723(const aura::SaveSlotView& self, Type<SaveSchemaView> a0) { return self.upgrade(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f724(const aura::SaveSlotView& self, Type<SaveSchemaView> a0, Type<SaveMigrationsView> a1) { return self.upgrade(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f725(const aura::SaveSlotView& self, Type<SaveSchemaView> a0, Type<SaveMigrationsView> a1, Type<UnknownFields> a2) { return self.upgrade(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f726(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.write(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f727(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.force_write(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::vector<std::byte>> f728(const aura::SaveSlotView& self) { return self.to_bytes(); }
  static Result<std::string> f729(const aura::SaveSlotView& self) { return self.to_snapshot(); }
};
struct Use731 : aura::SaveSlot {
  static Result<SaveSlot> f732(Type<std::string_view> a0) { return aura::SaveSlot::create(static_cast<decltype(a0)&&>(a0)); }
  static Result<SaveSlot> f733(Type<std::string_view> a0) { return aura::SaveSlot::read(static_cast<decltype(a0)&&>(a0)); }
  static Result<SaveSlot> f734(Type<std::string_view> a0, Type<SaveSchemaView> a1) { return aura::SaveSlot::load(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<SaveSlot> f735(Type<std::string_view> a0, Type<SaveSchemaView> a1, Type<SaveMigrationsView> a2) { return aura::SaveSlot::load(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<SaveSlot> f736(Type<std::string_view> a0, Type<SaveSchemaView> a1, Type<SaveMigrationsView> a2, Type<UnknownFields> a3) { return aura::SaveSlot::load(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2), static_cast<decltype(a3)&&>(a3)); }
  static Result<SaveSlot> f737(Type<Bytes> a0) { return aura::SaveSlot::from_bytes(static_cast<decltype(a0)&&>(a0)); }
  static Result<SaveSlot> f738(Type<std::string_view> a0) { return aura::SaveSlot::from_snapshot(static_cast<decltype(a0)&&>(a0)); }
};
static Result<> f740(Type<std::string_view> a0) { return aura::delete_save(static_cast<decltype(a0)&&>(a0)); }
static_assert(std::is_copy_constructible_v<aura::Error>);
static_assert(std::is_copy_assignable_v<aura::Error>);
static_assert(std::is_move_constructible_v<aura::Error>);
static_assert(std::is_move_assignable_v<aura::Error>);
static_assert(std::is_default_constructible_v<aura::Bytes>);
static_assert(std::is_copy_constructible_v<aura::Bytes>);
static_assert(std::is_copy_assignable_v<aura::Bytes>);
static_assert(std::is_move_constructible_v<aura::Bytes>);
static_assert(std::is_move_assignable_v<aura::Bytes>);
static_assert(std::is_copy_constructible_v<aura::Failure>);
static_assert(std::is_copy_assignable_v<aura::Failure>);
static_assert(std::is_move_constructible_v<aura::Failure>);
static_assert(std::is_move_assignable_v<aura::Failure>);
static_assert(std::is_default_constructible_v<aura::Registration>);
static_assert(std::is_copy_constructible_v<aura::Registration>);
static_assert(std::is_copy_assignable_v<aura::Registration>);
static_assert(std::is_move_constructible_v<aura::Registration>);
static_assert(std::is_move_assignable_v<aura::Registration>);
static_assert(std::is_default_constructible_v<aura::Scoped>);
static_assert(std::is_move_constructible_v<aura::Scoped>);
static_assert(std::is_move_assignable_v<aura::Scoped>);
static_assert(std::is_copy_constructible_v<aura::Steps>);
static_assert(std::is_copy_assignable_v<aura::Steps>);
static_assert(std::is_move_constructible_v<aura::Steps>);
static_assert(std::is_move_assignable_v<aura::Steps>);
static_assert(std::is_default_constructible_v<aura::AccumulatorView>);
static_assert(std::is_copy_constructible_v<aura::AccumulatorView>);
static_assert(std::is_copy_assignable_v<aura::AccumulatorView>);
static_assert(std::is_move_constructible_v<aura::AccumulatorView>);
static_assert(std::is_move_assignable_v<aura::AccumulatorView>);
static_assert(std::is_default_constructible_v<aura::Accumulator>);
static_assert(std::is_move_constructible_v<aura::Accumulator>);
static_assert(std::is_move_assignable_v<aura::Accumulator>);
static_assert(std::is_copy_constructible_v<aura::Deadline>);
static_assert(std::is_copy_assignable_v<aura::Deadline>);
static_assert(std::is_move_constructible_v<aura::Deadline>);
static_assert(std::is_move_assignable_v<aura::Deadline>);
static_assert(std::is_default_constructible_v<aura::QueueConfig>);
static_assert(std::is_copy_constructible_v<aura::QueueConfig>);
static_assert(std::is_copy_assignable_v<aura::QueueConfig>);
static_assert(std::is_move_constructible_v<aura::QueueConfig>);
static_assert(std::is_move_assignable_v<aura::QueueConfig>);
static_assert(std::is_copy_constructible_v<aura::QueueStats>);
static_assert(std::is_copy_assignable_v<aura::QueueStats>);
static_assert(std::is_move_constructible_v<aura::QueueStats>);
static_assert(std::is_move_assignable_v<aura::QueueStats>);
static_assert(std::is_default_constructible_v<aura::BudgetConfig>);
static_assert(std::is_copy_constructible_v<aura::BudgetConfig>);
static_assert(std::is_copy_assignable_v<aura::BudgetConfig>);
static_assert(std::is_move_constructible_v<aura::BudgetConfig>);
static_assert(std::is_move_assignable_v<aura::BudgetConfig>);
static_assert(std::is_copy_constructible_v<aura::BudgetStats>);
static_assert(std::is_copy_assignable_v<aura::BudgetStats>);
static_assert(std::is_move_constructible_v<aura::BudgetStats>);
static_assert(std::is_move_assignable_v<aura::BudgetStats>);
static_assert(std::is_default_constructible_v<aura::BudgetView>);
static_assert(std::is_copy_constructible_v<aura::BudgetView>);
static_assert(std::is_copy_assignable_v<aura::BudgetView>);
static_assert(std::is_move_constructible_v<aura::BudgetView>);
static_assert(std::is_move_assignable_v<aura::BudgetView>);
static_assert(std::is_default_constructible_v<aura::Budget>);
static_assert(std::is_move_constructible_v<aura::Budget>);
static_assert(std::is_move_assignable_v<aura::Budget>);
static_assert(std::is_copy_constructible_v<aura::Command>);
static_assert(std::is_copy_assignable_v<aura::Command>);
static_assert(std::is_move_constructible_v<aura::Command>);
static_assert(std::is_move_assignable_v<aura::Command>);
static_assert(std::is_default_constructible_v<aura::CommandsView>);
static_assert(std::is_copy_constructible_v<aura::CommandsView>);
static_assert(std::is_copy_assignable_v<aura::CommandsView>);
static_assert(std::is_move_constructible_v<aura::CommandsView>);
static_assert(std::is_move_assignable_v<aura::CommandsView>);
static_assert(std::is_default_constructible_v<aura::Commands>);
static_assert(std::is_move_constructible_v<aura::Commands>);
static_assert(std::is_move_assignable_v<aura::Commands>);
static_assert(std::is_copy_constructible_v<aura::Metric>);
static_assert(std::is_copy_assignable_v<aura::Metric>);
static_assert(std::is_move_constructible_v<aura::Metric>);
static_assert(std::is_move_assignable_v<aura::Metric>);
static_assert(std::is_default_constructible_v<aura::DiagnosticsSnapshotView>);
static_assert(std::is_copy_constructible_v<aura::DiagnosticsSnapshotView>);
static_assert(std::is_copy_assignable_v<aura::DiagnosticsSnapshotView>);
static_assert(std::is_move_constructible_v<aura::DiagnosticsSnapshotView>);
static_assert(std::is_move_assignable_v<aura::DiagnosticsSnapshotView>);
static_assert(std::is_default_constructible_v<aura::DiagnosticsSnapshot>);
static_assert(std::is_move_constructible_v<aura::DiagnosticsSnapshot>);
static_assert(std::is_move_assignable_v<aura::DiagnosticsSnapshot>);
static_assert(std::is_default_constructible_v<aura::DiagnosticsConfig>);
static_assert(std::is_copy_constructible_v<aura::DiagnosticsConfig>);
static_assert(std::is_copy_assignable_v<aura::DiagnosticsConfig>);
static_assert(std::is_move_constructible_v<aura::DiagnosticsConfig>);
static_assert(std::is_move_assignable_v<aura::DiagnosticsConfig>);
static_assert(std::is_default_constructible_v<aura::DiagnosticsView>);
static_assert(std::is_copy_constructible_v<aura::DiagnosticsView>);
static_assert(std::is_copy_assignable_v<aura::DiagnosticsView>);
static_assert(std::is_move_constructible_v<aura::DiagnosticsView>);
static_assert(std::is_move_assignable_v<aura::DiagnosticsView>);
static_assert(std::is_default_constructible_v<aura::Diagnostics>);
static_assert(std::is_move_constructible_v<aura::Diagnostics>);
static_assert(std::is_move_assignable_v<aura::Diagnostics>);
static_assert(std::is_default_constructible_v<aura::EventsView>);
static_assert(std::is_copy_constructible_v<aura::EventsView>);
static_assert(std::is_copy_assignable_v<aura::EventsView>);
static_assert(std::is_move_constructible_v<aura::EventsView>);
static_assert(std::is_move_assignable_v<aura::EventsView>);
static_assert(std::is_default_constructible_v<aura::Events>);
static_assert(std::is_move_constructible_v<aura::Events>);
static_assert(std::is_move_assignable_v<aura::Events>);
static_assert(std::is_copy_constructible_v<aura::LogRecord>);
static_assert(std::is_copy_assignable_v<aura::LogRecord>);
static_assert(std::is_move_constructible_v<aura::LogRecord>);
static_assert(std::is_move_assignable_v<aura::LogRecord>);
static_assert(std::is_default_constructible_v<aura::LoggerConfig>);
static_assert(std::is_copy_constructible_v<aura::LoggerConfig>);
static_assert(std::is_copy_assignable_v<aura::LoggerConfig>);
static_assert(std::is_move_constructible_v<aura::LoggerConfig>);
static_assert(std::is_move_assignable_v<aura::LoggerConfig>);
static_assert(std::is_default_constructible_v<aura::LoggerView>);
static_assert(std::is_copy_constructible_v<aura::LoggerView>);
static_assert(std::is_copy_assignable_v<aura::LoggerView>);
static_assert(std::is_move_constructible_v<aura::LoggerView>);
static_assert(std::is_move_assignable_v<aura::LoggerView>);
static_assert(std::is_default_constructible_v<aura::Logger>);
static_assert(std::is_move_constructible_v<aura::Logger>);
static_assert(std::is_move_assignable_v<aura::Logger>);
static_assert(std::is_copy_constructible_v<aura::Work>);
static_assert(std::is_copy_assignable_v<aura::Work>);
static_assert(std::is_move_constructible_v<aura::Work>);
static_assert(std::is_move_assignable_v<aura::Work>);
static_assert(std::is_copy_constructible_v<aura::Culprit>);
static_assert(std::is_copy_assignable_v<aura::Culprit>);
static_assert(std::is_move_constructible_v<aura::Culprit>);
static_assert(std::is_move_assignable_v<aura::Culprit>);
static_assert(std::is_copy_constructible_v<aura::Hitch>);
static_assert(std::is_copy_assignable_v<aura::Hitch>);
static_assert(std::is_move_constructible_v<aura::Hitch>);
static_assert(std::is_move_assignable_v<aura::Hitch>);
static_assert(std::is_copy_constructible_v<aura::ProfileEntry>);
static_assert(std::is_copy_assignable_v<aura::ProfileEntry>);
static_assert(std::is_move_constructible_v<aura::ProfileEntry>);
static_assert(std::is_move_assignable_v<aura::ProfileEntry>);
static_assert(std::is_copy_constructible_v<aura::ProfileStats>);
static_assert(std::is_copy_assignable_v<aura::ProfileStats>);
static_assert(std::is_move_constructible_v<aura::ProfileStats>);
static_assert(std::is_move_assignable_v<aura::ProfileStats>);
static_assert(std::is_default_constructible_v<aura::ProfilerConfig>);
static_assert(std::is_copy_constructible_v<aura::ProfilerConfig>);
static_assert(std::is_copy_assignable_v<aura::ProfilerConfig>);
static_assert(std::is_move_constructible_v<aura::ProfilerConfig>);
static_assert(std::is_move_assignable_v<aura::ProfilerConfig>);
static_assert(std::is_copy_constructible_v<aura::RecordingConfig>);
static_assert(std::is_copy_assignable_v<aura::RecordingConfig>);
static_assert(std::is_move_constructible_v<aura::RecordingConfig>);
static_assert(std::is_move_assignable_v<aura::RecordingConfig>);
static_assert(std::is_copy_constructible_v<aura::RecordingStatus>);
static_assert(std::is_copy_assignable_v<aura::RecordingStatus>);
static_assert(std::is_move_constructible_v<aura::RecordingStatus>);
static_assert(std::is_move_assignable_v<aura::RecordingStatus>);
static_assert(std::is_copy_constructible_v<aura::Divergence>);
static_assert(std::is_copy_assignable_v<aura::Divergence>);
static_assert(std::is_move_constructible_v<aura::Divergence>);
static_assert(std::is_move_assignable_v<aura::Divergence>);
static_assert(std::is_copy_constructible_v<aura::PlaybackStatus>);
static_assert(std::is_copy_assignable_v<aura::PlaybackStatus>);
static_assert(std::is_move_constructible_v<aura::PlaybackStatus>);
static_assert(std::is_move_assignable_v<aura::PlaybackStatus>);
static_assert(std::is_default_constructible_v<aura::PlaybackConfig>);
static_assert(std::is_copy_constructible_v<aura::PlaybackConfig>);
static_assert(std::is_copy_assignable_v<aura::PlaybackConfig>);
static_assert(std::is_move_constructible_v<aura::PlaybackConfig>);
static_assert(std::is_move_assignable_v<aura::PlaybackConfig>);
static_assert(std::is_copy_constructible_v<aura::ReplayInfo>);
static_assert(std::is_copy_assignable_v<aura::ReplayInfo>);
static_assert(std::is_move_constructible_v<aura::ReplayInfo>);
static_assert(std::is_move_assignable_v<aura::ReplayInfo>);
static_assert(std::is_default_constructible_v<aura::ReplayView>);
static_assert(std::is_copy_constructible_v<aura::ReplayView>);
static_assert(std::is_copy_assignable_v<aura::ReplayView>);
static_assert(std::is_move_constructible_v<aura::ReplayView>);
static_assert(std::is_move_assignable_v<aura::ReplayView>);
static_assert(std::is_default_constructible_v<aura::Replay>);
static_assert(std::is_move_constructible_v<aura::Replay>);
static_assert(std::is_move_assignable_v<aura::Replay>);
static_assert(std::is_default_constructible_v<aura::SchedulerConfig>);
static_assert(std::is_copy_constructible_v<aura::SchedulerConfig>);
static_assert(std::is_copy_assignable_v<aura::SchedulerConfig>);
static_assert(std::is_move_constructible_v<aura::SchedulerConfig>);
static_assert(std::is_move_assignable_v<aura::SchedulerConfig>);
static_assert(std::is_copy_constructible_v<aura::SchedulerSettings>);
static_assert(std::is_copy_assignable_v<aura::SchedulerSettings>);
static_assert(std::is_move_constructible_v<aura::SchedulerSettings>);
static_assert(std::is_move_assignable_v<aura::SchedulerSettings>);
static_assert(std::is_copy_constructible_v<aura::SchedulerStats>);
static_assert(std::is_copy_assignable_v<aura::SchedulerStats>);
static_assert(std::is_move_constructible_v<aura::SchedulerStats>);
static_assert(std::is_move_assignable_v<aura::SchedulerStats>);
static_assert(std::is_copy_constructible_v<aura::SystemConfig>);
static_assert(std::is_copy_assignable_v<aura::SystemConfig>);
static_assert(std::is_move_constructible_v<aura::SystemConfig>);
static_assert(std::is_move_assignable_v<aura::SystemConfig>);
static_assert(std::is_copy_constructible_v<aura::SystemInfo>);
static_assert(std::is_copy_assignable_v<aura::SystemInfo>);
static_assert(std::is_move_constructible_v<aura::SystemInfo>);
static_assert(std::is_move_assignable_v<aura::SystemInfo>);
static_assert(std::is_default_constructible_v<aura::TimerConfig>);
static_assert(std::is_copy_constructible_v<aura::TimerConfig>);
static_assert(std::is_copy_assignable_v<aura::TimerConfig>);
static_assert(std::is_move_constructible_v<aura::TimerConfig>);
static_assert(std::is_move_assignable_v<aura::TimerConfig>);
static_assert(std::is_default_constructible_v<aura::SchedulerView>);
static_assert(std::is_copy_constructible_v<aura::SchedulerView>);
static_assert(std::is_copy_assignable_v<aura::SchedulerView>);
static_assert(std::is_move_constructible_v<aura::SchedulerView>);
static_assert(std::is_move_assignable_v<aura::SchedulerView>);
static_assert(std::is_default_constructible_v<aura::Scheduler>);
static_assert(std::is_move_constructible_v<aura::Scheduler>);
static_assert(std::is_move_assignable_v<aura::Scheduler>);
static_assert(std::is_default_constructible_v<aura::ScopeView>);
static_assert(std::is_copy_constructible_v<aura::ScopeView>);
static_assert(std::is_copy_assignable_v<aura::ScopeView>);
static_assert(std::is_move_constructible_v<aura::ScopeView>);
static_assert(std::is_move_assignable_v<aura::ScopeView>);
static_assert(std::is_default_constructible_v<aura::Scope>);
static_assert(std::is_move_constructible_v<aura::Scope>);
static_assert(std::is_move_assignable_v<aura::Scope>);
static_assert(std::is_default_constructible_v<aura::TasksView>);
static_assert(std::is_copy_constructible_v<aura::TasksView>);
static_assert(std::is_copy_assignable_v<aura::TasksView>);
static_assert(std::is_move_constructible_v<aura::TasksView>);
static_assert(std::is_move_assignable_v<aura::TasksView>);
static_assert(std::is_default_constructible_v<aura::Tasks>);
static_assert(std::is_move_constructible_v<aura::Tasks>);
static_assert(std::is_move_assignable_v<aura::Tasks>);
static_assert(std::is_copy_constructible_v<aura::StateChange>);
static_assert(std::is_copy_assignable_v<aura::StateChange>);
static_assert(std::is_move_constructible_v<aura::StateChange>);
static_assert(std::is_move_assignable_v<aura::StateChange>);
static_assert(std::is_default_constructible_v<aura::EngineConfig>);
static_assert(std::is_copy_constructible_v<aura::EngineConfig>);
static_assert(std::is_copy_assignable_v<aura::EngineConfig>);
static_assert(std::is_move_constructible_v<aura::EngineConfig>);
static_assert(std::is_move_assignable_v<aura::EngineConfig>);
static_assert(std::is_copy_constructible_v<aura::EngineSettings>);
static_assert(std::is_copy_assignable_v<aura::EngineSettings>);
static_assert(std::is_move_constructible_v<aura::EngineSettings>);
static_assert(std::is_move_assignable_v<aura::EngineSettings>);
static_assert(std::is_default_constructible_v<aura::EngineView>);
static_assert(std::is_copy_constructible_v<aura::EngineView>);
static_assert(std::is_copy_assignable_v<aura::EngineView>);
static_assert(std::is_move_constructible_v<aura::EngineView>);
static_assert(std::is_move_assignable_v<aura::EngineView>);
static_assert(std::is_default_constructible_v<aura::Engine>);
static_assert(std::is_move_constructible_v<aura::Engine>);
static_assert(std::is_move_assignable_v<aura::Engine>);
static_assert(std::is_default_constructible_v<aura::JobsView>);
static_assert(std::is_copy_constructible_v<aura::JobsView>);
static_assert(std::is_copy_assignable_v<aura::JobsView>);
static_assert(std::is_move_constructible_v<aura::JobsView>);
static_assert(std::is_move_assignable_v<aura::JobsView>);
static_assert(std::is_default_constructible_v<aura::Jobs>);
static_assert(std::is_move_constructible_v<aura::Jobs>);
static_assert(std::is_move_assignable_v<aura::Jobs>);
static_assert(std::is_copy_constructible_v<aura::SaveField>);
static_assert(std::is_copy_assignable_v<aura::SaveField>);
static_assert(std::is_move_constructible_v<aura::SaveField>);
static_assert(std::is_move_assignable_v<aura::SaveField>);
static_assert(std::is_copy_constructible_v<aura::SaveProblem>);
static_assert(std::is_copy_assignable_v<aura::SaveProblem>);
static_assert(std::is_move_constructible_v<aura::SaveProblem>);
static_assert(std::is_move_assignable_v<aura::SaveProblem>);
static_assert(std::is_default_constructible_v<aura::SaveSchemaView>);
static_assert(std::is_copy_constructible_v<aura::SaveSchemaView>);
static_assert(std::is_copy_assignable_v<aura::SaveSchemaView>);
static_assert(std::is_move_constructible_v<aura::SaveSchemaView>);
static_assert(std::is_move_assignable_v<aura::SaveSchemaView>);
static_assert(std::is_default_constructible_v<aura::SaveSchema>);
static_assert(std::is_move_constructible_v<aura::SaveSchema>);
static_assert(std::is_move_assignable_v<aura::SaveSchema>);
static_assert(std::is_copy_constructible_v<aura::SaveMigration>);
static_assert(std::is_copy_assignable_v<aura::SaveMigration>);
static_assert(std::is_move_constructible_v<aura::SaveMigration>);
static_assert(std::is_move_assignable_v<aura::SaveMigration>);
static_assert(std::is_default_constructible_v<aura::SaveMigrationsView>);
static_assert(std::is_copy_constructible_v<aura::SaveMigrationsView>);
static_assert(std::is_copy_assignable_v<aura::SaveMigrationsView>);
static_assert(std::is_move_constructible_v<aura::SaveMigrationsView>);
static_assert(std::is_move_assignable_v<aura::SaveMigrationsView>);
static_assert(std::is_default_constructible_v<aura::SaveMigrations>);
static_assert(std::is_move_constructible_v<aura::SaveMigrations>);
static_assert(std::is_move_assignable_v<aura::SaveMigrations>);
static_assert(std::is_copy_constructible_v<aura::SaveInfo>);
static_assert(std::is_copy_assignable_v<aura::SaveInfo>);
static_assert(std::is_move_constructible_v<aura::SaveInfo>);
static_assert(std::is_move_assignable_v<aura::SaveInfo>);
static_assert(std::is_copy_constructible_v<aura::SaveEntry>);
static_assert(std::is_copy_assignable_v<aura::SaveEntry>);
static_assert(std::is_move_constructible_v<aura::SaveEntry>);
static_assert(std::is_move_assignable_v<aura::SaveEntry>);
static_assert(std::is_default_constructible_v<aura::SaveSlotView>);
static_assert(std::is_copy_constructible_v<aura::SaveSlotView>);
static_assert(std::is_copy_assignable_v<aura::SaveSlotView>);
static_assert(std::is_move_constructible_v<aura::SaveSlotView>);
static_assert(std::is_move_assignable_v<aura::SaveSlotView>);
static_assert(std::is_default_constructible_v<aura::SaveSlot>);
static_assert(std::is_move_constructible_v<aura::SaveSlot>);
static_assert(std::is_move_assignable_v<aura::SaveSlot>);
};
}  // namespace aura
