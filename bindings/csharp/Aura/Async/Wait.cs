#nullable enable

namespace Aura
{
    using System;
    using System.Threading;
    using System.Threading.Tasks;
    using System.Threading.Tasks.Sources;
    using Aura.Interop;

    /// <summary>What an await on game time throws when it is cancelled. It is never reported as a failure.</summary>
    internal sealed class WaitCanceledException : OperationCanceledException
    {
        internal WaitCanceledException(CancellationToken token)
            : base("the wait was cancelled by its token, or its group, event or scheduler has ended", token) { }
    }

    /// <summary>
    /// What stands behind the <c>ValueTask</c> of one await. It resumes the method directly, where the wait ends, and
    /// is reused once its result has been read. Its state is guarded by a lock on its <see cref="Waits"/>.
    /// </summary>
    internal class Wait : IValueTaskSource
    {
        private Waits _waits = null!;
        private ValueTaskSourceStatus _status;
        private CancellationToken _token, _watchedToken;
        private CancellationTokenRegistration _watch;
        private Action<object?>? _continuation;
        private object? _state;
        private SynchronizationContext? _context;

        public Wait() => (NodeInAll, NodeInList) = (new ChainNode<Wait>(this), new ChainNode<Wait>(this));

        internal ChainNode<Wait> NodeInAll { get; }

        /// <summary>Its place among those that wait for the same phase or event.</summary>
        internal ChainNode<Wait> NodeInList { get; }

        /// <summary>Tells this use from earlier and later ones.</summary>
        internal long Use { get; private set; }

        internal SystemGroup? Group { get; private set; }

        /// <summary>For a wait on a phase: the frame in which it began.</summary>
        internal ulong Frame { get; set; }

        /// <summary>For a wait on a clock: its timer.</summary>
        internal WaitTimers.Timer? Timer { get; set; }

        internal bool IsPending => _status == ValueTaskSourceStatus.Pending;

        internal ValueTask Task => new ValueTask(this, (short)Use);

        public ValueTaskSourceStatus GetStatus(short token) => token == (short)Use ? _status : throw Misused();

        public void OnCompleted(
            Action<object?> continuation, object? state, short token, ValueTaskSourceOnCompletedFlags flags)
        {
            // An async method restores its own locals, and does not ask for this.
            if ((flags & ValueTaskSourceOnCompletedFlags.FlowExecutionContext) != 0)
            {
                continuation = WithLocals(continuation);
            }

            lock (_waits)
            {
                if (GetStatus(token) == ValueTaskSourceStatus.Pending)
                {
                    _continuation = _continuation == null ? continuation : throw Misused();
                    (_state, _context) = (state, SynchronizationContext.Current);
                    return;
                }
            }

            continuation(state);
        }

        public void GetResult(short token)
        {
            ValueTaskSourceStatus status = GetStatus(token);
            if (status == ValueTaskSourceStatus.Pending)
            {
                throw new InvalidOperationException("the wait is not over; await it, since blocking would stop the frame");
            }

            CancellationToken reason = _token.IsCancellationRequested ? _token : _waits.Closed;
            (Use, Group) = (Use + 1, null);
            _waits.Recycle(this);
            if (status == ValueTaskSourceStatus.Canceled)
            {
                throw new WaitCanceledException(reason.IsCancellationRequested ? reason : default);
            }
        }

        internal void Begin(Waits waits, CancellationToken token, SystemGroup? group)
        {
            (_waits, _token, Group, _status) = (waits, token, group, ValueTaskSourceStatus.Pending);
        }

        /// <summary>Starts to listen to the token, once the wait is in its list or has its timer.</summary>
        internal void WatchToken()
        {
            if (IsPending && _token != _watchedToken)
            {
                StopWatching();
                _watchedToken = _token;
                _watch = _token.Register(self => ((Wait)self!)._waits.OnTokenCancelled((Wait)self!), this);
            }

            CancelIfAsked();
        }

        internal void StopWatching()
        {
            _watch.Dispose();
            (_watch, _watchedToken) = (default, default);
        }

        internal void CancelIfAsked()
        {
            if (_token.IsCancellationRequested)
            {
                Cancel();
            }
        }

        internal void Cancel() => End(ValueTaskSourceStatus.Canceled);

        internal void Complete() => End(
            _token.IsCancellationRequested || _waits.IsClosing
                ? ValueTaskSourceStatus.Canceled
                : ValueTaskSourceStatus.Succeeded);

        /// <summary>Is shown the event that ends the wait.</summary>
        internal virtual unsafe void Receive(aura_event_t* raised)
        {
        }

        private static Exception Misused() =>
            new InvalidOperationException("a wait can be awaited only once; to share it, call AsTask");

        private static Action<object?> WithLocals(Action<object?> continuation) =>
            ExecutionContext.Capture() is ExecutionContext locals
                ? state => ExecutionContext.Run(locals, new ContextCallback(continuation), state)
                : continuation;

        private void End(ValueTaskSourceStatus status)
        {
            Action<object?>? continuation;
            object? state;
            SynchronizationContext? context;
            lock (_waits)
            {
                if (!IsPending)
                {
                    return;
                }

                (continuation, state, context) = (_continuation, _state, _context);
                (_continuation, _state, _context, _status) = (null, null, null, status);
                NodeInAll.Chain?.Remove(NodeInAll);
                NodeInList.Chain?.Remove(NodeInList);
            }

            Timer?.Cancel();
#if NET
            StopWatching();
#else
            // On Mono a registration allocates, so it is kept for the next use, which is likely to have the same token.
            if (continuation == null || _waits.IsClosing)
            {
                StopWatching();
            }
#endif
            if (continuation != null)
            {
                _waits.Resume(continuation, state, context);
            }
        }
    }

    /// <summary>A wait that gives an event's payload.</summary>
    internal sealed class Wait<T> : Wait, IValueTaskSource<T> where T : unmanaged
    {
        private T _payload;

        internal ValueTask<T> PayloadTask => new ValueTask<T>(this, (short)Use);

        T IValueTaskSource<T>.GetResult(short token)
        {
            T payload = _payload;
            GetResult(token);
            return payload;
        }

        internal override unsafe void Receive(aura_event_t* raised) =>
            _payload = Calls.Read<T>(raised->payload, raised->payload_size);
    }
}
