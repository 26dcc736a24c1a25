#nullable enable

namespace Aura
{
    using System;
    using System.Runtime.InteropServices;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>The state of a recording or a playback.</summary>
    public enum ReplayState
    {
        /// <summary>None has been started.</summary>
        None = (int)AURA_REPLAY_NONE,

        /// <summary>It is going on.</summary>
        Active = (int)AURA_REPLAY_ACTIVE,

        /// <summary>The playback has played its last tick.</summary>
        Finished = (int)AURA_REPLAY_FINISHED,

        /// <summary>The host stopped it.</summary>
        Stopped = (int)AURA_REPLAY_STOPPED,

        /// <summary>It could not be written or read.</summary>
        Failed = (int)AURA_REPLAY_FAILED,
    }

    /// <summary>A recording that has been checked from end to end, ready to play.</summary>
    public sealed unsafe class Replay : AuraObject
    {
        private Replay(aura_replay_t* replay) => Own(replay);

        /// <summary>The version of its format.</summary>
        public uint FormatVersion => Info.version;

        /// <summary>False if it was cut short, as by a crash.</summary>
        public bool IsComplete => Info.complete != 0;

        /// <summary>Whether it has hashes of the state.</summary>
        public bool HasHashes => Info.has_hashes != 0;

        /// <summary>Whether it has them for each system.</summary>
        public bool HasSystemHashes => Info.has_system_hashes != 0;

        /// <summary>The index of its first tick.</summary>
        public ulong FirstTick => Info.first_tick;

        /// <summary>How many whole ticks it has.</summary>
        public long Ticks => (long)Info.ticks;

        /// <summary>The commands in them.</summary>
        public long Commands => (long)Info.commands;

        /// <summary>The host's random seed.</summary>
        public ulong Seed => Info.seed;

        /// <summary>The step of its first tick, in seconds.</summary>
        public double FixedDt => Info.fixed_dt;

        /// <summary>The sum of its steps.</summary>
        public double Seconds => Info.seconds;

        /// <summary>The players of the rollback that recorded it, or 0 if there was none.</summary>
        public int Players => (int)Info.players;

        /// <summary>The bytes in one input of that rollback.</summary>
        public int InputSize => (int)Info.input_size;

        /// <summary>The host's name for the build that recorded it.</summary>
        public string Build => Calls.CopyText((to, room, size) => aura_replay_build(Raw, to, room, size), this);

        internal aura_replay_t* Raw => (aura_replay_t*)Handle;

        private aura_replay_info_t Info
        {
            get
            {
                aura_replay_info_t info;
                Check(aura_replay_info(Raw, &info, (nuint)sizeof(aura_replay_info_t)));
                return info;
            }
        }

        /// <summary>
        /// Opens a recording, which the caller disposes. One that was cut short opens with its whole ticks.
        /// </summary>
        public static Replay Open(string path)
        {
            AuraRuntime.EnsureLoaded();
            using var text = new Utf8(path);
            aura_replay_t* replay;
            Calls.CheckFile(aura_replay_open(text, &replay));
            return new Replay(replay);
        }

        /// <summary>As <see cref="Open"/>, for what was recorded to a stream.</summary>
        public static Replay FromBytes(ReadOnlySpan<byte> recording)
        {
            AuraRuntime.EnsureLoaded();
            aura_replay_t* replay;
            fixed (byte* bytes = &MemoryMarshal.GetReference(recording))
            {
                Calls.Check(aura_replay_from_bytes(bytes, (nuint)recording.Length, &replay));
            }

            return new Replay(replay);
        }

        /// <summary>A copy of the host's own bytes.</summary>
        public byte[] GetMetadata() =>
            Calls.CopyBytes((to, room, size) => aura_replay_metadata(Raw, to, room, size), this);

        private protected override int Destroy() => aura_replay_destroy(Raw);
    }
}
