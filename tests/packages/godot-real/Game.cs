using System;
using System.Collections;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;
using Aura;
using Godot;
using static Aura.Tests.Expect;
using Engine = Godot.Engine;

/// <summary>Checks the addon from a game at 10 frames and 60 physics steps a second.</summary>
public partial class Game : Node
{
    private const string Before = "Platform Input Tasks", After = "Render Idle Present Cleanup";

    private readonly List<string> _ran = new();
    private double _dt, _fixedDt;

    [Signal]
    public delegate void OpenedEventHandler(int door);

    private static Scheduler Scheduler => AuraNode.Engine.Scheduler;

    public override async void _Ready()
    {
        for (Phase phase = Phase.Platform; phase <= Phase.Cleanup; phase++)
        {
            Scheduler.AddSystem(phase, frame => _ran.Add($"{frame.Phase}"));
        }

        Scheduler.AddSystem(Phase.Fixed, frame => _fixedDt = frame.Dt);
        Scheduler.AddSystem(Phase.Update, frame => _dt = frame.Dt);
        try
        {
            await Frames(3);
            True(Early.IsPluginInitialized && AuraNode.SplitsFrame);
            await RunsTheQuickStart();
            await KeepsTheFrameTable();
            await Pauses();
            await Scales();
            await WaitsForSignals();
            ShowsMonitors();
            await ShowsARollback();
            GD.Print("game: passed");
            GetTree().Quit();
        }
        catch (Exception exception)
        {
            GD.PrintErr(exception);
            GetTree().Quit(1);
        }
    }

    public override void _PhysicsProcess(double delta) => _ran.Add("physics");

    public override void _Process(double delta) => _ran.Add("process");

    private static string Times(int count, string text) => string.Join(" ", System.Linq.Enumerable.Repeat(text, count));

    /// <summary>A timer with no time fires once all the nodes have been processed, which is between two frames.</summary>
    private async Task<string> Frames(int count)
    {
        _ran.Clear();
        for (int frame = 0; frame < count; frame++)
        {
            await ToSignal(GetTree().CreateTimer(0), SceneTreeTimer.SignalName.Timeout);
        }

        return string.Join(" ", _ran);
    }

    private async Task<long> TicksIn(int frames)
    {
        ulong first = Scheduler.Stats.Tick;
        await Frames(frames);
        return (long)(Scheduler.Stats.Tick - first);
    }

    private async Task RunsTheQuickStart()
    {
        int systems = Scheduler.GetPlan().Count;
        var counter = new Counter();
        AddChild(counter);
        Equal(systems + 1, Scheduler.GetPlan().Count);
        await Frames(1);
        counter.Free();
        Equal(systems, Scheduler.GetPlan().Count);
    }

    private async Task KeepsTheFrameTable()
    {
        string throughScene = $"{Times(6, "physics")} {Before} {Times(6, "Fixed")} Update Scene";
        Equal($"{throughScene} process {After}", await Frames(1));
        Near(0.1, _dt);
        AuraNode.SplitsFrame = false;
        Equal($"{throughScene} {After} process", await Frames(1));
        (AuraNode.SplitsFrame, AuraNode.FollowsPhysics) = (true, true);
        Equal($"{Times(6, "Fixed physics")} {Before} Update Scene process {After}", await Frames(1));
        AuraNode.FollowsPhysics = false;
        Equal(180, await TicksIn(30));
    }

    private async Task Pauses()
    {
        GetTree().Paused = true;
        Equal($"{Before} Scene {After}", await Frames(1));
        GetTree().Paused = false;
        Equal(6, await TicksIn(1));
    }

    private async Task Scales()
    {
        foreach ((double scale, bool follows, long ticks, double step) in new[]
        {
            (0.5, false, 30, Step), (10, false, 600, Step), (0, false, 0, Step), (0.5, true, 60L, Step / 2),
        })
        {
            (Engine.TimeScale, AuraNode.FollowsPhysics) = (scale, follows);
            await Frames(2);
            Equal(ticks, await TicksIn(10));
            Near(0.1 * scale, _dt);
            Near(step, _fixedDt);
        }

        (Engine.TimeScale, AuraNode.FollowsPhysics) = (1, false);
        await Frames(2);
    }

    private async Task WaitsForSignals()
    {
        var seen = new List<string>();
        IEnumerator Steps()
        {
            yield return ToSignal(this, SignalName.Opened);
            seen.Add("job");
        }

        SynchronizationContext? godots = SynchronizationContext.Current;
        Job job = new Jobs(Scheduler.Budget).Push(Steps());
        Task plain = AuraNode.Engine.Tasks.RunAsync(async () =>
        {
            SynchronizationContext? queue = SynchronizationContext.Current;
            seen.Add($"plain{(await ToSignal(this, SignalName.Opened))[0]}");
            True(SynchronizationContext.Current == queue);
            await Task.Yield();
            seen.Add($"after-{_ran[^1]}");
        });
        Task queued = AuraNode.Engine.Tasks.RunAsync(async () =>
        {
            Variant[] arguments = await ToSignal(this, SignalName.Opened).ToTask(AuraNode.Engine.Tasks.Closed);
            seen.Add($"queued{arguments[0]}-{_ran[^1]}");
        });
        await Frames(5);
        Sequence("", seen);
        EmitSignal(SignalName.Opened, 7);
        True(SynchronizationContext.Current == godots);
        await Task.WhenAll(job.Task, plain, queued);
        Sequence("plain7 after-Tasks queued7-Tasks job", seen);
    }

    private static void ShowsMonitors()
    {
        Equal(Scheduler.Stats.Tick, Performance.GetCustomMonitor("Aura/Tick").AsUInt64());
        Equal(6, Performance.GetCustomMonitor("Aura/Ticks per frame").AsInt32());
        True(Performance.GetCustomMonitor("Aura/Frame (ms)").AsDouble() > 0);
        Equal(Scheduler.Budget.Stats.SpentMs, Performance.GetCustomMonitor("Aura/Budget spent (ms)").AsDouble());
    }

    private async Task ShowsARollback()
    {
        using var rollback = new Rollback<int>(Scheduler, new() { Window = 4 });
        ulong first = Scheduler.Stats.Tick;
        await Frames(3);
        Equal(4, Performance.GetCustomMonitor("Aura/Predicted ticks").AsInt32());
        rollback.ConfirmInput(1, first, 7);
        await Frames(2);
        Equal(4, Performance.GetCustomMonitor("Aura/Rollback depth").AsInt32());
    }
}
