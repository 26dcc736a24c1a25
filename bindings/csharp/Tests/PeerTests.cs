#nullable enable
using System;
using System.Collections.Generic;
using static Aura.Tests.Expect;
using static Aura.Tests.RollbackTests;

namespace Aura.Tests
{
    /// <summary>Two rollbacks that exchange Aura's packets.</summary>
    internal static class PeerTests
    {
        [Test]
        private static void PeersAgreeThroughLossAndMakeNoGarbage()
        {
            using var match = new Match();
            int frame = 0;
            Equal(0, Garbage(100, () =>
            {
                match.Games[0].Rollback.SetInput(0, new Pad { Move = frame / 5 });
                match.Games[1].Rollback.SetInput(1, new Pad { Move = frame / 7 });
                match.Games[1].Scheduler.Commands.Push(Game.Gift, 1);
                match.Frame(isLost: frame++ % 3 > 0);
            }));
            PeerStats lossy = match.Peers[0].Stats;
            True(lossy.Loss is > 0.4 and < 0.9 && lossy.RoundTripMs is > 1 and < 3 && Math.Abs(lossy.LeadTicks) < 3);
            Array.ForEach(match.Games, game => game.Scheduler.TickLimit = 210);
            match.Play(30);

            Equal(match.Games[0].ToString(), match.Games[1].ToString());
            PeerStats stats = match.Peers[0].Stats;
            Equal((PeerLinkState.Connected, false, 200), (stats.State, stats.IsDesynced, match.Games[0].Gifts[1]));
            True(match.Games[0].Reruns > 0 && stats.ReceivedTicks >= 210 && stats.AgreedTicks > 150);
            Sequence("1:Connected", match.Heard);
        }

        [Test]
        private static void ALinkReportsSilenceAndADesync()
        {
            using var match = new Match();
            match.Play(10);
            match.Play(30, isLost: true);
            Equal(PeerLinkState.TimedOut, match.Peers[0].Stats.State);
            match.Play(10);
            Sequence("1:Connected 1:Quiet 1:TimedOut 1:Resumed", match.Heard);

            match.Games[1].Gifts[0]++;
            match.Play(60);
            Equal(("desync:gifts", true), (match.Heard[4], match.Peers[0].Stats.IsDesynced));
            True(match.Peers[0].Remove() && !match.Peers[0].Remove());
            Equal(0, match.Games[0].Rollback.AddPeer().Players.Count);
            match.Games[1].Dispose();
            True(!match.Peers[1].Remove());
        }

        [Test]
        private static void ABadPacketIsRefusedWithItsReason()
        {
            using Game one = new(new() { MatchId = 1 }), other = new(new() { MatchId = 2, LocalPlayers = new[] { 1 } });
            RollbackPeer to = one.Rollback.AddPeer(1), from = other.Rollback.AddPeer(0);
            byte[] buffer = new byte[RollbackPeer.MaxPacketSize + 1];
            one.Scheduler.Frame(Step);
            Throws<AuraException>(() => to.TryGetPacket(new byte[10], out _));
            True(to.TryGetPacket(buffer, out int size));
            True(!from.TryReceive(buffer.AsSpan(0, size), out string? problem));
            Contains("match", problem);
            Array.ForEach(new[] { 0, size - 1, buffer.Length }, cut => True(!from.TryReceive(buffer.AsSpan(0, cut), out _)));
            Equal((PeerLinkState.Connecting, 0UL), (from.Stats.State, one.Scheduler.Stats.Tick));
            from.Dispose();
            Throws<ValidationException>(() => from.TryReceive(buffer.AsSpan(0, size), out _));
        }

        private sealed class Match : IDisposable
        {
            private readonly byte[] _buffer = new byte[RollbackPeer.MaxPacketSize];
            private ulong _now;

            internal Match()
            {
                for (int player = 0; player < 2; player++)
                {
                    List<string> heard = player == 0 ? Heard : new List<string>();
                    var options = new RollbackOptions
                    {
                        LocalPlayers = new[] { player },
                        QuietSeconds = 0.1,
                        TimeoutSeconds = 0.3,
                        OnPeer = it => heard.Add($"{it.Peer.Players[0]}:{it.Change}{it.Reason}"),
                        OnDesync = desync => heard.Add($"desync:{desync.State}"),
                    };
                    Games[player] = new Game(options, new() { Clock = () => _now });
                    Peers[player] = Games[player].Rollback.AddPeer(1 - player);
                }
            }

            internal Game[] Games { get; } = new Game[2];

            internal RollbackPeer[] Peers { get; } = new RollbackPeer[2];

            /// <summary>What the first game has been told.</summary>
            internal List<string> Heard { get; } = new();

            public void Dispose() => Array.ForEach(Games, game => game.Dispose());

            internal void Play(int frames, bool isLost = false)
            {
                for (int frame = 0; frame < frames; frame++)
                {
                    Frame(isLost);
                }
            }

            internal void Frame(bool isLost)
            {
                _now += 16_666_667;
                for (int side = 0; side < 2; side++)
                {
                    Games[side].Scheduler.Frame(Step);
                    while (Peers[side].TryGetPacket(_buffer, out int size))
                    {
                        _now += 1_000_000;
                        True(isLost || Peers[1 - side].TryReceive(_buffer.AsSpan(0, size), out _));
                    }
                }
            }
        }
    }
}
