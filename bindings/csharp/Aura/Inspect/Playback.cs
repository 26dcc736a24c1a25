#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>How a playback is checked, and whom it tells.</summary>
    public sealed class PlaybackOptions
    {
        /// <summary>Gives a hash of the state wherever the recording has one to compare with.</summary>
        public Func<ulong>? Hash { get; set; }

        /// <summary>Is told of the first tick that differs, as it ends. The playback goes on.</summary>
        public Action<Divergence>? OnDivergence { get; set; }

        /// <summary>Is told when the playback finishes or fails, but not when it is stopped.</summary>
        public Action<PlaybackStatus>? OnEnd { get; set; }

        /// <summary>After the last tick, goes on with live input. Without it the scheduler pauses there.</summary>
        public bool KeepRunning { get; set; }
    }

    /// <summary>The first place at which a playback differed.</summary>
    public sealed class Divergence
    {
        private readonly string _text;

        internal unsafe Divergence(aura_divergence_t* raw)
        {
            (Tick, _text) = (raw->tick, Utf8.Read(raw->text));
            System = *raw->system == 0 ? null : Utf8.Read(raw->system);
        }

        /// <summary>The tick.</summary>
        public ulong Tick { get; }

        /// <summary>The first system that differs, if each was hashed and one is to blame.</summary>
        public string? System { get; }

        /// <summary>One line for a log.</summary>
        public override string ToString() => _text;
    }

    /// <summary>Where a scheduler's latest playback stands.</summary>
    public readonly struct PlaybackStatus
    {
        private readonly aura_playback_status_t _raw;

        internal PlaybackStatus(in aura_playback_status_t raw) => _raw = raw;

        /// <summary>Its state.</summary>
        public ReplayState State => (ReplayState)_raw.state;

        /// <summary>Why it failed, or Ok.</summary>
        public Status Error => Thrown.ToStatus(_raw.error);

        /// <summary>The first tick that differed from the recording, if any has.</summary>
        public ulong? DivergedTick => _raw.diverged == 0 ? null : _raw.diverged_tick;

        /// <summary>The ticks played.</summary>
        public long Ticks => (long)_raw.ticks;

        /// <summary>The ticks in the recording.</summary>
        public long TotalTicks => (long)_raw.total_ticks;

        /// <summary>The ticks whose hash was compared.</summary>
        public long CheckedTicks => (long)_raw.checked_ticks;
    }

    /// <summary>Gives a scheduler's ticks the commands of a recording, in place of live input.</summary>
    public sealed unsafe class Playback
    {
        private readonly Scheduler _scheduler;

        internal Playback(Scheduler scheduler) => _scheduler = scheduler;

        /// <summary>Where the latest playback stands.</summary>
        public PlaybackStatus Status
        {
            get
            {
                aura_playback_status_t status;
                _scheduler.Check(aura_scheduler_playback_status(Raw, &status, (nuint)sizeof(aura_playback_status_t)));
                return new PlaybackStatus(status);
            }
        }

        private aura_scheduler_t* Raw => _scheduler.Raw;

        /// <summary>
        /// Takes on the recording's tick and step, and plays it as frames run. The host puts its own state back as it
        /// was when the recording began. The replay may be disposed at once.
        /// </summary>
        public void Start(Replay replay, PlaybackOptions? options = null)
        {
            aura_replay_t* source = Calls.Required(replay, nameof(replay)).Raw;
            options ??= new PlaybackOptions();
            var (hash, onDivergence, onEnd) = (options.Hash, options.OnDivergence, options.OnEnd);
            aura_playback_desc_t desc;
            aura_playback_desc_init(&desc, (nuint)sizeof(aura_playback_desc_t));
            desc.flags = options.KeepRunning ? AURA_PLAYBACK_KEEP_RUNNING : 0;
            (desc.hash, desc.release) = (hash == null ? IntPtr.Zero : Trampolines.RunWith, Trampolines.Release);
            (desc.on_divergence, desc.on_end) = (Trampolines.Notify, Trampolines.NotifyEnd);
            desc.user = new ReportedCallback("playback", _scheduler.Errors, (role, argument) =>
            {
                if (role == Role.Run)
                {
                    *(ulong*)argument = hash!();
                }
                else if (role == Role.Notify)
                {
                    onDivergence?.Invoke(new Divergence((aura_divergence_t*)argument));
                }
                else
                {
                    onEnd?.Invoke(new PlaybackStatus(*(aura_playback_status_t*)argument));
                }
            }).Hold();
            Calls.Adopt(desc.user, aura_scheduler_start_playback(Raw, source, &desc), _scheduler);
        }

        /// <summary>
        /// Plays headless, as fast as it can: to the end, the first tick that differs, or <c>maxTicks</c> unless that
        /// is 0.
        /// </summary>
        public PlaybackStatus Run(long maxTicks = 0)
        {
            if (maxTicks < 0)
            {
                throw Calls.Invalid($"maxTicks is {maxTicks}; it cannot be negative");
            }

            using FrameLock.Hold hold = _scheduler.FrameLock.Enter();
            _scheduler.CheckAll(aura_scheduler_run_playback(Raw, (ulong)maxTicks));
            // A callback may have disposed it.
            return _scheduler.IsDisposed
                ? new PlaybackStatus(new aura_playback_status_t { state = AURA_REPLAY_STOPPED })
                : Status;
        }

        /// <summary>Ends the playback at once, and takes live input again.</summary>
        public void Stop() => _scheduler.Check(aura_scheduler_stop_playback(Raw));

        /// <summary>Where the latest playback first differed, or null.</summary>
        public Divergence? GetDivergence()
        {
            Divergence? found = null;
            Calls.Visit(
                divergence => found = new Divergence((aura_divergence_t*)divergence),
                user => aura_scheduler_playback_divergence(Raw, Trampolines.Notify, user),
                _scheduler);
            return found;
        }
    }
}
