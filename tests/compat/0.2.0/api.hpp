// Uses the whole C++ API of release 0.2.0, but for templates. Written by `make freeze`; never edit it.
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
struct Use116 : aura::QueueInfo {
  static aura::QueueInfo f117(Type<const aura_queue_info_t &> a0) { return aura::QueueInfo(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f118(const aura::QueueInfo& self) { return self.id; }
  static const Type<std::string_view>& f119(const aura::QueueInfo& self) { return self.name; }
  static const Type<Phase>& f120(const aura::QueueInfo& self) { return self.phase; }
  static const Type<std::int32_t>& f121(const aura::QueueInfo& self) { return self.priority; }
};
struct Use123 : aura::QueueStats {
  static aura::QueueStats f124(Type<const aura_queue_stats_t &> a0) { return aura::QueueStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f125(const aura::QueueStats& self) { return self.pending; }
  static const Type<std::uint64_t>& f126(const aura::QueueStats& self) { return self.ran_units; }
  static const Type<std::uint64_t>& f127(const aura::QueueStats& self) { return self.frames_waiting; }
  static const Type<std::uint64_t>& f128(const aura::QueueStats& self) { return self.max_frames_waiting; }
  static const Type<std::uint64_t>& f129(const aura::QueueStats& self) { return self.forced; }
  static const Type<Milliseconds>& f130(const aura::QueueStats& self) { return self.spent; }
  static const Type<Milliseconds>& f131(const aura::QueueStats& self) { return self.unit; }
};
struct Use133 : aura::BudgetConfig {
  static BudgetConfig & f134(aura::BudgetConfig& self, Type<Milliseconds> a0) { return self.time(static_cast<decltype(a0)&&>(a0)); }
};
struct Use136 : aura::BudgetStats {
  static aura::BudgetStats f137(Type<const aura_budget_stats_t &> a0) { return aura::BudgetStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Milliseconds>& f138(const aura::BudgetStats& self) { return self.time; }
  static const Type<Milliseconds>& f139(const aura::BudgetStats& self) { return self.spent; }
  static const Type<Milliseconds>& f140(const aura::BudgetStats& self) { return self.debt; }
  static const Type<Milliseconds>& f141(const aura::BudgetStats& self) { return self.target; }
  static const Type<Milliseconds>& f142(const aura::BudgetStats& self) { return self.whole; }
  static const Type<Milliseconds>& f143(const aura::BudgetStats& self) { return self.expected_render; }
  static const Type<bool>& f144(const aura::BudgetStats& self) { return self.unbounded; }
};
struct Use146 : aura::BudgetView {
  static Result<> f147(const aura::BudgetView& self, Type<Id> a0) { return self.remove_queue(static_cast<decltype(a0)&&>(a0)); }
  static Result<QueueStats> f148(const aura::BudgetView& self, Type<Id> a0) { return self.queue_stats(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f149(const aura::BudgetView& self, Type<Milliseconds> a0) { return self.set_time(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f150(const aura::BudgetView& self, Type<Milliseconds> a0) { return self.set_target(static_cast<decltype(a0)&&>(a0)); }
  static Result<Milliseconds> f151(const aura::BudgetView& self) { return self.target(); }
  static Result<> f152(const aura::BudgetView& self, Type<bool> a0) { return self.set_unbounded(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f153(const aura::BudgetView& self) { return self.flush_all(); }
  static Result<BudgetStats> f154(const aura::BudgetView& self) { return self.stats(); }
  static Result<> f155(const aura::BudgetView& self) { return self.begin_frame(); }
  static Result<> f156(const aura::BudgetView& self) { return self.drain(); }
  static Result<> f157(const aura::BudgetView& self, Type<Phase> a0) { return self.drain(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f158(const aura::BudgetView& self) { return self.dispose(); }
};
struct Use160 : aura::Budget {
  static Result<Budget> f161() { return aura::Budget::create(); }
  static Result<Budget> f162(Type<const BudgetConfig &> a0) { return aura::Budget::create(static_cast<decltype(a0)&&>(a0)); }
};
struct Use164 : aura::Command {
  static aura::Command f165(Type<const aura_command_t &> a0) { return aura::Command(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint32_t>& f166(const aura::Command& self) { return self.kind; }
  static const Type<std::uint64_t>& f167(const aura::Command& self) { return self.tick; }
  static const Type<Bytes>& f168(const aura::Command& self) { return self.payload; }
  static const Type<std::optional<std::uint32_t>>& f169(const aura::Command& self) { return self.player; }
};
struct Use171 : aura::CommandsView {
  static Result<> f172(const aura::CommandsView& self, Type<CommandKind<>> a0) { return self.push(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f173(const aura::CommandsView& self, Type<std::uint32_t> a0, Type<Bytes> a1) { return self.push(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f174(const aura::CommandsView& self, Type<std::uint64_t> a0, Type<CommandKind<>> a1) { return self.push_at(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f175(const aura::CommandsView& self, Type<std::uint64_t> a0, Type<std::uint32_t> a1, Type<Bytes> a2) { return self.push_at(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f176(const aura::CommandsView& self, Type<std::uint64_t> a0, Type<CommandKind<>> a1) { return self.push_keyed(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f177(const aura::CommandsView& self, Type<std::uint64_t> a0, Type<std::uint32_t> a1, Type<Bytes> a2) { return self.push_keyed(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f178(const aura::CommandsView& self) { return self.clear(); }
  static Result<std::uint64_t> f179(const aura::CommandsView& self) { return self.pending(); }
  static Result<> f180(const aura::CommandsView& self, Type<std::uint64_t> a0) { return self.set_next_tick(static_cast<decltype(a0)&&>(a0)); }
};
struct Use182 : aura::Commands {
  static Result<Commands> f183() { return aura::Commands::create(); }
};
static constexpr aura::MetricKind c185 = aura::MetricKind::counter;
static constexpr aura::MetricKind c186 = aura::MetricKind::gauge;
static constexpr aura::MetricKind c187 = aura::MetricKind::timer;
struct Use188 : aura::Metric {
  static aura::Metric f189(Type<const aura_metric_t &> a0) { return aura::Metric(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::string_view>& f190(const aura::Metric& self) { return self.name; }
  static const Type<std::uint64_t>& f191(const aura::Metric& self) { return self.updates; }
  static const Type<double>& f192(const aura::Metric& self) { return self.value; }
  static const Type<double>& f193(const aura::Metric& self) { return self.least; }
  static const Type<double>& f194(const aura::Metric& self) { return self.greatest; }
  static const Type<double>& f195(const aura::Metric& self) { return self.mean; }
  static const Type<const double *>& f196(const aura::Metric& self) { return self.history; }
  static const Type<std::size_t>& f197(const aura::Metric& self) { return self.history_count; }
  static const Type<MetricKind>& f198(const aura::Metric& self) { return self.kind; }
};
struct Use200 : aura::DiagnosticsSnapshotView {
  static Result<std::string> f201(const aura::DiagnosticsSnapshotView& self) { return self.json(); }
};
struct Use203 : aura::DiagnosticsSnapshot {
};
struct Use205 : aura::DiagnosticsConfig {
  static DiagnosticsConfig & f206(aura::DiagnosticsConfig& self, Type<std::uint32_t> a0) { return self.history(static_cast<decltype(a0)&&>(a0)); }
};
struct Use208 : aura::DiagnosticsView {
  static Result<Id> f209(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<MetricKind> a1) { return self.resolve(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f210(const aura::DiagnosticsView& self, Type<Id> a0) { return self.add(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f211(const aura::DiagnosticsView& self, Type<Id> a0, Type<double> a1) { return self.add(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f212(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.add(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f213(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<double> a1) { return self.add(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f214(const aura::DiagnosticsView& self, Type<Id> a0, Type<double> a1) { return self.set(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f215(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<double> a1) { return self.set(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f216(const aura::DiagnosticsView& self, Type<Id> a0) { return self.begin(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f217(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.begin(static_cast<decltype(a0)&&>(a0)); }
  static Result<Milliseconds> f218(const aura::DiagnosticsView& self, Type<Id> a0) { return self.end(static_cast<decltype(a0)&&>(a0)); }
  static Result<Milliseconds> f219(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.end(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f220(const aura::DiagnosticsView& self, Type<Id> a0, Type<Milliseconds> a1) { return self.record(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f221(const aura::DiagnosticsView& self, Type<std::string_view> a0, Type<Milliseconds> a1) { return self.record(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<double> f222(const aura::DiagnosticsView& self, Type<Id> a0) { return self.value(static_cast<decltype(a0)&&>(a0)); }
  static Result<double> f223(const aura::DiagnosticsView& self, Type<std::string_view> a0) { return self.value(static_cast<decltype(a0)&&>(a0)); }
  static Result<DiagnosticsSnapshot> f224(const aura::DiagnosticsView& self) { return self.snapshot(); }
  static Result<> f225(const aura::DiagnosticsView& self) { return self.reset(); }
  static Result<> f226(const aura::DiagnosticsView& self) { return self.dispose(); }
};
struct Use228 : aura::Diagnostics {
  static Result<Diagnostics> f229() { return aura::Diagnostics::create(); }
  static Result<Diagnostics> f230(Type<const DiagnosticsConfig &> a0) { return aura::Diagnostics::create(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::FrameFlags c232 = aura::FrameFlags::none;
static constexpr aura::FrameFlags c233 = aura::FrameFlags::exact;
static constexpr aura::FrameFlags c234 = aura::FrameFlags::no_render;
static constexpr aura::FrameFlags c235 = aura::FrameFlags::no_simulate;
static constexpr aura::FrameFlags c236 = aura::FrameFlags::host_ticks;
static FrameFlags f237(Type<FrameFlags> a0, Type<FrameFlags> a1) { return aura::operator|(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
static FrameFlags & f238(Type<FrameFlags &> a0, Type<FrameFlags> a1) { return aura::operator|=(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
struct Use239 : aura::Frame {
  static aura::Frame f240(Type<const aura_frame_context_t &> a0) { return aura::Frame(static_cast<decltype(a0)&&>(a0)); }
  static Seconds f241(const aura::Frame& self) { return self.dt(); }
  static Seconds f242(const aura::Frame& self) { return self.real_dt(); }
  static Seconds f243(const aura::Frame& self) { return self.fixed_dt(); }
  static Seconds f244(const aura::Frame& self) { return self.smoothed_dt(); }
  static Seconds f245(const aura::Frame& self) { return self.sim_time(); }
  static Seconds f246(const aura::Frame& self) { return self.real_time(); }
  static double f247(const aura::Frame& self) { return self.alpha(); }
  static double f248(const aura::Frame& self) { return self.time_scale(); }
  static std::uint64_t f249(const aura::Frame& self) { return self.number(); }
  static std::uint64_t f250(const aura::Frame& self) { return self.tick(); }
  static Phase f251(const aura::Frame& self) { return self.phase(); }
  static std::uint32_t f252(const aura::Frame& self) { return self.substep(); }
  static std::uint32_t f253(const aura::Frame& self) { return self.fixed_steps(); }
  static bool f254(const aura::Frame& self) { return self.paused(); }
  static bool f255(const aura::Frame& self) { return self.scripted(); }
  static bool f256(const aura::Frame& self) { return self.simulated(); }
  static std::uint32_t f257(const aura::Frame& self) { return self.worker(); }
  static bool f258(const aura::Frame& self) { return self.resimulating(); }
  static SchedulerView f259(const aura::Frame& self) { return self.scheduler(); }
  static const aura_frame_context_t & f260(const aura::Frame& self) { return self.raw(); }
};
static_assert(std::is_same_v<decltype(aura::frame_event), const Event<Frame>>);
static_assert(std::is_same_v<decltype(aura::error_event), const Event<Failure>>);
struct Use264 : aura::EventsView {
  static Result<Event<Bytes>> f265(const aura::EventsView& self, Type<std::string_view> a0, Type<std::size_t> a1) { return self.resolve_bytes(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f266(const aura::EventsView& self, Type<Id> a0) { return self.off(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f267(const aura::EventsView& self, Type<Event<>> a0) { return self.publish(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f268(const aura::EventsView& self, Type<Event<Bytes>> a0, Type<Bytes> a1) { return self.publish(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f269(const aura::EventsView& self) { return self.clear_all(); }
  static Result<> f270(const aura::EventsView& self) { return self.dispose(); }
};
struct Use272 : aura::Events {
  static Result<Events> f273() { return aura::Events::create(); }
};
static constexpr aura::LogLevel c275 = aura::LogLevel::debug;
static constexpr aura::LogLevel c276 = aura::LogLevel::info;
static constexpr aura::LogLevel c277 = aura::LogLevel::warn;
static constexpr aura::LogLevel c278 = aura::LogLevel::error;
static constexpr aura::LogLevel c279 = aura::LogLevel::silent;
static const char * f280(Type<LogLevel> a0) { return aura::name_of(static_cast<decltype(a0)&&>(a0)); }
struct Use281 : aura::LogRecord {
  static aura::LogRecord f282(Type<const aura_log_record_t &> a0) { return aura::LogRecord(static_cast<decltype(a0)&&>(a0)); }
  static const Type<LogLevel>& f283(const aura::LogRecord& self) { return self.level; }
  static const Type<std::uint32_t>& f284(const aura::LogRecord& self) { return self.suppressed; }
  static const Type<std::string_view>& f285(const aura::LogRecord& self) { return self.scope; }
  static const Type<std::string_view>& f286(const aura::LogRecord& self) { return self.message; }
};
struct Use288 : aura::LoggerConfig {
  static LoggerConfig & f289(aura::LoggerConfig& self, Type<LogLevel> a0) { return self.level(static_cast<decltype(a0)&&>(a0)); }
};
struct Use291 : aura::LoggerView {
  static Result<> f292(const aura::LoggerView& self, Type<LogLevel> a0, Type<std::string_view> a1) { return self.log(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f293(const aura::LoggerView& self, Type<std::string_view> a0) { return self.debug(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f294(const aura::LoggerView& self, Type<std::string_view> a0) { return self.info(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f295(const aura::LoggerView& self, Type<std::string_view> a0) { return self.warn(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f296(const aura::LoggerView& self, Type<std::string_view> a0) { return self.error(static_cast<decltype(a0)&&>(a0)); }
  static Result<LogLevel> f297(const aura::LoggerView& self) { return self.level(); }
  static Result<> f298(const aura::LoggerView& self, Type<LogLevel> a0) { return self.set_level(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f299(const aura::LoggerView& self, Type<std::uint32_t> a0, Type<Seconds> a1) { return self.set_rate_limit(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f300(const aura::LoggerView& self, Type<Id> a0) { return self.remove_sink(static_cast<decltype(a0)&&>(a0)); }
  static Result<Logger> f301(const aura::LoggerView& self, Type<std::string_view> a0) { return self.create_child(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f302(const aura::LoggerView& self) { return self.dispose(); }
};
struct Use304 : aura::Logger {
  static Result<Logger> f305() { return aura::Logger::create(); }
  static Result<Logger> f306(Type<const LoggerConfig &> a0) { return aura::Logger::create(static_cast<decltype(a0)&&>(a0)); }
};
struct Use308 : aura::GroupConfig {
  static aura::GroupConfig f309() { return aura::GroupConfig(); }
  static aura::GroupConfig f310(Type<std::string_view> a0) { return aura::GroupConfig(static_cast<decltype(a0)&&>(a0)); }
  static GroupConfig & f311(aura::GroupConfig& self, Type<Id> a0) { return self.parent(static_cast<decltype(a0)&&>(a0)); }
  static GroupConfig & f312(aura::GroupConfig& self, Type<double> a0) { return self.time_scale(static_cast<decltype(a0)&&>(a0)); }
  static GroupConfig & f313(aura::GroupConfig& self) { return self.real_time(); }
  static GroupConfig & f314(aura::GroupConfig& self, Type<bool> a0) { return self.real_time(static_cast<decltype(a0)&&>(a0)); }
};
struct Use316 : aura::GroupInfo {
  static aura::GroupInfo f317(Type<const aura_group_info_t &> a0) { return aura::GroupInfo(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f318(const aura::GroupInfo& self) { return self.id; }
  static const Type<Id>& f319(const aura::GroupInfo& self) { return self.parent; }
  static const Type<double>& f320(const aura::GroupInfo& self) { return self.time_scale; }
  static const Type<bool>& f321(const aura::GroupInfo& self) { return self.enabled; }
  static const Type<bool>& f322(const aura::GroupInfo& self) { return self.active; }
  static const Type<bool>& f323(const aura::GroupInfo& self) { return self.real_time; }
  static const Type<std::string_view>& f324(const aura::GroupInfo& self) { return self.name; }
};
static constexpr aura::WorkKind c326 = aura::WorkKind::system;
static constexpr aura::WorkKind c327 = aura::WorkKind::queue;
static constexpr aura::WorkKind c328 = aura::WorkKind::task;
static constexpr aura::WorkKind c329 = aura::WorkKind::timer;
static constexpr aura::WorkKind c330 = aura::WorkKind::save;
static constexpr aura::WorkKind c331 = aura::WorkKind::load;
static constexpr aura::WorkKind c332 = aura::WorkKind::rerun;
struct Use333 : aura::Work {
  static aura::Work f334(Type<const aura_work_t &> a0) { return aura::Work(static_cast<decltype(a0)&&>(a0)); }
  static const Type<WorkKind>& f335(const aura::Work& self) { return self.kind; }
  static const Type<Phase>& f336(const aura::Work& self) { return self.phase; }
  static const Type<Id>& f337(const aura::Work& self) { return self.id; }
  static const Type<std::string_view>& f338(const aura::Work& self) { return self.name; }
};
struct Use340 : aura::Culprit {
  static aura::Culprit f341(Type<const aura_culprit_t &> a0) { return aura::Culprit(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f342(const aura::Culprit& self) { return self.calls; }
  static const Type<Milliseconds>& f343(const aura::Culprit& self) { return self.time; }
  static const Type<Milliseconds>& f344(const aura::Culprit& self) { return self.usual; }
};
struct Use346 : aura::Hitch {
  static aura::Hitch f347(Type<const aura_hitch_t &> a0) { return aura::Hitch(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f348(const aura::Hitch& self) { return self.frame; }
  static const Type<Milliseconds>& f349(const aura::Hitch& self) { return self.time; }
  static const Type<Milliseconds>& f350(const aura::Hitch& self) { return self.usual; }
  static const Type<Milliseconds>& f351(const aura::Hitch& self) { return self.other; }
  static const Type<std::string_view>& f352(const aura::Hitch& self) { return self.text; }
  static const Type<std::vector<Culprit>>& f353(const aura::Hitch& self) { return self.culprits; }
  static const Type<std::uint64_t>& f354(const aura::Hitch& self) { return self.rollback_depth; }
};
struct Use356 : aura::ProfileEntry {
  static aura::ProfileEntry f357(Type<const aura_profile_entry_t &> a0) { return aura::ProfileEntry(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f358(const aura::ProfileEntry& self) { return self.calls; }
  static const Type<Milliseconds>& f359(const aura::ProfileEntry& self) { return self.last; }
  static const Type<Milliseconds>& f360(const aura::ProfileEntry& self) { return self.mean; }
  static const Type<Milliseconds>& f361(const aura::ProfileEntry& self) { return self.worst; }
  static const Type<Id>& f362(const aura::ProfileEntry& self) { return self.group; }
};
struct Use364 : aura::GroupProfile {
  static aura::GroupProfile f365(Type<const aura_group_profile_t &> a0) { return aura::GroupProfile(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f366(const aura::GroupProfile& self) { return self.id; }
  static const Type<Id>& f367(const aura::GroupProfile& self) { return self.parent; }
  static const Type<std::uint64_t>& f368(const aura::GroupProfile& self) { return self.calls; }
  static const Type<Milliseconds>& f369(const aura::GroupProfile& self) { return self.total; }
  static const Type<Milliseconds>& f370(const aura::GroupProfile& self) { return self.per_frame; }
  static const Type<std::string_view>& f371(const aura::GroupProfile& self) { return self.name; }
};
struct Use373 : aura::ProfileStats {
  static aura::ProfileStats f374(Type<const aura_profile_stats_t &> a0) { return aura::ProfileStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f375(const aura::ProfileStats& self) { return self.frames; }
  static const Type<std::uint64_t>& f376(const aura::ProfileStats& self) { return self.recent_frames; }
  static const Type<std::uint64_t>& f377(const aura::ProfileStats& self) { return self.hitches; }
  static const Type<std::uint64_t>& f378(const aura::ProfileStats& self) { return self.worst_frame; }
  static const Type<Milliseconds>& f379(const aura::ProfileStats& self) { return self.last; }
  static const Type<Milliseconds>& f380(const aura::ProfileStats& self) { return self.mean; }
  static const Type<Milliseconds>& f381(const aura::ProfileStats& self) { return self.p50; }
  static const Type<Milliseconds>& f382(const aura::ProfileStats& self) { return self.p99; }
  static const Type<Milliseconds>& f383(const aura::ProfileStats& self) { return self.worst; }
  static const Type<bool>& f384(const aura::ProfileStats& self) { return self.running; }
};
struct Use386 : aura::ProfilerConfig {
  static ProfilerConfig & f387(aura::ProfilerConfig& self, Type<std::uint32_t> a0) { return self.frames(static_cast<decltype(a0)&&>(a0)); }
  static ProfilerConfig & f388(aura::ProfilerConfig& self, Type<std::uint64_t> a0) { return self.ring_bytes(static_cast<decltype(a0)&&>(a0)); }
  static ProfilerConfig & f389(aura::ProfilerConfig& self, Type<Milliseconds> a0) { return self.hitch(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::ReplayState c391 = aura::ReplayState::none;
static constexpr aura::ReplayState c392 = aura::ReplayState::active;
static constexpr aura::ReplayState c393 = aura::ReplayState::finished;
static constexpr aura::ReplayState c394 = aura::ReplayState::stopped;
static constexpr aura::ReplayState c395 = aura::ReplayState::failed;
struct Use396 : aura::RecordingConfig {
  static RecordingConfig f397(Type<std::string_view> a0) { return aura::RecordingConfig::to_file(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f398(aura::RecordingConfig& self, Type<std::uint64_t> a0) { return self.seed(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f399(aura::RecordingConfig& self, Type<std::string_view> a0) { return self.build(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f400(aura::RecordingConfig& self, Type<Bytes> a0) { return self.metadata(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f401(aura::RecordingConfig& self, Type<std::uint32_t> a0) { return self.flush_ticks(static_cast<decltype(a0)&&>(a0)); }
  static RecordingConfig & f402(aura::RecordingConfig& self) { return self.hash_systems(); }
  static RecordingConfig & f403(aura::RecordingConfig& self, Type<bool> a0) { return self.hash_systems(static_cast<decltype(a0)&&>(a0)); }
};
struct Use405 : aura::RecordingStatus {
  static aura::RecordingStatus f406(Type<const aura_recording_status_t &> a0) { return aura::RecordingStatus(static_cast<decltype(a0)&&>(a0)); }
  static const Type<ReplayState>& f407(const aura::RecordingStatus& self) { return self.state; }
  static const Type<Code>& f408(const aura::RecordingStatus& self) { return self.error; }
  static const Type<std::uint64_t>& f409(const aura::RecordingStatus& self) { return self.ticks; }
  static const Type<std::uint64_t>& f410(const aura::RecordingStatus& self) { return self.bytes; }
};
struct Use412 : aura::Divergence {
  static aura::Divergence f413(Type<const aura_divergence_t &> a0) { return aura::Divergence(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f414(const aura::Divergence& self) { return self.tick; }
  static const Type<std::string_view>& f415(const aura::Divergence& self) { return self.system; }
  static const Type<std::string_view>& f416(const aura::Divergence& self) { return self.text; }
};
struct Use418 : aura::PlaybackStatus {
  static aura::PlaybackStatus f419(Type<const aura_playback_status_t &> a0) { return aura::PlaybackStatus(static_cast<decltype(a0)&&>(a0)); }
  static const Type<ReplayState>& f420(const aura::PlaybackStatus& self) { return self.state; }
  static const Type<Code>& f421(const aura::PlaybackStatus& self) { return self.error; }
  static const Type<std::uint64_t>& f422(const aura::PlaybackStatus& self) { return self.ticks; }
  static const Type<std::uint64_t>& f423(const aura::PlaybackStatus& self) { return self.total_ticks; }
  static const Type<std::uint64_t>& f424(const aura::PlaybackStatus& self) { return self.checked_ticks; }
  static const Type<std::optional<std::uint64_t>>& f425(const aura::PlaybackStatus& self) { return self.diverged_tick; }
};
struct Use427 : aura::PlaybackConfig {
  static PlaybackConfig & f428(aura::PlaybackConfig& self) { return self.keep_running(); }
  static PlaybackConfig & f429(aura::PlaybackConfig& self, Type<bool> a0) { return self.keep_running(static_cast<decltype(a0)&&>(a0)); }
};
struct Use431 : aura::ReplayInfo {
  static aura::ReplayInfo f432(Type<const aura_replay_info_t &> a0) { return aura::ReplayInfo(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f433(const aura::ReplayInfo& self) { return self.first_tick; }
  static const Type<std::uint64_t>& f434(const aura::ReplayInfo& self) { return self.ticks; }
  static const Type<std::uint64_t>& f435(const aura::ReplayInfo& self) { return self.commands; }
  static const Type<std::uint64_t>& f436(const aura::ReplayInfo& self) { return self.seed; }
  static const Type<Seconds>& f437(const aura::ReplayInfo& self) { return self.fixed_dt; }
  static const Type<Seconds>& f438(const aura::ReplayInfo& self) { return self.length; }
  static const Type<std::uint32_t>& f439(const aura::ReplayInfo& self) { return self.version; }
  static const Type<bool>& f440(const aura::ReplayInfo& self) { return self.complete; }
  static const Type<bool>& f441(const aura::ReplayInfo& self) { return self.has_hashes; }
  static const Type<bool>& f442(const aura::ReplayInfo& self) { return self.has_system_hashes; }
  static const Type<std::uint32_t>& f443(const aura::ReplayInfo& self) { return self.players; }
  static const Type<std::uint32_t>& f444(const aura::ReplayInfo& self) { return self.input_size; }
};
struct Use446 : aura::ReplayView {
  static Result<ReplayInfo> f447(const aura::ReplayView& self) { return self.info(); }
  static Result<std::string> f448(const aura::ReplayView& self) { return self.build(); }
  static Result<std::vector<std::byte>> f449(const aura::ReplayView& self) { return self.metadata(); }
};
struct Use451 : aura::Replay {
  static Result<Replay> f452(Type<std::string_view> a0) { return aura::Replay::open(static_cast<decltype(a0)&&>(a0)); }
  static Result<Replay> f453(Type<Bytes> a0) { return aura::Replay::from_bytes(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::Smoothing c455 = aura::Smoothing::off;
static constexpr aura::Smoothing c456 = aura::Smoothing::wall;
static constexpr aura::Smoothing c457 = aura::Smoothing::display;
static_assert(std::is_same_v<decltype(aura::no_tick_limit), const std::uint64_t>);
struct Use459 : aura::SchedulerConfig {
  static SchedulerConfig & f460(aura::SchedulerConfig& self, Type<Seconds> a0) { return self.fixed_dt(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f461(aura::SchedulerConfig& self, Type<std::uint32_t> a0) { return self.max_substeps(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f462(aura::SchedulerConfig& self, Type<Seconds> a0) { return self.max_frame(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f463(aura::SchedulerConfig& self, Type<Milliseconds> a0) { return self.snap(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f464(aura::SchedulerConfig& self, Type<Milliseconds> a0) { return self.budget(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f465(aura::SchedulerConfig& self, Type<double> a0) { return self.time_scale(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f466(aura::SchedulerConfig& self, Type<Smoothing> a0) { return self.smoothing(static_cast<decltype(a0)&&>(a0)); }
  static SchedulerConfig & f467(aura::SchedulerConfig& self, Type<double> a0) { return self.refresh_hint_hz(static_cast<decltype(a0)&&>(a0)); }
};
struct Use469 : aura::SchedulerSettings {
  static aura::SchedulerSettings f470(Type<const aura_scheduler_settings_t &> a0) { return aura::SchedulerSettings(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Seconds>& f471(const aura::SchedulerSettings& self) { return self.fixed_dt; }
  static const Type<Seconds>& f472(const aura::SchedulerSettings& self) { return self.max_frame; }
  static const Type<Milliseconds>& f473(const aura::SchedulerSettings& self) { return self.snap; }
  static const Type<Milliseconds>& f474(const aura::SchedulerSettings& self) { return self.budget; }
  static const Type<double>& f475(const aura::SchedulerSettings& self) { return self.time_scale; }
  static const Type<double>& f476(const aura::SchedulerSettings& self) { return self.refresh_hint_hz; }
  static const Type<double>& f477(const aura::SchedulerSettings& self) { return self.target_fps; }
  static const Type<std::uint32_t>& f478(const aura::SchedulerSettings& self) { return self.max_substeps; }
  static const Type<Smoothing>& f479(const aura::SchedulerSettings& self) { return self.smoothing; }
  static const Type<bool>& f480(const aura::SchedulerSettings& self) { return self.paused; }
  static const Type<std::uint64_t>& f481(const aura::SchedulerSettings& self) { return self.tick_limit; }
};
struct Use483 : aura::FollowStatus {
  static aura::FollowStatus f484(Type<const aura_follow_status_t &> a0) { return aura::FollowStatus(static_cast<decltype(a0)&&>(a0)); }
  static const Type<bool>& f485(const aura::FollowStatus& self) { return self.following; }
  static const Type<double>& f486(const aura::FollowStatus& self) { return self.lead_ticks; }
  static const Type<double>& f487(const aura::FollowStatus& self) { return self.rate; }
  static const Type<Seconds>& f488(const aura::FollowStatus& self) { return self.owed; }
  static const Type<Seconds>& f489(const aura::FollowStatus& self) { return self.hold; }
};
struct Use491 : aura::SchedulerStats {
  static aura::SchedulerStats f492(Type<const aura_scheduler_stats_t &> a0) { return aura::SchedulerStats(static_cast<decltype(a0)&&>(a0)); }
  static Milliseconds f493(const aura::SchedulerStats& self, Type<Phase> a0) { return self.time_in(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f494(const aura::SchedulerStats& self) { return self.frame; }
  static const Type<std::uint64_t>& f495(const aura::SchedulerStats& self) { return self.tick; }
  static const Type<double>& f496(const aura::SchedulerStats& self) { return self.alpha; }
  static const Type<double>& f497(const aura::SchedulerStats& self) { return self.refresh_hz; }
  static const Type<Seconds>& f498(const aura::SchedulerStats& self) { return self.dropped; }
  static const Type<Seconds>& f499(const aura::SchedulerStats& self) { return self.clamped; }
  static const Type<Seconds>& f500(const aura::SchedulerStats& self) { return self.pending; }
  static const Type<Seconds>& f501(const aura::SchedulerStats& self) { return self.drift; }
  static const Type<std::array<Milliseconds, phase_count>>& f502(const aura::SchedulerStats& self) { return self.phases; }
  static const Type<std::uint32_t>& f503(const aura::SchedulerStats& self) { return self.substeps_last_frame; }
  static const Type<Seconds>& f504(const aura::SchedulerStats& self) { return self.unsimulated; }
};
static_assert(std::is_same_v<decltype(aura::order_commands), const std::int32_t>);
struct Use507 : aura::SystemConfig {
  static aura::SystemConfig f508(Type<Phase> a0) { return aura::SystemConfig(static_cast<decltype(a0)&&>(a0)); }
  static aura::SystemConfig f509(Type<Phase> a0, Type<std::string_view> a1) { return aura::SystemConfig(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static SystemConfig & f510(aura::SystemConfig& self, Type<std::int32_t> a0) { return self.order(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f511(aura::SystemConfig& self, Type<std::string_view> a0) { return self.after(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f512(aura::SystemConfig& self, Type<std::string_view> a0) { return self.before(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f513(aura::SystemConfig& self) { return self.optional_dependencies(); }
  static SystemConfig & f514(aura::SystemConfig& self, Type<bool> a0) { return self.optional_dependencies(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f515(aura::SystemConfig& self, Type<Id> a0) { return self.group(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f516(aura::SystemConfig& self, Type<std::uint32_t> a0) { return self.every(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f517(aura::SystemConfig& self, Type<std::uint32_t> a0) { return self.offset(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f518(aura::SystemConfig& self) { return self.stagger(); }
  static SystemConfig & f519(aura::SystemConfig& self, Type<bool> a0) { return self.stagger(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f520(aura::SystemConfig& self) { return self.parallel(); }
  static SystemConfig & f521(aura::SystemConfig& self, Type<bool> a0) { return self.parallel(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f522(aura::SystemConfig& self, Type<std::string_view> a0) { return self.reads(static_cast<decltype(a0)&&>(a0)); }
  static SystemConfig & f523(aura::SystemConfig& self, Type<std::string_view> a0) { return self.writes(static_cast<decltype(a0)&&>(a0)); }
};
struct Use525 : aura::SystemInfo {
  static aura::SystemInfo f526(Type<const aura_system_info_t &> a0) { return aura::SystemInfo(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f527(const aura::SystemInfo& self) { return self.id; }
  static const Type<Phase>& f528(const aura::SystemInfo& self) { return self.phase; }
  static const Type<std::int32_t>& f529(const aura::SystemInfo& self) { return self.order; }
  static const Type<std::uint32_t>& f530(const aura::SystemInfo& self) { return self.every; }
  static const Type<bool>& f531(const aura::SystemInfo& self) { return self.enabled; }
  static const Type<std::string_view>& f532(const aura::SystemInfo& self) { return self.name; }
  static const Type<std::vector<std::string_view>>& f533(const aura::SystemInfo& self) { return self.after; }
  static const Type<std::vector<std::string_view>>& f534(const aura::SystemInfo& self) { return self.before; }
  static const Type<Id>& f535(const aura::SystemInfo& self) { return self.group; }
  static const Type<std::uint32_t>& f536(const aura::SystemInfo& self) { return self.offset; }
  static const Type<bool>& f537(const aura::SystemInfo& self) { return self.parallel; }
  static const Type<std::vector<std::string_view>>& f538(const aura::SystemInfo& self) { return self.reads; }
  static const Type<std::vector<std::string_view>>& f539(const aura::SystemInfo& self) { return self.writes; }
};
static constexpr aura::TimerClock c541 = aura::TimerClock::ticks;
static constexpr aura::TimerClock c542 = aura::TimerClock::scaled;
static constexpr aura::TimerClock c543 = aura::TimerClock::real;
static constexpr aura::TimerClock c544 = aura::TimerClock::wall;
struct Use545 : aura::TimerConfig {
  static TimerConfig & f546(aura::TimerConfig& self, Type<Seconds> a0) { return self.delay(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f547(aura::TimerConfig& self, Type<std::uint64_t> a0) { return self.delay_ticks(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f548(aura::TimerConfig& self, Type<Seconds> a0) { return self.interval(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f549(aura::TimerConfig& self, Type<std::uint64_t> a0) { return self.interval_ticks(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f550(aura::TimerConfig& self, Type<Id> a0) { return self.group(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f551(aura::TimerConfig& self, Type<TimerClock> a0) { return self.clock(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f552(aura::TimerConfig& self) { return self.coalesce(); }
  static TimerConfig & f553(aura::TimerConfig& self, Type<bool> a0) { return self.coalesce(static_cast<decltype(a0)&&>(a0)); }
  static TimerConfig & f554(aura::TimerConfig& self, Type<std::string_view> a0) { return self.name(static_cast<decltype(a0)&&>(a0)); }
};
struct Use556 : aura::TimerInfo {
  static aura::TimerInfo f557(Type<const aura_timer_info_t &> a0) { return aura::TimerInfo(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f558(const aura::TimerInfo& self) { return self.id; }
  static const Type<Id>& f559(const aura::TimerInfo& self) { return self.group; }
  static const Type<TimerClock>& f560(const aura::TimerInfo& self) { return self.clock; }
  static const Type<bool>& f561(const aura::TimerInfo& self) { return self.coalesce; }
  static const Type<Seconds>& f562(const aura::TimerInfo& self) { return self.remaining; }
  static const Type<Seconds>& f563(const aura::TimerInfo& self) { return self.interval; }
  static const Type<std::uint64_t>& f564(const aura::TimerInfo& self) { return self.remaining_ticks; }
  static const Type<std::uint64_t>& f565(const aura::TimerInfo& self) { return self.interval_ticks; }
};
struct Use567 : aura::NamedTimer {
  static aura::NamedTimer f568(Type<const char *> a0, Type<const aura_timer_info_t &> a1) { return aura::NamedTimer(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static const Type<std::string_view>& f569(const aura::NamedTimer& self) { return self.name; }
};
struct Use571 : aura::Worker {
  static aura::Worker f572(Type<aura_worker_fn> a0, Type<void *> a1) { return aura::Worker(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static void f573(const aura::Worker& self) { return self.operator()(); }
};
struct Use575 : aura::WorkersConfig {
  static aura::WorkersConfig f576(Type<std::uint32_t> a0) { return aura::WorkersConfig(static_cast<decltype(a0)&&>(a0)); }
};
struct Use578 : aura::BatchProfile {
  static aura::BatchProfile f579(Type<const aura_batch_profile_t &> a0) { return aura::BatchProfile(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f580(const aura::BatchProfile& self) { return self.first; }
  static const Type<std::uint64_t>& f581(const aura::BatchProfile& self) { return self.runs; }
  static const Type<Phase>& f582(const aura::BatchProfile& self) { return self.phase; }
  static const Type<std::uint32_t>& f583(const aura::BatchProfile& self) { return self.systems; }
  static const Type<std::uint32_t>& f584(const aura::BatchProfile& self) { return self.workers; }
  static const Type<Milliseconds>& f585(const aura::BatchProfile& self) { return self.time; }
  static const Type<Milliseconds>& f586(const aura::BatchProfile& self) { return self.work; }
  static const Type<Milliseconds>& f587(const aura::BatchProfile& self) { return self.critical_path_time; }
  static const Type<double>& f588(const aura::BatchProfile& self) { return self.busy; }
  static const Type<std::string_view>& f589(const aura::BatchProfile& self) { return self.name; }
  static const Type<std::vector<std::string_view>>& f590(const aura::BatchProfile& self) { return self.critical_path; }
};
struct Use592 : aura::SchedulerView {
  static BudgetView f593(const aura::SchedulerView& self) { return self.budget(); }
  static CommandsView f594(const aura::SchedulerView& self) { return self.commands(); }
  static Result<> f595(const aura::SchedulerView& self, Type<Id> a0) { return self.remove_system(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f596(const aura::SchedulerView& self, Type<Id> a0, Type<bool> a1) { return self.set_system_enabled(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<bool> f597(const aura::SchedulerView& self, Type<Id> a0) { return self.is_system_enabled(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f598(const aura::SchedulerView& self) { return self.validate(); }
  static Result<> f599(const aura::SchedulerView& self, Type<const WorkersConfig &> a0) { return self.set_workers(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f600(const aura::SchedulerView& self) { return self.clear_workers(); }
  static Result<> f601(const aura::SchedulerView& self, Type<std::uint64_t> a0) { return self.set_shuffle(static_cast<decltype(a0)&&>(a0)); }
  static Result<Registration> f602(const aura::SchedulerView& self, Type<const GroupConfig &> a0) { return self.add_group(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f603(const aura::SchedulerView& self, Type<Id> a0) { return self.remove_group(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f604(const aura::SchedulerView& self, Type<Id> a0, Type<bool> a1) { return self.set_group_enabled(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f605(const aura::SchedulerView& self, Type<Id> a0, Type<double> a1) { return self.set_group_time_scale(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<bool> f606(const aura::SchedulerView& self, Type<Id> a0) { return self.is_group_enabled(static_cast<decltype(a0)&&>(a0)); }
  static Result<double> f607(const aura::SchedulerView& self, Type<Id> a0) { return self.group_time_scale(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f608(const aura::SchedulerView& self, Type<Id> a0) { return self.cancel_timer(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f609(const aura::SchedulerView& self, Type<Id> a0, Type<Seconds> a1) { return self.reschedule_timer(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f610(const aura::SchedulerView& self, Type<Id> a0, Type<std::uint64_t> a1) { return self.reschedule_timer_ticks(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<TimerInfo> f611(const aura::SchedulerView& self, Type<Id> a0) { return self.timer_info(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f612(const aura::SchedulerView& self, Type<Seconds> a0) { return self.frame(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f613(const aura::SchedulerView& self, Type<Seconds> a0, Type<FrameFlags> a1) { return self.frame(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f614(const aura::SchedulerView& self, Type<Seconds> a0) { return self.begin_frame(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f615(const aura::SchedulerView& self, Type<Seconds> a0, Type<FrameFlags> a1) { return self.begin_frame(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f616(const aura::SchedulerView& self, Type<Phase> a0) { return self.run_through(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f617(const aura::SchedulerView& self) { return self.end_frame(); }
  static Result<> f618(const aura::SchedulerView& self) { return self.tick(); }
  static Result<> f619(const aura::SchedulerView& self, Type<Seconds> a0) { return self.advance(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f620(const aura::SchedulerView& self, Type<Seconds> a0, Type<Seconds> a1) { return self.advance(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f621(const aura::SchedulerView& self) { return self.run(); }
  static Result<> f622(const aura::SchedulerView& self) { return self.stop(); }
  static Result<> f623(const aura::SchedulerView& self, Type<std::chrono::nanoseconds> a0) { return self.pump(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f624(const aura::SchedulerView& self) { return self.wake(); }
  static Result<> f625(const aura::SchedulerView& self, Type<double> a0) { return self.set_target_fps(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f626(const aura::SchedulerView& self) { return self.clear_frame_hook(); }
  static Result<> f627(const aura::SchedulerView& self) { return self.pause(); }
  static Result<> f628(const aura::SchedulerView& self) { return self.resume(); }
  static Result<> f629(const aura::SchedulerView& self, Type<double> a0) { return self.set_time_scale(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f630(const aura::SchedulerView& self, Type<Seconds> a0) { return self.set_fixed_dt(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f631(const aura::SchedulerView& self, Type<std::uint32_t> a0) { return self.set_max_substeps(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f632(const aura::SchedulerView& self, Type<Seconds> a0) { return self.set_max_frame(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f633(const aura::SchedulerView& self, Type<Milliseconds> a0) { return self.set_snap(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f634(const aura::SchedulerView& self, Type<Smoothing> a0) { return self.set_smoothing(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f635(const aura::SchedulerView& self, Type<double> a0) { return self.set_refresh_hint_hz(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f636(const aura::SchedulerView& self, Type<double> a0) { return self.set_alpha(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f637(const aura::SchedulerView& self, Type<std::uint64_t> a0) { return self.set_tick(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f638(const aura::SchedulerView& self) { return self.reset_clock(); }
  static Result<> f639(const aura::SchedulerView& self, Type<std::uint64_t> a0) { return self.set_tick_limit(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f640(const aura::SchedulerView& self, Type<std::uint32_t> a0) { return self.step_ticks(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f641(const aura::SchedulerView& self) { return self.step_system(); }
  static Result<> f642(const aura::SchedulerView& self, Type<double> a0) { return self.report_lead(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f643(const aura::SchedulerView& self) { return self.stop_following(); }
  static Result<FollowStatus> f644(const aura::SchedulerView& self) { return self.follow_status(); }
  static Result<SchedulerSettings> f645(const aura::SchedulerView& self) { return self.settings(); }
  static Result<SchedulerStats> f646(const aura::SchedulerView& self) { return self.stats(); }
  static Result<> f647(const aura::SchedulerView& self) { return self.start_profiler(); }
  static Result<> f648(const aura::SchedulerView& self, Type<const ProfilerConfig &> a0) { return self.start_profiler(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f649(const aura::SchedulerView& self) { return self.stop_profiler(); }
  static Result<> f650(const aura::SchedulerView& self) { return self.clear_profile(); }
  static Result<ProfileStats> f651(const aura::SchedulerView& self) { return self.profile_stats(); }
  static Result<std::string> f652(const aura::SchedulerView& self) { return self.trace(); }
  static Result<> f653(const aura::SchedulerView& self, Type<std::string_view> a0) { return self.write_trace(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f654(const aura::SchedulerView& self) { return self.plan_dot(); }
  static Result<> f655(const aura::SchedulerView& self) { return self.clear_work_hooks(); }
  static Result<> f656(const aura::SchedulerView& self, Type<const RecordingConfig &> a0) { return self.start_recording(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f657(const aura::SchedulerView& self) { return self.flush_recording(); }
  static Result<> f658(const aura::SchedulerView& self) { return self.stop_recording(); }
  static Result<RecordingStatus> f659(const aura::SchedulerView& self) { return self.recording_status(); }
  static Result<> f660(const aura::SchedulerView& self, Type<ReplayView> a0) { return self.start_playback(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f661(const aura::SchedulerView& self, Type<ReplayView> a0, Type<const PlaybackConfig &> a1) { return self.start_playback(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f662(const aura::SchedulerView& self) { return self.run_playback(); }
  static Result<> f663(const aura::SchedulerView& self, Type<std::uint64_t> a0) { return self.run_playback(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f664(const aura::SchedulerView& self) { return self.stop_playback(); }
  static Result<PlaybackStatus> f665(const aura::SchedulerView& self) { return self.playback_status(); }
  static Result<> f666(const aura::SchedulerView& self) { return self.dispose(); }
};
struct Use668 : aura::Scheduler {
  static Result<Scheduler> f669() { return aura::Scheduler::create(); }
  static Result<Scheduler> f670(Type<const SchedulerConfig &> a0) { return aura::Scheduler::create(static_cast<decltype(a0)&&>(a0)); }
};
struct Use672 : aura::ScopeView {
  static Result<> f673(const aura::ScopeView& self, Type<Id> a0) { return self.remove(static_cast<decltype(a0)&&>(a0)); }
  static Result<Scope> f674(const aura::ScopeView& self, Type<std::string_view> a0) { return self.create_child(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::uint64_t> f675(const aura::ScopeView& self) { return self.count(); }
  static Result<bool> f676(const aura::ScopeView& self) { return self.is_disposed(); }
  static Result<std::string> f677(const aura::ScopeView& self) { return self.report(); }
  static Result<> f678(const aura::ScopeView& self) { return self.dispose(); }
};
struct Use680 : aura::Scope {
  static Result<Scope> f681(Type<std::string_view> a0) { return aura::Scope::create(static_cast<decltype(a0)&&>(a0)); }
};
struct Use683 : aura::TasksView {
  static Result<> f684(const aura::TasksView& self, Type<Id> a0) { return self.cancel(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::uint64_t> f685(const aura::TasksView& self) { return self.pending(); }
  static Result<> f686(const aura::TasksView& self) { return self.flush(); }
  static Result<> f687(const aura::TasksView& self) { return self.dispose(); }
};
struct Use689 : aura::Tasks {
  static Result<Tasks> f690() { return aura::Tasks::create(); }
};
static constexpr aura::EngineState c692 = aura::EngineState::created;
static constexpr aura::EngineState c693 = aura::EngineState::initializing;
static constexpr aura::EngineState c694 = aura::EngineState::initialized;
static constexpr aura::EngineState c695 = aura::EngineState::running;
static constexpr aura::EngineState c696 = aura::EngineState::stopped;
static constexpr aura::EngineState c697 = aura::EngineState::failed;
static constexpr aura::EngineState c698 = aura::EngineState::disposed;
static const char * f699(Type<EngineState> a0) { return aura::name_of(static_cast<decltype(a0)&&>(a0)); }
struct Use700 : aura::StateChange {
  static aura::StateChange f701(Type<const aura_state_change_t &> a0) { return aura::StateChange(static_cast<decltype(a0)&&>(a0)); }
  static const Type<EngineState>& f702(const aura::StateChange& self) { return self.old_state; }
  static const Type<EngineState>& f703(const aura::StateChange& self) { return self.new_state; }
};
static_assert(std::is_same_v<decltype(aura::state_changed_event), const Event<StateChange>>);
struct Use706 : aura::EngineConfig {
  static EngineConfig & f707(aura::EngineConfig& self, Type<SchedulerConfig> a0) { return self.scheduler(static_cast<decltype(a0)&&>(a0)); }
  static EngineConfig & f708(aura::EngineConfig& self, Type<double> a0) { return self.target_fps(static_cast<decltype(a0)&&>(a0)); }
  static EngineConfig & f709(aura::EngineConfig& self) { return self.auto_start(); }
  static EngineConfig & f710(aura::EngineConfig& self, Type<bool> a0) { return self.auto_start(static_cast<decltype(a0)&&>(a0)); }
  static EngineConfig & f711(aura::EngineConfig& self, Type<std::uint32_t> a0) { return self.diagnostics_history(static_cast<decltype(a0)&&>(a0)); }
};
struct Use713 : aura::EngineSettings {
  static aura::EngineSettings f714(Type<const aura_engine_settings_t &> a0) { return aura::EngineSettings(static_cast<decltype(a0)&&>(a0)); }
  static const Type<double>& f715(const aura::EngineSettings& self) { return self.target_fps; }
  static const Type<double>& f716(const aura::EngineSettings& self) { return self.run_fps; }
  static const Type<std::uint32_t>& f717(const aura::EngineSettings& self) { return self.diagnostics_history; }
  static const Type<bool>& f718(const aura::EngineSettings& self) { return self.auto_start; }
};
struct Use720 : aura::EngineView {
  static SchedulerView f721(const aura::EngineView& self) { return self.scheduler(); }
  static TasksView f722(const aura::EngineView& self) { return self.tasks(); }
  static EventsView f723(const aura::EngineView& self) { return self.events(); }
  static DiagnosticsView f724(const aura::EngineView& self) { return self.diagnostics(); }
  static LoggerView f725(const aura::EngineView& self) { return self.logger(); }
  static ScopeView f726(const aura::EngineView& self) { return self.scope(); }
  static Result<EngineState> f727(const aura::EngineView& self) { return self.state(); }
  static Result<EngineSettings> f728(const aura::EngineView& self) { return self.settings(); }
  static Result<> f729(const aura::EngineView& self) { return self.init(); }
  static Result<> f730(const aura::EngineView& self) { return self.start(); }
  static Result<> f731(const aura::EngineView& self) { return self.stop(); }
  static Result<> f732(const aura::EngineView& self, Type<Seconds> a0) { return self.step(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f733(const aura::EngineView& self) { return self.run(); }
  static Result<> f734(const aura::EngineView& self, Type<std::chrono::nanoseconds> a0) { return self.pump(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f735(const aura::EngineView& self) { return self.wake(); }
  static Result<> f736(const aura::EngineView& self, Type<double> a0) { return self.set_target_fps(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f737(const aura::EngineView& self) { return self.dispose(); }
};
struct Use739 : aura::Engine {
  static Result<Engine> f740() { return aura::Engine::create(); }
  static Result<Engine> f741(Type<const EngineConfig &> a0) { return aura::Engine::create(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::JobStep c743 = aura::JobStep::done;
static constexpr aura::JobStep c744 = aura::JobStep::again;
static constexpr aura::JobStep c745 = aura::JobStep::next_frame;
struct Use746 : aura::JobsView {
  static Result<> f747(const aura::JobsView& self, Type<Id> a0) { return self.cancel(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::uint64_t> f748(const aura::JobsView& self) { return self.pending(); }
  static Result<> f749(const aura::JobsView& self) { return self.flush(); }
  static Result<Id> f750(const aura::JobsView& self) { return self.queue_id(); }
  static Result<> f751(const aura::JobsView& self) { return self.dispose(); }
};
struct Use753 : aura::Jobs {
  static Result<Jobs> f754(Type<BudgetView> a0) { return aura::Jobs::create(static_cast<decltype(a0)&&>(a0)); }
  static Result<Jobs> f755(Type<BudgetView> a0, Type<const QueueConfig &> a1) { return aura::Jobs::create(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
};
static Result<> f757() { return aura::reset_allocator(); }
static Result<std::uint64_t> f758() { return aura::allocated_bytes(); }
static Result<> f759() { return aura::free_cached_memory(); }
static_assert(std::is_same_v<decltype(aura::max_packet_size), const std::size_t>);
static constexpr aura::PeerState c761 = aura::PeerState::connecting;
static constexpr aura::PeerState c762 = aura::PeerState::connected;
static constexpr aura::PeerState c763 = aura::PeerState::quiet;
static constexpr aura::PeerState c764 = aura::PeerState::timed_out;
static constexpr aura::PeerState c765 = aura::PeerState::failed;
static constexpr aura::PeerChange c766 = aura::PeerChange::connected;
static constexpr aura::PeerChange c767 = aura::PeerChange::quiet;
static constexpr aura::PeerChange c768 = aura::PeerChange::resumed;
static constexpr aura::PeerChange c769 = aura::PeerChange::timed_out;
static constexpr aura::PeerChange c770 = aura::PeerChange::failed;
struct Use771 : aura::PeerEvent {
  static aura::PeerEvent f772(Type<const aura_peer_event_t &> a0) { return aura::PeerEvent(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f773(const aura::PeerEvent& self) { return self.peer; }
  static const Type<std::uint32_t>& f774(const aura::PeerEvent& self) { return self.players; }
  static const Type<PeerChange>& f775(const aura::PeerEvent& self) { return self.change; }
  static const Type<std::string_view>& f776(const aura::PeerEvent& self) { return self.reason; }
};
struct Use778 : aura::PeerStats {
  static aura::PeerStats f779(Type<const aura_peer_stats_t &> a0) { return aura::PeerStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<PeerState>& f780(const aura::PeerStats& self) { return self.state; }
  static const Type<std::uint32_t>& f781(const aura::PeerStats& self) { return self.players; }
  static const Type<std::uint32_t>& f782(const aura::PeerStats& self) { return self.suggested_input_delay; }
  static const Type<Milliseconds>& f783(const aura::PeerStats& self) { return self.round_trip; }
  static const Type<double>& f784(const aura::PeerStats& self) { return self.loss; }
  static const Type<double>& f785(const aura::PeerStats& self) { return self.lead_ticks; }
  static const Type<std::uint64_t>& f786(const aura::PeerStats& self) { return self.received_ticks; }
  static const Type<std::uint64_t>& f787(const aura::PeerStats& self) { return self.agreed_ticks; }
  static const Type<std::uint64_t>& f788(const aura::PeerStats& self) { return self.backlog_bytes; }
  static const Type<bool>& f789(const aura::PeerStats& self) { return self.desynced; }
};
static constexpr aura::EffectStage c791 = aura::EffectStage::fired;
static constexpr aura::EffectStage c792 = aura::EffectStage::confirmed;
static constexpr aura::EffectStage c793 = aura::EffectStage::cancelled;
struct Use794 : aura::Effect {
  static aura::Effect f795(Type<const aura_effect_t &> a0) { return aura::Effect(static_cast<decltype(a0)&&>(a0)); }
  static const Type<EffectStage>& f796(const aura::Effect& self) { return self.stage; }
  static const Type<std::uint32_t>& f797(const aura::Effect& self) { return self.kind; }
  static const Type<std::uint64_t>& f798(const aura::Effect& self) { return self.key; }
  static const Type<std::uint64_t>& f799(const aura::Effect& self) { return self.tick; }
  static const Type<Bytes>& f800(const aura::Effect& self) { return self.payload; }
};
struct Use802 : aura::Desync {
  static aura::Desync f803(Type<const aura_desync_t &> a0) { return aura::Desync(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f804(const aura::Desync& self) { return self.tick; }
  static const Type<std::string_view>& f805(const aura::Desync& self) { return self.state; }
  static const Type<std::string_view>& f806(const aura::Desync& self) { return self.system; }
  static const Type<std::string_view>& f807(const aura::Desync& self) { return self.other_system; }
  static const Type<std::string_view>& f808(const aura::Desync& self) { return self.text; }
};
struct Use810 : aura::Prediction {
  static aura::Prediction f811(Type<const aura_prediction_t &> a0) { return aura::Prediction(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint32_t>& f812(const aura::Prediction& self) { return self.player; }
  static const Type<std::uint32_t>& f813(const aura::Prediction& self) { return self.age; }
  static const Type<std::uint64_t>& f814(const aura::Prediction& self) { return self.tick; }
};
struct Use816 : aura::RollbackConfig {
  static RollbackConfig & f817(aura::RollbackConfig& self, Type<std::uint32_t> a0) { return self.players(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f818(aura::RollbackConfig& self, Type<std::uint32_t> a0) { return self.local_players(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f819(aura::RollbackConfig& self, Type<std::uint32_t> a0) { return self.input_size(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f820(aura::RollbackConfig& self, Type<std::uint32_t> a0) { return self.window(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f821(aura::RollbackConfig& self, Type<std::uint32_t> a0) { return self.input_delay(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f822(aura::RollbackConfig& self, Type<std::uint32_t> a0) { return self.check_distance(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f823(aura::RollbackConfig& self) { return self.hash_systems(); }
  static RollbackConfig & f824(aura::RollbackConfig& self, Type<bool> a0) { return self.hash_systems(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f825(aura::RollbackConfig& self, Type<std::uint64_t> a0) { return self.match_id(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f826(aura::RollbackConfig& self, Type<Seconds> a0) { return self.quiet(static_cast<decltype(a0)&&>(a0)); }
  static RollbackConfig & f827(aura::RollbackConfig& self, Type<Seconds> a0) { return self.timeout(static_cast<decltype(a0)&&>(a0)); }
};
struct Use829 : aura::StateWriter {
  static void f830(aura::StateWriter& self, Type<Bytes> a0) { return self.write(static_cast<decltype(a0)&&>(a0)); }
};
struct Use832 : aura::RollbackStateConfig {
  static aura::RollbackStateConfig f833(Type<std::string_view> a0) { return aura::RollbackStateConfig(static_cast<decltype(a0)&&>(a0)); }
  static RollbackStateConfig & f834(aura::RollbackStateConfig& self, Type<void *> a0, Type<std::size_t> a1) { return self.memory(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
};
struct Use836 : aura::RollbackStats {
  static aura::RollbackStats f837(Type<const aura_rollback_stats_t &> a0) { return aura::RollbackStats(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::uint64_t>& f838(const aura::RollbackStats& self) { return self.confirmed_ticks; }
  static const Type<std::uint64_t>& f839(const aura::RollbackStats& self) { return self.local_input_ticks; }
  static const Type<std::uint64_t>& f840(const aura::RollbackStats& self) { return self.predicted_ticks; }
  static const Type<std::uint64_t>& f841(const aura::RollbackStats& self) { return self.rollbacks; }
  static const Type<std::uint64_t>& f842(const aura::RollbackStats& self) { return self.resimulated_ticks; }
  static const Type<std::uint64_t>& f843(const aura::RollbackStats& self) { return self.last_depth; }
  static const Type<std::uint64_t>& f844(const aura::RollbackStats& self) { return self.stalled_frames; }
};
struct Use846 : aura::RollbackView {
  static Result<> f847(const aura::RollbackView& self, Type<const RollbackStateConfig &> a0) { return self.add_state(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f848(const aura::RollbackView& self, Type<std::uint32_t> a0, Type<void *> a1, Type<std::size_t> a2) { return self.input(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f849(const aura::RollbackView& self, Type<std::uint32_t> a0, Type<std::uint64_t> a1, Type<void *> a2, Type<std::size_t> a3) { return self.local_input(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2), static_cast<decltype(a3)&&>(a3)); }
  static Result<> f850(const aura::RollbackView& self, Type<std::uint32_t> a0, Type<std::uint64_t> a1) { return self.drop_player(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f851(const aura::RollbackView& self, Type<std::uint32_t> a0, Type<CommandKind<>> a1) { return self.push_command(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f852(const aura::RollbackView& self, Type<std::uint32_t> a0, Type<std::uint32_t> a1, Type<Bytes> a2) { return self.push_command(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f853(const aura::RollbackView& self, Type<std::uint32_t> a0, Type<std::uint64_t> a1, Type<std::uint32_t> a2, Type<Bytes> a3) { return self.confirm_command(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2), static_cast<decltype(a3)&&>(a3)); }
  static Result<> f854(const aura::RollbackView& self, Type<EffectKind<>> a0) { return self.effect(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f855(const aura::RollbackView& self, Type<EffectKind<>> a0, Type<std::uint64_t> a1) { return self.effect(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f856(const aura::RollbackView& self, Type<std::uint32_t> a0, Type<std::uint64_t> a1, Type<Bytes> a2) { return self.effect(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<std::vector<std::byte>> f857(const aura::RollbackView& self) { return self.export_state(); }
  static Result<> f858(const aura::RollbackView& self, Type<Bytes> a0) { return self.import_state(static_cast<decltype(a0)&&>(a0)); }
  static Result<Registration> f859(const aura::RollbackView& self, Type<std::uint32_t> a0) { return self.add_peer(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f860(const aura::RollbackView& self, Type<Id> a0) { return self.remove_peer(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::size_t> f861(const aura::RollbackView& self, Type<Id> a0, Type<void *> a1, Type<std::size_t> a2) { return self.next_packet(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f862(const aura::RollbackView& self, Type<Id> a0, Type<Bytes> a1) { return self.receive(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<PeerStats> f863(const aura::RollbackView& self, Type<Id> a0) { return self.peer_stats(static_cast<decltype(a0)&&>(a0)); }
  static Result<RollbackStats> f864(const aura::RollbackView& self) { return self.stats(); }
};
struct Use866 : aura::Rollback {
  static Result<Rollback> f867(Type<SchedulerView> a0) { return aura::Rollback::create(static_cast<decltype(a0)&&>(a0)); }
  static Result<Rollback> f868(Type<SchedulerView> a0, Type<const RollbackConfig &> a1) { return aura::Rollback::create(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
};
static constexpr aura::SaveKind c870 = aura::SaveKind::none;
static constexpr aura::SaveKind c871 = aura::SaveKind::boolean;
static constexpr aura::SaveKind c872 = aura::SaveKind::int32;
static constexpr aura::SaveKind c873 = aura::SaveKind::uint32;
static constexpr aura::SaveKind c874 = aura::SaveKind::int64;
static constexpr aura::SaveKind c875 = aura::SaveKind::uint64;
static constexpr aura::SaveKind c876 = aura::SaveKind::float32;
static constexpr aura::SaveKind c877 = aura::SaveKind::float64;
static constexpr aura::SaveKind c878 = aura::SaveKind::string;
static constexpr aura::SaveKind c879 = aura::SaveKind::array;
static constexpr aura::SaveKind c880 = aura::SaveKind::object;
static constexpr aura::UnknownFields c881 = aura::UnknownFields::keep;
static constexpr aura::UnknownFields c882 = aura::UnknownFields::drop;
struct Use883 : aura::SaveField {
  static aura::SaveField f884(Type<std::string_view> a0, Type<SaveKind> a1) { return aura::SaveField(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static SaveField & f885(aura::SaveField& self) { return self.required(); }
  static SaveField & f886(aura::SaveField& self, Type<bool> a0) { return self.required(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f887(aura::SaveField& self) { return self.nullable(); }
  static SaveField & f888(aura::SaveField& self, Type<bool> a0) { return self.nullable(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f889(aura::SaveField& self, Type<std::string_view> a0) { return self.default_json(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f890(aura::SaveField& self, Type<SaveKind> a0) { return self.element_kind(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f891(aura::SaveField& self, Type<std::uint32_t> a0) { return self.dimensions(static_cast<decltype(a0)&&>(a0)); }
  static SaveField & f892(aura::SaveField& self, Type<View<aura_save_schema_t>> a0) { return self.schema(static_cast<decltype(a0)&&>(a0)); }
};
struct Use894 : aura::SaveProblem {
  static aura::SaveProblem f895(Type<const aura_save_problem_t &> a0) { return aura::SaveProblem(static_cast<decltype(a0)&&>(a0)); }
  static const Type<std::string_view>& f896(const aura::SaveProblem& self) { return self.path; }
  static const Type<std::string_view>& f897(const aura::SaveProblem& self) { return self.expected; }
  static const Type<std::string_view>& f898(const aura::SaveProblem& self) { return self.found; }
};
struct Use900 : aura::SaveSchemaView {
  static Result<> f901(const aura::SaveSchemaView& self, Type<const SaveField &> a0) { return self.add_field(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f902(const aura::SaveSchemaView& self) { return self.name(); }
  static Result<std::uint32_t> f903(const aura::SaveSchemaView& self) { return self.version(); }
  static Result<> f904(const aura::SaveSchemaView& self, Type<std::string_view> a0) { return self.validate(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f905(const aura::SaveSchemaView& self, Type<std::string_view> a0) { return self.normalize(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f906(const aura::SaveSchemaView& self, Type<std::string_view> a0, Type<UnknownFields> a1) { return self.normalize(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
};
struct Use908 : aura::SaveSchema {
  static Result<SaveSchema> f909(Type<std::string_view> a0, Type<std::uint32_t> a1) { return aura::SaveSchema::create(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<SaveSchema> f910(Type<std::string_view> a0) { return aura::SaveSchema::from_json(static_cast<decltype(a0)&&>(a0)); }
};
static constexpr aura::SaveFormat c912 = aura::SaveFormat::json;
static constexpr aura::SaveFormat c913 = aura::SaveFormat::binary;
struct Use914 : aura::SaveMigration {
  static aura::SaveMigration f915(Type<const aura_save_migration_t &> a0) { return aura::SaveMigration(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Id>& f916(const aura::SaveMigration& self) { return self.id; }
  static const Type<std::uint32_t>& f917(const aura::SaveMigration& self) { return self.from_version; }
  static const Type<std::uint32_t>& f918(const aura::SaveMigration& self) { return self.to_version; }
  static const Type<std::string_view>& f919(const aura::SaveMigration& self) { return self.description; }
  static const Type<SaveFormat>& f920(const aura::SaveMigration& self) { return self.format; }
};
struct Use922 : aura::SaveMigrationsView {
  static Result<> f923(const aura::SaveMigrationsView& self, Type<Id> a0) { return self.remove(static_cast<decltype(a0)&&>(a0)); }
  static Result<bool> f924(const aura::SaveMigrationsView& self, Type<std::uint32_t> a0, Type<std::uint32_t> a1) { return self.has_path(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<std::string> f925(const aura::SaveMigrationsView& self, Type<std::string_view> a0, Type<std::uint32_t> a1, Type<std::uint32_t> a2) { return self.migrate(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
};
struct Use927 : aura::SaveMigrations {
  static Result<SaveMigrations> f928() { return aura::SaveMigrations::create(); }
};
static_assert(std::is_same_v<aura::Timestamp, std::chrono::time_point<std::chrono::system_clock, std::chrono::milliseconds>>);
struct Use931 : aura::SaveInfo {
  static const Type<Timestamp>& f932(const aura::SaveInfo& self) { return self.timestamp; }
  static const Type<std::uint64_t>& f933(const aura::SaveInfo& self) { return self.data_size; }
  static const Type<SaveFormat>& f934(const aura::SaveInfo& self) { return self.format; }
  static const Type<std::uint32_t>& f935(const aura::SaveInfo& self) { return self.version; }
  static const Type<bool>& f936(const aura::SaveInfo& self) { return self.compressed; }
  static const Type<bool>& f937(const aura::SaveInfo& self) { return self.from_backup; }
};
struct Use939 : aura::SaveEntry {
  static aura::SaveEntry f940(Type<const aura_save_entry_t &> a0) { return aura::SaveEntry(static_cast<decltype(a0)&&>(a0)); }
  static const Type<Code>& f941(const aura::SaveEntry& self) { return self.code; }
  static const Type<bool>& f942(const aura::SaveEntry& self) { return self.auto_save; }
  static const Type<Seconds>& f943(const aura::SaveEntry& self) { return self.play_time; }
  static const Type<std::string_view>& f944(const aura::SaveEntry& self) { return self.path; }
  static const Type<std::string_view>& f945(const aura::SaveEntry& self) { return self.message; }
  static const Type<std::string_view>& f946(const aura::SaveEntry& self) { return self.id; }
  static const Type<std::string_view>& f947(const aura::SaveEntry& self) { return self.name; }
  static const Type<std::string_view>& f948(const aura::SaveEntry& self) { return self.description; }
  static const Type<std::string_view>& f949(const aura::SaveEntry& self) { return self.metadata; }
};
struct Use951 : aura::SaveSlotView {
  static Result<std::string> f952(const aura::SaveSlotView& self) { return self.id(); }
  static Result<SaveInfo> f953(const aura::SaveSlotView& self) { return self.info(); }
  static Result<> f954(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.set_json(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f955(const aura::SaveSlotView& self, Type<Bytes> a0) { return self.set_binary(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::vector<std::byte>> f956(const aura::SaveSlotView& self) { return self.data(); }
  static Result<std::string> f957(const aura::SaveSlotView& self) { return self.json(); }
  static Result<> f958(const aura::SaveSlotView& self, Type<std::uint32_t> a0) { return self.set_version(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f959(const aura::SaveSlotView& self, Type<bool> a0) { return self.set_compressed(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::string> f960(const aura::SaveSlotView& self) { return self.metadata(); }
  static Result<> f961(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.merge_metadata(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f962(const aura::SaveSlotView& self, Type<std::string_view> a0, Type<std::string_view> a1) { return self.set_metadata_text(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f963(const aura::SaveSlotView& self, Type<std::string_view> a0, Type<double> a1) { return self.set_metadata_number(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f964(const aura::SaveSlotView& self, Type<std::string_view> a0, Type<bool> a1) { return self.set_metadata_bool(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<std::string> f965(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.metadata_text(static_cast<decltype(a0)&&>(a0)); }
  static Result<double> f966(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.metadata_number(static_cast<decltype(a0)&&>(a0)); }
  static Result<bool> f967(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.metadata_bool(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f968(const aura::SaveSlotView& self, Type<SaveSchemaView> a0) { return self.upgrade(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f969(const aura::SaveSlotView& self, Type<SaveSchemaView> a0, Type<SaveMigrationsView> a1) { return self.upgrade(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f970(const aura::SaveSlotView& self, Type<SaveSchemaView> a0, Type<SaveMigrationsView> a1, Type<UnknownFields> a2) { return self.upgrade(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<> f971(const aura::SaveSlotView& self, Type<SaveSchemaView> a0) { return self.validate(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f972(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.write(static_cast<decltype(a0)&&>(a0)); }
  static Result<> f973(const aura::SaveSlotView& self, Type<std::string_view> a0, Type<SaveSchemaView> a1) { return self.write_validated(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<> f974(const aura::SaveSlotView& self, Type<std::string_view> a0) { return self.force_write(static_cast<decltype(a0)&&>(a0)); }
  static Result<std::vector<std::byte>> f975(const aura::SaveSlotView& self) { return self.to_bytes(); }
  static Result<std::string> f976(const aura::SaveSlotView& self) { return self.to_snapshot(); }
};
struct Use978 : aura::SaveSlot {
  static Result<SaveSlot> f979(Type<std::string_view> a0) { return aura::SaveSlot::create(static_cast<decltype(a0)&&>(a0)); }
  static Result<SaveSlot> f980(Type<std::string_view> a0) { return aura::SaveSlot::read(static_cast<decltype(a0)&&>(a0)); }
  static Result<SaveSlot> f981(Type<std::string_view> a0, Type<SaveSchemaView> a1) { return aura::SaveSlot::load(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1)); }
  static Result<SaveSlot> f982(Type<std::string_view> a0, Type<SaveSchemaView> a1, Type<SaveMigrationsView> a2) { return aura::SaveSlot::load(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2)); }
  static Result<SaveSlot> f983(Type<std::string_view> a0, Type<SaveSchemaView> a1, Type<SaveMigrationsView> a2, Type<UnknownFields> a3) { return aura::SaveSlot::load(static_cast<decltype(a0)&&>(a0), static_cast<decltype(a1)&&>(a1), static_cast<decltype(a2)&&>(a2), static_cast<decltype(a3)&&>(a3)); }
  static Result<SaveSlot> f984(Type<Bytes> a0) { return aura::SaveSlot::from_bytes(static_cast<decltype(a0)&&>(a0)); }
  static Result<SaveSlot> f985(Type<std::string_view> a0) { return aura::SaveSlot::from_snapshot(static_cast<decltype(a0)&&>(a0)); }
};
static Result<> f987(Type<std::string_view> a0) { return aura::delete_save(static_cast<decltype(a0)&&>(a0)); }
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
static_assert(std::is_copy_constructible_v<aura::QueueInfo>);
static_assert(std::is_copy_assignable_v<aura::QueueInfo>);
static_assert(std::is_move_constructible_v<aura::QueueInfo>);
static_assert(std::is_move_assignable_v<aura::QueueInfo>);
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
static_assert(std::is_default_constructible_v<aura::GroupConfig>);
static_assert(std::is_copy_constructible_v<aura::GroupConfig>);
static_assert(std::is_copy_assignable_v<aura::GroupConfig>);
static_assert(std::is_move_constructible_v<aura::GroupConfig>);
static_assert(std::is_move_assignable_v<aura::GroupConfig>);
static_assert(std::is_copy_constructible_v<aura::GroupInfo>);
static_assert(std::is_copy_assignable_v<aura::GroupInfo>);
static_assert(std::is_move_constructible_v<aura::GroupInfo>);
static_assert(std::is_move_assignable_v<aura::GroupInfo>);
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
static_assert(std::is_copy_constructible_v<aura::GroupProfile>);
static_assert(std::is_copy_assignable_v<aura::GroupProfile>);
static_assert(std::is_move_constructible_v<aura::GroupProfile>);
static_assert(std::is_move_assignable_v<aura::GroupProfile>);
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
static_assert(std::is_copy_constructible_v<aura::FollowStatus>);
static_assert(std::is_copy_assignable_v<aura::FollowStatus>);
static_assert(std::is_move_constructible_v<aura::FollowStatus>);
static_assert(std::is_move_assignable_v<aura::FollowStatus>);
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
static_assert(std::is_copy_constructible_v<aura::TimerInfo>);
static_assert(std::is_copy_assignable_v<aura::TimerInfo>);
static_assert(std::is_move_constructible_v<aura::TimerInfo>);
static_assert(std::is_move_assignable_v<aura::TimerInfo>);
static_assert(std::is_copy_constructible_v<aura::NamedTimer>);
static_assert(std::is_copy_assignable_v<aura::NamedTimer>);
static_assert(std::is_move_constructible_v<aura::NamedTimer>);
static_assert(std::is_move_assignable_v<aura::NamedTimer>);
static_assert(std::is_copy_constructible_v<aura::Worker>);
static_assert(std::is_copy_assignable_v<aura::Worker>);
static_assert(std::is_move_constructible_v<aura::Worker>);
static_assert(std::is_move_assignable_v<aura::Worker>);
static_assert(std::is_copy_constructible_v<aura::WorkersConfig>);
static_assert(std::is_copy_assignable_v<aura::WorkersConfig>);
static_assert(std::is_move_constructible_v<aura::WorkersConfig>);
static_assert(std::is_move_assignable_v<aura::WorkersConfig>);
static_assert(std::is_copy_constructible_v<aura::BatchProfile>);
static_assert(std::is_copy_assignable_v<aura::BatchProfile>);
static_assert(std::is_move_constructible_v<aura::BatchProfile>);
static_assert(std::is_move_assignable_v<aura::BatchProfile>);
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
static_assert(std::is_copy_constructible_v<aura::PeerEvent>);
static_assert(std::is_copy_assignable_v<aura::PeerEvent>);
static_assert(std::is_move_constructible_v<aura::PeerEvent>);
static_assert(std::is_move_assignable_v<aura::PeerEvent>);
static_assert(std::is_copy_constructible_v<aura::PeerStats>);
static_assert(std::is_copy_assignable_v<aura::PeerStats>);
static_assert(std::is_move_constructible_v<aura::PeerStats>);
static_assert(std::is_move_assignable_v<aura::PeerStats>);
static_assert(std::is_copy_constructible_v<aura::Effect>);
static_assert(std::is_copy_assignable_v<aura::Effect>);
static_assert(std::is_move_constructible_v<aura::Effect>);
static_assert(std::is_move_assignable_v<aura::Effect>);
static_assert(std::is_copy_constructible_v<aura::Desync>);
static_assert(std::is_copy_assignable_v<aura::Desync>);
static_assert(std::is_move_constructible_v<aura::Desync>);
static_assert(std::is_move_assignable_v<aura::Desync>);
static_assert(std::is_copy_constructible_v<aura::Prediction>);
static_assert(std::is_copy_assignable_v<aura::Prediction>);
static_assert(std::is_move_constructible_v<aura::Prediction>);
static_assert(std::is_move_assignable_v<aura::Prediction>);
static_assert(std::is_default_constructible_v<aura::RollbackConfig>);
static_assert(std::is_copy_constructible_v<aura::RollbackConfig>);
static_assert(std::is_copy_assignable_v<aura::RollbackConfig>);
static_assert(std::is_move_constructible_v<aura::RollbackConfig>);
static_assert(std::is_move_assignable_v<aura::RollbackConfig>);
static_assert(std::is_copy_constructible_v<aura::RollbackStateConfig>);
static_assert(std::is_copy_assignable_v<aura::RollbackStateConfig>);
static_assert(std::is_move_constructible_v<aura::RollbackStateConfig>);
static_assert(std::is_move_assignable_v<aura::RollbackStateConfig>);
static_assert(std::is_copy_constructible_v<aura::RollbackStats>);
static_assert(std::is_copy_assignable_v<aura::RollbackStats>);
static_assert(std::is_move_constructible_v<aura::RollbackStats>);
static_assert(std::is_move_assignable_v<aura::RollbackStats>);
static_assert(std::is_default_constructible_v<aura::RollbackView>);
static_assert(std::is_copy_constructible_v<aura::RollbackView>);
static_assert(std::is_copy_assignable_v<aura::RollbackView>);
static_assert(std::is_move_constructible_v<aura::RollbackView>);
static_assert(std::is_move_assignable_v<aura::RollbackView>);
static_assert(std::is_default_constructible_v<aura::Rollback>);
static_assert(std::is_move_constructible_v<aura::Rollback>);
static_assert(std::is_move_assignable_v<aura::Rollback>);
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
