#nullable enable

namespace Aura
{
    using Unity.Jobs;
    using UnityEngine;
#if UNITY_EDITOR
    using UnityEditor;
#endif

    /// <summary>Sends Aura's logs to the console, and ends every Aura object before the code that it calls goes.</summary>
    internal static class AuraLifetime
    {
        internal static void Print(LogRecord record)
        {
            LogType type = record.Level switch
            {
                LogLevel.Error => LogType.Error,
                LogLevel.Warn => LogType.Warning,
                _ => LogType.Log,
            };
            Debug.unityLogger.Log(type, record.Scope == "" ? record.Message : $"[{record.Scope}] {record.Message}");
        }

        // It resets nothing: a game's method of the same load type may have run first.
        [RuntimeInitializeOnLoadMethod(RuntimeInitializeLoadType.SubsystemRegistration)]
        private static void Attach()
        {
            AuraRuntime.UnhandledError ??= error => Debug.LogError($"[aura] {error}\n{error.Exception}");
            AuraRuntime.AddYieldType<AsyncOperation>(operation => operation.isDone);
            AuraRuntime.AddYieldType<JobHandle>(TryComplete);
            Application.quitting -= Reset;
            Application.quitting += Reset;
        }

        /// <summary>Unity lets a script read a finished job's data only after <c>Complete</c>, which then does not wait.</summary>
        private static bool TryComplete(JobHandle handle)
        {
            bool isCompleted = handle.IsCompleted;
            if (isCompleted)
            {
                handle.Complete();
            }

            return isCompleted;
        }

        private static void Reset()
        {
            AuraLoop.Uninstall();
            AuraLoop.FollowsFixedUpdate = false;
            AuraRuntime.Reset();
            Attach();
        }

#if UNITY_EDITOR
        [InitializeOnLoadMethod]
        private static void AttachToEditor()
        {
            Attach();
            AssemblyReloadEvents.beforeAssemblyReload += Reset;
            // With domain reload off, nothing else clears the statics on the way in or out.
            EditorApplication.playModeStateChanged += change =>
            {
                if (change is PlayModeStateChange.ExitingEditMode or PlayModeStateChange.EnteredEditMode)
                {
                    Reset();
                }
            };
        }
#endif
    }
}
