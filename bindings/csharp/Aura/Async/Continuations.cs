#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Threading;
    using System.Threading.Tasks;
    using Aura.Interop;

    /// <summary>
    /// The async methods of one task queue. The library releases waiting tasks unrun when a queue ends, so their
    /// continuations are also listed here, where they can still be run to reach each <c>finally</c>.
    /// </summary>
    internal sealed class Continuations
    {
        /// <summary>As in a flush, so that a loop of <c>Task.Yield</c> cannot hang the caller.</summary>
        private const int MostRounds = 64;

        private readonly Tasks _tasks;
        private readonly Chain<QueuedCall> _waiting = new();
        private readonly Queue<QueuedCall> _immediate = new();
        private readonly CancellationTokenSource _closed = new(), _ended = new();
        private TaskCompletionSource<bool>? _changed;
        private int _methods, _immediateThread, _endMarkers;
        private volatile bool _isClosing, _hasEnded;

        internal Continuations(Tasks tasks) => _tasks = tasks;

        /// <summary>Runs on the frame's thread while the queue closes, before the continuations do.</summary>
        internal event Action? Closing;

        internal CancellationToken Closed => _closed.Token;

        /// <summary>Is cancelled once no continuation will run any more.</summary>
        internal CancellationToken Ended => _ended.Token;

        internal bool IsClosing => _isClosing;

        internal bool HasEnded => _hasEnded;

        /// <summary>How many of the queue's tasks are not the user's.</summary>
        internal int EndMarkers => Volatile.Read(ref _endMarkers);

        internal bool IsExpectedStop(Exception exception) =>
            exception is WaitCanceledException || (exception is OperationCanceledException && _isClosing);

        internal void CountMethods(int change)
        {
            Interlocked.Add(ref _methods, change);
            SignalChange();
        }

        internal void Add(QueuedCall call)
        {
            if (_immediateThread == Environment.CurrentManagedThreadId && !_isClosing)
            {
                _immediate.Enqueue(call);
                return;
            }

            lock (_waiting)
            {
                call.Tracking = _hasEnded ? null : (this, _waiting.AddLast(new ChainNode<QueuedCall>(call)));
            }

            if (call.Tracking == null)
            {
                call.Context.Drop(new ObjectDisposedException(nameof(Tasks)));
                return;
            }

            try
            {
                _tasks.Post(call);
            }
            catch (Exception exception) when (exception is ObjectDisposedException or AuraException)
            {
                DropIfWaiting(call, exception);
            }

            SignalChange();
        }

        /// <summary>False if the continuation has already been run or dropped.</summary>
        internal bool Take(ChainNode<QueuedCall> node)
        {
            lock (_waiting)
            {
                Chain<QueuedCall>? list = node.Chain;
                list?.Remove(node);
                return list != null;
            }
        }

        internal void DropIfWaiting(QueuedCall call, Exception? reason = null)
        {
            if (!_isClosing && Take(call.Tracking!.Value.Node))
            {
                call.Context.Drop(reason ?? new ObjectDisposedException(nameof(Tasks)));
            }
        }

        /// <summary>
        /// Runs a method's code, and then the continuations that it woke. Left for the queue, those would leave the
        /// tick, and the tick that they reached would depend on the frame rate.
        /// </summary>
        internal void RunWithWoken(Action<object?> run, object? state)
        {
            bool isOutermost =
                Interlocked.CompareExchange(ref _immediateThread, Environment.CurrentManagedThreadId, 0) == 0;
            try
            {
                run(state);
            }
            finally
            {
                if (isOutermost)
                {
                    RunImmediate();
                }
            }
        }

        /// <summary>Cancels <see cref="Closed"/>, and unwinds the methods unless another thread is in a frame.</summary>
        internal void BeginClose()
        {
            _isClosing = true;
            // Under a context, .NET would send the inner steps of its own async methods to the thread pool.
            SynchronizationContext? outer = SynchronizationContext.Current;
            SynchronizationContext.SetSynchronizationContext(null);
            Cancel(_closed);
            SynchronizationContext.SetSynchronizationContext(outer);
            TryUnwind();
        }

        /// <summary>For an owner that is about to be destroyed, perhaps later and by another thread.</summary>
        internal void Close()
        {
            BeginClose();
            PostEndMarker();
        }

        /// <summary>
        /// Runs continuations as they arrive, until every method that had begun has ended. <c>stop</c> ends another
        /// thread's loop, which may start at any time.
        /// </summary>
        internal async Task FinishAsync(Action stop, CancellationToken token)
        {
            using CancellationTokenRegistration watch = token.Register(SignalChange);
            // Jobs move only while frames run, so a method that awaits one would otherwise wait for ever.
            Closing += _tasks.RaiseEnded;
            while (!_hasEnded)
            {
                var changed = new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
                Interlocked.Exchange(ref _changed, changed);
                stop();
                bool isUnwound = TryUnwind() && CountWaiting() == 0;
                if (_hasEnded || (isUnwound && Volatile.Read(ref _methods) == 0))
                {
                    return;
                }

                token.ThrowIfCancellationRequested();
                // Nothing signals the end of another thread's frame, so we look again shortly.
                await (isUnwound ? changed.Task : Task.Delay(1));
            }
        }

        private static void Cancel(CancellationTokenSource source)
        {
            try
            {
                source.Cancel();
            }
            catch (AggregateException exception)
            {
                AuraRuntime.Log(new CallbackError("cancellation", null, exception));
            }
        }

        private void SignalChange() => Volatile.Read(ref _changed)?.TrySetResult(true);

        private void RunImmediate()
        {
            for (int round = 0; round < MostRounds && _immediate.Count > 0; round++)
            {
                for (int left = _immediate.Count; left > 0; left--)
                {
                    RunAndReport(_immediate.Dequeue());
                }
            }

            QueuedCall[] rest = _immediate.Count == 0 ? Array.Empty<QueuedCall>() : _immediate.ToArray();
            _immediate.Clear();
            Volatile.Write(ref _immediateThread, 0);
            foreach (QueuedCall call in rest)
            {
                Add(call);
            }
        }

        private void RunAndReport(QueuedCall call)
        {
            try
            {
                call.Invoke();
            }
            catch (Exception exception)
            {
                if (!IsExpectedStop(exception))
                {
                    _tasks.Errors.Report(new CallbackError("task", null, exception));
                }
            }
        }

        private bool TryUnwind()
        {
            using FrameLock.Hold hold = _tasks.FrameLock.TryEnterToUnwind();
            if (hold.IsHeld)
            {
                Unwind();
            }

            return hold.IsHeld;
        }

        private void Unwind()
        {
            Closing?.Invoke();
            for (int round = 0; round < MostRounds && CountWaiting() > 0; round++)
            {
                for (int left = CountWaiting(); left > 0 && TakeFirst() is QueuedCall call; left--)
                {
                    RunAndReport(call);
                }
            }
        }

        private int CountWaiting()
        {
            lock (_waiting)
            {
                return _waiting.Count;
            }
        }

        private QueuedCall? TakeFirst()
        {
            lock (_waiting)
            {
                return _waiting.First is { } first && Take(first) ? first.Value : null;
            }
        }

        private void PostEndMarker()
        {
            try
            {
                _tasks.Post(new EndMarker(this));
                Interlocked.Increment(ref _endMarkers);
            }
            catch (Exception exception) when (exception is ObjectDisposedException or AuraException)
            {
                End();
            }
        }

        private void End()
        {
            // This cancels the owner's jobs, which methods may be awaiting.
            _tasks.RaiseEnded();
            Unwind();
            lock (_waiting)
            {
                _hasEnded = true;
            }

            while (TakeFirst() is QueuedCall call)
            {
                call.Context.Drop(new ObjectDisposedException(nameof(Tasks)));
            }

            Cancel(_ended);
            SignalChange();
            QueueContext.Restore(SynchronizationContext.Current);
        }

        /// <summary>
        /// A task that is there to be dropped. The library releases it as the queue ends, on the thread that tears the
        /// owner down and while the owner's handle still works.
        /// </summary>
        private sealed class EndMarker : Callback
        {
            private readonly Continuations _owner;
            private bool _wasFlushed;

            internal EndMarker(Continuations owner) => _owner = owner;

            internal override unsafe void Run(Role role, void* argument) => _wasFlushed = true;

            internal override void Released()
            {
                Interlocked.Decrement(ref _owner._endMarkers);
                if (_wasFlushed)
                {
                    _owner.PostEndMarker();
                }
                else
                {
                    _owner.End();
                }
            }
        }
    }
}
