#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Threading;
    using Aura.Interop;

    /// <summary>All the awaits on one scheduler's time and events, or on a bus that has no engine.</summary>
    internal sealed class Waits
    {
        private readonly AuraObject _owner;
        private readonly Tasks? _tasks;
        private readonly Chain<Wait> _pending = new();
        private readonly Dictionary<Type, Stack<Wait>> _spare = new();

        internal Waits(AuraObject owner, Tasks? tasks)
        {
            (_owner, _tasks) = (owner, tasks);
            if (tasks != null)
            {
                tasks.Continuations.Closing += Close;
            }
        }

        internal CancellationToken Closed => _tasks?.Closed ?? default;

        internal bool IsClosing => _owner.IsDisposed || _tasks?.Continuations.IsClosing == true;

        /// <summary>
        /// Gives a wait, which is already cancelled if it has nothing to wait for. Otherwise <c>arrange</c> gives it a
        /// timer or a place in a list. It takes <c>on</c> rather than capturing it, which would allocate.
        /// </summary>
        internal TWait Begin<TWait, TOn>(
            Func<TWait> create, CancellationToken token, SystemGroup? group, TOn on, Action<Wait, TOn> arrange)
            where TWait : Wait
        {
            TWait wait;
            lock (this)
            {
                Stack<Wait> spare = SpareOf(typeof(TWait));
                wait = spare.Count > 0 ? (TWait)spare.Pop() : create();
                wait.Begin(this, token, group);
                _pending.AddLast(wait.NodeInAll);
            }

            if (IsClosing || token.IsCancellationRequested || group?.IsRemoved == true)
            {
                wait.Cancel();
                return wait;
            }

            try
            {
                arrange(wait, on);
                wait.WatchToken();
            }
            catch (Exception)
            {
                wait.Cancel();
                // If another thread has disposed the owner since we looked, this is a cancellation like any other.
                if (!IsClosing)
                {
                    throw;
                }
            }

            return wait;
        }

        internal void Recycle(Wait wait)
        {
            lock (this)
            {
                SpareOf(wait.GetType()).Push(wait);
            }
        }

        /// <summary>
        /// Resumes a method in the context in which it waited. Its callers captured the same one, and .NET resumes
        /// them directly only if it is current.
        /// </summary>
        internal void Resume(Action<object?> continuation, object? state, SynchronizationContext? context)
        {
            SynchronizationContext? outer = SynchronizationContext.Current;
            SynchronizationContext.SetSynchronizationContext(context);
            try
            {
                if (_tasks == null)
                {
                    continuation(state);
                }
                else
                {
                    _tasks.Continuations.RunWithWoken(continuation, state);
                }
            }
            catch (Exception exception)
            {
                _owner.Errors.Report(new CallbackError("await", null, exception));
            }
            finally
            {
                QueueContext.Restore(outer);
            }
        }

        /// <summary>A token can be cancelled on any thread, but the method must resume on the frame's.</summary>
        internal void OnTokenCancelled(Wait wait)
        {
            if (_tasks == null || (_owner.FrameLock.IsHeldByThisThread && !IsClosing))
            {
                wait.CancelIfAsked();
            }
            else if (!IsClosing)
            {
                _tasks.Context.Post(cancelled => ((Wait)cancelled!).CancelIfAsked(), wait);
            }
        }

        internal bool HasAny(Predicate<Wait> isChosen)
        {
            var waits = new List<(Wait, long)>();
            CopyTo(waits, _pending, isChosen);
            return waits.Count > 0;
        }

        /// <summary>Cancels the waits of the groups that have been removed.</summary>
        internal void CancelRemoved() => Cancel(_pending, wait => wait.Group?.IsRemoved == true);

        /// <summary>Cancels the chosen waits of a list, oldest first.</summary>
        internal void Cancel(Chain<Wait> list, Predicate<Wait> isChosen)
        {
            var waits = new List<(Wait, long)>();
            CopyTo(waits, list, isChosen);
            foreach ((Wait wait, long use) in waits)
            {
                if (wait.Use == use)
                {
                    wait.Cancel();
                }
            }
        }

        /// <summary>A resumed method may end and reuse any other wait, so each is copied with its use.</summary>
        internal void CopyTo(List<(Wait, long)> copy, Chain<Wait> list, Predicate<Wait> isChosen)
        {
            lock (this)
            {
                for (ChainNode<Wait>? node = list.First; node != null; node = node.Next)
                {
                    if (isChosen(node.Value))
                    {
                        copy.Add((node.Value, node.Value.Use));
                    }
                }
            }
        }

        private void Close()
        {
            Cancel(_pending, _ => true);
            var spare = new List<Wait>();
            lock (this)
            {
                foreach (Stack<Wait> stack in _spare.Values)
                {
                    spare.AddRange(stack);
                }
            }

            spare.ForEach(wait => wait.StopWatching());
        }

        private Stack<Wait> SpareOf(Type type) =>
            _spare.TryGetValue(type, out Stack<Wait>? spare) ? spare : _spare[type] = new Stack<Wait>();
    }

    /// <summary>The waits for one phase or one event, which share one system or one listener.</summary>
    internal sealed unsafe class WaitList : Callback
    {
        private readonly Waits _waits;
        private readonly bool _isForEvent;
        private readonly Action _forget;
        private readonly Chain<Wait> _list = new();
        private readonly List<(Wait, long)> _resuming = new();

        /// <summary><c>forget</c> runs when the library has released the list, which then takes no more waits.</summary>
        internal WaitList(Waits waits, bool isForEvent, Action forget)
        {
            (_waits, _isForEvent, _forget) = (waits, isForEvent, forget);
        }

        internal void Add(Wait wait)
        {
            lock (_waits)
            {
                _list.AddLast(wait.NodeInList);
            }
        }

        internal override void Run(Role role, void* argument)
        {
            // A resumed method may emit the same event, so each run uses only its own end of the copy.
            int first = _resuming.Count;
            _waits.CopyTo(_resuming, _list, _ => true);
            for (int i = first, end = _resuming.Count; i < end; i++)
            {
                (Wait wait, long use) = _resuming[i];
                if (wait.Use != use || !wait.IsPending || wait.Group?.IsActive == false)
                {
                    continue;
                }

                if (_isForEvent)
                {
                    wait.Receive((aura_event_t*)argument);
                    wait.Complete();
                }
                else if (wait.Frame < ((aura_frame_context_t*)argument)->frame)
                {
                    wait.Complete();
                }
            }

            _resuming.RemoveRange(first, _resuming.Count - first);
        }

        internal override void Released()
        {
            _forget();
            _waits.Cancel(_list, _ => true);
        }
    }
}
