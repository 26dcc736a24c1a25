using System;
using System.Threading;
using System.Threading.Tasks;
using Aura;
using Godot;
using static Aura.Tests.Expect;

/// <summary>A tool script that leaves an engine and two waiting methods for each reload to clear away.</summary>
[Tool]
public partial class Preview : Node
{
    private Aura.Engine? _engine;

    public bool IsUsed() => _engine != null;

    public int Step()
    {
        _engine ??= Create();
        _engine.Step(0.1);
        return (int)_engine.Scheduler.Stats.Frame;
    }

    private static Aura.Engine Create()
    {
        Equal(0, AuraRuntime.LiveHandles);
        Contains("tool script", Throws<InvalidOperationException>(() => _ = AuraNode.Engine).Message);
        var engine = new Aura.Engine();
        engine.Tasks.Post(() => NoteEnd(Task.Delay(Timeout.Infinite, engine.Tasks.Closed)));
        engine.Tasks.Post(() => NoteEnd(engine.Scheduler.WaitTicks(1000).AsTask()));
        return engine;
    }

    /// <summary>The environment outlasts the assembly.</summary>
    private static async Task NoteEnd(Task wait)
    {
        try
        {
            await wait;
        }
        finally
        {
            OS.SetEnvironment("AURA_UNWOUND", OS.GetEnvironment("AURA_UNWOUND") + "x");
        }
    }
}
