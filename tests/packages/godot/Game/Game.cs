#nullable enable
using System;
using System.Collections.Generic;
using Aura;
using Godot;
using static Aura.Tests.Expect;
using Engine = Godot.Engine;

/// <summary>A game's script, which notes its own callbacks among Aura's phases.</summary>
public partial class Game : Node
{
    private readonly List<string> _ran = new();
    private readonly AuraNode _autoload = new();
    private double _dt, _realDt, _alpha, _fixedDt;
    private double? _nextScale;

    /// <summary>Leaves a callback with the library, which would keep this assembly loaded.</summary>
    public static void UseAsATool()
    {
        Equal(0, AuraRuntime.LiveHandles);
        new Scheduler().AddSystem(Phase.Update, _ => { });
    }

    public static void Play()
    {
        True(!AuraNode.SplitsFrame);
        Action<Game>[] plays = { KeepsItsOwnStep, FollowsPhysics, Pauses, IgnoresASecondNode, Logs, SplitsTheFrame };
        foreach (Action<Game> play in plays)
        {
            (Engine.TimeScale, AuraNode.FollowsPhysics, AuraNode.SplitsFrame) = (1, false, false);
            // Brings the physics clock to a quarter of a step.
            Host.Iterate(0.02 * (1.25 - Engine.GetPhysicsInterpolationFraction()));
            long handles = AuraRuntime.LiveHandles;
            var game = new Game();
            game._autoload._EnterTree();
            game._EnterTree();
            play(game);
            game._autoload._ExitTree();
            Equal(handles, AuraRuntime.LiveHandles);
            Contains("enable the plugin", Throws<InvalidOperationException>(() => _ = AuraNode.Engine).Message);
            Sequence("", Host.Output);
            Sequence("", Host.Monitors.Keys);
        }

        Console.WriteLine($"{plays.Length} passed, 0 failed");
    }

    public override void _EnterTree()
    {
        Scheduler scheduler = AuraNode.Engine.Scheduler;
        scheduler.FixedDt = 0.01;
        Array.ForEach(new[] { Phase.Fixed, Phase.Update, Phase.Idle }, phase => scheduler.AddSystem(phase, _ => _ran.Add($"{phase}")));
        scheduler.AddSystem(Phase.Fixed, frame => _fixedDt = frame.Dt);
        scheduler.AddSystem(Phase.Scene, frame => (_dt, _realDt, _alpha) = (frame.Dt, frame.RealDt, frame.Alpha));
    }

    public override void _PhysicsProcess(double delta)
    {
        _ran.Add("physics");
        Engine.TimeScale = _nextScale ?? Engine.TimeScale;
    }

    public override void _Process(double delta) => _ran.Add("process");

    private static void KeepsItsOwnStep(Game game)
    {
        game._nextScale = 0.5;
        Equal("physics Fixed Fixed Update Idle process", game.Frame(0.0201));
        Near(0.0201, game._dt);
        Near(0.0201, game._realDt);
        Near(0.01, game._alpha);
        Equal("physics Fixed Update Idle process", game.Frame(0.02));
        Near(0.01, game._dt);
        Near(0.02, game._realDt);
    }

    private static void FollowsPhysics(Game game)
    {
        AuraNode.FollowsPhysics = true;
        Equal("Fixed physics Fixed physics Update Idle process", game.Frame(0.045));
        Near(0.5, game._alpha);
        Near(0.02, game._fixedDt);
        Engine.TimeScale = 0;
        Equal("physics Update Idle process", game.Frame(0.015));
        Near(0.015, game._realDt);
    }

    private static void Pauses(Game game)
    {
        AuraNode.FollowsPhysics = true;
        game.Frame(0.005);
        Host.Tree.Paused = true;
        Equal("Idle", game.Frame(0.025));
        Near(0.5, game._alpha);
        Host.Tree.Paused = false;
        Equal("Fixed physics Update Idle process", game.Frame(0.02));
    }

    private static void IgnoresASecondNode(Game game)
    {
        var second = new AuraNode();
        second._EnterTree();
        Host.Iterate(0.02, second);
        second._ExitTree();
        Equal(0UL, AuraNode.Engine.Scheduler.Stats.Frame);
        Contains("a second AuraNode", Host.Output[0]);
        Host.Output.Clear();
    }

    private static void SplitsTheFrame(Game game)
    {
        AuraNode.SplitsFrame = true;
        Equal("Fixed Update process Idle", game.Frame(0.01));
        game.Frame(0.1);
        Equal((11.0, 10.0), (Host.Monitors["Aura/Tick"](), Host.Monitors["Aura/Ticks per frame"]()));

        double[] Figures() => Array.ConvertAll(
            new[] { "Predicted ticks", "Rollbacks", "Rollback depth", "Resimulated ticks", "Stalled frames" },
            name => Host.Monitors[$"Aura/{name}"]());
        Equal("0 0 0 0 0", string.Join(" ", Figures()));
        var rollback = new Rollback<int>(AuraNode.Engine.Scheduler, new() { Window = 4 });
        game.Frame(0.1);
        rollback.ConfirmInput(1, 11, 7);
        game.Frame(0.001);
        Equal("3 1 4 4 1", string.Join(" ", Figures()));
    }

    private static void Logs(Game game)
    {
        AuraNode.Engine.Logger.Info("up");
        AuraNode.Engine.Logger.Warn("slow");
        AuraNode.Engine.Scheduler.AddSystem("bad", Phase.Update, _ => throw new FormatException());
        Equal("Update Idle process", game.Frame(0.001));
        Contains("up WARNING: slow ERROR: [aura] 'bad' in UPDATE", string.Join(" ", Host.Output));
        Host.Output.Clear();
    }

    private string Frame(double seconds)
    {
        _ran.Clear();
        Host.Iterate(seconds, this, _autoload);
        return string.Join(" ", _ran);
    }
}
