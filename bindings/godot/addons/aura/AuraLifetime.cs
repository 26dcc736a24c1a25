#nullable enable
#if !AURA
#error Add <Import Project="addons/aura/Aura.props" /> inside the <Project> element of your .csproj.
#endif

namespace Aura
{
    using System;
    using System.Reflection;
    using System.Runtime.CompilerServices;
    using System.Runtime.InteropServices;
    using System.Runtime.Loader;
    using Godot;

    /// <summary>Finds the native library, logs to Godot's output, and lets the editor unload the game's assembly.</summary>
    internal static class AuraLifetime
    {
#pragma warning disable CA2255 // Tool scripts use Aura in the editor, where no autoload runs.
        [ModuleInitializer]
#pragma warning restore CA2255
        internal static void Attach()
        {
            Assembly layer = typeof(AuraRuntime).Assembly;
            NativeLibrary.SetDllImportResolver(layer, (_, _, _) => OS.HasFeature("editor") ? LoadFromAddon() : IntPtr.Zero);
            AuraRuntime.UnhandledError ??= error => GD.PushError($"[aura] {error}\n{error.Exception}");
            AuraRuntime.AddYieldType<SignalAwaiter>(signal => signal.IsCompleted);
            if (AssemblyLoadContext.GetLoadContext(layer) is { IsCollectible: true } context)
            {
                context.Unloading += _ => AuraRuntime.Reset();
            }
        }

        internal static void Print(LogRecord record)
        {
            Action<string> print = record.Level switch
            {
                LogLevel.Error => GD.PushError,
                LogLevel.Warn => GD.PushWarning,
                _ => GD.Print,
            };
            print(record.Scope == "" ? record.Message : $"[{record.Scope}] {record.Message}");
        }

        /// <summary>
        /// The editor loads assemblies from memory, so .NET has no folder to look in. An export has the library beside
        /// them.
        /// </summary>
        private static IntPtr LoadFromAddon()
        {
            (string system, string file) = OperatingSystem.IsWindows() ? ("win", "aura.dll")
                : OperatingSystem.IsMacOS() ? ("osx", "libaura.dylib")
                : ("linux", "libaura.so");
            string cpu = RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant();
            return NativeLibrary.Load(ProjectSettings.GlobalizePath($"res://addons/aura/native/{system}-{cpu}/{file}"));
        }
    }
}
