#nullable enable
using System;
using System.Collections.Generic;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>Rollback with inputs that the test confirms itself. Player 0 is local, and player 1 remote.</summary>
    internal static class RollbackTests
    {
        [Test]
        private static void LateInputAndCommandsGiveTheOfflineGame()
        {
            using Game offline = new(new() { LocalPlayers = new[] { 0, 1 } }), online = new();
            for (int tick = 0; tick < 45; tick++)
            {
                if (tick < 40)
                {
                    offline.Rollback.SetInput(0, new Pad { Move = tick % 3 });
                    offline.Rollback.SetInput(1, new Pad { Move = tick / 4 });
                    offline.Rollback.PushCommand(1, Game.Gift, tick);
                    offline.Scheduler.Frame(Step);
                    online.Rollback.SetInput(0, new Pad { Move = tick % 3 });
                }

                if (tick >= 5)
                {
                    ulong late = (ulong)tick - 5;
                    offline.Rollback.VisitLocalCommands(1, late, it => online.Rollback.ConfirmCommand(1, late, it.Kind, it.Payload));
                    online.Rollback.ConfirmInput(1, late, offline.Rollback.GetLocalInput(1, late));
                }

                // Pinned state must not move.
                GC.Collect(0);
                online.Scheduler.Frame(tick < 40 ? Step : 0);
            }

            Equal(offline.ToString(), online.ToString());
            Equal((180, 780), (online.Places[1], online.Gifts[1]));
            RollbackStats stats = online.Rollback.Stats;
            Equal((40UL, 40UL, 0, 1), (stats.ConfirmedTicks, stats.LocalInputTicks, stats.PredictedTicks, stats.LastDepth));
            Equal((40L, (long)online.Reruns, 0), (stats.Rollbacks, stats.ResimulatedTicks, offline.Reruns));

            online.Rollback.Dispose();
            online.Places[1]++;
            Equal((181, null), (online.Places[1], online.Scheduler.Rollback));
        }

        [Test]
        private static void AnEffectFiresOnceAndIsConfirmedOrCancelled()
        {
            var heard = new List<string>();
            using var game = new Game(new() { OnEffect = it => heard.Add($"{it.Stage}:{it.Tick}.{it.Kind}.{it.Key}={it.As<int>()}") });
            game.Scheduler.AddSystem(Phase.Fixed, _ =>
            {
                game.Rollback.MakeEffect(7, 0, 5);
                game.Rollback.MakeEffect(8, (ulong)game.Rollback.GetInput(1).Move, BitConverter.GetBytes(6));
            }, new() { Parallel = true });
            game.Scheduler.Frame(Step);
            Sequence("Fired:0.7.0=5 Fired:0.8.0=6", heard);
            heard.Clear();
            game.Confirm(0, 2);
            heard.Sort(string.CompareOrdinal);
            Sequence("Cancelled:0.8.0=6 Confirmed:0.7.0=5 Confirmed:0.8.2=6 Fired:0.8.2=6", heard);
        }

        [Test]
        private static void SwitchesAndScalesReadAsTheRewindLeftThem()
        {
            using var game = new Game();
            SystemGroup level = game.Scheduler.AddGroup("level"), room = game.Scheduler.AddGroup("room", new() { Parent = level });
            SystemRegistration ai = game.Scheduler.AddSystem(Phase.Fixed, _ => { }, new() { Group = room });
            game.Scheduler.AddSystem(Phase.Fixed, _ =>
            {
                if (game.Rollback.GetInput(1).Move == 0)
                {
                    (level.IsEnabled, level.TimeScale, ai.IsEnabled) = (false, level.TimeScale / 2, false);
                }
            });
            game.Scheduler.Frame(Step);
            Equal((false, false, 0.5, false), (level.IsEnabled, room.IsActive, level.TimeScale, ai.IsEnabled));
            game.Confirm(0, 1);
            Throws<LifecycleException>(() => level.IsEnabled = false);
            game.Rollback.Dispose();
            Equal((true, true, 1.0, true), (level.IsEnabled, room.IsActive, level.TimeScale, ai.IsEnabled));
            True(level.Remove() && !room.IsActive && ai.IsEnabled);
            game.Scheduler.Dispose();
            True(level.IsEnabled);
        }

        [Test]
        private static void ATimersIdAndRegistrationSurviveBeingUndoneAndRedone()
        {
            using var game = new Game();
            var (scheduler, started, fired) = (game.Scheduler, new List<Registration>(), new List<ulong>());
            RollbackState<ulong> fuse = game.Rollback.AddState<ulong>("fuse");
            scheduler.AddSystem(Phase.Fixed, frame =>
            {
                if (frame.Tick == 0)
                {
                    started.Add(scheduler.AddTimer(new() { DelayTicks = 3 }, firing => fired.Add(firing.Tick)));
                    fuse.Value = started[started.Count - 1].Id;
                }
                else if (frame.Tick == 1 && game.Rollback.GetInput(1).Move < 2)
                {
                    True(scheduler.TimerOf(fuse.Value).Remove());
                }
            });
            scheduler.Advance(2 * Step);
            game.Confirm(0, 1);
            True(started.Count == 2 && started[0].Id == started[1].Id && scheduler.GetTimer(started[0]) == null);
            game.Confirm(1, 2);
            Equal(2, scheduler.GetTimer(started[0])!.Value.RemainingTicks);
            Throws<LifecycleException>(() => started[0].Remove());
            scheduler.Advance(4 * Step);
            Equal((1, 3UL), (fired.Count, fired[0]));
        }

        [Test]
        private static void AMatchCanBeDisposedInAnyOrder()
        {
            var errors = new List<CallbackError>();
            using var scheduler = new Scheduler();
            scheduler.Error += errors.Add;
            // The second match needs the names that the first one had.
            for (int match = 0; match < 2; match++)
            {
                using var rollback = new Rollback<int>(scheduler);
                using SystemGroup level = scheduler.AddGroup("level");
                scheduler.AddSystem("enemies", Phase.Fixed, _ => { }, new() { Group = level });
                using SystemRegistration physics = scheduler.AddSystem("physics", Phase.Fixed, _ => { });
                using Registration wave = scheduler.AddTimer(new() { DelayTicks = 100 }, _ => { });
                scheduler.Frame(Step);
            }

            scheduler.Frame(Step);
            Equal((0, 0, 0), (errors.Count, scheduler.GetGroups().Count, scheduler.GetTimers().Count));
        }

        [Test]
        private static void APluginCanDisposeAFixedSystemAsItsEngineEnds()
        {
            var engine = new Engine();
            _ = new Rollback<int>(engine.Scheduler);
            SystemRegistration physics = engine.Scheduler.AddSystem(Phase.Fixed, _ => { });
            int disposed = 0;
            engine.AddPlugin("match", null, _ =>
            {
                physics.Dispose();
                disposed++;
            });
            engine.Init();
            engine.Start();
            engine.Step(Step);
            Throws<LifecycleException>(() => physics.Remove());
            engine.Dispose();
            Equal(1, disposed);
        }

        [Test]
        private static void DisposingAFixedSystemInAMatchThatGoesOnIsReported()
        {
            var errors = new List<string>();
            int runs = 0;
            using var game = new Game();
            game.Scheduler.Error += error => errors.Add($"{error.Source}:{error.Exception.GetType().Name}");
            SystemRegistration physics = game.Scheduler.AddSystem(Phase.Fixed, _ => runs++);
            game.Scheduler.Frame(Step);
            physics.Dispose();
            game.Scheduler.Frame(Step);
            game.Scheduler.Frame(Step);
            Sequence("rollback:dispose:LifecycleException", errors);

            game.Rollback.Dispose();
            Equal((3, false), (runs, physics.Remove()));
        }

        [Test]
        private static void APredictorGuessesAndTheWindowStalls()
        {
            using var scheduler = new Scheduler();
            using var rollback = new Rollback<int>(scheduler, new() { Window = 3 }, (asked, latest) => latest + (int)asked.Age * asked.Player);
            var seen = new List<string>();
            scheduler.AddSystem(Phase.Fixed, _ => seen.Add($"{rollback.GetInput(1)}"));
            rollback.ConfirmInput(1, 0, 10);
            scheduler.Advance(6 * Step);
            Sequence("10 11 12 13", seen);
            Equal((2L, 3), (rollback.Stats.StalledFrames, rollback.Stats.PredictedTicks));
            seen.Clear();
            rollback.DropPlayer(1, 2);
            scheduler.Frame(0);
            Sequence("0 0", seen);
        }

        [Test]
        private static void TheSyncTestNamesThePartAndTheSystem()
        {
            Desync? found = null;
            using var game = new Game(new()
            {
                LocalPlayers = new[] { 0, 1 },
                CheckDistance = 2,
                HashSystems = true,
                OnDesync = desync => found = desync,
            });
            int unsaved = 0;
            RollbackState<long> ignored = game.Rollback.AddState("ignored", 0L, hash: () => 1);
            game.Scheduler.AddSystem("noisy", Phase.Fixed, _ => ignored.Value = ++unsaved);
            game.Scheduler.AddSystem("faulty", Phase.Fixed, frame => game.Gifts[0] += frame.Tick == 4 ? unsaved : 0);
            game.Scheduler.Advance(10 * Step);
            Equal((4UL, "gifts", "faulty", null), (found!.Tick, found.State, found.System, found.OtherSystem));
            Contains("faulty", found.ToString());
        }

        [Test]
        private static void ALateJoinerImportsTheStateAndItsTimers()
        {
            using Game host = new(new() { LocalPlayers = new[] { 0, 1 } }), joiner = new(new() { LocalPlayers = new[] { 0, 1 } });
            Registration bonus = host.Scheduler.AddTimer(new() { Name = "bonus", DelayTicks = 50 }, _ => host.Gifts[0] = 99);
            host.Rollback.SetInput(1, new Pad { Move = 2 });
            host.Scheduler.Advance(40 * Step);
            byte[] state = host.Rollback.ExportState();

            Contains("'bonus' has nothing to run", Throws<ValidationException>(() => joiner.Rollback.ImportState(state)).Message);
            Throws<FormatException>(() => joiner.Rollback.ImportState(state, (_, _) => throw new FormatException()));
            Throws<SaveException>(() => joiner.Rollback.ImportState(new byte[9]));
            joiner.Rollback.ImportState(state, (name, id) =>
            {
                Equal(("bonus", bonus.Id), (name, id));
                return _ => joiner.Gifts[0] = 99;
            });
            joiner.Rollback.SetInput(1, new Pad { Move = 2 });
            host.Scheduler.Advance(20 * Step);
            joiner.Scheduler.Advance(20 * Step);
            Equal((host.ToString(), 99), (joiner.ToString(), joiner.Gifts[0]));
        }

        [Test]
        private static void TheRecordingAndTheProfilerKnowOfIt()
        {
            var (recording, now, depth) = (new MemoryStream(), 0UL, 0);
            using Game game = new(null, new() { Clock = () => now += 1_000_000 }), player = new();
            game.Scheduler.Recorder.Start(recording);
            game.Scheduler.Profiler.Start(new() { HitchMs = 1, OnHitch = hitch => depth = Math.Max(depth, hitch.RollbackDepth) });
            game.Scheduler.Advance(3 * Step);
            Array.ForEach(new ulong[] { 0, 1, 2 }, tick => game.Confirm(tick, 4));
            game.Scheduler.Recorder.Stop();
            var entries = new List<ProfileEntry>(game.Scheduler.Profiler.GetEntries());
            long CallsOf(WorkKind kind) => entries.Find(entry => entry.Kind == kind)!.Calls;
            Equal((3, 7L, 1L, 3L), (depth, CallsOf(WorkKind.Save), CallsOf(WorkKind.Load), CallsOf(WorkKind.Rerun)));

            using Replay replay = Replay.FromBytes(recording.ToArray());
            Equal((2, 4), (replay.Players, replay.InputSize));
            player.Scheduler.Playback.Start(replay);
            Equal((3L, null), (player.Scheduler.Playback.Run().CheckedTicks, player.Scheduler.Playback.GetDivergence()));
            Equal(game.ToString(), player.ToString());
        }

        [Test]
        private static void WhatItsCallbacksThrowGoesToTheErrorEvent()
        {
            using var scheduler = new Scheduler();
            var errors = new List<string>();
            scheduler.Error += error => errors.Add(error.Exception.Message);
            var options = new RollbackOptions { OnEffect = _ => throw new FormatException("effect") };
            var rollback = new Rollback<byte>(scheduler, options, (_, _) => throw new FormatException("predict"));
            rollback.AddState("a", _ => { }, _ => throw new FormatException("load"));
            rollback.AddState("b", _ => throw new FormatException("save"), _ => { });
            scheduler.AddSystem(Phase.Fixed, _ => rollback.MakeEffect(1, 0));
            scheduler.Frame(Step);
            rollback.ConfirmInput(1, 0, 1);
            scheduler.Frame(0);
            Array.ForEach(new[] { "effect", "predict", "load", "save" }, name => Contains(name, errors.Find(error => error == name)));

            scheduler.Dispose();
            True(rollback.IsDisposed);
            Throws<ObjectDisposedException>(() => rollback.SetInput(0, 1));
        }

        [Test]
        private static void MistakesAreRefused()
        {
            using var game = new Game();
            Throws<LifecycleException>(() => _ = new Rollback<int>(game.Scheduler));
            Contains("no player 40", Throws<ValidationException>(() => _ = new Game(new() { LocalPlayers = new[] { 40 } }, null, game.Scheduler)).Message);
            Throws<ValidationException>(() => game.Rollback.SetInput(-1, default));
            Throws<ValidationException>(() => game.Rollback.SetInput(1, default));
            Equal(Status.Duplicate, Throws<ValidationException>(() => game.Rollback.AddState<int>("places")).Status);
            Equal(Status.Limit, Throws<ValidationException>(() => game.Rollback.AddArray<long>("huge", int.MaxValue)).Status);
            Throws<LifecycleException>(() => game.Rollback.GetInput(0));
            Throws<IndexOutOfRangeException>(() => game.Places[2] = 1);
        }

        [Test]
        private static void AMethodCannotAwaitTicks()
        {
            using var scheduler = new Scheduler();
            using var cancel = new CancellationTokenSource();
            _ = scheduler.WaitTicks(9, cancel.Token).AsTask();
            Task real = scheduler.Delay(TimeSpan.FromSeconds(2.5 * Step), TimerClock.Real).AsTask();
            Contains("awaits ticks", Throws<LifecycleException>(() => _ = new Rollback<int>(scheduler)).Message);
            cancel.Cancel();
            scheduler.Frame(Step);

            using (new Rollback<int>(scheduler))
            {
                Action[] waits =
                {
                    () => scheduler.NextTick(), () => scheduler.WaitTicks(0), () => scheduler.NextFrame(Phase.Fixed),
                    () => scheduler.Delay(TimeSpan.FromSeconds(1)),
                };
                Array.ForEach(waits, wait => Contains("cannot be rewound", Throws<LifecycleException>(wait).Message));
                Task scaled = scheduler.Delay(TimeSpan.Zero, TimerClock.Scaled).AsTask(), frame = scheduler.NextFrame().AsTask();
                scheduler.Advance(3 * Step);
                True(real.IsCompletedSuccessfully && scaled.IsCompletedSuccessfully && frame.IsCompletedSuccessfully);
            }

            Task tick = scheduler.NextTick().AsTask();
            scheduler.Frame(Step);
            True(tick.IsCompletedSuccessfully);
        }

        [Test]
        private static void ASteadyFrameMakesNoGarbageInRerunsEither()
        {
            int heard = 0;
            using var game = new Game(new() { CheckDistance = 2, OnEffect = effect => heard += effect.As<int>() });
            SystemGroup group = game.Scheduler.AddGroup();
            game.Scheduler.AddSystem(Phase.Fixed, _ => game.Rollback.MakeEffect(1, 0, group.IsActive ? 1 : 0));
            CommandVisitor send = command => heard += command.Player!.Value;
            ulong tick = 0;
            game.Scheduler.Advance(4 * Step);
            Equal(0, Garbage(100, () =>
            {
                game.Rollback.SetInput(0, game.Rollback.GetLocalInput(0, tick));
                game.Rollback.PushCommand(0, Game.Gift, 1);
                game.Rollback.VisitLocalCommands(0, tick, send);
                game.Rollback.ConfirmInput(1, tick, new Pad { Move = (int)tick++ });
                game.Scheduler.Frame(Step);
            }));
            True(game.Reruns >= 800 && heard >= 400);
        }

        internal struct Pad
        {
            public int Move;
        }

        /// <summary>It has a part of each kind: a struct, an array, and classes that callbacks save.</summary>
        internal sealed class Game : IDisposable
        {
            internal const uint Gift = 3;

            private readonly RollbackState<(long Sum, bool IsOdd)> _totals;
            private readonly List<int> _trail = new(64);

            internal Game(RollbackOptions? options = null, SchedulerOptions? timing = null, Scheduler? scheduler = null)
            {
                Scheduler = scheduler ?? new Scheduler(timing);
                Rollback = new Rollback<Pad>(Scheduler, options, (_, latest) => latest);
                _totals = Rollback.AddState<(long Sum, bool IsOdd)>("totals", (1, false), () => (ulong)_totals!.Value.Sum);
                Places = Rollback.AddArray<int>("places", 2);
                Rollback.AddState("gifts", Save, Load);
                Scheduler.Commands.ResolveTyped<int>(Gift).On((amount, player) => Gifts[player!.Value] += amount);
                Scheduler.AddSystem("move", Phase.Fixed, Move);
            }

            internal Scheduler Scheduler { get; }

            internal Rollback<Pad> Rollback { get; }

            internal RollbackArray<int> Places { get; }

            internal int[] Gifts { get; } = new int[2];

            internal int Reruns { get; private set; }

            public void Dispose() => Scheduler.Dispose();

            public override string ToString() =>
                $"{_totals.Value} {Places[0]} {Places[1]} {Gifts[0]} {Gifts[1]} {string.Join(",", _trail)}";

            internal void Confirm(ulong tick, int move)
            {
                Rollback.ConfirmInput(1, tick, new Pad { Move = move });
                Scheduler.Frame(0);
            }

            private void Move(FrameContext frame)
            {
                Scheduler.Commands.Dispatch(frame.Tick);
                for (int player = 0; player < Rollback.Players; player++)
                {
                    Places[player] += Rollback.GetInput(player).Move;
                }

                _totals.Value.Sum = _totals.Value.Sum * 31 + Places[0] + Places[1];
                _totals.Value.IsOdd ^= true;
                _trail.RemoveRange(0, _trail.Count / 50);
                _trail.Add(Places[1]);
                Reruns += frame.IsResimulating ? 1 : 0;
            }

            private void Save(BinaryWriter writer)
            {
                writer.Write(Gifts[0]);
                writer.Write(Gifts[1]);
                writer.Write(_trail.Count);
                foreach (int place in _trail)
                {
                    writer.Write(place);
                }
            }

            private void Load(BinaryReader reader)
            {
                (Gifts[0], Gifts[1]) = (reader.ReadInt32(), reader.ReadInt32());
                _trail.Clear();
                for (int left = reader.ReadInt32(); left > 0; left--)
                {
                    _trail.Add(reader.ReadInt32());
                }
            }
        }
    }
}
