namespace Aura.Server;

internal enum Order { Attack = 1, Heal }

internal readonly record struct Attack(int Damage);

internal readonly record struct Heal(int Health);

/// <summary>One match: players fight a boss, which comes back stronger each time that it falls.</summary>
internal sealed class Room
{
    private readonly Scheduler _scheduler;
    private readonly EventChannel _bossFell;
    private int _round, _bossHealth, _teamHealth = 100;

    public Room(Func<Task> reportResult)
    {
        _scheduler = Engine.Scheduler;
        _bossFell = Engine.Events.Resolve("boss.fell");
        Attacks = _scheduler.Commands.ResolveTyped<Attack>(Order.Attack);
        Heals = _scheduler.Commands.ResolveTyped<Heal>(Order.Heal);
        Attacks.On(Hit);
        Heals.On(heal => _teamHealth += heal.Health);
        _scheduler.AddSystem(
            "commands",
            Phase.Fixed,
            frame => _scheduler.Commands.Dispatch(frame.Tick),
            new() { Order = SystemOptions.CommandsOrder });
        _scheduler.StartTask(() => PlayMatch(reportResult));
    }

    public Engine Engine { get; } = new(new() { Scheduler = new() { FixedDt = 1.0 / 30, MaxSubsteps = 8 } });

    /// <summary>Any thread may push to it.</summary>
    public CommandChannel<Attack> Attacks { get; }

    /// <summary>Any thread may push to it.</summary>
    public CommandChannel<Heal> Heals { get; }

    public int Round => _round;

    public ulong Hash() => ((ulong)_round << 48) ^ ((ulong)(uint)_bossHealth << 24) ^ (uint)_teamHealth;

    private async Task PlayMatch(Func<Task> reportResult)
    {
        try
        {
            while (true)
            {
                await _scheduler.Delay(TimeSpan.FromMilliseconds(100));
                _bossHealth = 10 * ++_round;
                using var fight = new CancellationTokenSource();
                _scheduler.StartTask(() => StrikeBack(fight.Token));
                await _bossFell.Next();
                fight.Cancel();
            }
        }
        finally
        {
            await reportResult();
        }
    }

    private async Task StrikeBack(CancellationToken token)
    {
        while (true)
        {
            await _scheduler.WaitTicks(2, token);
            _teamHealth -= _round;
        }
    }

    private void Hit(Attack attack)
    {
        if (_bossHealth > 0 && (_bossHealth -= attack.Damage) <= 0)
        {
            _bossFell.Emit();
        }
    }
}
