#nullable enable

namespace Aura.Interop
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.ExceptionServices;
    using System.Text;
    using static Aura.Interop.Native;

    internal unsafe delegate int VisitingCall(void* user);

    internal unsafe delegate int CopyingCall(byte* buffer, nuint capacity, nuint* size);

    /// <summary>
    /// Turns statuses into exceptions. Every native call that can run a callback ends in one of these methods.
    /// </summary>
    internal static unsafe class Calls
    {
        internal static void Check(int status, AuraObject? target = null)
        {
            if (status != AURA_OK)
            {
                throw Failure(status, target);
            }

            Thrown.LogRest();
        }

        /// <summary>False for <c>AURA_ERR_NOT_FOUND</c>.</summary>
        internal static bool Found(int status, AuraObject? target = null)
        {
            Check(status == AURA_ERR_NOT_FOUND ? AURA_OK : status, target);
            return status == AURA_OK;
        }

        /// <summary>For a call that takes a path, where a missing file is a fault of storage.</summary>
        internal static void CheckFile(int status, AuraObject? target = null)
        {
            if (status == AURA_ERR_NOT_FOUND)
            {
                throw new SaveException(Status.NotFound, Utf8.Read(aura_last_error()));
            }

            Check(status, target);
        }

        /// <summary>For a registration. One that fails calls no <c>release</c>.</summary>
        internal static void Adopt(void* user, int status, AuraObject? target = null)
        {
            if (status != AURA_OK)
            {
                Callback.Free(user);
            }

            Check(status, target);
        }

        /// <summary>For a call that showed things to a visitor, whose exception comes out as it was thrown.</summary>
        internal static void Visited(void* user, int status, AuraObject? target = null)
        {
            Callback.Free(user);
            if (IsFromCallback(status) && Thrown.ClaimRest() is List<Exception> thrown)
            {
                ExceptionDispatchInfo.Capture(thrown[0]).Throw();
            }

            Check(status, target);
        }

        internal static void Visit(RawCallback visit, VisitingCall call, AuraObject? target = null)
        {
            void* user = new SimpleCallback(visit).Hold();
            Visited(user, call(user), target);
        }

        /// <summary>
        /// For a call that goes on past failures. <c>list</c> is its <c>_failures</c> function, if it has one.
        /// </summary>
        internal static Exception Gather(VisitingCall? list)
        {
            string message = Utf8.Read(aura_last_error());
            var failures = new List<CallbackError>();
            if (list != null)
            {
                void* user = new SimpleCallback(error => failures.Add(Thrown.Claim((aura_error_t*)error))).Hold();
                _ = list(user);
                Callback.Free(user);
            }

            Thrown.ClaimRest()?.ForEach(exception => failures.Add(new CallbackError("callback", null, exception)));
            return new CallbackFailuresException(message, failures);
        }

        internal static byte[] CopyBytes(CopyingCall copy, AuraObject target)
        {
            byte[] buffer = Array.Empty<byte>();
            while (true)
            {
                nuint size = 0;
                int status;
                fixed (byte* start = buffer)
                {
                    status = copy(start, (nuint)buffer.Length, &size);
                }

                // Another thread may change the size between the two calls.
                Check(status == AURA_ERR_BUFFER_TOO_SMALL ? AURA_OK : status, target);
                Array.Resize(ref buffer, checked((int)size));
                if (status == AURA_OK)
                {
                    return buffer;
                }
            }
        }

        internal static string CopyText(CopyingCall copy, AuraObject target)
        {
            byte[] text = CopyBytes(copy, target);
            return Encoding.UTF8.GetString(text, 0, text.Length - 1);
        }

        /// <summary>Copies a payload, which need not be aligned.</summary>
        internal static T Read<T>(void* payload, nuint size) where T : unmanaged
        {
            if (size != (nuint)sizeof(T))
            {
                throw Invalid($"the payload has {size} bytes and {typeof(T).Name} has {sizeof(T)}; read it as sent");
            }

            T value;
            Buffer.MemoryCopy(payload, &value, sizeof(T), sizeof(T));
            return value;
        }

        internal static T Required<T>(T? value, string name) where T : class =>
            value ?? throw new ArgumentNullException(name);

        /// <summary>The library takes counts unsigned, where a negative one would be huge.</summary>
        internal static uint Count(int value, string name) =>
            value >= 0 ? (uint)value : throw Invalid($"{name} is {value}; it cannot be negative");

        internal static Exception Invalid(string message) => new ValidationException(Status.InvalidArgument, message);

        internal static bool IsFromCallback(int status) =>
            status != AURA_OK && aura_status_category(status) == AURA_CATEGORY_CALLBACK;

        internal static Exception ToException(int status, string message, Exception? inner = null)
        {
            var code = (Status)status;
            return aura_status_category(status) switch
            {
                _ when code == Status.SchemaMismatch => new SaveException(code, message),
                AURA_CATEGORY_VALIDATION => new ValidationException(code, message),
                AURA_CATEGORY_LIFECYCLE => new LifecycleException(code, message),
                AURA_CATEGORY_USAGE => new UsageException(code, message),
                AURA_CATEGORY_STORAGE => new SaveException(code, message, inner),
                AURA_CATEGORY_CALLBACK => new CallbackException(message, inner),
                _ => new AuraException(code, message, inner),
            };
        }

        private static Exception Failure(int status, AuraObject? target)
        {
            string message = Utf8.Read(aura_last_error());
            List<Exception>? thrown = Thrown.ClaimRest();
            Exception? inner = thrown == null ? null : thrown.Count == 1 ? thrown[0] : new AggregateException(thrown);
            // Dispose makes ordinary calls before it destroys, and those can turn another thread away.
            bool isBeingDisposed = status == AURA_ERR_BUSY && target != null && target.IsDisposed;
            Exception failure = status == AURA_ERR_DISPOSED || status == AURA_ERR_INVALID_HANDLE || isBeingDisposed
                ? new ObjectDisposedException(target?.GetType().Name, message)
                : ToException(status, message, inner);
            if (inner != null && failure.InnerException == null)
            {
                AuraRuntime.Log(new CallbackError("callback", null, inner));
            }

            return failure;
        }
    }
}
