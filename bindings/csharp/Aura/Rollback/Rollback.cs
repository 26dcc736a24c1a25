#nullable enable

namespace Aura
{
    using System;
    using System.Runtime.InteropServices;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>
    /// Runs a scheduler's ticks on predicted input, and runs them again when the real input turns out to differ. Create
    /// it as a <see cref="Rollback{TInput}"/>.
    /// </summary>
    public abstract unsafe partial class Rollback : AuraObject
    {
        private CommandCallback? _spare;

        private protected Rollback(Scheduler scheduler, RollbackOptions options, int inputSize, RawCallback? predict)
        {
            Scheduler = Calls.Required(scheduler, nameof(scheduler));
            if (scheduler.HasWaitsOnTicks)
            {
                throw new LifecycleException(
                    Status.Lifecycle,
                    "a rollback cannot be created while a method awaits ticks, because a method cannot be rewound; "
                    + "cancel that wait first");
            }

            aura_rollback_desc_t desc = options.Describe(inputSize);
            var (onEffect, onDesync, onPeer) = (options.OnEffect, options.OnDesync, options.OnPeer);
            desc.on_effect = onEffect == null ? IntPtr.Zero : Trampolines.Notify;
            desc.on_desync = onDesync == null ? IntPtr.Zero : Trampolines.NotifyEnd;
            desc.on_peer = onPeer == null ? IntPtr.Zero : Trampolines.NotifyPeer;
            (desc.predict, desc.release) = (predict == null ? IntPtr.Zero : Trampolines.Predict, Trampolines.Release);
            desc.user = new ReportedCallback("rollback", scheduler.Errors, (role, argument) =>
            {
                switch (role)
                {
                    case Role.Notify:
                        onEffect!(new RollbackEffect(argument));
                        break;
                    case Role.NotifyEnd:
                        onDesync!(new Desync((aura_desync_t*)argument));
                        break;
                    case Role.NotifyPeer:
                        TellOfPeer(onPeer!, (aura_peer_event_t*)argument);
                        break;
                    default:
                        predict!(argument);
                        break;
                }
            }).Hold();
            aura_rollback_t* rollback;
            Calls.Adopt(desc.user, aura_rollback_create(scheduler.Raw, &desc, &rollback), scheduler);
            Own(rollback);
            Players = (int)desc.players;
            scheduler.Attach(this);
            scheduler.Ended += Dispose;
        }

        /// <summary>The scheduler whose ticks it runs.</summary>
        public Scheduler Scheduler { get; }

        /// <summary>How many players there are.</summary>
        public int Players { get; }

        /// <summary>Where it stands.</summary>
        public RollbackStats Stats
        {
            get
            {
                aura_rollback_stats_t stats;
                Check(aura_rollback_stats(Raw, &stats, (nuint)sizeof(aura_rollback_stats_t)));
                return new RollbackStats(stats);
            }
        }

        internal aura_rollback_t* Raw => (aura_rollback_t*)Handle;

