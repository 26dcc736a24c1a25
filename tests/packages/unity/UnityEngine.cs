// The part of UnityEngine that the package uses, under Unity's names. What Unity lacks is in Player, or internal.
#nullable disable
using System;
using System.Collections.Generic;
using System.Diagnostics;
using UnityEngine.LowLevel;

namespace AOT
{
    [AttributeUsage(AttributeTargets.Method)]
    public class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }
}

namespace Unity.Profiling
{
    public struct ProfilerMarker
    {
        private readonly string _name;

        public ProfilerMarker(string name) => _name = name;

        [Conditional("ENABLE_PROFILER")]
        public void Begin() => UnityEngine.Player.Samples?.Add($"<{_name}>");

        [Conditional("ENABLE_PROFILER")]
        public void End() => UnityEngine.Player.Samples?.Add($"</{_name}>");
    }
}

namespace Unity.Jobs
{
    public struct JobHandle
    {
        public bool IsCompleted => UnityEngine.Player.IsJobDone;

        public void Complete() => UnityEngine.Player.JobCompletions++;
    }
}

namespace UnityEngine.PlayerLoop
{
    public struct EarlyUpdate { }

    public struct FixedUpdate { }

    public struct PreUpdate { }

    public struct Update { }

    public struct PreLateUpdate { }

    public struct PostLateUpdate { }
}

namespace UnityEngine.LowLevel
{
    public struct PlayerLoopSystem
    {
        public Type type;
        public PlayerLoopSystem[] subSystemList;
        public UpdateFunction updateDelegate;

        public delegate void UpdateFunction();
    }

    public class PlayerLoop
    {
        private static PlayerLoopSystem s_loop;

        public static PlayerLoopSystem GetCurrentPlayerLoop() => Copy(s_loop);

        public static void SetPlayerLoop(PlayerLoopSystem loop) => s_loop = Copy(loop);

        private static PlayerLoopSystem Copy(PlayerLoopSystem system)
        {
            system.subSystemList = system.subSystemList?.Length > 0 ? Array.ConvertAll(system.subSystemList, Copy) : null;
            return system;
        }
    }
}

namespace UnityEngine
{
    public enum LogType { Error, Assert, Warning, Log, Exception }

    public enum RuntimeInitializeLoadType { AfterSceneLoad, SubsystemRegistration = 4 }

    public interface ILogger
    {
        void Log(LogType logType, object message);
    }

    [AttributeUsage(AttributeTargets.Method)]
    public class RuntimeInitializeOnLoadMethodAttribute : Attribute
    {
        public RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType) { }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public class AsyncOperation
    {
        public bool isDone => Player.IsOperationDone;
    }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public class MonoBehaviour
    {
        public Transform transform { get; } = new();
    }

    public class Logger : ILogger
    {
        public void Log(LogType logType, object message) => Player.Console.Add($"{logType}: {message}");
    }

    public class Debug
    {
        public static ILogger unityLogger { get; } = new Logger();

        public static void Log(object message) => unityLogger.Log(LogType.Log, message);

        public static void LogError(object message) => unityLogger.Log(LogType.Error, message);
    }

    public class Application
    {
        public static event Action quitting;

        public static bool isPlaying { get; internal set; }

        internal static void RaiseQuitting() => quitting?.Invoke();
    }

    public class Time
    {
        public static float deltaTime { get; internal set; }

        public static float unscaledDeltaTime { get; internal set; }

        public static double timeAsDouble { get; internal set; }

        public static double fixedTimeAsDouble { get; internal set; }

        public static float fixedDeltaTime { get; set; } = 0.02f;

        public static float timeScale { get; set; } = 1;
    }

    /// <summary>Keeps time and runs the loop as Unity's manual describes.</summary>
    public static class Player
    {
        public static readonly List<string> Console = new();

        public static List<string> Samples;
        public static bool IsOperationDone, IsJobDone;
        public static int JobCompletions;

        public static void Play()
        {
            (Application.isPlaying, Time.timeScale, Time.timeAsDouble, Time.fixedTimeAsDouble) = (true, 1, 0, 0);
        }

        public static void Quit() => Application.RaiseQuitting();

        public static void Stop() => Application.isPlaying = false;

        public static void Frame(float seconds)
        {
            float delta = Math.Min(seconds, 1f / 3) * Time.timeScale;
            Time.timeAsDouble += delta;
            // A loop that is set during a frame applies from the next.
            foreach (PlayerLoopSystem stage in LowLevel.PlayerLoop.GetCurrentPlayerLoop().subSystemList)
            {
                if (stage.type != typeof(PlayerLoop.FixedUpdate))
                {
                    (Time.deltaTime, Time.unscaledDeltaTime) = (delta, seconds);
                    Run(stage);
                    continue;
                }

                while (Time.fixedTimeAsDouble + Time.fixedDeltaTime <= Time.timeAsDouble)
                {
                    Time.fixedTimeAsDouble += Time.deltaTime = Time.unscaledDeltaTime = Time.fixedDeltaTime;
                    Run(stage);
                }
            }
        }

        private static void Run(PlayerLoopSystem system)
        {
            system.updateDelegate?.Invoke();
            Array.ForEach(system.subSystemList ?? Array.Empty<PlayerLoopSystem>(), Run);
        }
    }
}
