#nullable enable
using System;
using System.Collections.Generic;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>The driver, called in the orders that Unity and Godot document.</summary>
    internal static class FrameDriverTests
    {
        private const string Before = "Platform Input Tasks", After = "Update Scene Render Idle Present Cleanup";

        [Test]
        private static void UnitysStepsRunInsideTheFrame()
        {
            using var host = new Host(follows: true);
            Equal($"{Before} {After}", host.Unity(0.01, steps: 0, alpha: 0.5));
            Equal($"{Before} Fixed Fixed Fixed {After}", host.Unity(0.055, steps: 3, alpha: 0.25));
            Equal((0.02, 0.055, 0.25), (host.FixedDt, host.SceneDt, host.Alpha));
        }

        [Test]
        private static void GodotsStepsRunBeforeTheFrame()
        {
            using var host = new Host(follows: true);
            Equal($"Fixed Fixed {Before} {After}", host.Godot(0.04, steps: 2, alpha: 0.4));
            Equal((Step, 0.04, 0.4), (host.FixedDt, host.SceneDt, host.Alpha));
        }

        [Test]
        private static void AnOwnStepIgnoresTheHosts()
        {
            using var host = new Host(follows: false);
            host.Scheduler.FixedDt = 0.01;
            Equal($"{Before} Fixed Fixed {After}", host.Unity(0.025, steps: 1, alpha: 0.9));
            Near(0.5, host.Alpha);
            Equal($"{Before} {After}", host.Godot(0.002, steps: 3, alpha: 0.9));
            Near(0.7, host.Alpha);
        }

        [Test]
        private static void TheDeltaIsNotScaledSnappedOrClampedAgain()
        {
            using var host = new Host(follows: false);
            foreach ((double real, double scale) in new[] { (Step + 1e-4, 1), (0.33, 1), (Step, 0.5), (0.01, 3.0) })
            {
                host.Godot(real, scale: scale);
                Near(real * scale, host.SceneDt);
                Near(real, host.RealDt);
                Equal(scale, host.Scheduler.TimeScale);
            }

            using var asked = new FrameDriver(new() { Scheduler = new() { SnapMs = 1, MaxFrameSeconds = 0.1 } });
            Equal((1.0, 0.1), (asked.Engine.Scheduler.SnapMs, asked.Engine.Scheduler.MaxFrameSeconds));
        }

        [Test]
        private static void AllTheHostsTimeIsSimulatedUnlessACapIsSet()
        {
            using var host = new Host(follows: false);
            host.Godot(0.1);
            host.Godot(Step, scale: 10);
            Equal((16UL, 0.0), (host.Scheduler.Stats.Tick, host.Scheduler.Stats.DroppedSeconds));
            host.Scheduler.MaxSubsteps = 2;
            host.Godot(0.1);
            Equal(18UL, host.Scheduler.Stats.Tick);

            using var capped = new FrameDriver(new() { Scheduler = new() { MaxSubsteps = 3 } });
            Equal(3, capped.Engine.Scheduler.MaxSubsteps);
        }

        [Test]
        private static void AScaleSetAfterTheHostMeasuredWaitsAFrame()
        {
            using var host = new Host(follows: false);
            double applied = 1;
            foreach (double set in new[] { 0.05, 0, 2, 0, 1, 1 })
            {
                host.Driver.BeginFrame(0.02 * applied, set, 0.02);
                host.Driver.EndFrame();
                Near(0.02 * applied, host.SceneDt);
                Near(0.02, host.RealDt);
                applied = set;
            }
        }

        [Test]
        private static void GodotsScaleShortensItsStepAndZeroStopsIt()
        {
            using var host = new Host(follows: true);
            host.Godot(Step, steps: 1, alpha: 0.3, scale: 0.5);
            Near(Step / 2, host.FixedDt);
            Equal($"{Before} {After}", host.Godot(0.02, steps: 1, alpha: 0.8, scale: 0));
            Equal((0.0, 0.02, 0.3), (host.SceneDt, host.RealDt, host.Alpha));
            host.Godot(60, scale: 0);
            Equal(0.25, host.RealDt);
        }

        [Test]
        private static void TheHostsPauseHoldsAlphaAndKeepsTheGamesOwn()
        {
            using var host = new Host(follows: true);
            host.Godot(Step, steps: 1, alpha: 0.3);
            host.Driver.SetHostPaused(true);
            Equal($"{Before} Scene Render Idle Present Cleanup", host.Godot(Step, steps: 1, alpha: 0.8));
            Equal(0.3, host.Alpha);
            host.Driver.SetHostPaused(false);
            Equal($"Fixed {Before} {After}", host.Godot(Step, steps: 1));

            host.Scheduler.IsPaused = true;
            host.Driver.SetHostPaused(true);
            host.Driver.SetHostPaused(false);
            True(host.Scheduler.IsPaused);
        }

        [Test]
        private static void AChangeOfStepWaitsForTheNextFrame()
        {
            using var host = new Host(follows: true);
            host.Scheduler.FixedDt = 0.01;
            host.Scheduler.AddSystem(Phase.Input, _ => host.Driver.FollowsHostStep = false);
            Equal($"{Before} Fixed {After}", host.Unity(0.02, steps: 1));
            Equal($"{Before} Fixed Fixed {After}", host.Unity(0.02, steps: 1));
            Equal(0.01, host.FixedDt);

            host.Driver.FollowsHostStep = true;
            host.Unity(0.02, steps: 1);
            host.Scheduler.FixedDt = 0.015;
            host.Unity(0.02, steps: 1);
            Equal(0.015, host.FixedDt);
        }

        [Test]
        private static void AFrameThatTheHostLeftOpenEndsBeforeTheNext()
        {
            using var host = new Host(follows: true);
            host.Driver.RunThrough(Phase.Update);
            host.Driver.EndFrame();
            host.Driver.BeginFrame(Step, 1, Step);
            Equal($"{Before} {After} {Before} {After}", host.Unity(Step));
        }

        [Test]
        private static void DisposalHalfWayThroughAFrameIsQuiet()
        {
            using var host = new Host(follows: true);
            host.Scheduler.AddSystem(Phase.Fixed, _ => host.Driver.Dispose());
            Equal($"{Before} Fixed", host.Unity(0.04, steps: 2));
            host.Driver.SetHostPaused(true);
            Equal("", host.Godot(Step, steps: 1));
        }

        [Test]
        private static void AThrowingSystemOrDisposerNeverReachesTheHost()
        {
            using var host = new Host(follows: true);
            host.Scheduler.AddSystem("bad", Phase.Fixed, _ => throw new FormatException());
            host.Driver.Engine.Scope.Defer(() => throw new FormatException());
            Equal($"{Before} Fixed Fixed {After}", host.Unity(0.04, steps: 2));
            host.Driver.Dispose();
            Sequence("bad dispose:Engine", TakeLog().ConvertAll(error => error.Source));
        }

        [Test]
        private static void AFrameThatCannotRunIsLoggedOnceUntilOneCan()
        {
            using var host = new Host(follows: true);
            for (int round = 0; round < 2; round++)
            {
                var orphan = host.Scheduler.AddSystem(Phase.Update, _ => { }, new() { After = new[] { "absent" } });
                Equal("", host.Godot(Step, steps: 1) + host.Unity(Step, steps: 1));
                List<CallbackError> log = TakeLog();
                Equal(1, log.Count);
                Contains("absent", log[0].Exception.Message);
                orphan.Dispose();
                Equal($"{Before} {After}", host.Unity(Step));
            }
        }

        [Test]
        private static void ALoopEnteredFromASystemLeavesTheFrameWhole()
        {
            using var host = new Host(follows: false);
            host.Scheduler.AddSystem(Phase.Scene, _ => host.Driver.BeginFrame(Step, 1, Step));
            Equal($"{Before} {After}", host.Unity(0.001));
            True(TakeLog()[0].Exception is UsageException);
        }

        [Test]
        private static void TheFirstFrameStartsTheEngineAndStopHoldsIt()
        {
            using var host = new Host(follows: true);
            host.Driver.Engine.AddPlugin("late", _ => host.Ran.Add("init"));
            Equal($"init Fixed {Before} {After}", host.Godot(Step, steps: 1));
            host.Driver.Engine.Stop();
            Equal("", host.Godot(Step, steps: 1));
            host.Driver.Engine.Start();
            Equal($"{Before} {After}", host.Unity(Step));

            using var failing = new Host(follows: true);
            failing.Driver.Engine.AddPlugin("broken", _ => throw new FormatException());
            Equal("", failing.Godot(Step, steps: 1) + failing.Unity(Step));
            Equal(1, TakeLog().FindAll(error => error.Exception.Message.Contains("broken")).Count);
        }

        [Test]
        private static void ADrivenFrameAllocatesNothing()
        {
            using var driver = new FrameDriver { FollowsHostStep = true };
            driver.Engine.Scheduler.AddSystem(Phase.Fixed, _ => { });
            long before = 0;
            for (int frame = 0; frame < 200; frame++)
            {
                before = frame == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
                driver.SetHostPaused(false);
                driver.BeginFrame(Step, 1, Step);
                driver.Tick(Step);
                driver.SetAlpha(0.5);
                driver.EndFrame();
            }

            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            Equal(200UL, driver.Engine.Scheduler.Stats.Tick);
        }

        /// <summary>A driver with a system in each phase. A frame gives the phases that ran.</summary>
        [Test]
        private static void AStallUnderARollbackIsNotPaidBack()
        {
            using var host = new Host(follows: false);
            var rollback = new Rollback<int>(host.Scheduler, new() { Window = 4 });
            for (int frame = 0; frame < 10; frame++)
            {
                host.Godot(0.1);
            }

            Equal((4UL, 10L), (host.Scheduler.Stats.Tick, rollback.Stats.StalledFrames));
            for (ulong tick = 0; tick < 60; tick++)
            {
                rollback.ConfirmInput(1, tick, 0);
            }

            Equal($"{Before} Fixed {After}", host.Godot(Step));
        }

        [Test]
        private static void ARollbackKeepsItsOwnStep()
        {
            using var host = new Host(follows: true);
            host.Godot(Step, steps: 1, scale: 2);
            var rollback = new Rollback<int>(host.Scheduler, new() { Players = 1 });
            Equal($"{Before} Fixed {After}", host.Godot(Step, steps: 1));
            Equal($"{Before} Fixed {After}", host.Godot(2 * Step, steps: 2, scale: 0.5));
            Equal(Step, host.FixedDt);
            rollback.Dispose();
            Equal($"Fixed {Before} {After}", host.Godot(Step, steps: 1, scale: 0.5));
            Equal(Step / 2, host.FixedDt);
        }

        [Test]
        private static void FollowingSlewsAndCatchesUpAtMostTwoSeconds()
        {
            using var host = new Host(follows: false);
            host.Scheduler.ReportLead(5);
            host.Godot(Step);
            FollowStatus status = host.Scheduler.FollowStatus;
            True(status.IsFollowing && status.LeadTicks > 4 && status.Rate < 1 && status.OwedSeconds + status.HoldSeconds == 0);
            host.Scheduler.StopFollowing();
            True(!host.Scheduler.FollowStatus.IsFollowing);

            int MostSteps()
            {
                int most = 0;
                for (int frame = 0; frame < 60; frame++)
                {
                    host.Scheduler.ReportLead(-1000);
                    host.Godot(Step);
                    most = Math.Max(most, host.Scheduler.Stats.SubstepsLastFrame);
                }

                return most;
            }

            True(MostSteps() is >= 120 and <= 122);
            host.Scheduler.MaxSubsteps = 8;
            Equal(8, MostSteps());
        }

        private sealed class Host : IDisposable
        {
            internal readonly FrameDriver Driver = new();
            internal readonly List<string> Ran = new();
            internal double FixedDt, SceneDt, RealDt, Alpha;

            internal Host(bool follows)
            {
                Driver.FollowsHostStep = follows;
                for (Phase phase = Phase.Platform; phase <= Phase.Cleanup; phase++)
                {
                    Scheduler.AddSystem(phase, context => Ran.Add(context.Phase.ToString()));
                }

                Scheduler.AddSystem(Phase.Fixed, context => FixedDt = context.Dt);
                Scheduler.AddSystem(Phase.Scene, c => (SceneDt, RealDt, Alpha) = (c.Dt, c.RealDt, c.Alpha));
            }

            internal Scheduler Scheduler => Driver.Engine.Scheduler;

            public void Dispose() => Driver.Dispose();

            /// <summary>EarlyUpdate, FixedUpdate any number of times, Update, and the late updates.</summary>
            internal string Unity(double seconds, int steps = 0, double alpha = 0)
            {
                Driver.BeginFrame(seconds, 1, seconds);
                Tick(steps, 0.02);
                Driver.SetAlpha(alpha);
                Driver.RunThrough(Phase.Update);
                Driver.RunThrough(Phase.Scene);
                Driver.RunThrough(Phase.Render);
                return End();
            }

            /// <summary>_PhysicsProcess any number of times, then _Process, both with scaled deltas.</summary>
            internal string Godot(double seconds, int steps = 0, double alpha = 0, double scale = 1)
            {
                Tick(steps, Step * scale);
                Driver.BeginFrame(seconds * scale, scale, seconds);
                Driver.SetAlpha(alpha);
                return End();
            }

            private void Tick(int steps, double seconds)
            {
                for (int step = 0; step < steps; step++)
                {
                    Driver.Tick(seconds);
                }
            }

            private string End()
            {
                Driver.EndFrame();
                string ran = string.Join(" ", Ran);
                Ran.Clear();
                return ran;
            }
        }
    }
}
