#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>
    /// Runs a frame's phases: systems in order, the simulation at a fixed step, and deferred work within a budget.
    /// </summary>
    public sealed unsafe partial class Scheduler : AuraObject
    {
        private Profiler? _profiler;
        private Recorder? _recorder;
        private Playback? _playback;

        /// <summary>Makes a scheduler, which the caller disposes.</summary>
        public Scheduler(SchedulerOptions? options = null)
        {
            aura_scheduler_desc_t desc = (options ?? new SchedulerOptions()).Describe(Errors);
            desc.on_error = Trampolines.Notify;
            aura_scheduler_t* scheduler;
            Calls.Adopt(desc.user, aura_scheduler_create(&desc, &scheduler));
            Own(scheduler);
            (Budget, Commands) = BorrowParts();
        }

        internal Scheduler(Engine owner, void* handle) : base(owner, handle) => (Budget, Commands) = BorrowParts();

        /// <summary>
        /// A system, a queue or a timer has thrown, and the frame goes on. With no handler, the failure goes to
        /// <see cref="AuraRuntime.UnhandledError"/>.
        /// </summary>
        public event Action<CallbackError> Error
        {
            add => Errors.Handlers += value;
            remove => Errors.Handlers -= value;
        }

        /// <summary>The budget that the deferred queues share.</summary>
        public Budget Budget { get; }

        /// <summary>The commands for this scheduler's ticks.</summary>
        public Commands Commands { get; }

        /// <summary>Explains where the frames' time went.</summary>
        public Profiler Profiler => _profiler ??= new Profiler(this);

        /// <summary>Records the ticks' commands.</summary>
        public Recorder Recorder => _recorder ??= new Recorder(this);

        /// <summary>Plays a recording.</summary>
        public Playback Playback => _playback ??= new Playback(this);

        /// <summary>Where time stands. Any thread.</summary>
        public SchedulerStats Stats
        {
            get
            {
                aura_scheduler_stats_t stats;
                Check(aura_scheduler_stats(Raw, &stats, (nuint)sizeof(aura_scheduler_stats_t)));
                return new SchedulerStats(stats);
            }
        }

        /// <summary>Whether Fixed and Update are stopped.</summary>
        public bool IsPaused
        {
            get => Settings.paused != 0;
            set => Check(value ? aura_scheduler_pause(Raw) : aura_scheduler_resume(Raw));
        }

        /// <summary>What simulated time is multiplied by.</summary>
        public double TimeScale
        {
            get => Settings.time_scale;
            set => Check(aura_scheduler_set_time_scale(Raw, value));
        }

        /// <summary>The step, in seconds. Changing it keeps alpha.</summary>
        public double FixedDt
        {
            get => Settings.fixed_dt;
            set => Check(aura_scheduler_set_fixed_dt(Raw, value));
        }

        /// <summary>The most steps in a frame.</summary>
        public int MaxSubsteps
        {
            get => (int)Settings.max_substeps;
            set => Check(aura_scheduler_set_max_substeps(Raw, Calls.Count(value, nameof(MaxSubsteps))));
        }

        /// <summary>A longer frame counts as this long.</summary>
        public double MaxFrameSeconds
        {
            get => Settings.max_frame_seconds;
            set => Check(aura_scheduler_set_max_frame_seconds(Raw, value));
        }

        /// <summary>A frame within this many milliseconds of whole steps counts as exactly those. 0 is off.</summary>
        public double SnapMs
        {
            get => Settings.snap_ms;
            set => Check(aura_scheduler_set_snap_ms(Raw, value));
        }

        /// <summary>How frame times are filtered.</summary>
        public Smoothing Smoothing
        {
            get => (Smoothing)Settings.smoothing;
            set => Check(aura_scheduler_set_smoothing(Raw, (uint)value));
        }

        /// <summary>The display's rate, for smoothing; 0 is no hint.</summary>
        public double RefreshHintHz
        {
            get => Settings.refresh_hint_hz;
            set => Check(aura_scheduler_set_refresh_hint_hz(Raw, value));
        }

        /// <summary>
        /// The rate of <see cref="Run()"/> and the cap on <see cref="Pump"/>. 0 is the step's rate and no cap.
        /// </summary>
        public double TargetFps
        {
            get => Settings.target_fps;
            set => Check(aura_scheduler_set_target_fps(Raw, value));
        }

        internal aura_scheduler_t* Raw => (aura_scheduler_t*)Handle;

        private aura_scheduler_settings_t Settings
        {
            get
            {
                aura_scheduler_settings_t settings;
                Check(aura_scheduler_settings(Raw, &settings, (nuint)sizeof(aura_scheduler_settings_t)));
                return settings;
            }
        }

        /// <summary>Runs one frame. A NaN, infinite or negative time is no time.</summary>
        public void Frame(double seconds, FrameFlags flags = FrameFlags.None)
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_frame(Raw, seconds, (uint)flags));
        }

        /// <summary>Runs one frame.</summary>
        public void Frame(TimeSpan elapsed, FrameFlags flags = FrameFlags.None) => Frame(elapsed.TotalSeconds, flags);

        /// <summary>Opens a frame that the host runs in parts, and runs no phase yet.</summary>
        public void BeginFrame(double seconds, FrameFlags flags = FrameFlags.None)
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_begin_frame(Raw, seconds, (uint)flags));
        }

        /// <summary>Runs the open frame up to and including a phase. One already passed does nothing.</summary>
        public void RunThrough(Phase phase)
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_run_through(Raw, (uint)phase));
        }

        /// <summary>Runs the rest of the open frame and closes it.</summary>
        public void EndFrame()
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_end_frame(Raw));
        }

        /// <summary>Runs Fixed once, for a host with its own step.</summary>
        public void Tick()
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_tick(Raw));
        }

        /// <summary>
        /// Runs exact, unrendered frames of <c>dt</c> seconds at once, for scenarios and tests. 0 is the step.
        /// </summary>
        public void Advance(double seconds, double dt = 0)
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_advance(Raw, seconds, dt));
        }

        /// <summary>Runs exact, unrendered frames of one step each at once.</summary>
        public void Advance(TimeSpan time) => Advance(time.TotalSeconds);

        /// <summary>Supplies the alpha of frames under <see cref="FrameFlags.HostTicks"/>.</summary>
        public void SetAlpha(double alpha) => Check(aura_scheduler_set_alpha(Raw, alpha));

        /// <summary>Sets the next step's index, with no catching up.</summary>
        public void SetTick(ulong tick) => Check(aura_scheduler_set_tick(Raw, tick));

        /// <summary>Forgets the pending time, such as after a load.</summary>
        public void ResetClock() => Check(aura_scheduler_reset_clock(Raw));

        /// <summary>Runs frames at <see cref="TargetFps"/> until <see cref="Stop"/>.</summary>
        public void Run()
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_run(Raw));
        }

        /// <summary>Makes <see cref="Run()"/> return after the frame in progress. Any thread.</summary>
        public void Stop() => Check(aura_scheduler_stop(Raw));

        /// <summary>Runs the frame for one display callback, given its timestamp.</summary>
        public void Pump(ulong nowNanoseconds)
        {
            using FrameLock.Hold hold = FrameLock.Enter();
            CheckAll(aura_scheduler_pump(Raw, nowNanoseconds));
        }

        /// <summary>Says that the host is back from the background: the loop's next frame takes no time.</summary>
        public void Wake() => Check(aura_scheduler_wake(Raw));

        /// <summary>
        /// Replaces the hook that gets the real seconds before each frame of <see cref="Run()"/> and <see cref="Pump"/>,
        /// and gives that frame's flags.
        /// </summary>
        public void SetFrameHook(Func<double, FrameFlags> hook)
        {
            Calls.Required(hook, nameof(hook));
            void* user = new SimpleCallback(argument =>
            {
                var call = (Arguments*)argument;
                *(uint*)call->Output = (uint)hook(call->Seconds);
            }).Hold();
            Calls.Adopt(user, aura_scheduler_set_frame_hook(Raw, Trampolines.Hook, user, Trampolines.Release), this);
        }

        /// <summary>Removes the frame hook.</summary>
        public void ClearFrameHook() => Check(aura_scheduler_clear_frame_hook(Raw));

        /// <summary>Drops every system, timer, queue and command. The object must still be disposed.</summary>
        public void Shutdown()
        {
            if (!IsBorrowed)
            {
                CleanUp();
            }

            Check(aura_scheduler_dispose(Raw));
        }

        private protected override int Destroy() => aura_scheduler_destroy(Raw);

        private (Budget, Commands) BorrowParts()
        {
            aura_budget_t* budget;
            aura_commands_t* commands;
            Check(aura_scheduler_budget(Raw, &budget));
            Check(aura_scheduler_commands(Raw, &commands));
            return (new Budget(this, budget), new Commands(this, commands));
        }
    }
}
