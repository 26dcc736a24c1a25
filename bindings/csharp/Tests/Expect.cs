#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Threading;

namespace Aura.Tests
{
    /// <summary>The assertions. One that fails inside a callback reaches the log, and so fails its test too.</summary>
    internal static class Expect
    {
        internal const double Step = 1.0 / 60;

        private static readonly List<CallbackError> s_log = new();

#if NET
        internal static string Runtime => $".NET {Environment.Version}";
#else
        internal static string Runtime => "Mono, full AOT";
#endif

        internal static void True(bool condition, [CallerLineNumber] int line = 0)
        {
            if (!condition)
            {
                throw new InvalidOperationException($"line {line}: the condition is false");
            }
        }

        internal static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
        {
            if (!Equals(expected, actual))
            {
                throw new InvalidOperationException($"line {line}: expected <{expected}>, got <{actual}>");
            }
        }

        internal static void Near(double expected, double actual, [CallerLineNumber] int line = 0) =>
            Equal(expected, Math.Abs(expected - actual) < 1e-6 ? expected : actual, line);

        internal static void Contains(string part, string? text, [CallerLineNumber] int line = 0) =>
            Equal(part, text != null && text.Contains(part) ? part : text, line);

        internal static void Sequence(string expected, IEnumerable<string> actual, [CallerLineNumber] int line = 0) =>
            Equal(expected, string.Join(" ", actual), line);

        internal static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }

            throw new InvalidOperationException($"line {line}: no {typeof(T).Name} was thrown");
        }

        internal static void Collect()
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
            GC.Collect();
        }

        /// <summary>The bytes that this thread allocates in so many frames, after as many to warm up.</summary>
        internal static long Garbage(int frames, Action frame)
        {
            long before = 0;
            for (int i = 0; i < 2 * frames; i++)
            {
                before = i == frames ? GC.GetAllocatedBytesForCurrentThread() : before;
                frame();
            }

            return GC.GetAllocatedBytesForCurrentThread() - before;
        }

        internal static void OnAnotherThread(Action action)
        {
            ExceptionDispatchInfo? failure = null;
            var thread = new Thread(() =>
            {
                try
                {
                    action();
                }
                catch (Exception exception)
                {
                    failure = ExceptionDispatchInfo.Capture(exception);
                }
            });
            thread.Start();
            thread.Join();
            failure?.Throw();
        }

        internal static void Log(CallbackError error)
        {
            lock (s_log)
            {
                s_log.Add(error);
            }
        }

        /// <summary>What has gone to <c>AuraRuntime.UnhandledError</c> since the last call.</summary>
        internal static List<CallbackError> TakeLog()
        {
            lock (s_log)
            {
                var taken = new List<CallbackError>(s_log);
                s_log.Clear();
                return taken;
            }
        }
    }

    /// <summary>A folder that is deleted afterwards.</summary>
    internal sealed class Scratch : IDisposable
    {
        internal Scratch() => Directory.CreateDirectory(Folder);

        internal string Folder { get; } = Path.Combine(Path.GetTempPath(), $"aura-{Guid.NewGuid():N}");

        internal string this[string name] => Path.Combine(Folder, name);

        public void Dispose() => Directory.Delete(Folder, true);
    }
}
