#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>What becomes of waiting async methods when their engine ends.</summary>
    internal static class ShutdownTests
    {
        [Test]
        private static void DisposalFromAnywhereRunsEachFinallyOnTheFramesThread()
        {
            var ways = new Action<Engine>[]
            {
                e => e.Dispose(),
                e => InAFrame(e, e.Dispose),
                e => InAFrame(e, () => OnAnotherThread(e.Dispose)),
                e => InAFrame(e, () => e.Scheduler.StartTask(async () =>
                {
                    await e.Scheduler.NextTick();
                    e.Dispose();
                })),
            };
            foreach (Action<Engine> dispose in ways)
            {
                var engine = new Engine();
                var jobs = new Jobs(engine.Scheduler.Budget);
                var ended = new List<string>();
                var running = new List<Task>();
                int thread = Environment.CurrentManagedThreadId;
                engine.Logger.AddSink(record => ended.Add(record.Message));
                void Start(string name, Func<Task> wait) => running.Add(engine.Tasks.RunAsync(async () =>
                {
                    try
                    {
                        await wait();
                    }
                    finally
                    {
                        await Task.Yield();
                        engine.Logger.Info(thread == Environment.CurrentManagedThreadId ? name : "elsewhere");
                    }
                }));

                Start("ticks", async () => await engine.Scheduler.WaitTicks(1000));
                Start("event", async () => await engine.Events.Resolve("never").Next());
                Start("closed", () => Task.Delay(Timeout.Infinite, engine.Tasks.Closed));
                Start("token", async () => await engine.Scheduler.WaitTicks(1000, engine.Tasks.Closed));
                Start("job", async () => await jobs.Push(() => JobStep.NextFrame));
                Start("phase", async () =>
                {
                    while (true)
                    {
                        await engine.Scheduler.NextFrame(Phase.Cleanup);
                    }
                });
                engine.Step(Step);
                dispose(engine);
                ended.Sort(StringComparer.Ordinal);
                Sequence("closed event job phase ticks token", ended);
                True(running.TrueForAll(task => task.IsCanceled) && engine.Scheduler.NextTick().IsCanceled);
            }
        }

        [Test]
        private static void EachFinallyRunsOnceHoweverAnotherThreadEndsTheEngine()
        {
            var random = new Random(1);
            for (int round = 0; round < 60; round++)
            {
                var engine = new Engine();
                using var source = new CancellationTokenSource();
                int ended = 0;
                for (int method = 0; method < 20; method++)
                {
                    CancellationToken token = method % 2 == 0 ? source.Token : default;
                    engine.Scheduler.StartTask(async () =>
                    {
                        try
                        {
                            while (true)
                            {
                                await engine.Scheduler.NextTick(token);
                                await engine.Scheduler.NextFrame(Phase.Idle, token);
                            }
                        }
                        finally
                        {
                            ended++;
                        }
                    });
                }

                int spins = random.Next(20_000);
                Action end = round % 2 == 0 ? engine.Dispose : () => engine.ShutdownAsync().Wait();
                var other = new Thread(() =>
                {
                    Thread.SpinWait(spins);
                    source.Cancel();
                    Thread.SpinWait(spins);
                    end();
                });
                other.Start();
                Exception last = Throws<Exception>(() =>
                {
                    while (true)
                    {
                        engine.Step(Step);
                        Thread.Yield();
                    }
                });
                other.Join();
                True(last is ObjectDisposedException or LifecycleException);
                Equal(20, ended);
            }
        }

        [Test]
        private static void MethodsUnwindBeforePluginsAndUnbegunTasksAreDropped()
        {
            var engine = new Engine();
            var seen = new List<string>();
            var granted = new TaskCompletionSource<int>();
            engine.AddPlugin("plugin", null, _ => seen.Add("plugin"));
            Task<int> kept = engine.Tasks.RunAsync(async () =>
            {
                seen.Add($"granted{await granted.Task}");
                try
                {
                    await engine.Scheduler.NextTick();
                }
                catch (OperationCanceledException)
                {
                    seen.Add("cancelled");
                }

                return 5;
            });
            engine.Tasks.Post(() => Task.Delay(Timeout.Infinite, engine.Tasks.Closed));
            engine.Step(Step);
            engine.Tasks.Post(() => seen.Add("unbegun"));
            granted.SetResult(1);
            engine.Dispose();
            Sequence("granted1 cancelled plugin", seen);
            Equal(5, kept.Result);
        }

        [Test]
        private static void ASchedulerWithNoEngineUnwindsItsMethodsToo()
        {
            foreach (Action<Scheduler> end in new Action<Scheduler>[] { s => s.Dispose(), s => s.Shutdown() })
            {
                using var scheduler = new Scheduler();
                using var gate = new SemaphoreSlim(1);
                scheduler.StartTask(async () =>
                {
                    await gate.WaitAsync();
                    try
                    {
                        await scheduler.WaitTicks(5);
                    }
                    finally
                    {
                        await Task.Yield();
                        gate.Release();
                    }
                });
                Equal(0, gate.CurrentCount);
                end(scheduler);
                Equal(1, gate.CurrentCount);
            }
        }

        [Test]
        private static void ShutdownAsyncWaitsForWhatDisposalCannot()
        {
            var engine = new Engine();
            var upload = new TaskCompletionSource<int>();
            var seen = new List<string>();
            engine.Scope.Defer(() => seen.Add("disposed"));
            var jobs = new Jobs(engine.Scheduler.Budget);
            engine.Tasks.Post(async () =>
            {
                try
                {
                    await jobs.Push(() => JobStep.NextFrame);
                }
                finally
                {
                    seen.Add($"uploaded{await upload.Task}");
                }
            });
            engine.Step(Step);
            Task unbegun = engine.Tasks.RunAsync(() => Task.CompletedTask);
            Task shutdown = engine.ShutdownAsync();
            True(unbegun.IsCanceled && !shutdown.IsCompleted && !engine.IsDisposed);
            upload.SetResult(1);
            True(shutdown.Wait(60_000));
            Sequence("uploaded1 disposed", seen);
            True(engine.ShutdownAsync().IsCompleted);
        }

        [Test]
        private static void ShutdownAsyncStopsAnotherThreadsLoopAndCanGiveUp()
        {
            var engine = new Engine();
            using var begun = new ManualResetEventSlim();
            using var patience = new CancellationTokenSource();
            Task stuck = engine.Tasks.RunAsync(() =>
            {
                Throws<UsageException>(() => engine.ShutdownAsync());
                begun.Set();
                return new TaskCompletionSource<int>().Task;
            });
            var loop = new Thread(() => engine.Run());
            loop.Start();
            True(begun.Wait(60_000));
            Task shutdown = engine.ShutdownAsync(patience.Token);
            loop.Join();
            True(!shutdown.IsCompleted);
            patience.Cancel();
            Throws<OperationCanceledException>(() => shutdown.GetAwaiter().GetResult());
            True(engine.IsDisposed && stuck.IsCanceled);
        }

        [Test]
        private static void RunReturnsWhenItsTokenIsCancelled()
        {
            using var engine = new Engine();
            using var scheduler = new Scheduler();
            using CancellationTokenSource early = new(), late = new();
            engine.AddPlugin("cancels before the loop has started", _ => early.Cancel());
            engine.Run(early.Token);
            engine.Run(early.Token);
            Equal((1UL, EngineState.Stopped), (engine.Scheduler.Stats.Frame, engine.State));
            scheduler.After(TimeSpan.Zero, _ => OnAnotherThread(late.Cancel));
            scheduler.Run(late.Token);
            True(late.IsCancellationRequested);
        }

        private static void InAFrame(Engine engine, Action action)
        {
            engine.Scheduler.AddSystem(Phase.Input, _ => action());
            engine.Step(Step);
        }
    }
}
