#nullable enable

namespace Aura
{
    using System;
    using System.Threading;
    using Aura.Interop;

    /// <summary>
    /// A native object. One that you create is an owner, which you dispose: no finalizer does. One that you get from
    /// its owner, such as <c>scheduler.Budget</c>, is borrowed and ends with that owner.
    /// </summary>
    public abstract unsafe class AuraObject : IDisposable
    {
        private readonly AuraObject _owner;
        private ErrorRouter? _errors;
        private int _isDisposed;

        private protected AuraObject()
        {
            AuraRuntime.EnsureLoaded();
            _owner = this;
            FrameLock = new FrameLock();
        }

        private protected AuraObject(AuraObject owner, void* handle)
        {
            _owner = owner._owner;
            FrameLock = owner.FrameLock;
            Handle = (IntPtr)handle;
        }

        /// <summary>The owner is ending, so what depends on it must end too.</summary>
        internal event Action Ended
        {
            add => _owner.OwnerEnded += value;
            remove => _owner.OwnerEnded -= value;
        }

        private event Action? OwnerEnded;

        /// <summary>The C handle, for native code that shares the object. That code must not destroy it.</summary>
        public IntPtr Handle { get; private set; }

        /// <summary>Whether it belongs to another object.</summary>
        public bool IsBorrowed => _owner != this;

        /// <summary>Whether <see cref="Dispose"/> has been called on it or its owner.</summary>
        public bool IsDisposed => Volatile.Read(ref _owner._isDisposed) != 0;

        internal long Serial { get; private set; }

        internal FrameLock FrameLock { get; }

        internal ErrorRouter Errors => LazyInitializer.EnsureInitialized(ref _owner._errors, () => new ErrorRouter())!;

        /// <summary>
        /// Cleans up and ends the object. It works from any thread or callback, never waits, and may be repeated. It
        /// throws <see cref="CallbackFailuresException"/> after the clean-up if disposers failed. On a borrowed object
        /// it does nothing.
        /// </summary>
        public void Dispose()
        {
            if (IsBorrowed || Interlocked.Exchange(ref _isDisposed, 1) != 0)
            {
                return;
            }

            // The handle is kept: it is never reused, and the teardown's callbacks may still use it.
            AuraRuntime.Forget(this);
            try
            {
                CleanUp();
            }
            finally
            {
                // Any failure of this has gone to the Error event, or is logged next.
                _ = Destroy();
                Thrown.LogRest();
                RaiseEnded();
            }
        }

        internal void RaiseEnded() => Interlocked.Exchange(ref _owner.OwnerEnded, null)?.Invoke();

        internal void Check(int status) => Calls.Check(status, this);

        /// <summary>For a call that goes on past failures.</summary>
        internal void CheckAll(int status)
        {
            if (Calls.IsFromCallback(status))
            {
                throw Gather();
            }

            Check(status);
        }

        /// <summary>For the clean-up in <see cref="CleanUp"/>. If that was refused, destroying still does it.</summary>
        private protected void ThrowIfAnyFailed(int status) => CheckAll(Calls.IsFromCallback(status) ? status : 0);

        private protected void Own(void* handle)
        {
            Handle = (IntPtr)handle;
            Serial = AuraRuntime.Track(this);
        }

        private protected virtual Exception Gather() => Calls.Gather(null);

        /// <summary>Runs disposers while the handle can still list their failures.</summary>
        private protected virtual void CleanUp()
        {
        }

        private protected abstract int Destroy();
    }
}
