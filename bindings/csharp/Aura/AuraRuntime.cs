#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>
    /// What concerns the whole process: the library's version, the last-resort log, and unloading. Any thread.
    /// </summary>
    public static unsafe class AuraRuntime
    {
        private static readonly Dictionary<long, AuraObject> s_owners = new();
        private static long s_created;
        private static volatile bool s_isChecked;

        [ThreadStatic]
        private static bool t_isLogging;

        /// <summary>
        /// Gets the failures that no <c>Error</c> handler took, each source and exception type once, on the thread
        /// where they happened. Null, the default, writes them to standard error.
        /// </summary>
        public static Action<CallbackError>? UnhandledError { get; set; }

        /// <summary>The version of the native library that is loaded.</summary>
        public static Version NativeVersion => ToVersion(aura_version());

        /// <summary>The oldest native library that this layer works with.</summary>
        public static Version RequiredVersion => ToVersion(AURA_VERSION);

        /// <summary>How many native handles exist in the process. For leak checks: 0 once all is disposed.</summary>
        public static long LiveHandles => (long)aura_live_handles();

        /// <summary>How many callbacks the library holds. For leak checks: 0 once all is disposed.</summary>
        public static long LiveCallbacks => Callback.Live;

        /// <summary>
        /// Loads the native library, or throws <see cref="NativeLibraryException"/>. Creating any object does this.
        /// </summary>
        public static void EnsureLoaded()
        {
            if (s_isChecked)
            {
                return;
            }

            string advice = $"install the native library that came with this C# layer, version {RequiredVersion}";
            try
            {
                if (aura_version() < AURA_VERSION)
                {
                    string found = Utf8.Read(aura_version_string());
                    throw new NativeLibraryException($"the native library 'aura' is version {found}; {advice}");
                }
            }
            catch (Exception exception) when (exception is TypeLoadException or BadImageFormatException)
            {
                throw new NativeLibraryException($"the native library 'aura' could not be loaded; {advice}", exception);
            }

            s_isChecked = true;
        }

        /// <summary>
        /// Disposes every owner that is still alive, newest first, so that the library holds no managed code. Call it
        /// before a domain reload or an assembly unload. Failures go to <see cref="UnhandledError"/>.
        /// </summary>
        public static void DisposeAll()
        {
            // A disposer may create more.
            for (int round = 0; round < 64 && LiveOwners() is { Count: > 0 } owners; round++)
            {
                owners.Sort((a, b) => b.Serial.CompareTo(a.Serial));
                foreach (AuraObject owner in owners)
                {
                    try
                    {
                        owner.Dispose();
                    }
                    catch (Exception exception)
                    {
                        Log(new CallbackError($"dispose:{owner.GetType().Name}", null, exception));
                    }
                }
            }
        }

        /// <summary>
        /// Does <see cref="DisposeAll"/>, and then clears <see cref="UnhandledError"/> and the types given to
        /// <see cref="AddYieldType"/>. That leaves the statics as they began.
        /// </summary>
        public static void Reset()
        {
            DisposeAll();
            UnhandledError = null;
            YieldTypes.Clear();
        }

        /// <summary>
        /// Lets a job's iterator yield a <typeparamref name="T"/> to wait for it. The job asks <c>isDone</c> at once,
        /// and then once a frame. A second call for the same type replaces the first.
        /// </summary>
        public static void AddYieldType<T>(Func<T, bool> isDone)
        {
            Calls.Required(isDone, nameof(isDone));
            YieldTypes.Add(typeof(T), yielded => isDone((T)yielded));
        }

        /// <summary>The library's name for a status, such as "AURA_ERR_CYCLE".</summary>
        public static string NameOf(Status status) => Utf8.Read(aura_status_name((int)status));

        /// <summary>The library's name for a phase, such as "FIXED".</summary>
        public static string NameOf(Phase phase) => Utf8.Read(aura_phase_name((uint)phase));

        /// <summary>The library's name for a level, such as "warn".</summary>
        public static string NameOf(LogLevel level) => Utf8.Read(aura_log_level_name((uint)level));

        /// <summary>The library's name for a state, such as "running".</summary>
        public static string NameOf(EngineState state) => Utf8.Read(aura_state_name((uint)state));

        internal static long Track(AuraObject owner)
        {
            lock (s_owners)
            {
                s_owners.Add(++s_created, owner);
                return s_created;
            }
        }

        internal static void Forget(AuraObject owner)
        {
            lock (s_owners)
            {
                s_owners.Remove(owner.Serial);
            }
        }

        /// <summary>It never throws.</summary>
        internal static void Log(CallbackError error)
        {
            if (UnhandledError is not { } log || t_isLogging)
            {
                Print(error);
                return;
            }

            t_isLogging = true;
            try
            {
                log(error);
            }
            catch (Exception exception)
            {
                Print(error);
                Print(new CallbackError(nameof(UnhandledError), null, exception));
            }
            finally
            {
                t_isLogging = false;
            }
        }

        private static void Print(CallbackError error)
        {
            try
            {
                Console.Error.WriteLine($"aura: {error}{Environment.NewLine}{error.Exception.StackTrace}");
            }
            catch (Exception)
            {
                // A closed stream must not take the frame down.
            }
        }

        private static List<AuraObject> LiveOwners()
        {
            lock (s_owners)
            {
                return new List<AuraObject>(s_owners.Values);
            }
        }

        private static Version ToVersion(uint number) =>
            new Version((int)(number / 1000000), (int)(number / 1000 % 1000), (int)(number % 1000));
    }
}
