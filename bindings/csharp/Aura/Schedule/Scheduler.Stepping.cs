#nullable enable

namespace Aura
{
    using Aura.Interop;
    using static Aura.Interop.Native;

    public sealed unsafe partial class Scheduler
    {
        /// <summary>
        /// For lockstep: no tick with this index or above runs, and the rest of each frame goes on. Null is no limit.
        /// The time held back stays owed, up to <see cref="MaxFrameSeconds"/>.
        /// </summary>
        public ulong? TickLimit
        {
            get => Settings.tick_limit is var limit && limit == AURA_NO_TICK_LIMIT ? null : limit;
            set => Check(aura_scheduler_set_tick_limit(Raw, value ?? AURA_NO_TICK_LIMIT));
        }

        /// <summary>
        /// In a pause, has the next frame run this many ticks. Calls add up. Outside a pause it throws
        /// <see cref="LifecycleException"/>.
        /// </summary>
        public void StepTicks(int count = 1) => Check(aura_scheduler_step_ticks(Raw, Calls.Count(count, nameof(count))));

        /// <summary>
        /// In a pause, has the next frame run one more Fixed system. After the last, the timers fire and the tick ends.
        /// </summary>
        public void StepSystem() => Check(aura_scheduler_step_system(Raw));

        /// <summary>The system that <see cref="StepSystem"/> would run, or null if there is none.</summary>
        public SystemInfo? GetNextSystem()
        {
            SystemInfo? next = null;
            Calls.Visit(
                system => next = new SystemInfo((aura_system_info_t*)system),
                user => aura_scheduler_next_system(Raw, Trampolines.RunWith, user),
                this);
            return next;
        }
    }
}
