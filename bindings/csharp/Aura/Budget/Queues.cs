#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Work that can be done a unit at a time.</summary>
    public interface IDeferredQueue
    {
        /// <summary>
        /// The units that could run in this frame; at 0 the queue is not run. It may be asked several times.
        /// </summary>
        long Pending(ulong frame);

        /// <summary>
        /// Runs at least one unit, then more until the deadline has passed, and returns how many ran.
        /// </summary>
        long Run(Deadline deadline);
    }

    /// <summary>
    /// A queue that has its own way to run everything. Any other is run with a deadline that never passes.
    /// </summary>
    public interface IFlushableQueue : IDeferredQueue
    {
        /// <summary>Runs everything.</summary>
        void Flush();
    }

    /// <summary>A queue that is told when a budget takes over its draining.</summary>
    public interface IAttachableQueue : IDeferredQueue
    {
        /// <summary>The budget drains the queue from now on.</summary>
        void Attach();

        /// <summary>Draining is the owner's job again.</summary>
        void Detach();
    }

    /// <summary>When one call of a queue's <c>Run</c> should end.</summary>
    public readonly unsafe ref struct Deadline
    {
        private readonly aura_deadline_t* _token;

        internal Deadline(void* token) => _token = (aura_deadline_t*)token;

        /// <summary>Whether to stop. Ask after each unit; it reads the clock.</summary>
        public bool HasPassed => aura_deadline_passed(_token);
    }

    /// <summary>How a queue shares its budget. Null leaves the library's default.</summary>
    public sealed class QueueOptions
    {
        /// <summary>For what the player is waiting to see.</summary>
        public const int HighPriority = AURA_PRIORITY_HIGH;

        /// <summary>The default.</summary>
        public const int NormalPriority = AURA_PRIORITY_NORMAL;

        /// <summary>For prefetching and housekeeping.</summary>
        public const int LowPriority = AURA_PRIORITY_LOW;

        /// <summary>Unique in the budget. Default: one is made up.</summary>
        public string? Name { get; set; }

        /// <summary>Scene or, by default, Idle.</summary>
        public Phase Phase { get; set; } = Phase.Idle;

        /// <summary>A higher priority drains first. Equal ones drain in the order of registration.</summary>
        public int Priority { get; set; } = NormalPriority;

        /// <summary>With work, it runs at least one unit in this many frames. Default 4.</summary>
        public int? MinEveryFrames { get; set; }

        /// <summary>Time set aside for it in each frame that it starts with work.</summary>
        public double ReserveMs { get; set; }

        /// <summary>It is run with no deadline in every frame, and its time is counted apart.</summary>
        public bool DrainWhole { get; set; }

        internal uint Flags => DrainWhole ? AURA_QUEUE_DRAIN_WHOLE : 0;

        internal uint MinEveryOr(uint usual) =>
            MinEveryFrames is int frames ? Calls.Count(frames, nameof(MinEveryFrames)) : usual;
    }

    /// <summary>A queue that was registered.</summary>
    public sealed unsafe class QueueRegistration : IDisposable
    {
        private readonly Budget _budget;

        internal QueueRegistration(Budget budget, ulong id) => (_budget, Id) = (budget, id);

        /// <summary>The library's id. It is never reused.</summary>
        public ulong Id { get; }

        /// <summary>The queue's record.</summary>
        public QueueStats Stats => _budget.StatsOf(Id);

        /// <summary>Takes the queue out of the budget. False if it had already left.</summary>
        public bool Remove() =>
            new Registration(_budget, Id, (self, id) => aura_budget_unregister(((Budget)self).Raw, id)).Remove();

        /// <summary>Does <see cref="Remove"/>.</summary>
        public void Dispose() => Remove();
    }

    /// <summary>One queue in the list that <see cref="Budget.GetQueues"/> gives.</summary>
    public sealed class QueueInfo
    {
        private readonly Budget _budget;

        internal unsafe QueueInfo(Budget budget, aura_queue_info_t* raw)
        {
            (_budget, Id, Name) = (budget, raw->id, Utf8.Read(raw->name));
            (Phase, Priority) = ((Phase)raw->phase, raw->priority);
        }

        /// <summary>The library's id, as in <see cref="QueueRegistration.Id"/>.</summary>
        public ulong Id { get; }

        /// <summary>Its name, given or made up.</summary>
        public string Name { get; }

        /// <summary>The phase that it drains in.</summary>
        public Phase Phase { get; }

        /// <summary>Its priority.</summary>
        public int Priority { get; }

        /// <summary>The queue's record as it is now.</summary>
        public QueueStats Stats => _budget.StatsOf(Id);
    }

    /// <summary>
    /// One queue's record: <see cref="Pending"/> and <see cref="FramesWaiting"/> as of the last frame, the rest since
    /// registration.
    /// </summary>
    public readonly struct QueueStats
    {
        private readonly aura_queue_stats_t _raw;

        internal QueueStats(in aura_queue_stats_t raw) => _raw = raw;

        /// <summary>The units left after its last turn.</summary>
        public long Pending => (long)_raw.pending;

        /// <summary>The units run.</summary>
        public long RanUnits => (long)_raw.ran_units;

        /// <summary>The frames in a row in which it had work and did not run.</summary>
        public long FramesWaiting => (long)_raw.frames_waiting;

        /// <summary>The longest such wait.</summary>
        public long MaxFramesWaiting => (long)_raw.max_frames_waiting;

        /// <summary>How often it had waited too long, and ran although there was no time left.</summary>
        public long Forced => (long)_raw.forced;

        /// <summary>The time it took.</summary>
        public double SpentMs => _raw.spent_ms;

        /// <summary>What its next unit is expected to take at worst. Learnt while the budget has a target.</summary>
        public double UnitMs => _raw.unit_ms;
    }
}
