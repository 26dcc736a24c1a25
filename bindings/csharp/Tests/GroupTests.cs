#nullable enable
using System;
using System.Collections.Generic;
using System.Threading.Tasks;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>Groups, the order of systems, timers that a save can hold, and stepping.</summary>
    internal static class GroupTests
    {
        [Test]
        private static void AGroupSwitchesScalesAndRemovesWhatItOwns()
        {
            using var scheduler = new Scheduler();
            var seen = new List<string>();
            bool isPlaying = true;
            SystemGroup level = scheduler.AddGroup("level", new() { TimeScale = 0.5, Condition = _ => isPlaying });
            SystemGroup enemies = scheduler.AddGroup("enemies", new() { Parent = level });
            SystemGroup menu = scheduler.AddGroup("menu", new() { RealTime = true });
            SystemRegistration Note(string name, SystemGroup group) => scheduler.AddSystem(
                name, Phase.Update, frame => seen.Add($"{name}{Math.Round(100 * frame.Dt / Step)}"), new() { Group = group });
            SystemRegistration ai = Note("ai", enemies);
            Note("ui", menu);
            string Frame()
            {
                seen.Clear();
                scheduler.Frame(Step);
                return string.Join(" ", seen);
            }

            scheduler.Profiler.Start();
            enemies.TimeScale = 0.5;
            Equal("ai25 ui100", Frame());
            isPlaying = false;
            Equal("ui100", Frame());
            (isPlaying, level.IsEnabled) = (true, false);
            Equal("ui100", Frame());
            GroupInfo info = scheduler.GetGroups()[1];
            Equal(("enemies", enemies.Id, level.Id, 0.5), (info.Name, info.Id, info.ParentId, info.TimeScale));
            True(info.IsEnabled && !info.IsActive && enemies.IsEnabled && !enemies.IsActive && scheduler.GetGroups()[2].IsRealTime);
            (level.IsEnabled, scheduler.IsPaused) = (true, true);
            Equal("ui100", Frame());

            var totals = new List<GroupProfile>(scheduler.Profiler.GetGroups());
            Equal((1L, 4L), (totals.Find(total => total.Name == "level")!.Calls, totals.Find(total => total.Id == menu.Id)!.Calls));
            Equal(menu.Id, new List<ProfileEntry>(scheduler.Profiler.GetEntries()).Find(entry => entry.Name == "ui")!.GroupId);
            enemies.TimeScale = -1;
            Equal(scheduler.GetGroups()[1].TimeScale, enemies.TimeScale);

            True(level.Remove() && enemies.IsRemoved && !enemies.Remove() && !ai.Remove());
            Equal(menu.Id, scheduler.GetPlan()[0].GroupId);
            Throws<ValidationException>(() => scheduler.AddSystem(Phase.Fixed, _ => { }, new() { Group = menu }));
            Throws<ValidationException>(() => scheduler.NextTick(default, menu));
            using var other = new Scheduler();
            Contains("another scheduler", Throws<ValidationException>(() => other.NextTick(default, menu)).Message);
        }

        [Test]
        private static void AConditionThatThrowsSaysNo()
        {
            using var scheduler = new Scheduler();
            var thrown = new FormatException();
            SystemGroup group = scheduler.AddGroup("broken", new() { Condition = _ => throw thrown });
            scheduler.AddSystem(Phase.Update, _ => True(false), new() { Group = group });
            scheduler.Frame(Step);
            List<CallbackError> log = TakeLog();
            True(log.Count == 1 && log[0].Exception == thrown);
        }

        [Test]
        private static void WaitsFollowTheirGroup()
        {
            using var engine = new Engine();
            Scheduler scheduler = engine.Scheduler;
            SystemGroup level = scheduler.AddGroup("level", new() { TimeScale = 0.5 });
            SystemGroup boss = scheduler.AddGroup("boss", new() { Parent = level });
            EventChannel ping = engine.Events.Resolve("ping");
            scheduler.AddSystem(Phase.Input, _ => ping.Emit());
            int[] laps = new int[4];
            int ended = 0;
            void Loop(int index, Func<ValueTask> wait) => scheduler.StartTask(async () =>
            {
                try
                {
                    while (true)
                    {
                        await wait();
                        laps[index]++;
                    }
                }
                finally
                {
                    ended += wait().IsCanceled ? 1 : 100;
                }
            });
            string After8Frames()
            {
                Array.ForEach(new int[8], _ => engine.Step(Step));
                return string.Join(" ", laps);
            }

            Loop(0, () => scheduler.WaitTicks(2, default, boss));
            Loop(1, () => scheduler.Delay(TimeSpan.FromMilliseconds(16), TimerClock.Scaled, default, boss));
            Loop(2, () => scheduler.NextFrame(Phase.Update, default, boss));
            Loop(3, () => ping.Next(default, boss));
            Equal("2 4 8 8", After8Frames());
            level.IsEnabled = false;
            Equal("2 4 8 8", After8Frames());
            level.IsEnabled = true;
            Equal("4 8 16 16", After8Frames());
            scheduler.After(TimeSpan.Zero, _ =>
            {
                level.Remove();
                Equal(4, ended);
            });
            engine.Step(Step);
            Equal((4, 0), (ended, scheduler.GetTimers().Count));
        }

        [Test]
        private static void ALoopOfWaitsKeepsOneTimer()
        {
            using var scheduler = new Scheduler();
            scheduler.StartTask(async () =>
            {
                while (true)
                {
                    await scheduler.NextTick();
                }
            });
            ulong first = scheduler.GetTimers()[0].Registration.Id;
            scheduler.Frame(3 * Step);
            Equal((1, first), (scheduler.GetTimers().Count, scheduler.GetTimers()[0].Registration.Id));
        }

        [Test]
        private static void BeforeOffsetAndOptionalNamesPlaceASystem()
        {
            using var scheduler = new Scheduler();
            var seen = new List<string>();
            SystemGroup physics = scheduler.AddGroup("physics");
            scheduler.AddSystem(Phase.Fixed, frame => seen.Add($"move{frame.Tick}"), new() { Group = physics });
            scheduler.AddSystem("think", Phase.Fixed, _ => seen.Add("think"), new()
            {
                Before = new[] { "physics", "absent" },
                OptionalDependencies = true,
                Every = 3,
                Offset = 2,
            });
            scheduler.Frame(3 * Step);
            Sequence("move0 think move1 move2", seen);
            SystemInfo think = scheduler.GetPlan()[0];
            Equal("2 physics absent", $"{think.Offset} {string.Join(" ", think.Before)}");
            Throws<ValidationException>(() => scheduler.AddSystem(Phase.Fixed, _ => { }, new() { Offset = 1 }));
            Throws<ValidationException>(() => scheduler.AddSystem(Phase.Fixed, _ => { }, new() { Before = new[] { "a", "\0" } }));
        }

        [Test]
        private static void TimersCanBeCountedInTicksListedAndRescheduled()
        {
            using var scheduler = new Scheduler();
            var seen = new List<string>();
            SystemGroup level = scheduler.AddGroup();
            Registration bomb = scheduler.AddTimer(
                new() { Name = "bomb", DelayTicks = 5, IntervalTicks = 10, Group = level },
                frame => seen.Add($"bomb{frame.Tick}"));
            Registration timeOut = scheduler.After(TimeSpan.FromSeconds(60), _ => seen.Add("wall"), TimerClock.Wall);
            scheduler.Frame(2 * Step);
            TimerInfo info = scheduler.GetTimers()[0];
            Equal(("bomb", TimerClock.Ticks, 3L, 10L), (info.Name, info.Clock, info.RemainingTicks, info.IntervalTicks));
            Equal((bomb.Id, level.Id), (info.Registration.Id, info.GroupId));
            Near(60 - (2 * Step), scheduler.GetTimer(timeOut)!.Value.RemainingSeconds);

            True(scheduler.RescheduleTimerTicks(info.Registration, 1) && scheduler.RescheduleTimer(timeOut, 5));
            scheduler.Frame(6);
            Sequence("wall bomb2", seen);
            True(scheduler.GetTimer(timeOut) == null && !scheduler.RescheduleTimer(timeOut, 1) && info.Registration.Remove());
            Throws<ValidationException>(() => scheduler.AddTimer(new() { DelayTicks = -1 }, _ => { }));
            scheduler.Frame(0.1, FrameFlags.NoSimulate | FrameFlags.Exact);
            Near(0.1, scheduler.Stats.UnsimulatedSeconds);
        }

        [Test]
        private static void TheLimitHoldsTicksAndAPauseCanBeStepped()
        {
            using var scheduler = new Scheduler { TickLimit = 1 };
            var seen = new List<string>();
            scheduler.AddSystem("a", Phase.Fixed, frame => seen.Add($"a{frame.Tick}"));
            scheduler.AddSystem("b", Phase.Fixed, frame => seen.Add($"b{frame.Tick}"));
            scheduler.Frame(2 * Step);
            Equal(1UL, scheduler.TickLimit);
            Throws<LifecycleException>(scheduler.StepSystem);
            (scheduler.TickLimit, scheduler.IsPaused) = (null, true);
            scheduler.StepSystem();
            scheduler.Frame(Step);
            Sequence("a0 b0 a1", seen);
            Equal((null, "b"), (scheduler.TickLimit, scheduler.GetNextSystem()!.Name));
            scheduler.StepTicks(2);
            scheduler.Frame(Step);
            Sequence("a0 b0 a1 b1 a2 b2", seen);
        }

        [Test]
        private static void KeyedPushesArriveInKeyOrderFromAnyThread()
        {
            using var scheduler = new Scheduler();
            var seen = new List<string>();
            CommandChannel<int> hits = scheduler.Commands.ResolveTyped<int>(1);
            hits.On(hit => seen.Add($"{hit}"));
            scheduler.AddSystem(Phase.Fixed, frame => scheduler.Commands.Dispatch(frame.Tick, _ => seen.Add("bytes")));
            scheduler.After(TimeSpan.Zero, _ =>
            {
                hits.PushKeyed(3, 30);
                OnAnotherThread(() => scheduler.Commands.PushKeyed(2, 9));
                scheduler.Commands.PushKeyed(1, 1, 10);
            });
            scheduler.Frame(2 * Step);
            Sequence("10 bytes 30", seen);
        }
    }
}
