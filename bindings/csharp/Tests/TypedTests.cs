#nullable enable
using System;
using System.Collections.Generic;
using static Aura.Tests.Expect;

namespace Aura.Tests
{
    /// <summary>Events and commands that know their payload's type.</summary>
    internal static class TypedTests
    {
        private enum Order : sbyte { Bad = -1, Fire = 1, Wait = 2 }

        private enum Chat { Say = 1 }

        [Test]
        private static void ATypedEventRefusesAnotherTypeOfTheSameSize()
        {
            using var events = new Events();
            int total = 0;
            events.ResolveTyped<int>("hit").On(damage => total += damage);
            events.ResolveTyped<int>("hit").Emit(3);
            string message = Throws<ValidationException>(() => events.ResolveTyped<float>("hit")).Message;
            Contains("'hit' carries System.Int32, not System.Single", message);
            events.Resolve<uint>("hit").Emit(4);
            Equal(7, total);

            True(events.ResolveTyped<int>(Order.Fire).Id != events.ResolveTyped<float>(Chat.Say).Id);
            Throws<ValidationException>(() => events.ResolveTyped<float>(Order.Fire));
            events.Resolve("wide", 8);
            Throws<ValidationException>(() => events.ResolveTyped<int>("wide"));
            events.ResolveTyped<long>("wide");
        }

        [Test]
        private static void ATypedCommandRefusesAnotherTypeOrEnum()
        {
            using var commands = new Commands();
            CommandChannel<int> fire = commands.ResolveTyped<int>(Order.Fire);
            True(fire.Kind == 1 && fire == commands.ResolveTyped<int>(1));
            string message = Throws<ValidationException>(() => commands.ResolveTyped<float>(Order.Fire)).Message;
            Contains("Fire are System.Int32, not System.Single", message);
            Contains("both kind 1", Throws<ValidationException>(() => commands.ResolveTyped<int>(Chat.Say)).Message);
            Contains("-1", Throws<ValidationException>(() => commands.ResolveTyped<int>(Order.Bad)).Message);
        }

        [Test]
        private static void AHandlerThatThrowsHoldsNothingBack()
        {
            using var commands = new Commands();
            var seen = new List<string>();
            commands.Error += error => seen.Add($"{error.Source}:{error.Exception.GetType().Name}");
            CommandChannel<int> fire = commands.ResolveTyped<int>(Order.Fire);
            CommandChannel<Move> wait = commands.ResolveTyped<Move>(Order.Wait);
            Registration bad = fire.On(_ => throw new FormatException());
            fire.On(shots => seen.Add($"fire{shots}"));
            wait.On(move => seen.Add($"wait{move.Y}"));
            fire.Push(1);
            commands.Push(9);
            commands.Push(1, 0.5);
            wait.Push(new Move { Y = 2 });
            fire.PushAt(1, 3);
            commands.Dispatch(0);
            string refused = "command:Fire:ValidationException";
            Sequence($"command:Fire:FormatException fire1 command:9:ValidationException {refused} {refused} wait2", seen);

            seen.Clear();
            True(bad.Remove() && !bad.Remove());
            commands.Push(9);
            commands.Dispatch(1, other => seen.Add($"other{other.Kind}"));
            Sequence("fire3 other9", seen);
        }

        [Test]
        private static void ASteadyDispatchAllocatesNothing()
        {
            using var commands = new Commands();
            CommandChannel<int> fire = commands.ResolveTyped<int>(Order.Fire);
            long total = 0, before = 0;
            fire.On(shots => total += shots);
            for (int tick = 0; tick < 200; tick++)
            {
                before = tick == 100 ? GC.GetAllocatedBytesForCurrentThread() : before;
                fire.Push(1);
                commands.Dispatch(0);
            }

            Equal((0L, 200L), (GC.GetAllocatedBytesForCurrentThread() - before, total));
        }
    }
}
