#nullable enable

namespace Aura
{
    using System.Collections.Generic;
    using Aura.Interop;

    /// <summary>The times of frames. All is 0 if nothing has been measured.</summary>
    public readonly struct ProfileStats
    {
        private readonly aura_profile_stats_t _raw;

        internal ProfileStats(in aura_profile_stats_t raw) => _raw = raw;

        /// <summary>Whether the profiler is on.</summary>
        public bool IsRunning => _raw.running != 0;

        /// <summary>The frames measured since the start.</summary>
        public long Frames => (long)_raw.frames;

        /// <summary>How many of them the percentiles cover.</summary>
        public long RecentFrames => (long)_raw.recent_frames;

        /// <summary>The frames that were hitches.</summary>
        public long Hitches => (long)_raw.hitches;

        /// <summary>The last frame.</summary>
        public double LastMs => _raw.last_ms;

        /// <summary>The mean since the start.</summary>
        public double MeanMs => _raw.mean_ms;

        /// <summary>The median of the recent frames.</summary>
        public double P50Ms => _raw.p50_ms;

        /// <summary>The time that 99 in 100 of the recent frames stayed within.</summary>
        public double P99Ms => _raw.p99_ms;

        /// <summary>The longest since the start.</summary>
        public double WorstMs => _raw.worst_ms;

        /// <summary>That frame's number.</summary>
        public ulong WorstFrame => _raw.worst_frame;
    }

    /// <summary>
    /// The calls of one system or queue, of the timers that share a name, or of all tasks. Times leave out nested work.
    /// </summary>
    public sealed class ProfileEntry
    {
        internal unsafe ProfileEntry(aura_profile_entry_t* raw)
        {
            (Kind, Phase, Id, Name) = ((WorkKind)raw->kind, (Phase)raw->phase, raw->id, Utf8.Read(raw->name));
            (Calls, LastMs, MeanMs, WorstMs) = ((long)raw->calls, raw->last_ms, raw->mean_ms, raw->worst_ms);
            GroupId = raw->group;
        }

        /// <summary>The group that a system is in, or 0.</summary>
        public ulong GroupId { get; }

        /// <summary>What it is.</summary>
        public WorkKind Kind { get; }

        /// <summary>Its phase.</summary>
        public Phase Phase { get; }

        /// <summary>The id that last ran.</summary>
        public ulong Id { get; }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>How often it has run.</summary>
        public long Calls { get; }

        /// <summary>The last call.</summary>
        public double LastMs { get; }

        /// <summary>The mean call.</summary>
        public double MeanMs { get; }

        /// <summary>The longest call.</summary>
        public double WorstMs { get; }
    }

    /// <summary>A frame that took too long.</summary>
    public sealed class Hitch
    {
        private readonly string _text;

        internal unsafe Hitch(aura_hitch_t* raw)
        {
            (Frame, Ms, UsualMs, OtherMs) = (raw->frame, raw->ms, raw->usual_ms, raw->other_ms);
            (_text, RollbackDepth) = (Utf8.Read(raw->text), (int)raw->rollback_depth);
            var culprits = new Culprit[(int)raw->culprit_count];
            for (int i = 0; i < culprits.Length; i++)
            {
                culprits[i] = new Culprit(raw->culprits + i);
            }

            Culprits = culprits;
        }

        /// <summary>The frame's number.</summary>
        public ulong Frame { get; }

        /// <summary>What it took.</summary>
        public double Ms { get; }

        /// <summary>What a frame that is no hitch takes; 0 if there has been none.</summary>
        public double UsualMs { get; }

        /// <summary>The part spent in no system, queue, task or timer.</summary>
        public double OtherMs { get; }

        /// <summary>How many ticks a rollback rewound in this frame, or 0.</summary>
        public int RollbackDepth { get; }

        /// <summary>What took most, longest first.</summary>
        public IReadOnlyList<Culprit> Culprits { get; }

        /// <summary>One line for a log.</summary>
        public override string ToString() => _text;
    }

    /// <summary>One of the things that took most of a long frame. Times leave out nested work.</summary>
    public sealed class Culprit
    {
        internal unsafe Culprit(aura_culprit_t* raw)
        {
            (Kind, Phase, Id, Name) = ((WorkKind)raw->kind, (Phase)raw->phase, raw->id, Utf8.Read(raw->name));
            (Calls, Ms, UsualMs) = ((long)raw->calls, raw->ms, raw->usual_ms);
        }

        /// <summary>What it is.</summary>
        public WorkKind Kind { get; }

        /// <summary>Its phase.</summary>
        public Phase Phase { get; }

        /// <summary>Its id; for tasks and timers, that of the longest call.</summary>
        public ulong Id { get; }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>Its calls in this frame.</summary>
        public long Calls { get; }

        /// <summary>What they took together.</summary>
        public double Ms { get; }

        /// <summary>What it takes in a frame that is no hitch; 0 if there has been none.</summary>
        public double UsualMs { get; }
    }

    /// <summary>The time of a group's systems together, with those of its children.</summary>
    public sealed class GroupProfile
    {
        internal unsafe GroupProfile(aura_group_profile_t* raw)
        {
            (Id, ParentId, Name) = (raw->id, raw->parent, Utf8.Read(raw->name));
            (Calls, TotalMs, PerFrameMs) = ((long)raw->calls, raw->total_ms, raw->per_frame_ms);
        }

        /// <summary>The group's id.</summary>
        public ulong Id { get; }

        /// <summary>The group that it is in, or 0.</summary>
        public ulong ParentId { get; }

        /// <summary>Its name.</summary>
        public string Name { get; }

        /// <summary>How many calls its systems have had. Systems that have been removed do not count.</summary>
        public long Calls { get; }

        /// <summary>What those calls took together.</summary>
        public double TotalMs { get; }

        /// <summary>The total divided by the number of frames that the profiler has measured.</summary>
        public double PerFrameMs { get; }
    }

    /// <summary>A batch, which is the parallel systems between two ordinary ones. The times are means over its runs.</summary>
    public sealed class BatchProfile
    {
        internal unsafe BatchProfile(aura_batch_profile_t* raw)
        {
            (FirstId, Name, Phase) = (raw->first, Utf8.Read(raw->name), (Phase)raw->phase);
            (Runs, Systems, Workers) = ((long)raw->runs, (int)raw->systems, (int)raw->workers);
            (Ms, WorkMs, CriticalPathMs, Busy) = (raw->ms, raw->work_ms, raw->critical_path_ms, raw->busy);
            CriticalPath = Utf8List.Read(raw->critical_path, raw->critical_path_count);
        }

        /// <summary>The id of its first system.</summary>
        public ulong FirstId { get; }

        /// <summary>The name of its first system.</summary>
        public string Name { get; }

        /// <summary>Its phase.</summary>
        public Phase Phase { get; }

        /// <summary>How often it has run.</summary>
        public long Runs { get; }

        /// <summary>How many systems it has.</summary>
        public int Systems { get; }

        /// <summary>How many workers its last run could use. It is 1 if that run stayed on the driving thread.</summary>
        public int Workers { get; }

        /// <summary>The time from its start to its end.</summary>
        public double Ms { get; }

        /// <summary>The sum of its systems' times.</summary>
        public double WorkMs { get; }

        /// <summary>The longest chain of systems that wait for each other. No number of workers can beat it.</summary>
        public double CriticalPathMs { get; }

        /// <summary>The names of the systems in the last run's longest chain, in order.</summary>
        public IReadOnlyList<string> CriticalPath { get; }

        /// <summary>The share of the workers' time that went into systems, from 0 to 1.</summary>
        public double Busy { get; }
    }
}
