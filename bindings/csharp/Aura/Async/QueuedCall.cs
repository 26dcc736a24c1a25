#nullable enable

namespace Aura
{
    using System.Threading;
    using Aura.Interop;

    /// <summary>A delegate that runs in a queue's context, with the async locals of the code that made it.</summary>
    internal sealed class QueuedCall : Callback
    {
        private readonly SendOrPostCallback _run;
        private readonly object? _state;
        private readonly ExecutionContext? _locals = ExecutionContext.Capture();

        internal QueuedCall(QueueContext context, SendOrPostCallback run, object? state)
        {
            (Context, _run, _state) = (context, run, state);
        }

        internal QueueContext Context { get; }

        /// <summary>For a continuation: the list that tracks it, and its place there.</summary>
        internal (Continuations Owner, ChainNode<QueuedCall> Node)? Tracking { get; set; }

        internal override unsafe void Run(Role role, void* argument)
        {
            if (Tracking is not var (owner, node) || owner.Take(node))
            {
                Invoke();
            }
        }

        internal override void Released() => Tracking?.Owner.DropIfWaiting(this);

        internal void Invoke()
        {
            SynchronizationContext? outer = SynchronizationContext.Current;
            try
            {
                // If the poster suppressed the flow, a copy of this thread's locals still keeps changes from leaking.
                if ((_locals ?? ExecutionContext.Capture()) is ExecutionContext locals)
                {
                    ExecutionContext.Run(locals, self => ((QueuedCall)self!).InvokeInContext(), this);
                }
                else
                {
                    InvokeInContext();
                }
            }
            finally
            {
                QueueContext.Restore(outer);
            }
        }

        private void InvokeInContext()
        {
            Context.Enter();
            _run(_state);
        }
    }
}
