#nullable enable

namespace Aura
{
    using System;
    using System.Collections;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Runtime.ExceptionServices;
    using System.Threading.Tasks;
    using static Aura.Interop.Native;

    /// <summary>What a job's step asks for.</summary>
    public enum JobStep
    {
        /// <summary>The job is finished.</summary>
        Done = (int)AURA_JOB_DONE,

        /// <summary>Call it again as soon as there is time, ahead of later jobs.</summary>
        Again = (int)AURA_JOB_AGAIN,

        /// <summary>Go on to later jobs, and call it again in another frame.</summary>
        NextFrame = (int)AURA_JOB_NEXT_FRAME,
    }

    /// <summary>A job that was pushed. It can be awaited.</summary>
    public sealed class Job
    {
        private readonly Registration _registration;

        internal Job(Registration registration, Task task) => (_registration, Task) = (registration, task);

        /// <summary><see cref="JobStep.NextFrame"/> for an iterator to yield, boxed once.</summary>
        public static object NextFrame { get; } = JobStep.NextFrame;

        /// <summary>
        /// Ends with the job: with its exception if it threw, and cancelled if it was cancelled or dropped.
        /// </summary>
        public Task Task { get; }

        /// <summary>
        /// Ends the job: now or, if its step is running, when that returns. False if it was over. Any thread.
        /// </summary>
        public bool Cancel() => _registration.Remove();

        /// <summary>For <c>await</c>.</summary>
        public TaskAwaiter GetAwaiter() => Task.GetAwaiter();
    }

    /// <summary>Steps through an iterator and those that it yields.</summary>
    internal sealed class IteratorJob : IDisposable
    {
        private readonly List<IEnumerator> _stack = new();
        private Task? _awaited;
        private (object Value, Func<object, bool> IsDone)? _polled;

        internal IteratorJob(IEnumerator steps) => _stack.Add(steps);

        public void Dispose()
        {
            Exception? first = null;
            while (_stack.Count > 0)
            {
                try
                {
                    Pop();
                }
                catch (Exception exception)
                {
                    first = first == null ? exception : new AggregateException(first, exception);
                }
            }

            if (first != null)
            {
                ExceptionDispatchInfo.Capture(first).Throw();
            }
        }

        internal JobStep Step()
        {
            if (_awaited != null)
            {
                if (!_awaited.IsCompleted)
                {
                    return JobStep.NextFrame;
                }

                _awaited.GetAwaiter().GetResult();
                _awaited = null;
            }

            if (_polled is var (value, isDone) && !isDone(value))
            {
                return JobStep.NextFrame;
            }

            _polled = null;
            IEnumerator top = _stack[_stack.Count - 1];
            if (!top.MoveNext())
            {
                Pop();
                return _stack.Count == 0 ? JobStep.Done : JobStep.Again;
            }

            switch (top.Current)
            {
                case JobStep step:
                    return step;
                case object yielded when YieldTypes.Find(yielded) is { } test:
                    _polled = (yielded, test);
                    break;
                case IEnumerator inner:
                    // What an IEnumerable method returns is both, and is empty until it is asked for its enumerator.
                    _stack.Add(inner is IEnumerable sequence ? sequence.GetEnumerator() : inner);
                    break;
                case Job job:
                    _awaited = job.Task;
                    break;
                case Task task:
                    _awaited = task;
                    break;
                case ValueTask task:
                    _awaited = task.AsTask();
                    break;
            }

            return JobStep.Again;
        }

        private void Pop()
        {
            IEnumerator top = _stack[_stack.Count - 1];
            _stack.RemoveAt(_stack.Count - 1);
            (top as IDisposable)?.Dispose();
        }
    }
}
