#nullable enable

namespace Aura.Interop
{
    using System;
    using System.Collections.Generic;
    using System.Runtime.CompilerServices;
    using System.Runtime.InteropServices;
#if UNITY_5_3_OR_NEWER
    using AOT;
#endif
    using static Aura.Interop.Native;

    /// <summary>The arguments of a function that has several.</summary>
    internal unsafe struct Arguments
    {
        public void* Input;
        public void* Output;
        public nuint Size;
        public ulong Number;
        public double Seconds;
    }

    /// <summary>
    /// The only managed code that the library calls. It is static, as AOT compilers need, and no exception leaves it.
    /// </summary>
    internal static unsafe class Trampolines
    {
#if NET5_0_OR_GREATER
        internal static readonly IntPtr
            Run = (IntPtr)(delegate* unmanaged[Cdecl]<void*, int>)&OnRun,
            RunWith = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, int>)&OnRunWith,
            Undo = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, int>)&OnUndo,
            Flush = (IntPtr)(delegate* unmanaged[Cdecl]<void*, int>)&OnFlush,
            RunWithTwo = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, void*, int>)&OnRunWithTwo,
            Hook = (IntPtr)(delegate* unmanaged[Cdecl]<void*, double, void*, int>)&OnHook,
            Bytes = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, nuint, int>)&OnBytes,
            Convert = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, nuint, void*, int>)&OnConvert,
            Save = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, nuint, void*, int>)&OnSave,
            Predict = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, void*, nuint, int>)&OnPredict,
            ImportTimer = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, ulong, void*, int>)&OnImportTimer,
            Spawn = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, void*, void>)&OnSpawn,
            Pending = (IntPtr)(delegate* unmanaged[Cdecl]<void*, ulong, ulong>)&OnPending,
            Clock = (IntPtr)(delegate* unmanaged[Cdecl]<void*, ulong>)&OnClock,
            Notify = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, void>)&OnNotify,
            NotifyEnd = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, void>)&OnNotifyEnd,
            NotifyPeer = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void*, void>)&OnNotifyPeer,
            Attach = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void>)&OnAttach,
            Detach = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void>)&OnDetach,
            Release = (IntPtr)(delegate* unmanaged[Cdecl]<void*, void>)&OnRelease;
#else
        // A pointer is good only while its delegate lives.
        private static readonly System.Collections.Generic.List<Delegate> s_kept = new();

        internal static readonly IntPtr
            Run = Keep<RunFn>(OnRun),
            RunWith = Keep<RunWithFn>(OnRunWith),
            Undo = Keep<RunWithFn>(OnUndo),
            Flush = Keep<RunFn>(OnFlush),
            RunWithTwo = Keep<RunWithTwoFn>(OnRunWithTwo),
            Hook = Keep<HookFn>(OnHook),
            Bytes = Keep<BytesFn>(OnBytes),
            Convert = Keep<ConvertFn>(OnConvert),
            Save = Keep<ConvertFn>(OnSave),
            Predict = Keep<PredictFn>(OnPredict),
            ImportTimer = Keep<ImportTimerFn>(OnImportTimer),
            Spawn = Keep<SpawnFn>(OnSpawn),
            Pending = Keep<PendingFn>(OnPending),
            Clock = Keep<ClockFn>(OnClock),
            Notify = Keep<NotifyFn>(OnNotify),
            NotifyEnd = Keep<NotifyFn>(OnNotifyEnd),
            NotifyPeer = Keep<NotifyFn>(OnNotifyPeer),
            Attach = Keep<SignalFn>(OnAttach),
            Detach = Keep<SignalFn>(OnDetach),
            Release = Keep<SignalFn>(OnRelease);

        private static IntPtr Keep<T>(T function) where T : Delegate
        {
            s_kept.Add(function);
            return Marshal.GetFunctionPointerForDelegate(function);
        }
