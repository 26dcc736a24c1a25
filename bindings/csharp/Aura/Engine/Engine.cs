#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>A scheduler with a lifecycle, plugins and services.</summary>
    public sealed unsafe partial class Engine : AuraObject
    {
        /// <summary>Makes an engine, which the caller disposes.</summary>
        public Engine(EngineOptions? options = null)
        {
            options ??= new EngineOptions();
            aura_engine_desc_t desc;
            aura_engine_desc_init(&desc, (nuint)sizeof(aura_engine_desc_t));
            (desc.target_fps, desc.auto_start) = (options.TargetFps, options.AutoStart ? 1u : 0u);
            if (options.DiagnosticsHistory is int history)
            {
                desc.diagnostics_history = Calls.Count(history, nameof(options.DiagnosticsHistory));
            }

            // No `on_error`: the bus hears of every failure, its own listeners' too.
            aura_scheduler_desc_t scheduler = (options.Scheduler ?? new SchedulerOptions()).Describe(Errors);
            desc.scheduler = &scheduler;
            aura_engine_t* engine;
            Calls.Adopt(scheduler.user, aura_engine_create(&desc, &engine));
            Own(engine);

            void* part;
            Check(aura_engine_scheduler(engine, (aura_scheduler_t**)&part));
            Scheduler = new Scheduler(this, part);
            Check(aura_engine_tasks(engine, (aura_tasks_t**)&part));
            Tasks = Scheduler.Tasks = new Tasks(this, part);
            Check(aura_engine_events(engine, (aura_events_t**)&part));
            Events = new Events(this, part);
            Check(aura_engine_diagnostics(engine, (aura_diagnostics_t**)&part));
            Diagnostics = new Diagnostics(this, part);
            Check(aura_engine_logger(engine, (aura_logger_t**)&part));
            Logger = new Logger(this, part);
            Check(aura_engine_scope(engine, (aura_scope_t**)&part));
            Scope = new Scope(this, part);
            RouteErrors();
        }

        private delegate int Listening(void* user, ulong* id);

        /// <summary>
        /// A system, a timer, a queue, a task or a listener has thrown, and the frame goes on. With no handler, the
        /// failure goes to <see cref="AuraRuntime.UnhandledError"/>.
        /// </summary>
        public event Action<CallbackError> Error
        {
            add => Errors.Handlers += value;
            remove => Errors.Handlers -= value;
        }

        /// <summary>A frame driven through it, with flags, split or host-ticked, is the engine's frame.</summary>
        public Scheduler Scheduler { get; }

        /// <summary>The queue that each frame runs after the Tasks phase.</summary>
        public Tasks Tasks { get; }

        /// <summary>The bus for the game's events.</summary>
        public Events Events { get; }

        /// <summary>The metrics, among them the counter "frames".</summary>
        public Diagnostics Diagnostics { get; }

        /// <summary>The root logger, which also gets the library's own messages.</summary>
        public Logger Logger { get; }

        /// <summary>The root scope, which is disposed after the plugins.</summary>
        public Scope Scope { get; }

        /// <summary>Where it is in its life. It can be read after disposal. Any thread.</summary>
        public EngineState State
        {
            get
            {
                uint state = AURA_STATE_DISPOSED;
                int status = aura_engine_state(Raw, &state);
                Check(status == AURA_ERR_INVALID_HANDLE ? AURA_OK : status);
                return (EngineState)state;
            }
        }

        /// <summary>
        /// The rate of <see cref="Run()"/> and the cap on <see cref="Pump"/>. It can change while running.
        /// </summary>
        public double TargetFps
        {
            get => Settings.target_fps;
            set => Check(aura_engine_set_target_fps(Raw, value));
        }

        /// <summary>
        /// The rate that <see cref="Run()"/> keeps: <see cref="TargetFps"/>, or the step's rate if that is 0.
        /// </summary>
        public double RunFps => Settings.run_fps;

        /// <summary>Whether it starts as soon as it is initialized.</summary>
        public bool AutoStart => Settings.auto_start != 0;

        /// <summary>How many of its latest values each metric keeps.</summary>
        public int DiagnosticsHistory => (int)Settings.diagnostics_history;

        private aura_engine_t* Raw => (aura_engine_t*)Handle;

        private aura_engine_settings_t Settings
        {
            get
            {
                aura_engine_settings_t settings;
                Check(aura_engine_settings(Raw, &settings, (nuint)sizeof(aura_engine_settings_t)));
                return settings;
            }
        }

        /// <summary>Adds a plugin, before the engine is initialized.</summary>
        public void AddPlugin(IPlugin plugin) =>
            AddPlugin(Calls.Required(plugin, nameof(plugin)).Name, plugin.Init, plugin.Dispose);

        /// <summary>Adds a plugin made of delegates, before the engine is initialized.</summary>
        public void AddPlugin(string name, Action<Engine>? init, Action<Engine>? dispose = null)
        {
            aura_plugin_desc_t desc;
            aura_plugin_desc_init(&desc, (nuint)sizeof(aura_plugin_desc_t));
            using var text = new Utf8(name);
            desc.name = text;
            (desc.init, desc.dispose, desc.release) = (Trampolines.RunWith, Trampolines.Undo, Trampolines.Release);
            desc.user = new PluginCallback(this, init, dispose).Hold();
            Calls.Adopt(desc.user, aura_engine_add_plugin(Raw, &desc), this);
        }

        /// <summary>
        /// Initializes the plugins in order, unless that has been done. If one throws, those before it are disposed,
        /// the engine has failed, and this throws <see cref="CallbackFailuresException"/>.
        /// </summary>
        public void Init()
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_engine_init(Raw));
        }

        /// <summary>Goes from initialized or stopped to running.</summary>
        public void Start() => Check(aura_engine_start(Raw));

        /// <summary>Goes from running to stopped, and otherwise does nothing. Any thread.</summary>
        public void Stop() => Check(aura_engine_stop(Raw));

        /// <summary>Initializes if needed, and runs one frame. It need not be running.</summary>
        public void Step(double seconds)
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_engine_step(Raw, seconds));
        }

        /// <summary>Initializes if needed, and runs one frame.</summary>
        public void Step(TimeSpan elapsed) => Step(elapsed.TotalSeconds);

        /// <summary>Initializes and starts if needed, and runs frames until it is stopped or disposed.</summary>
        public void Run()
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_engine_run(Raw));
        }

        /// <summary>Runs the frame for one display callback, given its timestamp, if the engine is running.</summary>
        public void Pump(ulong nowNanoseconds)
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            Check(aura_engine_pump(Raw, nowNanoseconds));
        }

        /// <summary>Says that the host is back from the background: the loop's next frame takes no time.</summary>
        public void Wake() => Check(aura_engine_wake(Raw));

        /// <summary>Adds a listener for the end of each frame.</summary>
        public Registration OnFrame(FrameCallback listener)
        {
            Calls.Required(listener, nameof(listener));
            return Listen(
                context => listener(new FrameContext(context, Scheduler)),
                (user, id) => aura_engine_on_frame(Raw, Trampolines.RunWith, user, Trampolines.Release, id));
        }

        /// <summary>Adds a listener for each change of <see cref="State"/>.</summary>
        public Registration OnStateChanged(Action<StateChange> listener)
        {
            Calls.Required(listener, nameof(listener));
            return Listen(
                change => listener(new StateChange(*(aura_state_change_t*)change)),
                (user, id) => aura_engine_on_state_changed(Raw, Trampolines.RunWith, user, Trampolines.Release, id));
        }

        internal void RouteErrors() => Listen(
            error => Errors.Report(Thrown.Claim((aura_error_t*)error)),
            (user, id) => aura_engine_on_error(Raw, Trampolines.Notify, user, Trampolines.Release, id));

        private protected override Exception Gather() =>
            Calls.Gather(user => aura_engine_failures(Raw, Trampolines.Notify, user));

        private protected override void CleanUp()
        {
            Tasks.Continuations.Close();
            // From a callback it would be put off until the handle has ended, and disposers could not use the engine.
            if (Thrown.Depth == 0)
            {
                ThrowIfAnyFailed(aura_engine_dispose(Raw));
            }
        }

        private protected override int Destroy() => aura_engine_destroy(Raw);

        private void StopUnlessDisposed() => _ = aura_engine_stop(Raw);

        private Registration Listen(RawCallback listener, Listening add)
        {
            void* user = new SimpleCallback(listener).Hold();
            ulong id;
            Calls.Adopt(user, add(user, &id), this);
            return Events.ListenerOf(id);
        }

        private sealed class PluginCallback : Callback
        {
            private readonly Engine _engine;
            private readonly Action<Engine>? _init, _dispose;

            internal PluginCallback(Engine engine, Action<Engine>? init, Action<Engine>? dispose)
            {
                (_engine, _init, _dispose) = (engine, init, dispose);
            }

            internal override void Run(Role role, void* argument) =>
                (role == Role.Undo ? _dispose : _init)?.Invoke(_engine);
        }
    }
}
