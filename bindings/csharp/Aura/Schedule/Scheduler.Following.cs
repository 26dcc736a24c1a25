#nullable enable

namespace Aura
{
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>How a scheduler follows another clock.</summary>
    public readonly struct FollowStatus
    {
        private readonly aura_follow_status_t _raw;

        internal FollowStatus(in aura_follow_status_t raw) => _raw = raw;

        /// <summary>Whether a lead has been reported since following last stopped.</summary>
        public bool IsFollowing => _raw.following != 0;

        /// <summary>How many ticks ahead this side is thought to be. It is negative if behind, and 0 with no samples.</summary>
        public double LeadTicks => _raw.lead_ticks;

        /// <summary>
        /// What the rate of the ticks is multiplied by, from 0.97 to 1.03. Under <see cref="FrameFlags.HostTicks"/>, you
        /// apply it.
        /// </summary>
        public double Rate => _raw.rate;

        /// <summary>The time of the steps that are still to be caught up.</summary>
        public double OwedSeconds => _raw.owed_seconds;

        /// <summary>How much longer the ticks hold still.</summary>
        public double HoldSeconds => _raw.hold_seconds;
    }

    public sealed unsafe partial class Scheduler
    {
        /// <summary>How the ticks are following another clock.</summary>
        public FollowStatus FollowStatus
        {
            get
            {
                aura_follow_status_t status;
                Check(aura_scheduler_follow_status(Raw, &status, (nuint)sizeof(aura_follow_status_t)));
                return new FollowStatus(status);
            }
        }

        /// <summary>
        /// Says how many ticks this side is ahead of where it should be, or behind if it is negative. The ticks then run
        /// up to 3% faster or slower. Samples may be noisy, and come at any rate.
        /// </summary>
        public void ReportLead(double ticksAhead) => Check(aura_scheduler_report_lead(Raw, ticksAhead));

        /// <summary>Returns the ticks to their normal rate, and drops the steps that are owed.</summary>
        public void StopFollowing() => Check(aura_scheduler_stop_following(Raw));
    }
}
