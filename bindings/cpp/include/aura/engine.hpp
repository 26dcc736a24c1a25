// The engine: a scheduler with a lifecycle, plugins and services.
#pragma once

#include "diagnostics.hpp"
#include "events.hpp"
#include "logger.hpp"
#include "scheduler.hpp"
#include "scope.hpp"
#include "tasks.hpp"

namespace aura {

enum class EngineState : std::uint32_t {
  created = AURA_STATE_CREATED,
  initializing = AURA_STATE_INITIALIZING,
  initialized = AURA_STATE_INITIALIZED,
  running = AURA_STATE_RUNNING,
  stopped = AURA_STATE_STOPPED,
  failed = AURA_STATE_FAILED,
  disposed = AURA_STATE_DISPOSED,
};

/// Returns the name of a state as a static string, such as "running".
inline const char* name_of(EngineState state) noexcept { return aura_state_name(detail::lower(state)); }

struct StateChange {
  explicit StateChange(const aura_state_change_t& raw) noexcept
      : old_state(static_cast<EngineState>(raw.old_state)), new_state(static_cast<EngineState>(raw.new_state)) {}

  EngineState old_state, new_state;
};

template <>
struct detail::Wire<StateChange> {
  using Type = aura_state_change_t;
};

/// The event that an engine publishes whenever its state changes.
constexpr Event<StateChange> state_changed_event{AURA_EVENT_STATE_CHANGED};

class EngineConfig {
 public:
  EngineConfig& scheduler(SchedulerConfig config) {
    scheduler_ = std::move(config);
    return *this;
  }
  EngineConfig& target_fps(double fps) {
    desc_.target_fps = fps;
    return *this;
  }
  EngineConfig& auto_start(bool on = true) {
    desc_.auto_start = detail::lower(on);
    return *this;
  }
  EngineConfig& diagnostics_history(std::uint32_t count) {
    desc_.diagnostics_history = count;
    return *this;
  }

 private:
  friend class Engine;

  aura_engine_desc_t desc_ = detail::defaults(aura_engine_desc_init);
  SchedulerConfig scheduler_;
};

struct EngineSettings {
  explicit EngineSettings(const aura_engine_settings_t& raw) noexcept
      : target_fps(raw.target_fps),
        run_fps(raw.run_fps),
        diagnostics_history(raw.diagnostics_history),
        auto_start(raw.auto_start != 0) {}

  double target_fps, run_fps;
  std::uint32_t diagnostics_history;
  bool auto_start;
};

class EngineView : public View<aura_engine_t> {
 public:
  using View::View;

  SchedulerView scheduler() const noexcept { return part<SchedulerView>(aura_engine_scheduler); }
  TasksView tasks() const noexcept { return part<TasksView>(aura_engine_tasks); }
  EventsView events() const noexcept { return part<EventsView>(aura_engine_events); }
  DiagnosticsView diagnostics() const noexcept { return part<DiagnosticsView>(aura_engine_diagnostics); }
  LoggerView logger() const noexcept { return part<LoggerView>(aura_engine_logger); }
  ScopeView scope() const noexcept { return part<ScopeView>(aura_engine_scope); }

  /// Adds a plugin made of two callbacks, `on_init(EngineView)` and `on_dispose(EngineView)`. Either may leave out the
  /// parameter.
  template <class Init, class Dispose>
  Result<> add_plugin(std::string_view name, Init on_init, Dispose on_dispose) const {
    if (detail::is_null(on_init) || detail::is_null(on_dispose)) return detail::null_callback();
    struct Pair {
      Init first;
      Dispose second;
    };
    return add_boxed(
        name, Pair{std::move(on_init), std::move(on_dispose)},
        [](void* user, Raw engine) noexcept { return enter(static_cast<Pair*>(user)->first, engine); },
        [](void* user, Raw engine) noexcept { return enter(static_cast<Pair*>(user)->second, engine); });
  }

  /// Adds a plugin that is either an `on_init` callback alone, or an object with `init(EngineView)` and optionally
  /// `dispose(EngineView)`. Lend an object by pointer, or hand it over by move or smart pointer.
  template <class Given>
  Result<> add_plugin(std::string_view name, Given&& plugin) const {
    using P = std::decay_t<Given>;
    if constexpr (std::is_invocable_v<P&, EngineView> || std::is_invocable_v<P&>) {
      return add_plugin(name, std::forward<Given>(plugin), [] {});
    } else {
      static_assert(!std::is_lvalue_reference_v<Given> || detail::has<detail::Dereferenced, P>,
                    "the engine would initialize a copy: pass &plugin to lend it, or std::move(plugin) to give it");
      using Object = detail::ObjectOf<P>;
      static_assert(detail::has<DisposeIn, Object> || !detail::has<BareDispose, Object>,
                    "a plugin's dispose takes an aura::EngineView");
      aura_plugin_fn on_dispose = nullptr;
      if constexpr (detail::has<DisposeIn, Object>) {
        on_dispose = [](void* user, Raw engine) noexcept {
          return detail::guard([&] { return detail::object_of(*static_cast<P*>(user)).dispose(EngineView(engine)); });
        };
      }
      const aura_plugin_fn on_init = [](void* user, Raw engine) noexcept {
        return detail::guard([&] { return detail::object_of(*static_cast<P*>(user)).init(EngineView(engine)); });
      };
      return add_boxed(name, std::forward<Given>(plugin), on_init, on_dispose);
    }
  }

