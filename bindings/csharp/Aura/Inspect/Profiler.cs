#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>What the profiler keeps, and whom it tells of a hitch. Null leaves the library's default.</summary>
    public sealed class ProfilerOptions
    {
        /// <summary>The recent frames to keep. Default 600.</summary>
        public int? Frames { get; set; }

        /// <summary>The ring's size. Default 4 MiB.</summary>
        public int? RingBytes { get; set; }

        /// <summary>A frame that takes longer is a hitch; 0 is never. Default 50.</summary>
        public double? HitchMs { get; set; }

        /// <summary>Is told of a hitch as its frame ends.</summary>
        public Action<Hitch>? OnHitch { get; set; }
    }

    /// <summary>Times a scheduler's systems, queues, tasks, timers and frames, while it is started.</summary>
    public sealed unsafe class Profiler
    {
        private readonly Scheduler _scheduler;

        internal Profiler(Scheduler scheduler) => _scheduler = scheduler;

        /// <summary>The times of frames.</summary>
        public ProfileStats Stats
        {
            get
            {
                aura_profile_stats_t stats;
                _scheduler.Check(aura_scheduler_profile_stats(Raw, &stats, (nuint)sizeof(aura_profile_stats_t)));
                return new ProfileStats(stats);
            }
        }

        private aura_scheduler_t* Raw => _scheduler.Raw;

        /// <summary>Starts timing. What an earlier start measured is dropped.</summary>
        public void Start(ProfilerOptions? options = null)
        {
            options ??= new ProfilerOptions();
            aura_profiler_desc_t desc;
            aura_profiler_desc_init(&desc, (nuint)sizeof(aura_profiler_desc_t));
            desc.frames = options.Frames is int frames ? Calls.Count(frames, nameof(options.Frames)) : desc.frames;
            desc.ring_bytes =
                options.RingBytes is int size ? Calls.Count(size, nameof(options.RingBytes)) : desc.ring_bytes;
            desc.hitch_ms = options.HitchMs ?? desc.hitch_ms;
            Action<Hitch>? onHitch = options.OnHitch;
            (desc.on_hitch, desc.release) = (onHitch == null ? IntPtr.Zero : Trampolines.Notify, Trampolines.Release);
            RoleCallback tell = (_, hitch) => onHitch!(new Hitch((aura_hitch_t*)hitch));
            desc.user = new ReportedCallback("hitch", _scheduler.Errors, tell).Hold();
            Calls.Adopt(desc.user, aura_scheduler_start_profiler(Raw, &desc), _scheduler);
        }

        /// <summary>Stops timing. What was measured stays readable.</summary>
        public void Stop() => _scheduler.Check(aura_scheduler_stop_profiler(Raw));

        /// <summary>Forgets what was measured.</summary>
        public void Clear() => _scheduler.Check(aura_scheduler_clear_profile(Raw));

        /// <summary>The times of all that has run, starting with what has taken most.</summary>
        public IReadOnlyList<ProfileEntry> GetEntries()
        {
            var entries = new List<ProfileEntry>();
            Calls.Visit(
                entry => entries.Add(new ProfileEntry((aura_profile_entry_t*)entry)),
                user => aura_scheduler_profile_entries(Raw, Trampolines.RunWith, user),
                _scheduler);
            return entries;
        }

        /// <summary>The total of each group whose systems have run, starting with the one that has taken most.</summary>
        public IReadOnlyList<GroupProfile> GetGroups()
        {
            var groups = new List<GroupProfile>();
            Calls.Visit(
                group => groups.Add(new GroupProfile((aura_group_profile_t*)group)),
                user => aura_scheduler_profile_groups(Raw, Trampolines.RunWith, user),
                _scheduler);
            return groups;
        }

        /// <summary>The batches of parallel systems that have run, starting with the one that has taken most.</summary>
        public IReadOnlyList<BatchProfile> GetBatches()
        {
            var batches = new List<BatchProfile>();
            Calls.Visit(
                batch => batches.Add(new BatchProfile((aura_batch_profile_t*)batch)),
                user => aura_scheduler_profile_batches(Raw, Trampolines.RunWith, user),
                _scheduler);
            return batches;
        }

        /// <summary>The recent frames as Chrome trace JSON.</summary>
        public string GetTrace() =>
            Calls.CopyText((to, room, size) => aura_scheduler_trace(Raw, to, room, size), _scheduler);

        /// <summary>Writes the same trace to a file, which it replaces.</summary>
        public void WriteTrace(string path)
        {
            using var text = new Utf8(path);
            Calls.CheckFile(aura_scheduler_write_trace(Raw, text), _scheduler);
        }

        /// <summary>
        /// Replaces the hooks that run before and after each system, queue, task and timer, to feed another profiler.
        /// They work whether or not this one is started. For a parallel system they run on its worker.
        /// </summary>
        public void SetHooks(WorkHook? enter, WorkHook? leave)
        {
            RoleCallback tell = (role, work) => (role == Role.Notify ? enter : leave)!(new Work(work));
            IntPtr onEnter = enter == null ? IntPtr.Zero : Trampolines.Notify;
            IntPtr onLeave = leave == null ? IntPtr.Zero : Trampolines.NotifyEnd;
            void* user = new ReportedCallback("work hook", _scheduler.Errors, tell).Hold();
            int status = aura_scheduler_set_work_hooks(Raw, onEnter, onLeave, user, Trampolines.Release);
            Calls.Adopt(user, status, _scheduler);
        }

        /// <summary>Removes the hooks.</summary>
        public void ClearHooks() => _scheduler.Check(aura_scheduler_clear_work_hooks(Raw));
    }
}
