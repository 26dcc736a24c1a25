#nullable enable
using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading.Tasks;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    internal static class BudgetTests
    {
        [Test]
        private static void AQueueRunsUntilItsDeadline()
        {
            ulong now = 0;
            using var budget = new Budget(3, () => now);
            var queue = new ScriptedQueue { Units = 10, OnRun = () => now += 1_000_000 };
            QueueRegistration registered = budget.AddQueue(queue, new() { Phase = Phase.Scene, MinEveryFrames = 2 });
            Equal(Status.Duplicate, Throws<ValidationException>(() => budget.AddQueue(queue)).Status);
            budget.BeginFrame();
            budget.Drain(Phase.Scene);
            Equal("3 7 3", $"{registered.Stats.RanUnits} {registered.Stats.Pending} {budget.Stats.SpentMs}");
            QueueInfo listed = budget.GetQueues()[0];
            Equal(registered.Id, listed.Id);
            Equal("#1 Scene 100 3", $"{listed.Name} {listed.Phase} {listed.Priority} {listed.Stats.RanUnits}");
            (budget.Ms, budget.TargetMs, budget.IsUnbounded) = (5, 16, true);
            Equal("5 16 True", $"{budget.Ms} {budget.TargetMs} {budget.IsUnbounded}");
            budget.Drain(Phase.Scene);
            Equal(0, queue.Units);
            registered.Remove();
            Throws<ValidationException>(() => budget.AddQueue(queue, new() { Phase = Phase.Fixed }));
            budget.AddQueue(queue);
            budget.Shutdown();
            Throws<ObjectDisposedException>(() => budget.AddQueue(queue));
        }

        [Test]
        private static void AnIteratorIsSlicedOverFrames()
        {
            ulong now = 0;
            using var scheduler = new Scheduler(new() { Clock = () => now });
            using var jobs = new Jobs(scheduler.Budget);
            IEnumerator Build()
            {
                for (int i = 0; i < 10; i++)
                {
                    now += 1_000_000;
                    yield return null;
                }
            }

            Job job = jobs.Push(Build());
            scheduler.Frame(Step);
            Equal("4 1 False", $"{jobs.Stats.RanUnits} {jobs.Pending} {job.Task.IsCompleted}");
            scheduler.Frame(Step);
            scheduler.Frame(Step);
            True(job.Task.IsCompletedSuccessfully && !job.Cancel());
        }

        [Test]
        private static void AnIteratorWaitsForFramesTasksJobsAndIterators()
        {
            using var scheduler = new Scheduler(new() { Clock = () => 0 });
            using var jobs = new Jobs(scheduler.Budget);
            var download = new TaskCompletionSource<int>();
            var seen = new List<string>();
            void Note(string what) => seen.Add($"{what}@{scheduler.Stats.Frame}");
            IEnumerator Inner(string name)
            {
                Note(name);
                yield break;
            }

            IEnumerator Outer()
            {
                yield return Inner("inner");
                yield return Job.NextFrame;
                Note("waited");
                yield return download.Task;
                Note("downloaded");
                yield return jobs.Push(Inner("other"));
                Note("joined");
                yield return Task.FromException(new FormatException());
                Note("never");
            }

            Job job = jobs.Push(Outer());
            scheduler.Advance(3 * Step);
            download.SetResult(1);
            scheduler.Frame(Step);
            Sequence("inner@1 waited@2 downloaded@4", seen.GetRange(0, 3));
            scheduler.Advance(3 * Step);
            Sequence("other joined", seen.GetRange(3, seen.Count - 3).ConvertAll(note => note.Split('@')[0]));
            True(job.Task.Exception!.InnerException == TakeLog()[0].Exception);
        }

        [Test]
        private static void AnIteratorRunsAnEnumerableMethodAndWaitsForAValueTask()
        {
            using var scheduler = new Scheduler(new() { Clock = () => 0 });
            using var jobs = new Jobs(scheduler.Budget);
            var download = new TaskCompletionSource<int>();
            int steps = 0;
            IEnumerable Inner()
            {
                steps++;
                yield return new ValueTask(download.Task);
                steps++;
            }

            IEnumerator Outer()
            {
                yield return Inner();
                yield return Inner().GetEnumerator();
            }

            Job job = jobs.Push(Outer());
            scheduler.Advance(3 * Step);
            Equal(1, steps);
            download.SetResult(0);
            scheduler.Frame(Step);
            True(steps == 4 && job.Task.IsCompletedSuccessfully);
        }

        [Test]
        private static void CancellingRunsFinallyBlocksEvenIfTheyThrow()
        {
            using var budget = new Budget();
            using var jobs = new Jobs(budget);
            var cleaned = new List<string>();
            IEnumerator Hold(string name, object inner, Action? cleanUp)
            {
                try
                {
                    yield return inner;
                }
                finally
                {
                    cleaned.Add(name);
                    cleanUp?.Invoke();
                }
            }

            Job job = jobs.Push(Hold("outer", Hold("inner", Job.NextFrame, () => throw new FormatException()), null));
            jobs.Flush();
            True(job.Cancel() && job.Task.IsCanceled);
            Sequence("inner outer", cleaned);
            True(TakeLog()[0].Exception is FormatException);
        }

        [Test]
        private static void AJobEndsWithItsQueueOrItsBudget()
        {
            var scheduler = new Scheduler();
            Jobs first = new(scheduler.Budget), second = new(scheduler.Budget);
            Job one = first.Push(() => JobStep.NextFrame), two = second.Push(() => JobStep.NextFrame);
            Job wrong = first.Push(() => (JobStep)7);
            first.Flush();
            True(wrong.Task.IsFaulted && TakeLog()[0].Exception is ValidationException);
            first.Shutdown();
            True(one.Task.IsCanceled && !two.Task.IsCompleted);
            scheduler.Dispose();
            True(two.Task.IsCanceled);
            Throws<ObjectDisposedException>(() => second.Push(() => JobStep.Done));
        }
    }

    /// <summary>A queue whose functions do what a test says, and note their first calls.</summary>
    internal sealed class ScriptedQueue : IFlushableQueue, IAttachableQueue
    {
        internal long Units { get; set; } = 1;

        internal Action? OnPending { get; set; }

        internal Action? OnRun { get; set; }

        internal Action? OnFlush { get; set; }

        internal Action? OnAttach { get; set; }

        internal Action? OnDetach { get; set; }

        internal List<string> Called { get; } = new();

        public long Pending(ulong frame)
        {
            Call("pending", OnPending);
            return Units;
        }

        public long Run(Deadline deadline)
        {
            long before = Units;
            do
            {
                Call("run", OnRun);
            }
            while (--Units > 0 && !deadline.HasPassed);
            return before - Units;
        }

        public void Flush() => Call("flush", OnFlush);

        public void Attach() => Call("attach", OnAttach);

        public void Detach() => Call("detach", OnDetach);

        private void Call(string name, Action? action)
        {
            if (!Called.Contains(name))
            {
                Called.Add(name);
            }

            action?.Invoke();
        }
    }
}