  /// Calls `listener(StateChange)` whenever the engine's state changes.
  template <class F>
  Result<Registration> on_state_changed(F listener) const {
    const aura_state_fn call_listener = detail::show<F, StateChange>;
    return add_listener(std::move(listener), aura_engine_on_state_changed, call_listener);
  }
  /// Calls `listener(const Frame&)` at the end of each frame, after CLEANUP.
  template <class F>
  Result<Registration> on_frame(F listener) const {
    const aura_system_fn call_listener = detail::show<F, Frame>;
    return add_listener(std::move(listener), aura_engine_on_frame, call_listener);
  }
  /// Calls `handler(const Failure&)` whenever a system, queue, timer, task or listener fails.
  template <class F>
  Result<Registration> on_error(F handler) const {
    const aura_error_fn call_handler = [](void* user, const aura_error_t* error) noexcept {
      detail::complain("the error handler", detail::show<F, Failure>(user, error));
    };
    return add_listener(std::move(handler), aura_engine_on_error, call_handler);
  }

  Result<EngineState> state() const { return detail::get<EngineState, std::uint32_t>(aura_engine_state, handle_); }
  Result<EngineSettings> settings() const {
    return detail::get_sized<EngineSettings, aura_engine_settings_t>(aura_engine_settings, handle_);
  }

  Result<> init() const { return detail::call(aura_engine_init, handle_); }
  Result<> start() const { return detail::call(aura_engine_start, handle_); }
  Result<> stop() const { return detail::call(aura_engine_stop, handle_); }
  Result<> step(Seconds time) const { return detail::call(aura_engine_step, handle_, time); }
  Result<> run() const { return detail::call(aura_engine_run, handle_); }
  /// Runs the frame for one display callback. `now` is the callback's timestamp, and may count from any epoch.
  Result<> pump(std::chrono::nanoseconds now) const {
    return detail::call(aura_engine_pump, handle_, detail::stamp(now));
  }
  Result<> wake() const { return detail::call(aura_engine_wake, handle_); }
  Result<> set_target_fps(double fps) const { return detail::call(aura_engine_set_target_fps, handle_, fps); }

  Result<> dispose() const { return detail::call(aura_engine_dispose, handle_); }
  /// Calls `visit(const Failure&)` with each failure of the last `dispose` or initialization that failed.
  template <class F>
  Result<> failures(F&& visit) const {
    return detail::visit_unfailing<Failure, aura_error_t>(visit, aura_engine_failures, handle_);
  }

 private:
  template <class P>
  using DisposeIn = decltype(std::declval<P&>().dispose(std::declval<EngineView>()));
  template <class P>
  using BareDispose = decltype(std::declval<P&>().dispose());

  template <class F>
  static aura_status_t enter(F& callback, Raw engine) noexcept {
    return detail::guard([&] { return detail::apply(callback, EngineView(engine)); });
  }

  /// These listeners are added through the engine but removed through its event bus, so the registration keeps the bus.
  template <class F, class Function, class Call>
  Result<Registration> add_listener(F listener, Function function, Call call_listener) const {
    const auto add = [function, engine = handle_](aura_events_t*, auto... rest) { return function(engine, rest...); };
    return detail::add<aura_events_off>(std::move(listener), add, events().raw(), call_listener);
  }

  template <class P>
  Result<> add_boxed(std::string_view name, P plugin, aura_plugin_fn on_init, aura_plugin_fn on_dispose) const {
    if (Result<> text = detail::whole(name); !text) return text;
    const detail::Text text(name);
    return detail::adopt(std::move(plugin), [&](void* user, aura_release_fn free_user) {
      aura_plugin_desc_t desc = detail::defaults(aura_plugin_desc_init);
      desc.name = text;
      desc.init = on_init;
      desc.dispose = on_dispose;
      desc.user = user;
      desc.release = free_user;
      return detail::call(aura_engine_add_plugin, handle_, &desc);
    });
  }
};

class Engine : public Owner<EngineView, detail::Fn<aura_engine_destroy>> {
 public:
  using Owner::Owner;

  static Result<Engine> create(const EngineConfig& config = {}) {
    return config.scheduler_.slots_.lend(config.scheduler_.desc_, [&](const aura_scheduler_desc_t* inner) {
      aura_engine_desc_t desc = config.desc_;
      desc.scheduler = inner;
      return detail::create<Engine>(aura_engine_create, &desc);
    });
  }
};

}  // namespace aura