#endif

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int RunFn(void* user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int RunWithFn(void* user, void* argument);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int RunWithTwoFn(void* user, void* first, void* second);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int HookFn(void* user, double seconds, void* flags);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int BytesFn(void* user, void* bytes, nuint size);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int ConvertFn(void* user, void* bytes, nuint size, void* output);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int PredictFn(void* user, void* prediction, void* input, nuint size);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int ImportTimerFn(void* user, void* name, ulong timer, void* output);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void SpawnFn(void* user, void* run, void* token);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate ulong PendingFn(void* user, ulong frame);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate ulong ClockFn(void* user);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void NotifyFn(void* user, void* argument);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void SignalFn(void* user);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(RunFn))]
        private static int OnRun(void* user) => Call(user, Role.Run, null);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(RunWithFn))]
        private static int OnRunWith(void* user, void* argument) => Call(user, Role.Run, argument);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(RunWithFn))]
        private static int OnUndo(void* user, void* argument) => Call(user, Role.Undo, argument);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(RunFn))]
        private static int OnFlush(void* user) => Call(user, Role.Flush, null);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(RunWithTwoFn))]
        private static int OnRunWithTwo(void* user, void* first, void* second)
        {
            var arguments = new Arguments { Input = first, Output = second };
            return Call(user, Role.Run, &arguments);
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(HookFn))]
        private static int OnHook(void* user, double seconds, void* flags)
        {
            var arguments = new Arguments { Seconds = seconds, Output = flags };
            return Call(user, Role.Run, &arguments);
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(BytesFn))]
        private static int OnBytes(void* user, void* bytes, nuint size)
        {
            var arguments = new Arguments { Input = bytes, Size = size };
            return Call(user, Role.Bytes, &arguments);
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(ConvertFn))]
        private static int OnConvert(void* user, void* bytes, nuint size, void* output)
        {
            var arguments = new Arguments { Input = bytes, Size = size, Output = output };
            return Call(user, Role.Run, &arguments);
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(ConvertFn))]
        private static int OnSave(void* user, void* buffer, nuint capacity, void* size)
        {
            var arguments = new Arguments { Input = buffer, Size = capacity, Output = size };
            int status = Call(user, Role.Save, &arguments);
            return status == AURA_OK && *(nuint*)size > capacity ? AURA_ERR_BUFFER_TOO_SMALL : status;
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(PredictFn))]
        private static int OnPredict(void* user, void* prediction, void* input, nuint size)
        {
            var arguments = new Arguments { Input = prediction, Output = input, Size = size };
            return Call(user, Role.Run, &arguments);
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(ImportTimerFn))]
        private static int OnImportTimer(void* user, void* name, ulong timer, void* output)
        {
            var arguments = new Arguments { Input = name, Number = timer, Output = output };
            return Call(user, Role.Run, &arguments);
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(SpawnFn))]
        private static void OnSpawn(void* user, void* run, void* token)
        {
            var arguments = new Arguments { Input = run, Output = token };
            Tell(user, Role.Run, &arguments);
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(PendingFn))]
        private static ulong OnPending(void* user, ulong frame)
        {
            ulong units = 0;
            var arguments = new Arguments { Number = frame, Output = &units };
            Tell(user, Role.Pending, &arguments);
            return units;
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(ClockFn))]
        private static ulong OnClock(void* user)
        {
            ulong now = 0;
            Tell(user, Role.Clock, &now);
            return now;
        }

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(NotifyFn))]
        private static void OnNotify(void* user, void* argument) => Tell(user, Role.Notify, argument);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(NotifyFn))]
        private static void OnNotifyEnd(void* user, void* argument) => Tell(user, Role.NotifyEnd, argument);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(NotifyFn))]
        private static void OnNotifyPeer(void* user, void* argument) => Tell(user, Role.NotifyPeer, argument);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(SignalFn))]
        private static void OnAttach(void* user) => Tell(user, Role.Attach, null);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(SignalFn))]
        private static void OnDetach(void* user) => Tell(user, Role.Detach, null);

#if NET5_0_OR_GREATER
        [UnmanagedCallersOnly(CallConvs = new[] { typeof(CallConvCdecl) })]
#endif
        [MonoPInvokeCallback(typeof(SignalFn))]
        private static void OnRelease(void* user)
        {
            Tell(user, Role.Release, null);
            Callback.Free(user);
        }

        /// <summary>For a function that fails by its status.</summary>
        private static int Call(void* user, Role role, void* argument)
        {
            ref int depth = ref Thrown.Depth;
            depth++;
            try
            {
                Callback.Of(user).Run(role, argument);
                return AURA_OK;
            }
            catch (Exception exception)
            {
                return Callback.Of(user).Threw(exception);
            }
            finally
            {
                depth--;
            }
        }

        /// <summary>For a function that has no way to fail.</summary>
        private static void Tell(void* user, Role role, void* argument)
        {
            Thrown.Depth++;
            try
            {
                if (role == Role.Release)
                {
                    Callback.Of(user).Released();
                }
                else
                {
                    Callback.Of(user).Run(role, argument);
                }
            }
            catch (Exception exception)
            {
                try
                {
                    Callback.Of(user).Failed(exception);
                }
                catch (Exception)
                {
                    // Reporting ran out of memory, and there is nobody left to tell.
                }
            }
            finally
            {
                Thrown.Depth--;
            }
        }
    }

#if !UNITY_5_3_OR_NEWER
    /// <summary>Mono's AOT compiler knows this attribute by its name alone.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
#endif
}
