#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.InteropServices;
    using System.Threading;
    using Aura.Interop;

    /// <summary>One worker's turn at a scheduler's parallel systems. Have your job system call <see cref="Run"/>.</summary>
    public readonly struct ParallelWorker
    {
        private readonly Spawner.Turn? _turn;
        private readonly long _use;

        internal ParallelWorker(Spawner.Turn turn, long use) => (_turn, _use) = (turn, use);

        /// <summary>The <c>spawn</c> for .NET's thread pool. Pass it to <see cref="Scheduler.SetWorkers"/>.</summary>
        public static void QueueOnThreadPool(ParallelWorker worker) => worker._turn?.Queue(worker._use);

        /// <summary>
        /// Runs systems until none is ready, and never waits. Call it once, on any thread and at any time, even after
        /// the scheduler is gone. A second call does nothing.
        /// </summary>
        public void Run() => _turn?.Run(_use);
    }

    /// <summary>Gives a host's <c>spawn</c> its workers.</summary>
    internal sealed unsafe class Spawner : Callback
    {
        private readonly Action<ParallelWorker> _spawn;
        private readonly ErrorRouter _errors;
        private readonly Stack<Turn> _spare = new();
        private (IntPtr Pointer, WorkerFn? Call) _run;

        internal Spawner(Action<ParallelWorker> spawn, ErrorRouter errors) => (_spawn, _errors) = (spawn, errors);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        internal delegate void WorkerFn(IntPtr token);

        internal override void Run(Role role, void* argument)
        {
            var (run, token) = ((IntPtr)((Arguments*)argument)->Input, (IntPtr)((Arguments*)argument)->Output);
            ParallelWorker worker;
            lock (_spare)
            {
                if (_run.Pointer != run)
                {
                    _run = (run, Marshal.GetDelegateForFunctionPointer<WorkerFn>(run));
                }

                worker = (_spare.Count > 0 ? _spare.Pop() : new Turn(this)).Begin(_run.Call!, token);
            }

            try
            {
                _spawn(worker);
            }
            catch (Exception)
            {
                // Otherwise the library would count on this worker for ever, and spawn one fewer.
                worker.Run();
                throw;
            }
        }

        internal override void Failed(Exception exception) => _errors.Report(new CallbackError("spawn", null, exception));

        /// <summary>Holds the library's token, which must be used only once. It is reused, so a frame makes no garbage.</summary>
        internal sealed class Turn
#if NET
            : IThreadPoolWorkItem
#endif
        {
            private readonly Spawner _owner;
            private WorkerFn? _run;
            private IntPtr _token;

            /// <summary>It is odd while the token waits to be used, and tells this use from earlier ones.</summary>
            private long _use;

            internal Turn(Spawner owner) => _owner = owner;

            /// <summary>For a use that has been claimed.</summary>
            public void Execute()
            {
                (WorkerFn run, IntPtr token) = (_run!, _token);
                lock (_owner._spare)
                {
                    _owner._spare.Push(this);
                }

                run(token);
            }

            internal ParallelWorker Begin(WorkerFn run, IntPtr token)
            {
                (_run, _token) = (run, token);
                return new ParallelWorker(this, Interlocked.Increment(ref _use));
            }

            internal void Run(long use)
            {
                if (Claim(use))
                {
                    Execute();
                }
            }

            internal void Queue(long use)
            {
                if (Claim(use))
                {
#if NET
                    ThreadPool.UnsafeQueueUserWorkItem(this, preferLocal: false);
#else
                    ThreadPool.UnsafeQueueUserWorkItem(turn => ((Turn)turn!).Execute(), this);
#endif
                }
            }

            private bool Claim(long use) => Interlocked.CompareExchange(ref _use, use + 1, use) == use;
        }
    }
}
