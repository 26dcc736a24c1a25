#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>Awaiting ticks, clocks, phases and events.</summary>
    internal static class AwaitTests
    {
        [Test]
        private static void TickWaitsResumeInTheSameTicksAndOrderAtAnyFrameRate()
        {
            foreach (int ticksPerFrame in new[] { 1, 3, 4 })
            {
                using var scheduler = new Scheduler();
                var seen = new List<string>();
                ulong tick = 0;
                scheduler.AddSystem(Phase.Fixed, frame => tick = frame.Tick);
                async Task Note(string name, int ticks)
                {
                    await scheduler.WaitTicks(ticks);
                    seen.Add($"{name}{tick}");
                }

                var signal = new TaskCompletionSource<int>(TaskCreationOptions.RunContinuationsAsynchronously);
                scheduler.StartTask(async () =>
                {
                    await Note("a", 1);
                    await Task.WhenAll(Note("b", 2), Note("c", 1));
                    await Task.Yield();
                    signal.SetResult(0);
                    await scheduler.Delay(TimeSpan.FromMilliseconds(100));
                    await Note("d", 0);
                });
                scheduler.StartTask(async () =>
                {
                    await Note("e", 1);
                    await signal.Task;
                    await Note("f", 0);
                    await scheduler.NextFrame(Phase.Fixed);
                    await Note("g", 0);
                });
                for (int frame = 0; frame < 12 / ticksPerFrame; frame++)
                {
                    scheduler.Frame(ticksPerFrame * Step);
                }

                Sequence("a0 e0 c1 b2 f2 g3 d8", seen);
            }
        }

        [Test]
        private static void AnAwaitingLoopReplaysAtALowFrameRate()
        {
            var recording = new MemoryStream();
            ulong Play(Action<Scheduler, Func<ulong>> start, int ticksPerFrame)
            {
                using var engine = new Engine();
                Scheduler scheduler = engine.Scheduler;
                ulong state = 1;
                scheduler.AddSystem(Phase.Fixed, frame => state += frame.Tick);
                start(scheduler, () => state);
                scheduler.StartTask(async () =>
                {
                    while (true)
                    {
                        await scheduler.WaitTicks(1 + (long)(state % 3));
                        state = (state * 31) + 7;
                    }
                });
                for (int frame = 0; frame < 120 / ticksPerFrame; frame++)
                {
                    engine.Step(ticksPerFrame * Step);
                }

                Equal(ticksPerFrame == 1 ? 0 : 120, scheduler.Playback.Status.CheckedTicks);
                return state;
            }

            ulong live = Play((scheduler, hash) => scheduler.Recorder.Start(recording, new() { Hash = hash }), 1);
            using Replay replay = Replay.FromBytes(recording.ToArray());
            Equal(live, Play((scheduler, hash) => scheduler.Playback.Start(replay, new() { Hash = hash }), 4));
        }

        [Test]
        private static void EachClockAndPhaseResumesInItsPlace()
        {
            using var engine = new Engine();
            Scheduler scheduler = engine.Scheduler;
            var seen = new List<string>();
            Phase last = Phase.Platform;
            for (Phase phase = Phase.Platform; phase <= Phase.Cleanup; phase++)
            {
                scheduler.AddSystem(phase, frame => last = frame.Phase, new() { Order = 1000 });
            }

            void Note(string name, Func<ValueTask> wait) => scheduler.StartTask(async () =>
            {
                await wait();
                seen.Add($"{name}:{last}{scheduler.Stats.Frame}");
            });

            scheduler.TimeScale = 0.5;
            TimeSpan delay = TimeSpan.FromMilliseconds(30);
            Note("ticks", () => scheduler.Delay(delay));
            Note("scaled", () => scheduler.Delay(delay, TimerClock.Scaled));
            Note("real", () => scheduler.Delay(delay, TimerClock.Real));
            Note("render", () => scheduler.NextFrame(Phase.Render));
            // Begun before Render in frame 1, it still waits for frame 2.
            scheduler.After(TimeSpan.Zero, _ => Note("next", () => scheduler.NextFrame(Phase.Render)), TimerClock.Real);
            Array.ForEach(new int[4], _ => engine.Step(Step));
            Sequence("render:Render1 real:Tasks2 next:Render2 ticks:Fixed4 scaled:Update4", seen);

            Throws<ValidationException>(() => scheduler.WaitTicks(-1));
            Throws<ValidationException>(() => scheduler.Delay(-delay));
            Throws<ValidationException>(() => scheduler.NextFrame((Phase)99));
        }

        [Test]
        private static void AnEventWaitResumesInsideTheEmit()
        {
            using var events = new Events();
            EventChannel<int> hits = events.Resolve<int>("hit");
            var seen = new List<string>();
            async Task Listen(string name)
            {
                while (true)
                {
                    seen.Add($"{name}{await hits.Next()}");
                }
            }

            Task first = Listen("a"), second = Listen("b"), bare = events.Resolve("quit").Next().AsTask();
            hits.Emit(1);
            hits.Emit(2);
            Sequence("a1 b1 a2 b2", seen);
            hits.Clear();
            True(first.IsCanceled && second.IsCanceled && !bare.IsCompleted);
            Task again = Listen("c");
            hits.Emit(3);
            events.Resolve("quit").Emit();
            Equal(("c3", TaskStatus.RanToCompletion), (seen[4], bare.Status));
            Throws<LifecycleException>(() => hits.OnAsync(_ => Task.CompletedTask));
            events.Dispose();
            True(again.IsCanceled && hits.Next().IsCanceled);
        }

        [Test]
        private static void ATokenCancelsEachKindOfWaitOnTheFramesThread()
        {
            var kinds = new Func<Engine, CancellationToken, Task>[]
            {
                async (e, token) => await e.Scheduler.WaitTicks(1000, token),
                async (e, token) => await e.Scheduler.Delay(TimeSpan.FromDays(1), TimerClock.Real, token),
                async (e, token) => await e.Scheduler.NextFrame(Phase.Cleanup, token),
                async (e, token) => await e.Events.Resolve<int>("never").Next(token),
            };
            foreach (Func<Engine, CancellationToken, Task> kind in kinds)
            {
                using var engine = new Engine();
                using CancellationTokenSource inTick = new(), elsewhere = new();
                var seen = new List<string>();
                int thread = Environment.CurrentManagedThreadId;
                void Start(string name, CancellationToken token) => engine.Scheduler.StartTask(async () =>
                {
                    try
                    {
                        await kind(engine, token);
                    }
                    catch (OperationCanceledException exception) when (exception.CancellationToken == token)
                    {
                        Equal(thread, Environment.CurrentManagedThreadId);
                        seen.Add(name);
                    }
                });

                Start("before", new CancellationToken(true));
                Start("tick", inTick.Token);
                Start("thread", elsewhere.Token);
                OnAnotherThread(elsewhere.Cancel);
                seen.Add("frame");
                engine.Scheduler.AddSystem(Phase.Fixed, _ => inTick.Cancel());
                engine.Scheduler.AddSystem(Phase.Fixed, _ => seen.Add("system"));
                engine.Step(Step);
                Sequence("before frame thread tick system", seen);
            }
        }

        [Test]
        private static void AWaitIsAwaitedOnceAndNeverBlocks()
        {
            using var scheduler = new Scheduler();
            ValueTask wait = scheduler.NextTick();
            Contains("not over", Throws<InvalidOperationException>(() => wait.GetAwaiter().GetResult()).Message);
            scheduler.Frame(Step);
            wait.GetAwaiter().GetResult();
            Contains("only once", Throws<InvalidOperationException>(() => wait.GetAwaiter().GetResult()).Message);
        }

        [Test]
        private static void ASteadyLoopOfAwaitsAllocatesNothing()
        {
            using var engine = new Engine();
            using var source = new CancellationTokenSource();
            Scheduler scheduler = engine.Scheduler;
            EventChannel<int> ping = engine.Events.Resolve<int>("ping");
            scheduler.AddSystem(Phase.Input, _ => ping.Emit(1));
            int laps = 0;
            scheduler.StartTask(async () =>
            {
                while (true)
                {
                    await scheduler.NextTick(source.Token);
                    await scheduler.WaitTicks(2, source.Token);
                    await scheduler.Delay(TimeSpan.FromMilliseconds(1), TimerClock.Scaled, source.Token);
                    await scheduler.NextFrame(Phase.Render, source.Token);
                    laps += await ping.Next(source.Token);
                }
            });
            long before = 0;
            for (int frame = 0; frame < 600; frame++)
            {
                before = frame == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
                engine.Step(Step);
            }

            Equal(0, GC.GetAllocatedBytesForCurrentThread() - before);
            True(laps >= 100);
        }

        [Test]
        private static void AsyncTimersAndListenersStayOnTheFramesThread()
        {
            using var engine = new Engine();
            using var bare = new Scheduler();
            var download = new TaskCompletionSource<int>();
            var heard = new List<string>();
            int thread = Environment.CurrentManagedThreadId;
            async Task Fail(string name)
            {
                await download.Task;
                throw new FormatException(thread == Environment.CurrentManagedThreadId ? name : "elsewhere");
            }

            engine.Error += error => heard.Add(error.Exception.Message);
            bare.Error += error => heard.Add(error.Exception.Message);
            engine.Scheduler.After(TimeSpan.Zero, async () => await Fail("after"));
            bare.Every(TimeSpan.FromMilliseconds(16), () => Fail("bare"));
            engine.Events.Resolve<int>("hit").OnAsync(hit => Fail($"hit{hit}"));
            engine.Events.Resolve<int>("hit").Emit(7);
            engine.Scheduler.StartTask(() => throw new FormatException("early"));
            engine.Step(Step);
            bare.Frame(Step);
            True(SynchronizationContext.Current == null);
            OnAnotherThread(() => download.SetResult(0));
            engine.Step(0);
            bare.Frame(0);
            heard.Sort(StringComparer.Ordinal);
            Sequence("after bare early hit7", heard);
        }

        [Test]
        private static void AsyncLocalsFlowFromThePosterAndDoNotLeak()
        {
            using var tasks = new Tasks();
            var room = new AsyncLocal<string>();
            var seen = new List<string>();
            void Note()
            {
                seen.Add(room.Value ?? "none");
                room.Value = "leaked";
            }

            OnAnotherThread(() =>
            {
                tasks.Post(Note);
                room.Value = "poster";
                tasks.Post(Note);
                tasks.Context.Post(_ => Note(), null);
                tasks.RunAsync(() => Task.FromResult(room.Value).ContinueWith(
                    done => seen.Add(done.Result!), TaskContinuationOptions.ExecuteSynchronously));
                using (ExecutionContext.SuppressFlow())
                {
                    tasks.Post(() => room.Value = "leaked");
                }
            });
            room.Value = "driver";
            tasks.Flush();
            Sequence("none poster poster poster", seen);
            Equal("driver", room.Value);
        }

        [Test]
        private static void AJobWaitsForAHostsOwnType()
        {
            using var scheduler = new Scheduler();
            var signal = new ManualResetEventSlim();
            int asked = 0;
            AuraRuntime.AddYieldType<ManualResetEventSlim>(yielded => ++asked > 0 && yielded.IsSet);
            Job job = new Jobs(scheduler.Budget).Push(new List<object> { signal }.GetEnumerator());
            Array.ForEach(new int[3], _ => scheduler.Frame(Step, FrameFlags.Exact));
            True(!job.Task.IsCompleted && asked is > 0 and <= 3);
            signal.Set();
            scheduler.Advance(Step);
            True(job.Task.IsCompleted);
        }
    }
}
