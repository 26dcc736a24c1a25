#nullable enable

namespace Aura
{
    using System;
    using System.Threading;
    using System.Threading.Tasks;
    using Aura.Interop;

    /// <summary>Makes <c>await</c> resume on a task queue.</summary>
    internal sealed class QueueContext : SynchronizationContext, IDisposable
    {
        /// <summary>The context of the running method. See <see cref="Reclaim"/>.</summary>
        private static readonly AsyncLocal<QueueContext?> s_owner = new(Reclaim);

        private readonly Tasks _tasks;
        private readonly SynchronizationContext? _previous;
        private readonly Action? _dropped;
        private bool _isUninstalled;

        /// <summary><c>dropped</c> is told of a continuation that will never run. Without it, that is logged.</summary>
        internal QueueContext(Tasks tasks, SynchronizationContext? previous, Action? dropped)
        {
            (_tasks, _previous, _dropped) = (tasks, previous, dropped);
        }

        public override SynchronizationContext CreateCopy() => this;

        public override void OperationStarted() => _tasks.Continuations.CountMethods(1);

        public override void OperationCompleted() => _tasks.Continuations.CountMethods(-1);

        /// <summary>It never throws, since an exception here would end the process.</summary>
        public override void Post(SendOrPostCallback d, object? state) =>
            _tasks.Continuations.Add(new QueuedCall(this, d, state));

        public override void Send(SendOrPostCallback d, object? state)
        {
            if (IsCurrent(_tasks))
            {
                d(state);
                return;
            }

            if (Thrown.Depth > 0)
            {
                throw new UsageException(Status.Reentrant, "Send from a callback would wait for itself; use Post");
            }

            _tasks.RunAsync(() =>
            {
                d(state);
                return Task.CompletedTask;
            }).GetAwaiter().GetResult();
        }

        public void Dispose()
        {
            _isUninstalled = true;
            Restore(Current);
        }

        internal static bool IsCurrent(Tasks tasks) => Current is QueueContext current && current._tasks == tasks;

        /// <summary>
        /// Makes a context current, or the nearest one before it that has not ended. A thread that kept an ended
        /// context would keep its assembly loaded.
        /// </summary>
        internal static void Restore(SynchronizationContext? context)
        {
            while (context is QueueContext ours && (ours._isUninstalled || ours._tasks.Continuations.HasEnded))
            {
                context = ours._previous;
            }

            SetSynchronizationContext(context);
        }

        /// <summary>Throws a task's exception on the current context, unless the task was only told to stop.</summary>
        internal static async void Observe(Tasks tasks, Task task)
        {
            try
            {
                await task;
            }
            catch (Exception exception) when (tasks.Continuations.IsExpectedStop(exception))
            {
            }
        }

        internal static Task<T> Start<T>(Tasks tasks, Func<Task> work, Func<Task, T> result)
        {
            var outcome = new TaskCompletionSource<T>(TaskCreationOptions.RunContinuationsAsynchronously);
            Action cancel = () => outcome.TrySetCanceled();
            CancellationTokenRegistration watch = tasks.Closed.Register(cancel);

            void Finish(Task done)
            {
                watch.Dispose();
                _ = done.IsFaulted ? outcome.TrySetException(done.Exception!.InnerExceptions)
                    : done.IsCanceled ? outcome.TrySetCanceled()
                    : outcome.TrySetResult(result(done));
                tasks.Continuations.CountMethods(-1);
            }

            void Begin(object? state)
            {
                watch.Dispose();
                if (outcome.Task.IsCanceled)
                {
                    return;
                }

                // A method that has begun may finish by itself for as long as the queue runs continuations.
                watch = tasks.Continuations.Ended.Register(cancel);
                tasks.Continuations.CountMethods(1);
                try
                {
                    Task running = work() ?? throw Calls.Invalid("the method returned null; return a Task");
                    // So that the result is there before the frame goes on.
                    const TaskContinuationOptions AtOnce = TaskContinuationOptions.ExecuteSynchronously;
                    running.ContinueWith(Finish, CancellationToken.None, AtOnce, TaskScheduler.Default);
                }
                catch (Exception exception)
                {
                    Finish(Task.FromException(exception));
                }
            }

            try
            {
                tasks.Post(new QueuedCall(new QueueContext(tasks, null, cancel), Begin, null));
            }
            catch (Exception)
            {
                watch.Dispose();
                throw;
            }

            return outcome.Task;
        }

        /// <summary>Makes this the context of the calling code. Call it inside <c>ExecutionContext.Run</c>.</summary>
        internal void Enter()
        {
            SetSynchronizationContext(this);
            if (_tasks.HostContext != null)
            {
                s_owner.Value = this;
            }
        }

        /// <summary>Says that a continuation will never run.</summary>
        internal void Drop(Exception reason)
        {
            _dropped?.Invoke();
            if (_dropped == null || reason is not ObjectDisposedException)
            {
                string message = "an await will never resume, since its task queue refused or dropped it; "
                    + "start the method with Tasks.RunAsync, whose task is then cancelled";
                var lost = new OperationCanceledException(message, reason);
                _tasks.Errors.LogOnce(new CallbackError("await", null, lost));
            }
        }

        /// <summary>
        /// Some awaiters, such as Godot's for signals, resume a method directly, in the host's context, which its later
        /// awaits would then use. .NET restores the method's async locals first, so we put our context back here. .NET
        /// gives the host its own again when the method next waits.
        /// </summary>
        private static void Reclaim(AsyncLocalValueChangedArgs<QueueContext?> change)
        {
            if (change.ThreadContextChanged && change.CurrentValue is QueueContext ours
                && Current == ours._tasks.HostContext && !ours._tasks.Continuations.HasEnded)
            {
                SetSynchronizationContext(ours);
            }
        }
    }
}
