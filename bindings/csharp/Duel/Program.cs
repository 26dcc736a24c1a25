using Aura;
using Aura.Duel;

// Plays a duel between two peers in one process, over a link that delays and loses packets. Then it replays one
// peer's recording with no workers. All three games must end in the same state.
const int Ticks = 600, LagFrames = 4;
const double Step = 1.0 / 60, Loss = 0.1;

int failures = 0;
AuraRuntime.UnhandledError = error =>
{
    Interlocked.Increment(ref failures);
    Console.Error.WriteLine(error);
};

using Game left = new(0), right = new(1), replayed = new(0);
Game[] games = [left, right];
RollbackPeer[] peers = [left.Rollback.AddPeer(1), right.Rollback.AddPeer(0)];
Queue<(int Frame, byte[] Bytes)>[] arriving = [new(), new()];
var random = new Random(1);
byte[] buffer = new byte[RollbackPeer.MaxPacketSize];

var recording = new MemoryStream();
left.Scheduler.Recorder.Start(recording);
left.Scheduler.TickLimit = right.Scheduler.TickLimit = Ticks;

for (int frame = 0; frame < 2 * Ticks && games.Any(game => game.Rollback.Stats.ConfirmedTicks < Ticks); frame++)
{
    for (int player = 0; player < 2; player++)
    {
        while (arriving[player].TryPeek(out (int Frame, byte[] Bytes) packet) && packet.Frame <= frame)
        {
            if (!peers[player].TryReceive(arriving[player].Dequeue().Bytes, out string? problem))
            {
                Console.Error.WriteLine(problem);
            }
        }

        if (frame % 100 == 50)
        {
            games[player].Taunts.Push(player + 1);
        }

        // This stands in for a gamepad.
        games[player].Rollback.SetInput(player, (Buttons)(frame / (9 + 4 * player) * 5 % 8));
        games[player].Scheduler.Frame(Step);
        while (peers[player].TryGetPacket(buffer, out int size))
        {
            // A real game sends it through its socket here.
            if (random.NextDouble() >= Loss)
            {
                arriving[1 - player].Enqueue((frame + LagFrames, buffer[..size]));
            }
        }
    }
}

left.Scheduler.Recorder.Stop();
using Replay replay = Replay.FromBytes(recording.ToArray());
replayed.Scheduler.ClearWorkers();
replayed.Scheduler.Playback.Start(replay);
long played = replayed.Scheduler.Playback.Run().CheckedTicks;

RollbackStats stats = left.Rollback.Stats;
Console.WriteLine($"{played} ticks, with {stats.Rollbacks} rollbacks that reran {stats.ResimulatedTicks}");
Console.WriteLine($"left:     {left}\nright:    {right}\nreplayed: {replayed}");
bool isSame = left.ToString() == right.ToString() && left.ToString() == replayed.ToString();
return isSame && played == Ticks && left.Sounds > 0 && failures == 0 ? 0 : 1;
