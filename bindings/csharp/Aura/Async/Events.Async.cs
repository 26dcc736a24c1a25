#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Threading;
    using Aura.Interop;
    using static Aura.Interop.Native;

    public sealed unsafe partial class Events
    {
        private readonly Dictionary<ulong, WaitList> _eventWaits = new();
        private Waits? _waits;

        private Waits Waits => _waits ??= _engine?.Scheduler.Waits ?? new Waits(this, null);

        internal Scheduler RequireScheduler() => _engine?.Scheduler ?? throw new LifecycleException(
            Status.Lifecycle,
            "this bus has no engine, and so no frame's thread; use On, and call Scheduler.StartTask in the listener");

        internal TWait WaitFor<TWait>(ulong channel, Func<TWait> create, CancellationToken token, SystemGroup? group)
            where TWait : Wait
        {
            FrameLock.RefuseInParallelSystem("await");
            _ = group == null ? 0 : RequireScheduler().IdOf(group);
            return Waits.Begin(
                create, token, group, (bus: this, channel), (wait, on) => on.bus.WaitsFor(on.channel).Add(wait));
        }

        /// <summary>
        /// During an emit the library releases a removed listener late. A wait that begins before that needs a new one.
        /// </summary>
        internal void ForgetWaits(ulong channel) => _eventWaits.Remove(channel);

        private WaitList WaitsFor(ulong channel) =>
            _eventWaits.TryGetValue(channel, out WaitList? list) ? list : AddWaitList(channel);

        private WaitList AddWaitList(ulong channel)
        {
            WaitList? list = null;
            list = new WaitList(Waits, isForEvent: true, () =>
            {
                if (_eventWaits.TryGetValue(channel, out WaitList? current) && current == list)
                {
                    ForgetWaits(channel);
                }
            });
            void* user = list.Hold();
            ulong id;
            Calls.Adopt(user, aura_events_on(Raw, channel, Trampolines.RunWith, user, Trampolines.Release, &id), this);
            return _eventWaits[channel] = list;
        }
    }
}
