#nullable enable

namespace Aura
{
    using System;
    using UnityEngine;
    using UnityEngine.LowLevel;
    using Stage = UnityEngine.PlayerLoop;

    /// <summary>Runs one engine from Unity's PlayerLoop, as a split frame. Use it from the main thread.</summary>
    public static class AuraLoop
    {
        private static FrameDriver? s_driver;

        /// <summary>Whether Fixed runs with each FixedUpdate, rather than at the engine's own step.</summary>
        public static bool FollowsFixedUpdate { get; set; }

        /// <summary>The installed engine, or null.</summary>
        public static Engine? Engine => s_driver?.Engine is { IsDisposed: false } engine ? engine : null;

        /// <summary>
        /// Gives the engine, which runs from the next frame. The first call makes it, and only that one takes options.
        /// </summary>
        public static Engine Install(EngineOptions? options = null)
        {
            if (!Application.isPlaying || (Engine != null && options != null))
            {
                throw new InvalidOperationException(Application.isPlaying
                    ? "AuraLoop is already installed; give the options to the first Install, or call Uninstall"
                    : "AuraLoop runs only in play mode; in an editor tool, make an Engine and call Step");
            }

            if (Engine == null)
            {
                s_driver = new FrameDriver(options);
                s_driver.Engine.Logger.AddSink(AuraLifetime.Print);
#if UNITY_EDITOR || DEVELOPMENT_BUILD
                ProfilerMarkers.Attach(s_driver.Engine.Scheduler);
#endif
            }

            PlayerLoopSystem loop = LoopEdits.Without(PlayerLoop.GetCurrentPlayerLoop());
            LoopEdits.Add<Stage.EarlyUpdate>(ref loop, Begin, isFirst: false);
            LoopEdits.Add<Stage.FixedUpdate>(ref loop, () => s_driver?.Tick(Time.fixedDeltaTime), isFirst: true);
            LoopEdits.Add<Stage.Update>(ref loop, Update, isFirst: true);
            LoopEdits.Add<Stage.PreLateUpdate>(ref loop, () => s_driver?.RunThrough(Phase.Scene), isFirst: true);
            LoopEdits.Add<Stage.PostLateUpdate>(ref loop, () => s_driver?.RunThrough(Phase.Render), isFirst: true);
            LoopEdits.Add<Stage.PostLateUpdate>(ref loop, () => s_driver?.EndFrame(), isFirst: false);
            PlayerLoop.SetPlayerLoop(loop);
            return s_driver!.Engine;
        }

        /// <summary>Takes Aura's systems out of the PlayerLoop and disposes the engine, at any point in a frame.</summary>
        public static void Uninstall()
        {
            if (s_driver is FrameDriver driver)
            {
                s_driver = null;
                PlayerLoop.SetPlayerLoop(LoopEdits.Without(PlayerLoop.GetCurrentPlayerLoop()));
                driver.Dispose();
            }
        }

        private static void Begin()
        {
            if (s_driver != null)
            {
                s_driver.FollowsHostStep = FollowsFixedUpdate;
                s_driver.BeginFrame(Time.deltaTime, Time.timeScale, Time.unscaledDeltaTime);
            }
        }

        private static void Update()
        {
            s_driver?.SetAlpha((Time.timeAsDouble - Time.fixedTimeAsDouble) / Time.fixedDeltaTime);
            s_driver?.RunThrough(Phase.Update);
        }
    }
}
