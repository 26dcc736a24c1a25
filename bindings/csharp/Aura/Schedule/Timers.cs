#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>The time that a timer follows.</summary>
    public enum TimerClock
    {
        /// <summary>The fixed steps, so it is deterministic. It fires after the systems of Fixed.</summary>
        Ticks = (int)AURA_TIMER_CLOCK_TICKS,

        /// <summary>
        /// Update's time, which the scale and the pause affect. It fires after the systems of Update.
        /// </summary>
        Scaled = (int)AURA_TIMER_CLOCK_SCALED,

        /// <summary>Real time, which runs on in a pause and at scale 0. It fires at the end of Tasks.</summary>
        Real = (int)AURA_TIMER_CLOCK_REAL,

        /// <summary>
        /// The frames' time before the clamp, for time-outs that must hold when frames are rare. It fires after the
        /// Real timers, and leaves out the gap before a <c>Wake</c>.
        /// </summary>
        Wall = (int)AURA_TIMER_CLOCK_WALL,
    }

    /// <summary>A one-shot or repeating timer.</summary>
    public sealed class TimerOptions
    {
        /// <summary>For reports and saves. It need not be unique.</summary>
        public string? Name { get; set; }

        /// <summary>The time that it follows.</summary>
        public TimerClock Clock { get; set; }

        /// <summary>The time until it first fires.</summary>
        public double DelaySeconds { get; set; }

        /// <summary>After that it repeats this often; 0 is never.</summary>
        public double IntervalSeconds { get; set; }

        /// <summary>On the Ticks clock, the delay in place of the seconds. With 1 it fires in the next tick to begin.</summary>
        public long DelayTicks { get; set; }

        /// <summary>On the Ticks clock, the interval in place of the seconds.</summary>
        public long IntervalTicks { get; set; }

        /// <summary>The group that it is in, if any.</summary>
        public SystemGroup? Group { get; set; }

        /// <summary>After a long frame, fires once for all the intervals that have passed.</summary>
        public bool Coalesce { get; set; }
    }

    /// <summary>A timer that waits. It has all that a save needs to start the timer again.</summary>
    public readonly struct TimerInfo
    {
        private readonly aura_timer_info_t _raw;

        internal TimerInfo(in aura_timer_info_t raw, Registration registration, string? name)
        {
            (_raw, Registration, Name) = (raw, registration, name);
        }

        /// <summary>Cancels the timer, or names it for <see cref="Scheduler.RescheduleTimer"/>.</summary>
        public Registration Registration { get; }

        /// <summary>Its name, which may be empty. Only <see cref="Scheduler.GetTimers"/> gives it; otherwise it is null.</summary>
        public string? Name { get; }

        /// <summary>The time that it follows.</summary>
        public TimerClock Clock => (TimerClock)_raw.clock;

        /// <summary>The group that it is in, or 0.</summary>
        public ulong GroupId => _raw.group;

        /// <summary>The time until it next fires, as the delay of a new timer on the same clock and in the same group.</summary>
        public double RemainingSeconds => _raw.remaining_seconds;

        /// <summary>On the Ticks clock, the same in ticks, rounded up. In a scaled group only the seconds are exact.</summary>
        public long RemainingTicks => (long)_raw.remaining_ticks;

        /// <summary>How often it repeats, or 0.</summary>
        public double IntervalSeconds => _raw.interval_seconds;

        /// <summary>Its interval in ticks if it was given so, or else 0.</summary>
        public long IntervalTicks => (long)_raw.interval_ticks;

        /// <summary>See <see cref="TimerOptions.Coalesce"/>.</summary>
        public bool IsCoalescing => (_raw.flags & AURA_TIMER_COALESCE) != 0;
    }

    public sealed unsafe partial class Scheduler
    {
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
            aura_timer_desc_t desc = DescribeTimer(Calls.Required(options, nameof(options)).Clock, options.Group);
            desc.flags = options.Coalesce ? AURA_TIMER_COALESCE : 0;
            (desc.delay_seconds, desc.interval_seconds) = (options.DelaySeconds, options.IntervalSeconds);
            desc.delay_ticks = CountTicks(options.DelayTicks, nameof(options.DelayTicks));
            desc.interval_ticks = CountTicks(options.IntervalTicks, nameof(options.IntervalTicks));
            using var name = new Utf8(options.Name);
            desc.name = name;
            (desc.run, desc.release) = (Trampolines.RunWith, Trampolines.Release);
            desc.user = new SystemCallback(this, Calls.Required(run, nameof(run))).Hold();
            ulong id;
            Calls.Adopt(desc.user, aura_scheduler_add_timer(Raw, &desc, &id), this);
            return TimerOf(id);
        }

        /// <summary>
        /// Gives the registration of the timer with this id, whether or not that timer is over. A rollback's state can
        /// hold a tick timer's id, because it is the same in every rerun and on every peer.
        /// </summary>
        public Registration TimerOf(ulong id) =>
            new Registration(this, id, (self, timer) => aura_scheduler_cancel_timer(((Scheduler)self).Raw, timer));

        /// <summary>What is left of a timer, or null if it is over.</summary>
        public TimerInfo? GetTimer(Registration timer)
        {
            aura_timer_info_t info;
            int status = aura_scheduler_timer_info(Raw, timer.Id, &info, (nuint)sizeof(aura_timer_info_t));
            return Calls.Found(status, this) ? new TimerInfo(info, timer, null) : null;
        }

        /// <summary>Every timer that waits, clock by clock, in the order they were started.</summary>
        public IReadOnlyList<TimerInfo> GetTimers()
        {
            var timers = new List<TimerInfo>();
            Calls.Visit(
                argument =>
                {
                    var call = (Arguments*)argument;
                    var info = (aura_timer_info_t*)call->Output;
                    timers.Add(new TimerInfo(*info, TimerOf(info->id), Utf8.Read((byte*)call->Input)));
                },
                user => aura_scheduler_timers(Raw, Trampolines.RunWithTwo, user),
                this);
            return timers;
        }

        /// <summary>
        /// Makes a timer next fire this long from now, and keeps its interval. False if it is over. A one-shot timer
        /// may reschedule itself while it fires.
        /// </summary>
        public bool RescheduleTimer(Registration timer, double delaySeconds) =>
            Calls.Found(aura_scheduler_reschedule_timer(Raw, timer.Id, delaySeconds), this);

        /// <summary>As <see cref="RescheduleTimer"/>, in ticks, for a timer on the Ticks clock.</summary>
        public bool RescheduleTimerTicks(Registration timer, long delayTicks) => Calls.Found(
            aura_scheduler_reschedule_timer_ticks(Raw, timer.Id, CountTicks(delayTicks, nameof(delayTicks))), this);

        private static ulong CountTicks(long ticks, string name) =>
            ticks >= 0 ? (ulong)ticks : throw Calls.Invalid($"{name} is {ticks}; it cannot be negative");

        private aura_timer_desc_t DescribeTimer(TimerClock clock, SystemGroup? group)
        {
            aura_timer_desc_t desc;
            aura_timer_desc_init(&desc, (nuint)sizeof(aura_timer_desc_t));
            (desc.clock, desc.group) = ((uint)clock, IdOf(group));
            return desc;
        }
    }
}
