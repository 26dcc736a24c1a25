using System;
using Aura;

namespace Compat
{
    /// <summary>A program from the time of the first release. It uses nothing newer.</summary>
    internal static class Host
    {
        private static int Main()
        {
            string seen = "";
            using (var engine = new Engine())
            {
                Scheduler scheduler = engine.Scheduler;
                scheduler.AddSystem("simulate", Phase.Fixed, frame =>
                    scheduler.Commands.Take(frame.Tick, command => seen += $"{command.As<int>()} in tick {command.Tick};"));
                scheduler.Commands.PushAt(2, 7, 42);
                engine.Tasks.Post(() => { seen += "task;"; });
                for (int frame = 0; frame < 3; frame++)
                {
                    engine.Step(1.0 / 60);
                }
            }

            using SaveSlot slot = SaveSlot.Read("tests/fixtures/container-1-binary.sav");
            seen += slot.Format;
            Console.WriteLine($"a C# program of release 0.1.0 saw: {seen}");
            return seen == "task;42 in tick 2;Binary" ? 0 : 1;
        }
    }
}
