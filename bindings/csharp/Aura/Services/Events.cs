#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Named events, whose listeners run in order, inside <c>Emit</c>.</summary>
    public sealed unsafe partial class Events : AuraObject
    {
        private readonly Engine? _engine;
        private readonly Dictionary<string, Type> _types = new();

        /// <summary>Makes a bus, which the caller disposes.</summary>
        public Events()
        {
            aura_events_t* events;
            Check(aura_events_create(&events));
            Own(events);
            RouteErrors();
        }

        internal Events(Engine owner, void* handle) : base(owner, handle) => _engine = owner;

        /// <summary>
        /// A listener has thrown, and the others still run. In an engine this is the same event as
        /// <see cref="Engine.Error"/>.
        /// </summary>
        public event Action<CallbackError> Error
        {
            add => Errors.Handlers += value;
            remove => Errors.Handlers -= value;
        }

        internal aura_events_t* Raw => (aura_events_t*)Handle;

        /// <summary>
        /// Gives the event with this name, whose payload is a struct. The first call for a name fixes its size.
        /// </summary>
        public EventChannel<T> Resolve<T>(string name) where T : unmanaged => new(Resolve(name, sizeof(T)));

        /// <summary>
        /// As <see cref="Resolve{T}"/>, but the first call for a name also fixes its type. A call with another type is
        /// refused, even one of the same size.
        /// </summary>
        public EventChannel<T> ResolveTyped<T>(string name) where T : unmanaged
        {
            lock (_types)
            {
                if (name != null && _types.TryGetValue(name, out Type? known) && known != typeof(T))
                {
                    throw Calls.Invalid($"the event '{name}' carries {known}, not {typeof(T)}; use that type, or another name");
                }

                EventChannel<T> channel = Resolve<T>(name!);
                _types[name!] = typeof(T);
                return channel;
            }
        }

        /// <summary>As <see cref="ResolveTyped{T}(string)"/>, with a name such as "Game.Signal.Hit" for Signal.Hit.</summary>
        public EventChannel<T> ResolveTyped<T>(Enum kind) where T : unmanaged =>
            ResolveTyped<T>($"{Calls.Required(kind, nameof(kind)).GetType()}.{kind}");

        /// <summary>Gives the event with this name, whose payload is so many bytes.</summary>
        public EventChannel Resolve(string name, int payloadSize = 0)
        {
            using var text = new Utf8(name);
            ulong id;
            Check(aura_events_resolve(Raw, text, Calls.Count(payloadSize, nameof(payloadSize)), &id));
            return new EventChannel(this, id);
        }

        /// <summary>
        /// Removes every listener and cancels every wait. Channels stay valid, and so do the handlers of
        /// <see cref="Error"/>.
        /// </summary>
        public void ClearAll()
        {
            FrameLock.RefuseInParallelSystem("clear the events");
            _eventWaits.Clear();
            Check(aura_events_clear_all(Raw));
            RouteErrors();
        }

        /// <summary>
        /// For a bus with no engine: removes every listener and refuses further use. The object must still be disposed.
        /// </summary>
        public void Shutdown() => Check(aura_events_dispose(Raw));

        internal Registration Listen(ulong channel, RawCallback run, bool once)
        {
            void* user = new SimpleCallback(run).Hold();
            ulong id;
            int status = once
                ? aura_events_once(Raw, channel, Trampolines.RunWith, user, Trampolines.Release, &id)
                : aura_events_on(Raw, channel, Trampolines.RunWith, user, Trampolines.Release, &id);
            Calls.Adopt(user, status, this);
            return ListenerOf(id);
        }

        internal Registration ListenerOf(ulong id) =>
            new Registration(this, id, (self, listener) => aura_events_off(((Events)self).Raw, listener));

        private protected override int Destroy() => aura_events_destroy(Raw);

        private void RouteErrors()
        {
            if (_engine != null)
            {
                _engine.RouteErrors();
                return;
            }

            RawCallback report = raw => Errors.Report(Thrown.Claim((aura_error_t*)((aura_event_t*)raw)->payload));
            Listen(AURA_EVENT_ERROR, report, false);
        }
    }
}
