#nullable enable

namespace Aura
{
    using System;
    using System.Runtime.InteropServices;
    using System.Threading;
    using System.Threading.Tasks;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Is shown an event's bytes.</summary>
    public delegate void PayloadListener(ReadOnlySpan<byte> payload);

    /// <summary>One event of a bus, whose payload is bytes or nothing.</summary>
    public sealed unsafe class EventChannel
    {
        private readonly Events _events;

        internal EventChannel(Events events, ulong id) => (_events, Id) = (events, id);

        /// <summary>The event's id on its bus.</summary>
        public ulong Id { get; }

        /// <summary>How many listeners it has.</summary>
        public long ListenerCount
        {
            get
            {
                ulong count;
                _events.Check(aura_events_listener_count(_events.Raw, Id, &count));
                return (long)count;
            }
        }

        internal Events Bus => _events;

        /// <summary>Adds a listener after the others. One added during an emit waits for the next.</summary>
        public Registration On(PayloadListener listener) => Listen(listener, false);

        /// <summary>Adds a listener that is removed just before it runs.</summary>
        public Registration Once(PayloadListener listener) => Listen(listener, true);

        /// <summary>
        /// Adds a listener that starts an async method as <see cref="Scheduler.StartTask"/> does. The bus must be an
        /// engine's.
        /// </summary>
        public Registration OnAsync(Func<Task> listener)
        {
            Calls.Required(listener, nameof(listener));
            Scheduler scheduler = _events.RequireScheduler();
            return On(_ => scheduler.StartTask(listener));
        }

        /// <summary>Waits for the next emit, and resumes inside it.</summary>
        /// <param name="token">Cancels the wait. It may be cancelled on any thread.</param>
        /// <param name="group">The wait lets emits pass while this group is off, and is cancelled with it.</param>
        public ValueTask Next(CancellationToken token = default, SystemGroup? group = null) =>
            _events.WaitFor(Id, () => new Wait(), token, group).Task;

        /// <summary>Runs the listeners. The payload must have the size that the event was resolved with.</summary>
        public void Emit(ReadOnlySpan<byte> payload = default)
        {
            fixed (byte* bytes = &MemoryMarshal.GetReference(payload))
            {
                Emit(bytes, payload.Length);
            }
        }

        /// <summary>Removes the listeners, and cancels the waits.</summary>
        public void Clear()
        {
            _events.FrameLock.RefuseInParallelSystem("clear an event");
            _events.ForgetWaits(Id);
            _events.Check(aura_events_clear(_events.Raw, Id));
        }

        internal void Emit(void* payload, int size) =>
            _events.Check(aura_events_emit(_events.Raw, Id, payload, (nuint)size));

        internal Registration Listen(RawCallback run, bool once) => _events.Listen(Id, run, once);

        private Registration Listen(PayloadListener listener, bool once)
        {
            Calls.Required(listener, nameof(listener));
            RawCallback run = argument =>
            {
                var raw = (aura_event_t*)argument;
                listener(new ReadOnlySpan<byte>(raw->payload, (int)raw->payload_size));
            };
            return Listen(run, once);
        }
    }

    /// <summary>One event of a bus, whose payload is a struct.</summary>
    public sealed unsafe class EventChannel<T> where T : unmanaged
    {
        private readonly EventChannel _bytes;

        internal EventChannel(EventChannel bytes) => _bytes = bytes;

        /// <summary>The event's id on its bus.</summary>
        public ulong Id => _bytes.Id;

        /// <summary>How many listeners it has.</summary>
        public long ListenerCount => _bytes.ListenerCount;

        /// <summary>Adds a listener after the others. One added during an emit waits for the next.</summary>
        public Registration On(Action<T> listener) => Listen(listener, false);

        /// <summary>Adds a listener that is removed just before it runs.</summary>
        public Registration Once(Action<T> listener) => Listen(listener, true);

        /// <inheritdoc cref="EventChannel.OnAsync"/>
        public Registration OnAsync(Func<T, Task> listener)
        {
            Calls.Required(listener, nameof(listener));
            Scheduler scheduler = _bytes.Bus.RequireScheduler();
            return On(payload => scheduler.StartTask(() => listener(payload)));
        }

        /// <summary>As <see cref="EventChannel.Next"/>, and gives the payload.</summary>
        public ValueTask<T> Next(CancellationToken token = default, SystemGroup? group = null) =>
            _bytes.Bus.WaitFor(Id, () => new Wait<T>(), token, group).PayloadTask;

        /// <summary>Runs the listeners. Their exceptions go to <see cref="Events.Error"/>.</summary>
        public void Emit(T payload) => _bytes.Emit(&payload, sizeof(T));

        /// <summary>Removes the listeners, and cancels the waits.</summary>
        public void Clear() => _bytes.Clear();

        private Registration Listen(Action<T> listener, bool once)
        {
            Calls.Required(listener, nameof(listener));
            RawCallback run = argument =>
            {
                var raw = (aura_event_t*)argument;
                listener(Calls.Read<T>(raw->payload, raw->payload_size));
            };
            return _bytes.Listen(run, once);
        }
    }
}
