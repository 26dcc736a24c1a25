#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>What has become of an effect.</summary>
    public enum EffectStage
    {
        /// <summary>A tick has made it. Play it now.</summary>
        Fired = (int)AURA_EFFECT_FIRED,

        /// <summary>Its tick is final, and made it.</summary>
        Confirmed = (int)AURA_EFFECT_CONFIRMED,

        /// <summary>Its tick is final, and did not make it after all.</summary>
        Cancelled = (int)AURA_EFFECT_CANCELLED,
    }

    /// <summary>Is told that an effect has been fired, confirmed or cancelled.</summary>
    public delegate void EffectListener(RollbackEffect effect);

    /// <summary>Something that a tick wants seen or heard once, however often it runs. It cannot outlive the call.</summary>
    public readonly unsafe ref struct RollbackEffect
    {
        private readonly aura_effect_t* _raw;

        internal RollbackEffect(void* raw) => _raw = (aura_effect_t*)raw;

        /// <summary>What has become of it.</summary>
        public EffectStage Stage => (EffectStage)_raw->stage;

        /// <summary>The host's own number for what it is.</summary>
        public uint Kind => _raw->kind;

        /// <summary>The host's own number for which one it is, such as an entity's id.</summary>
        public ulong Key => _raw->key;

        /// <summary>The tick that made it.</summary>
        public ulong Tick => _raw->tick;

        /// <summary>Its bytes, from the latest run that made it.</summary>
        public ReadOnlySpan<byte> Payload => new ReadOnlySpan<byte>(_raw->payload, (int)_raw->payload_size);

        /// <summary>Its bytes as the struct that was given. One of another size is refused.</summary>
        public T As<T>() where T : unmanaged => Calls.Read<T>(_raw->payload, _raw->payload_size);
    }

    /// <summary>The first tick whose result differed, between two runs of it or between two peers.</summary>
    public sealed class Desync
    {
        private readonly string _text;

        internal unsafe Desync(aura_desync_t* raw)
        {
            (Tick, _text) = (raw->tick, Utf8.Read(raw->text));
            (State, System, OtherSystem) = (IfKnown(raw->state), IfKnown(raw->system), IfKnown(raw->other_system));
        }

        /// <summary>The tick.</summary>
        public ulong Tick { get; }

        /// <summary>The first part of the state that differs, or null if that is not known.</summary>
        public string? State { get; }

        /// <summary>The first system after which it does, or null if that is not known.</summary>
        public string? System { get; }

        /// <summary>If the order of two systems is the cause, the second of them in the plan. <see cref="System"/> is the first.</summary>
        public string? OtherSystem { get; }

        /// <summary>One line for a log.</summary>
        public override string ToString() => _text;

        private static unsafe string? IfKnown(byte* text) => *text == 0 ? null : Utf8.Read(text);
    }

    /// <summary>The input that a predictor is asked for.</summary>
    public readonly struct InputPrediction
    {
        private readonly aura_prediction_t _raw;

        internal InputPrediction(in aura_prediction_t raw) => _raw = raw;

        /// <summary>Whose input is missing.</summary>
        public int Player => (int)_raw.player;

        /// <summary>The tick that it is for.</summary>
        public ulong Tick => _raw.tick;

        /// <summary>How many ticks earlier the latest real input is. It is at least 1.</summary>
        public long Age => _raw.age;
    }

    /// <summary>Where a rollback stands.</summary>
    public readonly struct RollbackStats
    {
        private readonly aura_rollback_stats_t _raw;

        internal RollbackStats(in aura_rollback_stats_t raw) => _raw = raw;

        /// <summary>Every tick below this index is final.</summary>
        public ulong ConfirmedTicks => _raw.confirmed_ticks;

        /// <summary>The local players' inputs and commands are fixed for every tick below this index, and can be sent.</summary>
        public ulong LocalInputTicks => _raw.local_input_ticks;

        /// <summary>How many ticks have run beyond the confirmed ones.</summary>
        public int PredictedTicks => (int)_raw.predicted_ticks;

        /// <summary>How often it has rewound, which the sync test does in every frame.</summary>
        public long Rollbacks => (long)_raw.rollbacks;

        /// <summary>How many ticks it has run again.</summary>
        public long ResimulatedTicks => (long)_raw.resimulated_ticks;

        /// <summary>How many ticks the latest rollback rewound.</summary>
        public int LastDepth => (int)_raw.last_depth;

        /// <summary>The frames in which the window held a tick back.</summary>
        public long StalledFrames => (long)_raw.stalled_frames;
    }
}
