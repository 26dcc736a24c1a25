namespace Aura.Duel;

[Flags]
internal enum Buttons : byte
{
    None = 0,
    Left = 1,
    Right = 2,
    Fire = 4,
}

internal record struct Fighter(int X, int Hits, int Taunts);

/// <summary>It is in flight while its speed is not 0.</summary>
internal record struct Shot(int X, int Speed);

internal enum Order
{
    Taunt,
}

/// <summary>One machine's copy of a duel: two fighters on a line, and a moment of hit-stop after each hit.</summary>
internal sealed class Game : IDisposable
{
    private const uint HitSound = 1;
    private const int Edge = 200, ShotSpeed = 6, HitStopTicks = 8;

    private readonly RollbackArray<Fighter> _fighters;
    private readonly RollbackArray<Shot> _shots;
    private readonly SystemGroup _action;

    public Game(int localPlayer)
    {
        Rollback = new Rollback<Buttons>(Scheduler, new() { LocalPlayers = [localPlayer], OnEffect = Hear });
        _fighters = Rollback.AddArray<Fighter>("fighters", 2);
        _shots = Rollback.AddArray<Shot>("shots", 2);
        (_fighters[0].X, _fighters[1].X) = (-Edge / 2, Edge / 2);

        Taunts = Scheduler.Commands.ResolveTyped<int>(Order.Taunt);
        Taunts.On((loudness, player) => _fighters[player!.Value].Taunts += loudness);
        Scheduler.AddSystem("orders", Phase.Fixed, frame => Scheduler.Commands.Dispatch(frame.Tick));

        // "walk" and "fly" share nothing, so they can overlap. "fire" waits for both.
        _action = Scheduler.AddGroup("action");
        Scheduler.AddSystem("walk", Phase.Fixed, Walk, new() { Group = _action, Parallel = true, Writes = ["fighters"] });
        Scheduler.AddSystem("fly", Phase.Fixed, Fly, new() { Group = _action, Parallel = true, Writes = ["shots"] });
        Scheduler.AddSystem("fire", Phase.Fixed, Fire, new() { Group = _action, Parallel = true, Reads = ["fighters"], Writes = ["shots"] });
        // This one starts a timer and flips a switch, which a parallel system may not do.
        Scheduler.AddSystem("hit", Phase.Fixed, Hit, new() { Group = _action });
        Scheduler.SetWorkers(2, ParallelWorker.QueueOnThreadPool);
    }

    public Scheduler Scheduler { get; } = new();

    public Rollback<Buttons> Rollback { get; }

    public CommandChannel<int> Taunts { get; }

    /// <summary>The sounds that were started, less those that a rollback took back.</summary>
    public int Sounds { get; private set; }

    public void Dispose() => Scheduler.Dispose();

    public override string ToString() => $"{_fighters[0]} and {_fighters[1]}, {Sounds} sounds";

    private void Walk(FrameContext frame)
    {
        for (int player = 0; player < 2; player++)
        {
            Buttons held = Rollback.GetInput(player);
            int step = ((held & Buttons.Right) != 0 ? 1 : 0) - ((held & Buttons.Left) != 0 ? 1 : 0);
            _fighters[player].X = Math.Clamp(_fighters[player].X + step, -Edge, Edge);
        }
    }

    private void Fly(FrameContext frame)
    {
        foreach (ref Shot shot in _shots.Span)
        {
            shot = Math.Abs(shot.X) > Edge ? default : shot with { X = shot.X + shot.Speed };
        }
    }

    private void Fire(FrameContext frame)
    {
        for (int player = 0; player < 2; player++)
        {
            if ((Rollback.GetInput(player) & Buttons.Fire) != 0 && _shots[player].Speed == 0)
            {
                _shots[player] = new Shot(_fighters[player].X, ShotSpeed * Math.Sign(_fighters[1 - player].X - _fighters[player].X));
            }
        }
    }

    private void Hit(FrameContext frame)
    {
        for (int player = 0; player < 2; player++)
        {
            if (_shots[player].Speed != 0 && Math.Abs(_shots[player].X - _fighters[1 - player].X) <= ShotSpeed)
            {
                _shots[player] = default;
                _fighters[player].Hits++;
                Rollback.MakeEffect(HitSound, key: (ulong)player);
                // A rewind undoes the switch and the timer too.
                _action.IsEnabled = false;
                Scheduler.AddTimer(new() { Name = "hit-stop", DelayTicks = HitStopTicks }, _ => _action.IsEnabled = true);
            }
        }
    }

    private void Hear(RollbackEffect effect) => Sounds += effect.Stage switch
    {
        EffectStage.Fired => 1,
        EffectStage.Cancelled => -1,
        _ => 0,
    };
}