        /// <summary>
        /// In a tick, makes an effect, such as a sound. <see cref="RollbackOptions.OnEffect"/> sees it fired once, however
        /// often the tick runs. An effect is known by its tick, kind and key. A parallel system may call it.
        /// </summary>
        public void MakeEffect(uint kind, ulong key, ReadOnlySpan<byte> payload = default)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(payload))
            {
                Check(aura_rollback_effect(Raw, kind, key, bytes, (nuint)payload.Length));
            }
        }

        /// <summary>Makes an effect whose payload is a struct.</summary>
        public void MakeEffect<T>(uint kind, ulong key, T payload) where T : unmanaged =>
            Check(aura_rollback_effect(Raw, kind, key, &payload, (nuint)sizeof(T)));

        /// <summary>
        /// Adds a command of this local player's, which is delayed as their input is. The scheduler's own
        /// <see cref="Commands"/> do the same for the lowest local player. Any thread, but not from a tick.
        /// </summary>
        public void PushCommand(int player, uint kind, ReadOnlySpan<byte> payload = default)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(payload))
            {
                Check(aura_rollback_push_command(Raw, Number(player), kind, bytes, (nuint)payload.Length));
            }
        }

        /// <summary>Adds a struct as a command of this local player's.</summary>
        public void PushCommand<T>(int player, uint kind, T payload) where T : unmanaged =>
            Check(aura_rollback_push_command(Raw, Number(player), kind, &payload, (nuint)sizeof(T)));

        /// <summary>
        /// For a protocol of your own: shows a local player's commands for a tick below
        /// <see cref="RollbackStats.LocalInputTicks"/>, in the order they were pushed.
        /// </summary>
        public void VisitLocalCommands(int player, ulong tick, CommandVisitor visit)
        {
            uint number = Number(player);
            var visitor = CommandCallback.Rent(ref _spare, visit);
            void* user = visitor.Hold();
            int status = aura_rollback_local_commands(Raw, number, tick, Trampolines.RunWith, user);
            visitor.Return(ref _spare);
            Calls.Visited(user, status, this);
        }

        /// <summary>
        /// For a protocol of your own: gives one of a remote player's commands. Give each once, in the order they were
        /// pushed, and before that player's input for the same tick.
        /// </summary>
        public void ConfirmCommand(int player, ulong tick, uint kind, ReadOnlySpan<byte> payload = default)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(payload))
            {
                Check(aura_rollback_confirm_command(Raw, Number(player), tick, kind, bytes, (nuint)payload.Length));
            }
        }

        /// <summary>
        /// Makes a player's input zero from a tick on, and drops their commands from then. Name the same tick on every
        /// peer. It must not be below the confirmed ticks.
        /// </summary>
        public void DropPlayer(int player, ulong tick) => Check(aura_rollback_drop_player(Raw, Number(player), tick));

        /// <summary>
        /// Lets a match be disposed in any order. If the match goes on instead, the removal was a mistake, and the next
        /// Tasks phase reports it.
        /// </summary>
        internal void RemoveAtEnd(Func<bool> remove, LifecycleException refusal)
        {
            Ended += () =>
            {
                try
                {
                    remove();
                }
                catch (UsageException busy)
                {
                    Report(busy);
                }
            };
            Scheduler.Tasks.Post(() =>
            {
                if (!IsDisposed)
                {
                    Report(refusal);
                }
            });

            void Report(Exception failure) => Scheduler.Errors.Report(new CallbackError("rollback:dispose", null, failure));
        }

        private protected static uint Number(int player) => Calls.Count(player, nameof(player));

        private protected override int Destroy()
        {
            Scheduler.Ended -= Dispose;
            return aura_rollback_destroy(Raw);
        }
    }

    /// <summary>A rollback in which each player has one <typeparamref name="TInput"/> for every tick.</summary>
    /// <typeparam name="TInput">A number, an enum or a struct with no padding, of up to 256 bytes.</typeparam>
    public sealed unsafe class Rollback<TInput> : Rollback where TInput : unmanaged
    {
        /// <summary>Starts at the scheduler's next tick. The caller disposes it, and so does the scheduler's end.</summary>
        /// <param name="scheduler">It has one rollback at a time.</param>
        /// <param name="options">Null means the defaults.</param>
        /// <param name="predict">Guesses a missing input from that player's latest earlier one. Without it, that one repeats.</param>
        public Rollback(Scheduler scheduler, RollbackOptions? options = null, Func<InputPrediction, TInput, TInput>? predict = null)
            : base(scheduler, options ?? new RollbackOptions(), sizeof(TInput), predict == null ? null : Wrap(predict))
        {
        }

        /// <summary>Sets what a local player holds, from the next tick to begin plus the input delay, until it is set again.</summary>
        public void SetInput(int player, TInput input) =>
            Check(aura_rollback_set_input(Raw, Number(player), &input, (nuint)sizeof(TInput)));

        /// <summary>A player's input for the running tick, real or predicted. Any thread, but only during a tick.</summary>
        public TInput GetInput(int player)
        {
            TInput input;
            Check(aura_rollback_input(Raw, Number(player), &input, (nuint)sizeof(TInput)));
            return input;
        }

        /// <summary>
        /// For a protocol of your own: a local player's input for a tick below <see cref="RollbackStats.LocalInputTicks"/>.
        /// It is kept for ten seconds.
        /// </summary>
        public TInput GetLocalInput(int player, ulong tick)
        {
            TInput input;
            Check(aura_rollback_local_input(Raw, Number(player), tick, &input, (nuint)sizeof(TInput)));
            return input;
        }

        /// <summary>
        /// For a protocol of your own: gives a remote player's real input for a tick, in any order. If that tick has run
        /// on another prediction, the next frame rewinds.
        /// </summary>
        public void ConfirmInput(int player, ulong tick, TInput input) =>
            Check(aura_rollback_confirm_input(Raw, Number(player), tick, &input, (nuint)sizeof(TInput)));

        private static RawCallback Wrap(Func<InputPrediction, TInput, TInput> predict) => argument =>
        {
            var call = (Arguments*)argument;
            TInput guess = predict(new InputPrediction(*(aura_prediction_t*)call->Input), Calls.Read<TInput>(call->Output, call->Size));
            Buffer.MemoryCopy(&guess, call->Output, sizeof(TInput), sizeof(TInput));
        };
    }

    public sealed unsafe partial class Scheduler
    {
        private Rollback? _rollback;

        internal delegate int Getter<T>(aura_scheduler_t* scheduler, ulong id, T* value) where T : unmanaged;

        /// <summary>Its rollback, or null if it has none.</summary>
        public Rollback? Rollback => _rollback is { IsDisposed: false } rollback ? rollback : null;

        internal void Attach(Rollback rollback) => _rollback = rollback;

        /// <summary>
        /// Gives a switch or a scale of a system or a group. A rewind changes these, so once there has been a rollback
        /// this refreshes the layer's copy first. After the system or group has ended, the copy keeps its last value.
        /// </summary>
        internal T ReadRewindable<T>(ulong id, ref T copy, Getter<T> get) where T : unmanaged
        {
            if (_rollback == null)
            {
                return copy;
            }

            T value = default;
            int status = get(Raw, id, &value);
            bool isGone = IsDisposed || status is AURA_ERR_DISPOSED or AURA_ERR_INVALID_HANDLE || !Calls.Found(status, this);
            return isGone ? copy : copy = value;
        }
    }
}
