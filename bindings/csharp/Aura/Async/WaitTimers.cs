#nullable enable

namespace Aura
{
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>Gives a scheduler's waits on clocks their timers.</summary>
    internal sealed unsafe class WaitTimers
    {
        private readonly Scheduler _scheduler;
        private readonly Stack<Timer> _spare = new();

        /// <summary>The timer that is resuming a method, until a wait takes it over.</summary>
        private Timer? _firing;

        internal WaitTimers(Scheduler scheduler) => _scheduler = scheduler;

        internal void Start(Wait wait, aura_timer_desc_t desc)
        {
            // A loop keeps its timer, so that the library allocates nothing either.
            if (_firing is Timer firing && firing.TryRestart(wait, desc))
            {
                _firing = null;
                return;
            }

            Timer timer;
            lock (_spare)
            {
                timer = _spare.Count > 0 ? _spare.Pop() : new Timer(this);
            }

            timer.Start(wait, desc);
        }

        /// <summary>It is apart from its wait, which may be in use again before the library releases the timer.</summary>
        internal sealed class Timer : Callback
        {
            private readonly WaitTimers _owner;
            private Wait? _wait;
            private ulong _id, _group;
            private uint _clock;

            internal Timer(WaitTimers owner) => _owner = owner;

            internal bool IsOnTicks => _clock == AURA_TIMER_CLOCK_TICKS;

            private aura_scheduler_t* Scheduler => _owner._scheduler.Raw;

            internal void Start(Wait wait, aura_timer_desc_t desc)
            {
                byte* name = stackalloc byte[] { (byte)'a', (byte)'w', (byte)'a', (byte)'i', (byte)'t', 0 };
                desc.name = name;
                (desc.run, desc.release) = (Trampolines.RunWith, Trampolines.Release);
                (_wait, _clock, _group) = (wait, desc.clock, desc.group);
                desc.user = Hold();
                ulong id;
                Calls.Adopt(desc.user, aura_scheduler_add_timer(Scheduler, &desc, &id), _owner._scheduler);
                (_id, wait.Timer) = (id, this);
            }

            /// <summary>If the library refuses, starting a new timer gives the caller the reason.</summary>
            internal bool TryRestart(Wait wait, in aura_timer_desc_t desc)
            {
                bool isRestarted = desc.clock == _clock && desc.group == _group && AURA_OK == (desc.delay_ticks > 0
                    ? aura_scheduler_reschedule_timer_ticks(Scheduler, _id, desc.delay_ticks)
                    : aura_scheduler_reschedule_timer(Scheduler, _id, desc.delay_seconds));
                if (isRestarted)
                {
                    (_wait, wait.Timer) = (wait, this);
                }

                return isRestarted;
            }

            internal void Cancel()
            {
                Detach();
                // If this is refused, the timer fires with nothing to resume.
                _ = aura_scheduler_cancel_timer(Scheduler, _id);
            }

            internal override void Run(Role role, void* argument)
            {
                _owner._firing = this;
                Detach()?.Complete();
                _owner._firing = null;
            }

            internal override void Released()
            {
                Detach()?.Cancel();
                lock (_owner._spare)
                {
                    _owner._spare.Push(this);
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
}
