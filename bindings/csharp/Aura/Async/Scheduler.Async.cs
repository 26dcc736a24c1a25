#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Threading;
    using System.Threading.Tasks;
    using Aura.Interop;
    using static Aura.Interop.Native;

    public sealed unsafe partial class Scheduler
    {
        private readonly Dictionary<ulong, WaitList>?[] _phaseWaits = new Dictionary<ulong, WaitList>?[AURA_PHASE_COUNT];
        private WaitTimers? _timers;
        private Tasks? _tasks;
        private Waits? _waits;

        /// <summary>The engine's queue. A scheduler with no engine makes one when async code first needs it.</summary>
        internal Tasks Tasks
        {
            get => _tasks ??= Tasks.CreateFor(this);
            set => _tasks = value;
        }

        internal Waits Waits
        {
            get
            {
                FrameLock.RefuseInParallelSystem("await");
                return _waits ??= new Waits(this, Tasks);
            }
        }

        internal bool HasWaitsOnTicks => _waits?.HasAny(wait => wait.Timer?.IsOnTicks == true) == true;

        /// <summary>
        /// Runs an async method now, up to its first <c>await</c>. Every <c>await</c> in it resumes on the frame's
        /// thread, and its exception goes to <see cref="Error"/>. Call it from a callback, or between frames.
        /// </summary>
        public void StartTask(Func<Task> method)
        {
            FrameLock.RefuseInParallelSystem("start an async method");
            Tasks.StartNow(Calls.Required(method, nameof(method)));
        }

        /// <summary>
        /// Waits for the next tick to begin, and resumes inside it, after the systems of Fixed. Under a rollback every
        /// wait on ticks throws <see cref="LifecycleException"/>, because a method cannot be rewound.
        /// </summary>
        /// <param name="token">Cancels the wait. It may be cancelled on any thread.</param>
        /// <param name="group">The wait follows this group's switch and time scale, and is cancelled with it.</param>
        public ValueTask NextTick(CancellationToken token = default, SystemGroup? group = null) =>
            WaitTicks(1, token, group);

        /// <summary>As <see cref="NextTick"/>, for a number of ticks. A count of 0 does not wait.</summary>
        public ValueTask WaitTicks(long count, CancellationToken token = default, SystemGroup? group = null)
        {
            RefuseTicksUnderRollback(TimerClock.Ticks);
            if (count == 0 && !token.IsCancellationRequested)
            {
                return default;
            }

            aura_timer_desc_t desc = DescribeTimer(TimerClock.Ticks, group);
            desc.delay_ticks = CountTicks(count, nameof(count));
            return WaitForTimer(desc, token, group);
        }

        /// <summary>Waits for a time on a clock, and resumes where that clock's timers fire.</summary>
        public ValueTask Delay(
            TimeSpan delay,
            TimerClock clock = TimerClock.Ticks,
            CancellationToken token = default,
            SystemGroup? group = null)
        {
            RefuseTicksUnderRollback(clock);
            aura_timer_desc_t desc = DescribeTimer(clock, group);
            desc.delay_seconds = delay.TotalSeconds;
            return WaitForTimer(desc, token, group);
        }

        /// <summary>
        /// Waits for the next frame that runs a phase, and resumes after that phase's systems. For Fixed it is
        /// <see cref="NextTick"/>, since a tick must not depend on where frames begin.
        /// </summary>
        public ValueTask NextFrame(
            Phase phase = Phase.Update, CancellationToken token = default, SystemGroup? group = null)
        {
            if (phase == Phase.Fixed)
            {
                return NextTick(token, group);
            }

            ulong groupId = IdOf(group);
            return Waits.Begin(() => new Wait(), token, group, (scheduler: this, phase, groupId), (wait, on) =>
            {
                wait.Frame = on.scheduler.Stats.Frame;
                on.scheduler.WaitsFor(on.phase, on.groupId).Add(wait);
            }).Task;
        }

        /// <summary>Starts a timer that fires once, and then starts an async method as <see cref="StartTask"/> does.</summary>
        public Registration After(TimeSpan delay, Func<Task> run, TimerClock clock = TimerClock.Ticks) =>
            After(delay, Starting(run), clock);

        /// <summary>Starts an async method after each interval, whether or not the last one has ended.</summary>
        public Registration Every(TimeSpan interval, Func<Task> run, TimerClock clock = TimerClock.Ticks) =>
            Every(interval, Starting(run), clock);

        /// <summary>Starts a timer that starts an async method each time it fires.</summary>
        public Registration AddTimer(TimerOptions options, Func<Task> run) => AddTimer(options, Starting(run));

        /// <summary>As <see cref="Run()"/>, and it also returns, without throwing, when the token is cancelled.</summary>
        public void Run(CancellationToken token) => RunUntil(token, Run, () => _ = aura_scheduler_stop(Raw));

        internal void RunUntil(CancellationToken token, Action run, Action stop)
        {
            if (token.IsCancellationRequested)
            {
                return;
            }

            // A stop that comes before the loop has started does nothing, so the first frame subscribes to the token.
            CancellationTokenRegistration watch = default;
            using Registration first = After(TimeSpan.Zero, _ => watch = token.Register(stop), TimerClock.Real);
            try
            {
                run();
            }
            finally
            {
                watch.Dispose();
            }
        }

        /// <summary>Adds one of the layer's own systems, after the others of its phase.</summary>
        internal void AddLastSystem(string name, Phase phase, ulong group, Callback callback)
        {
            aura_system_desc_t desc;
            aura_system_desc_init(&desc, (nuint)sizeof(aura_system_desc_t));
            using var text = new Utf8(name);
            desc.name = text;
            (desc.phase, desc.order, desc.group) = ((uint)phase, int.MaxValue, group);
            (desc.run, desc.release) = (Trampolines.RunWith, Trampolines.Release);
            desc.user = callback.Hold();
            ulong id;
            Calls.Adopt(desc.user, aura_scheduler_add_system(Raw, &desc, &id), this);
        }

        private protected override void CleanUp() => _tasks?.Continuations.Close();

        private FrameCallback Starting(Func<Task> run)
        {
            Calls.Required(run, nameof(run));
            return _ => StartTask(run);
        }

        private void RefuseTicksUnderRollback(TimerClock clock)
        {
            if (clock == TimerClock.Ticks && Rollback != null)
            {
                throw new LifecycleException(
                    Status.Lifecycle,
                    "a method cannot await ticks under a rollback, because it cannot be rewound; "
                    + "use a tick timer, or await another clock");
            }
        }

        private ValueTask WaitForTimer(in aura_timer_desc_t desc, CancellationToken token, SystemGroup? group)
        {
            Waits waits = Waits;
            _timers ??= new WaitTimers(this);
            return waits.Begin(
                () => new Wait(), token, group, (timers: _timers, desc), (wait, on) => on.timers.Start(wait, on.desc)).Task;
        }

        private WaitList WaitsFor(Phase phase, ulong group)
        {
            Dictionary<ulong, WaitList> byGroup = (uint)phase < AURA_PHASE_COUNT
                ? _phaseWaits[(int)phase] ??= new Dictionary<ulong, WaitList>()
                : throw Calls.Invalid($"there is no phase {(int)phase}; give a member of Phase");
            return byGroup.TryGetValue(group, out WaitList? list) ? list : AddWaitList(byGroup, phase, group);
        }

        private WaitList AddWaitList(Dictionary<ulong, WaitList> byGroup, Phase phase, ulong group)
        {
            var list = new WaitList(Waits, isForEvent: false, () => byGroup.Remove(group));
            AddLastSystem(group == 0 ? $"await:{phase}" : $"await:{phase}#{group}", phase, group, list);
            return byGroup[group] = list;
        }
    }
}
