using System.Diagnostics;
using Aura;
using Aura.Server;

// Runs 2,000 rooms on four threads while two more send commands, shuts them down, and replays one of them.
const int Rooms = 2000, Threads = 4, Ticks = 45;

int reported = 0, failures = 0;
AuraRuntime.UnhandledError = error =>
{
    Interlocked.Increment(ref failures);
    Console.Error.WriteLine(error);
};

// It stands for a write to a database, which a match must finish before its room goes.
async Task ReportResult()
{
    await Task.Delay(20);
    Interlocked.Increment(ref reported);
}

Room[] rooms = Enumerable.Range(0, Rooms).Select(_ => new Room(ReportResult)).ToArray();
var recording = new MemoryStream();
rooms[0].Engine.Scheduler.Recorder.Start(recording, new() { Hash = rooms[0].Hash });

// A real server would cancel this on SIGTERM. Here the recorded room does, once it has seen some play.
using var stopping = new CancellationTokenSource();
rooms[0].Engine.Scheduler.AddSystem(Phase.Cleanup, frame =>
{
    if (frame.Tick >= Ticks && rooms[0].Round >= 3)
    {
        stopping.Cancel();
    }
});

List<Thread> threads = rooms.Chunk(Rooms / Threads).Select(share => new Thread(() => Drive(share))).ToList();
threads.Add(new Thread(() => Send(room => room.Attacks.Push(new Attack(Random.Shared.Next(1, 9))))));
threads.Add(new Thread(() => Send(room => room.Heals.Push(new Heal(1)))));
threads.ForEach(thread => thread.Start());
threads.ForEach(thread => thread.Join());

ulong liveHash = rooms[0].Hash();
long ticks = rooms.Sum(room => (long)room.Engine.Scheduler.Stats.Tick);
Console.WriteLine($"{Rooms} rooms on {Threads} threads ran {ticks} ticks and {rooms.Sum(room => room.Round)} rounds");

using var patience = new CancellationTokenSource(TimeSpan.FromSeconds(60));
await Task.WhenAll(rooms.Select(room => room.Engine.ShutdownAsync(patience.Token)));
Console.WriteLine($"{reported} matches reported their results while shutting down");

bool isSame = Replays(recording.ToArray(), liveHash);
return isSame && reported == Rooms && failures == 0 && AuraRuntime.LiveHandles == 0 ? 0 : 1;

// One thread gives each of its rooms a frame, and then sleeps for the rest of a thirtieth of a second.
void Drive(Room[] share)
{
    var clock = Stopwatch.StartNew();
    TimeSpan last = TimeSpan.Zero, period = TimeSpan.FromSeconds(1.0 / 30);
    while (!stopping.IsCancellationRequested)
    {
        TimeSpan now = clock.Elapsed;
        foreach (Room room in share)
        {
            room.Engine.Step(now - last);
        }

        last = now;
        stopping.Token.WaitHandle.WaitOne(Math.Max(0, (int)(now + period - clock.Elapsed).TotalMilliseconds));
    }
}

// It stands for a thread that reads the network.
void Send(Action<Room> push)
{
    while (!stopping.Token.WaitHandle.WaitOne(50))
    {
        Array.ForEach(rooms, push);
    }
}

// At 5 frames a second, each frame runs six ticks.
static bool Replays(byte[] recording, ulong liveHash)
{
    var room = new Room(() => Task.CompletedTask);
    using Engine engine = room.Engine;
    using Replay replay = Replay.FromBytes(recording);
    Playback playback = engine.Scheduler.Playback;
    playback.Start(replay, new() { Hash = room.Hash });
    while (playback.Status.State == ReplayState.Active)
    {
        engine.Step(1.0 / 5);
    }

    bool isSame = playback.Status.DivergedTick == null && room.Hash() == liveHash;
    Console.WriteLine(
        $"room 0, played at 30 fps and replayed at 5 fps: {playback.Status.CheckedTicks} ticks and {room.Round} rounds, "
        + (isSame ? "all the same" : $"different: {playback.GetDivergence()}"));
    return isSame;
}
