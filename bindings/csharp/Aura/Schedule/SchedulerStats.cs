#nullable enable

namespace Aura
{
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Where a scheduler's time stands.</summary>
    public readonly unsafe struct SchedulerStats
    {
        private readonly aura_scheduler_stats_t _raw;

        internal SchedulerStats(in aura_scheduler_stats_t raw) => _raw = raw;

        /// <summary>The frames begun.</summary>
        public ulong Frame => _raw.frame;

        /// <summary>The index of the next step.</summary>
        public ulong Tick => _raw.tick;

        /// <summary>The steps that the last whole frame ran.</summary>
        public int SubstepsLastFrame => (int)_raw.substeps_last_frame;

        /// <summary>How far time has got towards the next step, in [0, 1).</summary>
        public double Alpha => _raw.alpha;

        /// <summary>All the time lost to the cap on steps.</summary>
        public double DroppedSeconds => _raw.dropped_seconds;

        /// <summary>All the time lost to the clamp.</summary>
        public double ClampedSeconds => _raw.clamped_seconds;

        /// <summary>All the time of frames that ran under <see cref="FrameFlags.NoSimulate"/>.</summary>
        public double UnsimulatedSeconds => _raw.unsimulated_seconds;

        /// <summary>The time in the accumulator.</summary>
        public double PendingSeconds => _raw.pending_seconds;

        /// <summary>What the snap or smoothing has yet to hand out.</summary>
        public double DriftSeconds => _raw.drift_seconds;

        /// <summary>The display's rate as smoothing estimates it, or 0.</summary>
        public double RefreshHz => _raw.refresh_hz;

        /// <summary>What a phase took in the last whole frame, with its queues, tasks and timers.</summary>
        public double PhaseMs(Phase phase)
        {
            aura_scheduler_stats_t raw = _raw;
            return (uint)phase < AURA_PHASE_COUNT
                ? raw.phase_ms[(int)phase]
                : throw Calls.Invalid($"there is no phase {(int)phase}; give a member of Phase");
        }
    }
}
