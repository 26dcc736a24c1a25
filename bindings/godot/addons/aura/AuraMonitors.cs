#nullable enable

namespace Aura
{
    using System;
    using Godot;

    /// <summary>Shows the engine's figures under Aura, on the debugger's Monitors tab.</summary>
    internal static class AuraMonitors
    {
        private static readonly (string Name, Func<Scheduler, double> Read)[] s_monitors =
        {
            ("Aura/Frame (ms)", FrameMs),
            ("Aura/Fixed (ms)", scheduler => scheduler.Stats.PhaseMs(Phase.Fixed)),
            ("Aura/Tick", scheduler => scheduler.Stats.Tick),
            ("Aura/Ticks per frame", scheduler => scheduler.Stats.SubstepsLastFrame),
            ("Aura/Dropped time (s)", scheduler => scheduler.Stats.DroppedSeconds),
            ("Aura/Budget spent (ms)", scheduler => scheduler.Budget.Stats.SpentMs),
            ("Aura/Budget debt (ms)", scheduler => scheduler.Budget.Stats.DebtMs),
            ("Aura/Predicted ticks", scheduler => scheduler.Rollback?.Stats.PredictedTicks ?? 0),
            ("Aura/Rollbacks", scheduler => scheduler.Rollback?.Stats.Rollbacks ?? 0),
            ("Aura/Rollback depth", scheduler => scheduler.Rollback?.Stats.LastDepth ?? 0),
            ("Aura/Resimulated ticks", scheduler => scheduler.Rollback?.Stats.ResimulatedTicks ?? 0),
            ("Aura/Stalled frames", scheduler => scheduler.Rollback?.Stats.StalledFrames ?? 0),
        };

        internal static void Add(Engine engine)
        {
            foreach ((string name, Func<Scheduler, double> read) in s_monitors)
            {
                Performance.AddCustomMonitor(name, Callable.From(() => engine.IsDisposed ? 0 : read(engine.Scheduler)));
            }
        }

        internal static void Remove() => Array.ForEach(s_monitors, monitor => Performance.RemoveCustomMonitor(monitor.Name));

        /// <summary>The time in Aura's phases, without the nodes that run in the middle of a split frame.</summary>
        private static double FrameMs(Scheduler scheduler)
        {
            SchedulerStats stats = scheduler.Stats;
            double ms = 0;
            for (Phase phase = Phase.Platform; phase <= Phase.Cleanup; phase++)
            {
                ms += stats.PhaseMs(phase);
            }

            return ms;
        }
    }
}
