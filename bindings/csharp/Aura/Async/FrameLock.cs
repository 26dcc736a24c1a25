#nullable enable

namespace Aura
{
    using System;
    using System.Threading;

    /// <summary>
    /// Is held by the thread that is running an owner's frame, so that async methods are resumed on that thread alone.
    /// It does not keep a second driving thread out: the library does that, with an error.
    /// </summary>
    internal sealed class FrameLock
    {
        /// <summary>
        /// The lock of the owner whose parallel system this thread is running. Such a system never counts as being on
        /// the frame's thread, so that it behaves the same on every worker.
        /// </summary>
        [ThreadStatic]
        internal static FrameLock? OfParallelSystem;

        private readonly object _monitor = new();
        private int _unwinders;

        internal bool IsHeldByThisThread => OfParallelSystem != this && Monitor.IsEntered(_monitor);

        /// <summary>For a call that changes the layer's own state before the library could refuse it.</summary>
        internal void RefuseInParallelSystem(string what)
        {
            if (OfParallelSystem == this)
            {
                throw new UsageException(Status.Busy, $"a parallel system cannot {what}; emit an event, and let its listener do it");
            }
        }

        /// <summary>For a call that drives. It waits only for another thread that is unwinding async methods.</summary>
        internal Hold Enter()
        {
            bool isHeld = Monitor.TryEnter(_monitor);
            for (bool isWorthWaiting = true; !isHeld && isWorthWaiting;)
            {
                isWorthWaiting = Volatile.Read(ref _unwinders) > 0;
                isHeld = Monitor.TryEnter(_monitor, isWorthWaiting ? 1 : 0);
            }

            return new Hold(this, isHeld, false);
        }

        /// <summary>It never waits, and fails if another thread is in a frame, or in a parallel system.</summary>
        internal Hold TryEnterToUnwind()
        {
            Interlocked.Increment(ref _unwinders);
            return new Hold(this, OfParallelSystem != this && Monitor.TryEnter(_monitor), true);
        }

        internal readonly struct Hold : IDisposable
        {
            private readonly FrameLock _lock;
            private readonly bool _isUnwinding;

            internal Hold(FrameLock frameLock, bool isHeld, bool isUnwinding)
            {
                (_lock, IsHeld, _isUnwinding) = (frameLock, isHeld, isUnwinding);
            }

            internal bool IsHeld { get; }

            public void Dispose()
            {
                if (IsHeld)
                {
                    Monitor.Exit(_lock._monitor);
                }

                if (_isUnwinding)
                {
                    Interlocked.Decrement(ref _lock._unwinders);
                }
            }
        }
    }
}
