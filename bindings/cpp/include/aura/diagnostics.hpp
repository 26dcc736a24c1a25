// Counters, gauges and timers.
#pragma once

#include "detail/hooks.hpp"
#include "handle.hpp"

namespace aura {

enum class MetricKind : std::uint32_t {
  counter = AURA_METRIC_COUNTER,
  gauge = AURA_METRIC_GAUGE,
  timer = AURA_METRIC_TIMER,
};

/// One metric of a snapshot. Its name and history are valid during the visit.
struct Metric {
  explicit Metric(const aura_metric_t& raw) noexcept
      : name(raw.name),
        updates(raw.updates),
        value(raw.value),
        least(raw.least),
        greatest(raw.greatest),
        mean(raw.mean),
        history(raw.history),
        history_count(raw.history_count),
        kind(static_cast<MetricKind>(raw.kind)) {}

  std::string_view name;
  std::uint64_t updates;
  double value, least, greatest, mean;
  const double* history;
  std::size_t history_count;
  MetricKind kind;
};

class DiagnosticsSnapshotView : public View<aura_diagnostics_snapshot_t> {
 public:
  using View::View;

  /// `visitor(const Metric&)`.
  template <class F>
  Result<> visit(F&& visitor) const {
    return detail::visit<Metric, aura_metric_t>(visitor, aura_diagnostics_snapshot_visit, handle_);
  }
  Result<std::string> json() const { return detail::get_buffer(aura_diagnostics_snapshot_json, handle_); }
};

/// A copy of every metric, which never changes.
class DiagnosticsSnapshot : public Owner<DiagnosticsSnapshotView, detail::Fn<aura_diagnostics_snapshot_destroy>> {
 public:
  using Owner::Owner;
};

class DiagnosticsConfig {
 public:
  DiagnosticsConfig& history(std::uint32_t count) {
    desc_.history = count;
    return *this;
  }

  /// `now()` gives a monotonic std::chrono duration.
  template <class F>
  DiagnosticsConfig& clock(F now) {
    desc_.clock = detail::set_clock(slots_, std::move(now));
    return *this;
  }

 private:
  friend class Diagnostics;

  aura_diagnostics_desc_t desc_ = detail::defaults(aura_diagnostics_desc_init);
  detail::Slots slots_;
};

/// Each call takes a metric's name or, for hot paths, the id that `resolve` gave.
class DiagnosticsView : public View<aura_diagnostics_t> {
 public:
  using View::View;

  Result<Id> resolve(std::string_view name, MetricKind kind) const {
    return detail::get<Id>(aura_diagnostics_resolve, handle_, name, kind);
  }

  Result<> add(Id counter, double amount = 1) const {
    return detail::call(aura_diagnostics_add, handle_, counter, amount);
  }
  Result<> add(std::string_view counter, double amount = 1) const {
    return detail::call(aura_diagnostics_add_named, handle_, counter, amount);
  }

  Result<> set(Id gauge, double reading) const { return detail::call(aura_diagnostics_set, handle_, gauge, reading); }
  Result<> set(std::string_view gauge, double reading) const {
    return detail::call(aura_diagnostics_set_named, handle_, gauge, reading);
  }

  Result<> begin(Id timer) const { return detail::call(aura_diagnostics_begin, handle_, timer); }
  Result<> begin(std::string_view timer) const { return detail::call(aura_diagnostics_begin_named, handle_, timer); }

  Result<Milliseconds> end(Id timer) const {
    return detail::get<Milliseconds, double>(aura_diagnostics_end, handle_, timer);
  }
  Result<Milliseconds> end(std::string_view timer) const {
    return detail::get<Milliseconds, double>(aura_diagnostics_end_named, handle_, timer);
  }

  Result<> record(Id timer, Milliseconds time) const {
    return detail::call(aura_diagnostics_record, handle_, timer, time);
  }
  Result<> record(std::string_view timer, Milliseconds time) const {
    return detail::call(aura_diagnostics_record_named, handle_, timer, time);
  }

  Result<double> value(Id metric) const { return detail::get<double>(aura_diagnostics_value, handle_, metric); }
  Result<double> value(std::string_view metric) const {
    return detail::get<double>(aura_diagnostics_value_named, handle_, metric);
  }

  /// Copies every metric. Any thread.
  Result<DiagnosticsSnapshot> snapshot() const {
    return detail::create<DiagnosticsSnapshot>(aura_diagnostics_snapshot_create, handle_);
  }
  /// Zeroes every metric.
  Result<> reset() const { return detail::call(aura_diagnostics_reset, handle_); }
  Result<> dispose() const { return detail::call(aura_diagnostics_dispose, handle_); }
};

class Diagnostics : public Owner<DiagnosticsView, detail::Fn<aura_diagnostics_destroy>> {
 public:
  using Owner::Owner;

  static Result<Diagnostics> create(const DiagnosticsConfig& config = {}) {
    return config.slots_.lend(config.desc_,
                              [](auto* desc) { return detail::create<Diagnostics>(aura_diagnostics_create, desc); });
  }
};

}  // namespace aura
