#nullable enable

namespace Aura
{
    using System;
    using Aura.Interop;
    using static Aura.Interop.Native;

    public sealed unsafe partial class Scheduler
    {
        /// <summary>Lets parallel systems overlap. The result is the same on any number of workers.</summary>
        /// <param name="count">The most systems that run at once. It includes the driving thread.</param>
        /// <param name="spawn">
        /// Hands a worker to a job system, as <see cref="ParallelWorker.QueueOnThreadPool"/> does. Any worker may call
        /// it. Without it, Aura starts threads of its own.
        /// </param>
        public void SetWorkers(int count, Action<ParallelWorker>? spawn = null)
        {
            aura_workers_desc_t desc;
            aura_workers_desc_init(&desc, (nuint)sizeof(aura_workers_desc_t));
            desc.count = Calls.Count(count, nameof(count));
            if (spawn == null)
            {
                Check(aura_scheduler_set_workers(Raw, &desc));
                return;
            }

            (desc.spawn, desc.release) = (Trampolines.Spawn, Trampolines.Release);
            desc.user = new Spawner(spawn, Errors).Hold();
            Calls.Adopt(desc.user, aura_scheduler_set_workers(Raw, &desc), this);
        }

        /// <summary>Leaves parallel systems to the driving thread again, and joins Aura's own threads.</summary>
        public void ClearWorkers() => Check(aura_scheduler_set_workers(Raw, null));

        /// <summary>
        /// Runs parallel systems one at a time, in a random order that their declarations allow. If the result then
        /// changes, a system uses something that it does not declare. A seed of 0 turns it off.
        /// </summary>
        public void SetShuffle(ulong seed) => Check(aura_scheduler_set_shuffle(Raw, seed));

        private sealed class ParallelSystemCallback : Callback
        {
            private readonly Scheduler _scheduler;
            private readonly FrameCallback _run;
            private int _lastTicket;

            internal ParallelSystemCallback(Scheduler scheduler, FrameCallback run) => (_scheduler, _run) = (scheduler, run);

            internal override void Run(Role role, void* argument)
            {
                FrameLock? outer = FrameLock.OfParallelSystem;
                FrameLock.OfParallelSystem = _scheduler.FrameLock;
                try
                {
                    _run(new FrameContext(argument, _scheduler));
                }
                finally
                {
                    FrameLock.OfParallelSystem = outer;
                }
            }

            internal override int Threw(Exception exception)
            {
                LogUnclaimed();
                return _lastTicket = Thrown.Keep(exception, isShared: true);
            }

            internal override void Released() => LogUnclaimed();

            /// <summary>The library drops a batch's failures if the scheduler ends before the batch does.</summary>
            private void LogUnclaimed()
            {
                if (Thrown.ClaimShared(_lastTicket) is Exception exception)
                {
                    AuraRuntime.Log(new CallbackError("parallel system", null, exception));
                }
            }
        }
    }
}
