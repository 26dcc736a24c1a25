#nullable enable

namespace Aura
{
    using System;
    using System.Runtime.InteropServices;
    using System.Threading;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Is shown one command.</summary>
    public delegate void CommandVisitor(Command command);

    /// <summary>One command. It cannot outlive the visit.</summary>
    public readonly unsafe ref struct Command
    {
        private readonly aura_command_t* _raw;

        internal Command(void* raw) => _raw = (aura_command_t*)raw;

        /// <summary>The host's own number.</summary>
        public uint Kind => _raw->kind;

        /// <summary>The tick that it was due at.</summary>
        public ulong Tick => _raw->tick;

        /// <summary>Under a rollback, whose command it is. It is null for the simulation's own, and with no rollback.</summary>
        public int? Player => _raw->player == AURA_NO_PLAYER ? null : (int)_raw->player;

        /// <summary>Its bytes.</summary>
        public ReadOnlySpan<byte> Payload => new ReadOnlySpan<byte>(_raw->payload, (int)_raw->payload_size);

        /// <summary>Its bytes as the struct that was pushed. One of another size is refused.</summary>
        public T As<T>() where T : unmanaged => Calls.Read<T>(_raw->payload, _raw->payload_size);
    }

    /// <summary>Holds input until its tick, so that each command is seen exactly once at any frame rate.</summary>
    public sealed unsafe partial class Commands : AuraObject
    {
        private CommandCallback? _spare;

        /// <summary>Makes a buffer with no scheduler, which the caller disposes.</summary>
        public Commands()
        {
            aura_commands_t* commands;
            Check(aura_commands_create(&commands));
            Own(commands);
        }

        internal Commands(Scheduler owner, void* handle) : base(owner, handle) { }

        /// <summary>How many commands wait. Any thread.</summary>
        public long Pending
        {
            get
            {
                ulong value;
                Check(aura_commands_pending(Raw, &value));
                return (long)value;
            }
        }

        private aura_commands_t* Raw => (aura_commands_t*)Handle;

        /// <summary>Adds a command for the next tick that has not begun, and copies its payload. Any thread.</summary>
        public void Push(uint kind, ReadOnlySpan<byte> payload = default)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(payload))
            {
                Check(aura_commands_push(Raw, kind, bytes, (nuint)payload.Length));
            }
        }

        /// <summary>Adds a struct as a command for the next tick that has not begun. Any thread.</summary>
        public void Push<T>(uint kind, T payload) where T : unmanaged =>
            Check(aura_commands_push(Raw, kind, &payload, (nuint)sizeof(T)));

        /// <summary>
        /// Adds a command for a tick. One for a tick that has passed goes to the next take. Any thread.
        /// </summary>
        public void PushAt(ulong tick, uint kind, ReadOnlySpan<byte> payload = default)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(payload))
            {
                Check(aura_commands_push_at(Raw, tick, kind, bytes, (nuint)payload.Length));
            }
        }

        /// <summary>Adds a struct as a command for a tick. Any thread.</summary>
        public void PushAt<T>(ulong tick, uint kind, T payload) where T : unmanaged =>
            Check(aura_commands_push_at(Raw, tick, kind, &payload, (nuint)sizeof(T)));

        /// <summary>
        /// Adds a command of the simulation's own from any thread, such as from a job that a Fixed system forked. A
        /// recording leaves it out. The next tick takes such commands after its others, ordered by their keys.
        /// </summary>
        public void PushKeyed(ulong key, uint kind, ReadOnlySpan<byte> payload = default)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(payload))
            {
                Check(aura_commands_push_keyed(Raw, key, kind, bytes, (nuint)payload.Length));
            }
        }

        /// <summary>Adds a struct as a command of the simulation's own, ordered by its key. Any thread.</summary>
        public void PushKeyed<T>(ulong key, uint kind, T payload) where T : unmanaged =>
            Check(aura_commands_push_keyed(Raw, key, kind, &payload, (nuint)sizeof(T)));

        /// <summary>
        /// Removes and shows, in push order, the commands due by a tick. If the visitor throws, that command is
        /// consumed, the rest stay, and the exception comes out of this call.
        /// </summary>
        public void Take(ulong tick, CommandVisitor visit)
        {
            var visitor = CommandCallback.Rent(ref _spare, visit);
            void* user = visitor.Hold();
            int status = aura_commands_take(Raw, tick, Trampolines.RunWith, user);
            visitor.Return(ref _spare);
            Calls.Visited(user, status, this);
        }

        /// <summary>Drops every pending command. Any thread.</summary>
        public void Clear() => Check(aura_commands_clear(Raw));

        /// <summary>For a buffer with no scheduler: sets the tick that pushes aim at.</summary>
        public void SetNextTick(ulong tick) => Check(aura_commands_set_next_tick(Raw, tick));

        private protected override int Destroy() => aura_commands_destroy(Raw);
    }

    /// <summary>Shows commands to a visitor. It is reused, so that a tick makes no garbage.</summary>
    internal sealed unsafe class CommandCallback : Callback
    {
        private CommandVisitor? _visit;

        internal static CommandCallback Rent(ref CommandCallback? spare, CommandVisitor visit)
        {
            CommandCallback callback = Interlocked.Exchange(ref spare, null) ?? new CommandCallback();
            callback._visit = Calls.Required(visit, nameof(visit));
            return callback;
        }

        internal void Return(ref CommandCallback? spare)
        {
            _visit = null;
            Volatile.Write(ref spare, this);
        }

        internal override void Run(Role role, void* argument) => _visit!(new Command(argument));
    }
}
