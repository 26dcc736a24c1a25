#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;
    using Aura.Interop;
    using static Aura.Interop.Native;

    public sealed unsafe partial class Scheduler
    {
        /// <summary>Adds a system, which starts with the next frame. Its dependencies are checked then.</summary>
        public SystemRegistration AddSystem(Phase phase, FrameCallback run, SystemOptions? options = null) =>
            AddSystem(null, phase, run, options);

        /// <summary>
        /// Adds a system with a name that is unique in the scheduler, for reports and for others to run after.
        /// </summary>
        public SystemRegistration AddSystem(string? name, Phase phase, FrameCallback run, SystemOptions? options = null)
        {
            var callback = new SystemCallback(this, Calls.Required(run, nameof(run)));
            options ??= new SystemOptions();
            aura_system_desc_t desc;
            aura_system_desc_init(&desc, (nuint)sizeof(aura_system_desc_t));
            desc.phase = (uint)phase;
            desc.order = options.Order;
            desc.every = Calls.Count(options.Every, nameof(options.Every));
            desc.flags = options.Stagger ? AURA_SYSTEM_STAGGER : 0;
            using var text = new Utf8(name);
            desc.name = text;
            var after = new IntPtr[options.After?.Count ?? 0];
            try
            {
                for (int i = 0; i < after.Length; i++)
                {
                    after[i] = (IntPtr)(byte*)new Utf8(options.After![i]);
                }

                fixed (IntPtr* names = after)
                {
                    desc.after = (byte**)names;
                    desc.after_count = (nuint)after.Length;
                    (desc.run, desc.release) = (Trampolines.RunWith, Trampolines.Release);
                    desc.user = callback.Hold();
                    ulong id;
                    Calls.Adopt(desc.user, aura_scheduler_add_system(Raw, &desc, &id), this);
                    return new SystemRegistration(this, id);
                }
            }
            finally
            {
                Array.ForEach(after, Marshal.FreeHGlobal);
            }
        }

        /// <summary>
        /// Checks for missing, cross-phase and cyclic dependencies now, rather than at the next frame.
        /// </summary>
        public void Validate() => Check(aura_scheduler_validate(Raw));

        /// <summary>The systems, in the order that the next frame will run them.</summary>
        public IReadOnlyList<SystemInfo> GetPlan()
        {
            var plan = new List<SystemInfo>();
            Calls.Visit(
                system => plan.Add(new SystemInfo((aura_system_info_t*)system)),
                user => aura_scheduler_plan(Raw, Trampolines.RunWith, user),
                this);
            return plan;
        }

        /// <summary>The plan as Graphviz DOT.</summary>
        public string GetPlanDot() =>
            Calls.CopyText((to, room, size) => aura_scheduler_plan_dot(Raw, to, room, size), this);

        /// <summary>Starts a timer that fires once.</summary>
        public Registration After(TimeSpan delay, FrameCallback run, TimerClock clock = TimerClock.Ticks) =>
            AddTimer(new TimerOptions { DelaySeconds = delay.TotalSeconds, Clock = clock }, run);

        /// <summary>Starts a timer that fires after each interval, with no drift.</summary>
        public Registration Every(TimeSpan interval, FrameCallback run, TimerClock clock = TimerClock.Ticks)
        {
            double seconds = interval.TotalSeconds;
            return seconds > 0
                ? AddTimer(new TimerOptions { DelaySeconds = seconds, IntervalSeconds = seconds, Clock = clock }, run)
                : throw Calls.Invalid($"the interval is {interval}; it must be more than zero");
        }

        /// <summary>Starts a timer. Its context's <c>Dt</c> is the time that the firing stands for.</summary>
        public Registration AddTimer(TimerOptions options, FrameCallback run)
        {
            aura_timer_desc_t desc = DescribeTimer(Calls.Required(options, nameof(options)).Clock, null);
            desc.flags = options.Coalesce ? AURA_TIMER_COALESCE : 0;
            (desc.delay_seconds, desc.interval_seconds) = (options.DelaySeconds, options.IntervalSeconds);
            using var name = new Utf8(options.Name);
            desc.name = name;
            (desc.run, desc.release) = (Trampolines.RunWith, Trampolines.Release);
            desc.user = new SystemCallback(this, Calls.Required(run, nameof(run))).Hold();
            ulong id;
            Calls.Adopt(desc.user, aura_scheduler_add_timer(Raw, &desc, &id), this);
            return new Registration(this, id, (self, it) => aura_scheduler_cancel_timer(((Scheduler)self).Raw, it));
        }

        internal ulong IdOf(SystemGroup? group) => 0;

        private aura_timer_desc_t DescribeTimer(TimerClock clock, SystemGroup? group)
        {
            aura_timer_desc_t desc;
            aura_timer_desc_init(&desc, (nuint)sizeof(aura_timer_desc_t));
            desc.clock = (uint)clock;
            return desc;
        }

        private sealed class SystemCallback : Callback
        {
            private readonly Scheduler _scheduler;
            private readonly FrameCallback _run;

            internal SystemCallback(Scheduler scheduler, FrameCallback run) => (_scheduler, _run) = (scheduler, run);

            internal override void Run(Role role, void* argument) => _run(new FrameContext(argument, _scheduler));
        }
    }
}
