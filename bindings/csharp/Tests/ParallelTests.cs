#nullable enable
using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>Parallel systems and their workers. A batch's first run always goes to the workers.</summary>
    internal static class ParallelTests
    {
        private static readonly Action<Scheduler>[] s_workers =
        {
            scheduler => scheduler.SetWorkers(3),
            scheduler => scheduler.SetWorkers(3, ParallelWorker.QueueOnThreadPool),
            scheduler => scheduler.SetWorkers(3, worker => new Thread(worker.Run).Start()),
        };

        [Test]
        private static void SystemsOverlapAndWhatTheyThrowComesInPlanOrder()
        {
            foreach (Action<Scheduler> setWorkers in s_workers)
            {
                using var engine = new Engine();
                var thrown = new Exception[] { new FormatException(), new TimeoutException() };
                var (errors, workers, driver) = (new List<CallbackError>(), new int[2], Thread.CurrentThread);
                engine.Error += error => errors.Add(Thread.CurrentThread == driver ? error : throw new InvalidOperationException());
                AddPair(engine.Scheduler, (index, worker) =>
                {
                    workers[index] = worker;
                    throw thrown[index];
                });
                setWorkers(engine.Scheduler);
                engine.Step(Step);

                True(workers[0] != workers[1] && workers[0] + workers[1] <= 3);
                Sequence("pair0 pair1", errors.ConvertAll(error => error.Source));
                True(errors[0].Exception == thrown[0] && errors[1].Exception == thrown[1]);
            }
        }

        [Test]
        private static void TheResultIsTheSameOnAnyWorkers()
        {
            string serial = Play(_ => { });
            Equal("e0 e1 e2 e3 t0 t1 t2 t3 0 1 2 3", serial);
            Array.ForEach(s_workers, setWorkers => Equal(serial, Play(setWorkers)));
            Equal(serial, Play(scheduler => scheduler.SetWorkers(4, worker => worker.Run())));
            Equal(serial, Play(scheduler => scheduler.SetShuffle(7)));

            static string Play(Action<Scheduler> setUp)
            {
                using var engine = new Engine();
                var (scheduler, seen) = (engine.Scheduler, new List<string>());
                EventChannel<int> events = engine.Events.ResolveTyped<int>("done");
                events.On(index => seen.Add($"e{index}"));
                scheduler.Commands.ResolveTyped<int>(1).On(index => seen.Add($"{index}"));
                scheduler.AddSystem(Phase.Fixed, frame => scheduler.Commands.Dispatch(frame.Tick));
                for (int i = 0; i < 4; i++)
                {
                    int index = i;
                    scheduler.AddSystem(Phase.Input, _ =>
                    {
                        Thread.Sleep(4 - index);
                        scheduler.Commands.ResolveTyped<int>(1).Push(index);
                        events.Emit(index);
                        engine.Tasks.Post(() => seen.Add($"t{index}"));
                    }, new() { Parallel = true });
                }

                setUp(scheduler);
                engine.Step(Step);
                return string.Join(" ", seen);
            }
        }

        [Test]
        private static void TheLayersOwnStateIsClosedToEveryWorkerAlike()
        {
            using var engine = new Engine();
            Scheduler scheduler = engine.Scheduler;
            SystemGroup group = scheduler.AddGroup();
            EventChannel bell = engine.Events.Resolve("bell");
            var tokens = new[] { new CancellationTokenSource(), new CancellationTokenSource() };
            Task rung = bell.Next().AsTask();
            Task[] waits = Array.ConvertAll(tokens, source => scheduler.NextFrame(Phase.Idle, source.Token).AsTask());
            Action[] refused =
            {
                () => scheduler.NextFrame(Phase.Idle), () => scheduler.NextTick(), () => bell.Next(), bell.Clear,
                engine.Events.ClearAll, () => scheduler.StartTask(() => Task.CompletedTask), group.Dispose,
                () => scheduler.Commands.Dispatch(0), () => group.IsEnabled = false,
            };
            int finished = 0;
            AddPair(scheduler, (index, _) =>
            {
                Array.ForEach(refused, call => Equal(Status.Busy, Throws<UsageException>(call).Status));
                tokens[index].Cancel();
                True(!waits[index].IsCompleted);
                Interlocked.Increment(ref finished);
            });
            scheduler.SetWorkers(2);
            engine.Step(Step);

            bell.Emit();
            True(finished == 2 && group.IsActive && rung.Status == TaskStatus.RanToCompletion);
            True(waits[0].IsCanceled && waits[1].IsCanceled);
        }

        [Test]
        private static void DisposingFromAWorkerUnwindsMethodsAfterTheBatch()
        {
            for (int culprit = 0; culprit < 2; culprit++)
            {
                var engine = new Engine();
                var (thrown, running, unwound) = (new FormatException(), 2, "no");
                Thread driver = Thread.CurrentThread;
                engine.Scheduler.StartTask(async () =>
                {
                    try
                    {
                        await engine.Scheduler.WaitTicks(100);
                    }
                    finally
                    {
                        unwound = $"{running} {Thread.CurrentThread == driver}";
                    }
                });
                AddPair(engine.Scheduler, (index, _) =>
                {
                    if (index == culprit)
                    {
                        engine.Dispose();
                    }

                    Interlocked.Decrement(ref running);
                    _ = index == culprit ? throw thrown : 0;
                });
                engine.Scheduler.SetWorkers(2);
                engine.Step(Step);
                Equal("0 True", unwound);
                Equal(thrown, TakeLog()[0].Exception);
            }
        }

        [Test]
        private static void ASpawnMayThrowOrRunLateOrTwice()
        {
            var (kept, errors, runs) = (new List<ParallelWorker>(), new List<CallbackError>(), 0);
            foreach (Action<ParallelWorker> spawn in new Action<ParallelWorker>[] { kept.Add, _ => throw new FormatException() })
            {
                using var scheduler = new Scheduler();
                scheduler.Error += errors.Add;
                scheduler.AddSystem(Phase.Update, _ => runs++, new() { Parallel = true });
                scheduler.AddSystem(Phase.Update, _ => runs++, new() { Parallel = true });
                scheduler.SetWorkers(2, spawn);
                scheduler.Frame(Step);
                scheduler.ClearWorkers();
                Throws<ValidationException>(() => scheduler.SetWorkers(5000, spawn));
            }

            kept[0].Run();
            kept[0].Run();
            default(ParallelWorker).Run();
            Equal((4, "spawn"), (runs, errors[0].Source));
        }

        [Test]
        private static void ThePlanTheShuffleAndTheProfileShowDeclarations()
        {
            using var scheduler = new Scheduler(new() { Clock = () => 0 });
            var (seen, orders) = (new List<string>(), new Dictionary<string, bool>());
            scheduler.AddSystem("a", Phase.Update, _ => seen.Add("a"), new() { Parallel = true, Writes = new[] { "x" } });
            scheduler.AddSystem("b", Phase.Update, _ => seen.Add("b"), new() { Parallel = true, Reads = new[] { "x" } });
            scheduler.AddSystem("c", Phase.Update, _ => seen.Add("c"), new() { Parallel = true });
            IReadOnlyList<SystemInfo> plan = scheduler.GetPlan();
            Equal((true, "x", "x", 0), (plan[0].IsParallel, plan[0].Writes[0], plan[1].Reads[0], plan[1].Writes.Count));

            scheduler.SetShuffle(1);
            scheduler.Profiler.Start();
            for (int frame = 0; frame < 50; frame++)
            {
                scheduler.Frame(Step);
                orders[string.Concat(seen)] = true;
                seen.Clear();
            }

            var sorted = new List<string>(orders.Keys);
            sorted.Sort(string.CompareOrdinal);
            Sequence("abc acb cab", sorted);
            BatchProfile batch = scheduler.Profiler.GetBatches()[0];
            Equal(("a", plan[0].Id, Phase.Update, 50L, 3, 1), (batch.Name, batch.FirstId, batch.Phase, batch.Runs, batch.Systems, batch.Workers));
            True(batch.CriticalPath.Count > 0);
        }

        [Test]
        private static void ASteadyFrameWithWorkersMakesNoGarbage()
        {
            using var scheduler = new Scheduler();
            int spawned = 0;
            for (int i = 0; i < 3; i++)
            {
                // Sleeping makes the batch worth sharing.
                scheduler.AddSystem(Phase.Update, _ => Thread.Sleep(1), new() { Parallel = true });
            }

            scheduler.SetWorkers(2, worker =>
            {
                spawned++;
                worker.Run();
            });
            Equal(0, Garbage(10, () => scheduler.Frame(Step)));
            True(spawned >= 20);
        }

        /// <summary>Adds two systems that meet, and so are on two threads, before each runs with its index and its worker.</summary>
        private static void AddPair(Scheduler scheduler, Action<int, int> run)
        {
            var meeting = new CountdownEvent(2);
            for (int i = 0; i < 2; i++)
            {
                int index = i;
                scheduler.AddSystem($"pair{i}", Phase.Input, frame =>
                {
                    meeting.Signal();
                    True(meeting.Wait(TimeSpan.FromSeconds(60)));
                    run(index, frame.Worker);
                }, new() { Parallel = true });
            }
        }
    }
}
