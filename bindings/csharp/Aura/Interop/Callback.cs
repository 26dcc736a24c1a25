#nullable enable

namespace Aura.Interop
{
    using System;
    using System.Runtime.InteropServices;
    using System.Threading;

    /// <summary>Which of a registration's native functions was called.</summary>
    internal enum Role
    {
        Run,
        Undo,
        Flush,
        Attach,
        Detach,
        Pending,
        Clock,
        Notify,
        NotifyEnd,
        NotifyPeer,
        Bytes,
        Save,
        Release,
    }

    internal unsafe delegate void RawCallback(void* argument);

    internal unsafe delegate void RoleCallback(Role role, void* argument);

    /// <summary>What a native <c>user</c> pointer stands for.</summary>
    internal abstract unsafe class Callback
    {
        private static long s_live;

        internal static long Live => Interlocked.Read(ref s_live);

        internal static Callback Of(void* user) => (Callback)GCHandle.FromIntPtr((IntPtr)user).Target!;

        internal static void Free(void* user)
        {
            GCHandle.FromIntPtr((IntPtr)user).Free();
            Interlocked.Decrement(ref s_live);
        }

        /// <summary>Gives the <c>user</c> pointer. Nothing may throw between this and the call that takes it.</summary>
        internal void* Hold()
        {
            var user = (void*)GCHandle.ToIntPtr(GCHandle.Alloc(this));
            Interlocked.Increment(ref s_live);
            return user;
        }

        internal abstract void Run(Role role, void* argument);

        internal virtual void Released()
        {
        }

        /// <summary>Takes an exception from a function that has a status, and gives that status. It never throws.</summary>
        internal virtual int Threw(Exception exception) => Thrown.Keep(exception);

        /// <summary>Takes an exception from a function that has no status to return.</summary>
        internal virtual void Failed(Exception exception) =>
            AuraRuntime.Log(new CallbackError("clean-up", null, exception));
    }

    /// <summary>A registration with one function.</summary>
    internal sealed unsafe class SimpleCallback : Callback
    {
        private readonly RawCallback _run;

        internal SimpleCallback(RawCallback run) => _run = run;

        internal override void Run(Role role, void* argument) => _run(argument);
    }

    /// <summary>A registration with functions that have no status, whose exceptions the layer reports itself.</summary>
    internal sealed unsafe class ReportedCallback : Callback
    {
        private readonly string _source;
        private readonly ErrorRouter _errors;
        private readonly RoleCallback _run;

        internal ReportedCallback(string source, ErrorRouter errors, RoleCallback run)
        {
            (_source, _errors, _run) = (source, errors, run);
        }

        internal override void Run(Role role, void* argument) => _run(role, argument);

        internal override void Failed(Exception exception) =>
            _errors.Report(new CallbackError(_source, null, exception));
    }

    /// <summary>The <c>clock</c> and <c>on_error</c> of a descriptor, which share one <c>user</c>.</summary>
    internal sealed unsafe class Surroundings : Callback
    {
        private readonly Func<ulong>? _clock;
        private readonly ErrorRouter _errors;
        private long _lastTime;

        internal Surroundings(Func<ulong>? clock, ErrorRouter errors) => (_clock, _errors) = (clock, errors);

        internal IntPtr Clock => _clock == null ? IntPtr.Zero : Trampolines.Clock;

        internal override void Run(Role role, void* argument)
        {
            if (role == Role.Clock)
            {
                // Time stands still while the clock throws.
                *(ulong*)argument = (ulong)Interlocked.Read(ref _lastTime);
                *(ulong*)argument = _clock!();
                Interlocked.Exchange(ref _lastTime, *(long*)argument);
            }
            else
            {
                _errors.Report(Thrown.Claim((aura_error_t*)argument));
            }
        }

        internal override void Failed(Exception exception) =>
            _errors.Report(new CallbackError("clock", null, exception));
    }
}
