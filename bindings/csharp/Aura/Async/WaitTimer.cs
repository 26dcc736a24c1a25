#nullable enable

namespace Aura
{
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>
    /// The timer behind a wait on a clock. It is apart from the wait, which may be in use again before the library
    /// releases the timer.
    /// </summary>
    internal sealed unsafe class WaitTimer : Callback
    {
        private readonly Scheduler _scheduler;
        private readonly Stack<WaitTimer> _spare;
        private Wait? _wait;
        private ulong _id;

        internal WaitTimer(Scheduler scheduler, Stack<WaitTimer> spare) => (_scheduler, _spare) = (scheduler, spare);

        internal void Start(Wait wait, aura_timer_desc_t desc)
        {
            byte* name = stackalloc byte[] { (byte)'a', (byte)'w', (byte)'a', (byte)'i', (byte)'t', 0 };
            desc.name = name;
            (desc.run, desc.release) = (Trampolines.RunWith, Trampolines.Release);
            (_wait, wait.Timer) = (wait, this);
            desc.user = Hold();
            ulong id;
            int status = aura_scheduler_add_timer(_scheduler.Raw, &desc, &id);
            if (status != AURA_OK)
            {
                Detach()!.Cancel();
            }

            Calls.Adopt(desc.user, status, _scheduler);
            _id = id;
        }

        internal void Cancel()
        {
            Detach();
            // If this is refused, the timer fires with nothing to resume.
            _ = aura_scheduler_cancel_timer(_scheduler.Raw, _id);
        }

        internal override void Run(Role role, void* argument) => Detach()?.Complete();

        internal override void Released()
        {
            Detach()?.Cancel();
            lock (_spare)
            {
                _spare.Push(this);
            }
        }

        private Wait? Detach()
        {
            Wait? wait = _wait;
            if (wait != null)
            {
                (_wait, wait.Timer) = (null, null);
            }

            return wait;
        }
    }
}
