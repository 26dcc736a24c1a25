#nullable enable
using System;
using System.Reflection;
using System.Threading;

namespace Aura.Tests
{
    /// <summary>
    /// Marks a static method as a test. It must leave nothing undisposed, and take what it sends to the log.
    /// </summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class TestAttribute : Attribute
    {
    }

    /// <summary>Runs every test of the assembly, or those whose names contain the argument.</summary>
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length == 2 && arguments[0] == "--refused")
            {
                return IsRefused(arguments[1]) ? 0 : 1;
            }

            if (arguments.Length == 1 && arguments[0] == "--allocator")
            {
                MemoryTests.TheHostsAllocatorServesAllMemory();
                return 0;
            }

            int passed = 0, failed = 0;
            foreach (Type type in typeof(Program).Assembly.GetTypes())
            {
                const BindingFlags Static = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
                foreach (MethodInfo method in type.GetMethods(Static))
                {
                    string name = $"{type.Name}.{method.Name}";
                    bool isChosen = arguments.Length == 0 || name.Contains(arguments[0]);
                    if (isChosen && method.IsDefined(typeof(TestAttribute), false))
                    {
                        _ = Passes(name, method) ? passed++ : failed++;
                    }
                }
            }

            Console.WriteLine($"C# on {Expect.Runtime}: {passed} passed, {failed} failed");
            return failed == 0 && passed > 0 ? 0 : 1;
        }

        private static bool Passes(string name, MethodInfo test)
        {
            AuraRuntime.UnhandledError = Expect.Log;
            (long handles, long callbacks) = (AuraRuntime.LiveHandles, AuraRuntime.LiveCallbacks);
            try
            {
                test.Invoke(null, null);
                Expect.Equal("", string.Join("; ", Expect.TakeLog()));
                Expect.Equal(handles, AuraRuntime.LiveHandles);
                Expect.Equal(callbacks, AuraRuntime.LiveCallbacks);
                Expect.True(SynchronizationContext.Current == null);
                return true;
            }
            catch (Exception exception)
            {
                Exception cause = (exception as TargetInvocationException)?.InnerException ?? exception;
                Console.WriteLine($"FAILED {name}: {cause}");
                AuraRuntime.DisposeAll();
                Expect.TakeLog().ForEach(error => Console.WriteLine($"  logged {error}"));
                return false;
            }
        }

        /// <summary>For a process that was started with a wrong native library, or none.</summary>
        private static bool IsRefused(string expected)
        {
            foreach (Action use in new Action[] { () => new Engine(), () => new Scheduler(), () => SaveSlot.Read("a") })
            {
                string message = Expect.Throws<NativeLibraryException>(use).Message;
                Expect.Contains(expected, message);
                Expect.Contains(AuraRuntime.RequiredVersion.ToString(), message);
            }

            return true;
        }
    }
}
