#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using System.Diagnostics.CodeAnalysis;
    using System.Runtime.InteropServices;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>How the link to a peer stands.</summary>
    public enum PeerLinkState
    {
        /// <summary>No packet has come yet.</summary>
        Connecting = (int)AURA_PEER_CONNECTING,

        /// <summary>Packets are coming.</summary>
        Connected = (int)AURA_PEER_CONNECTED,

        /// <summary>Nothing has come for <see cref="RollbackOptions.QuietSeconds"/>.</summary>
        Quiet = (int)AURA_PEER_QUIET,

        /// <summary>Nothing has come for <see cref="RollbackOptions.TimeoutSeconds"/>. The peer may still come back.</summary>
        TimedOut = (int)AURA_PEER_TIMED_OUT,

        /// <summary>The peer has broken the protocol or passed a limit, and the link has ended.</summary>
        Failed = (int)AURA_PEER_FAILED,
    }

    /// <summary>What has happened to the link to a peer.</summary>
    public enum PeerChange
    {
        /// <summary>The peer's first packet has come.</summary>
        Connected = (int)AURA_PEER_EVENT_CONNECTED,

        /// <summary>The peer has gone quiet.</summary>
        Quiet = (int)AURA_PEER_EVENT_QUIET,

        /// <summary>The peer has come back, after going quiet or timing out.</summary>
        Resumed = (int)AURA_PEER_EVENT_RESUMED,

        /// <summary>The peer has timed out, which drops nobody.</summary>
        TimedOut = (int)AURA_PEER_EVENT_TIMED_OUT,

        /// <summary>The link has failed.</summary>
        Failed = (int)AURA_PEER_EVENT_FAILED,
    }

    /// <summary>A change in the link to a peer.</summary>
    public sealed class PeerEvent
    {
        internal unsafe PeerEvent(RollbackPeer peer, aura_peer_event_t* raw)
        {
            (Peer, Change, Reason) = (peer, (PeerChange)raw->change, Utf8.Read(raw->reason));
        }

        /// <summary>The peer.</summary>
        public RollbackPeer Peer { get; }

        /// <summary>What has happened.</summary>
        public PeerChange Change { get; }

        /// <summary>Why the link has failed. It is empty for the other changes.</summary>
        public string Reason { get; }
    }

    /// <summary>The link to one peer, as it is measured.</summary>
    public readonly struct PeerStats
    {
        private readonly aura_peer_stats_t _raw;

        internal PeerStats(in aura_peer_stats_t raw) => _raw = raw;

        /// <summary>How the link stood in the last frame.</summary>
        public PeerLinkState State => (PeerLinkState)_raw.state;

        /// <summary>The input delay, in ticks, at which most input would cross this link before its tick runs.</summary>
        public int SuggestedInputDelay => (int)_raw.suggested_input_delay;

        /// <summary>The round trip, with the time that packets wait for you to pass them in.</summary>
        public double RoundTripMs => _raw.round_trip_ms;

        /// <summary>The share of the peer's recent packets that did not come, from 0 to 1.</summary>
        public double Loss => _raw.loss;

        /// <summary>How many ticks this side is ahead of the peer. It is negative if behind.</summary>
        public double LeadTicks => _raw.lead_ticks;

        /// <summary>The input of the peer's players has come for every tick below this.</summary>
        public ulong ReceivedTicks => _raw.received_ticks;

        /// <summary>The hashes of the ticks below this have been found to be the same on both sides.</summary>
        public ulong AgreedTicks => _raw.agreed_ticks;

        /// <summary>The bytes that the peer has not yet acknowledged.</summary>
        public long BacklogBytes => (long)_raw.backlog_bytes;

        /// <summary>Whether the peer's hashes have been found to differ.</summary>
        public bool IsDesynced => _raw.desynced != 0;
    }

    /// <summary>Another machine in a rollback. You carry its packets; Aura opens no socket.</summary>
    public sealed unsafe class RollbackPeer : IDisposable
    {
        /// <summary>The most bytes in a packet.</summary>
        public const int MaxPacketSize = (int)AURA_MAX_PACKET_SIZE;

        private readonly Rollback _rollback;

        internal RollbackPeer(Rollback rollback, ulong id, int[] players) => (_rollback, Id, Players) = (rollback, id, players);

        /// <summary>The library's id.</summary>
        public ulong Id { get; }

        /// <summary>The players at that end. A spectator has none.</summary>
        public IReadOnlyList<int> Players { get; }

        /// <summary>The link's figures.</summary>
        public PeerStats Stats
        {
            get
            {
                aura_peer_stats_t stats;
                _rollback.Check(aura_rollback_peer_stats(_rollback.Raw, Id, &stats, (nuint)sizeof(aura_peer_stats_t)));
                return new PeerStats(stats);
            }
        }

        /// <summary>Writes the next packet for this peer. After each frame, call it until it is false, and send each one.</summary>
        /// <param name="buffer">It should have <see cref="MaxPacketSize"/> bytes. A smaller one, down to 256, gives smaller packets.</param>
        /// <param name="size">The bytes to send.</param>
        public bool TryGetPacket(Span<byte> buffer, out int size)
        {
            nuint written;
            fixed (byte* bytes = &MemoryMarshal.GetReference(buffer))
            {
                _rollback.Check(aura_rollback_next_packet(_rollback.Raw, Id, bytes, (nuint)buffer.Length, &written));
            }

            size = (int)written;
            return size > 0;
        }

        /// <summary>
        /// Takes a packet that has come from this peer. Packets may be lost, repeated or out of order. It is false, and
        /// nothing changes, if the packet is damaged or foreign, or the peer has other settings. Anyone can send such a
        /// packet, so it is not an exception.
        /// </summary>
        /// <param name="packet">One whole datagram.</param>
        /// <param name="problem">Why the packet was refused. Log it, because it names a setting that differs.</param>
        public bool TryReceive(ReadOnlySpan<byte> packet, [NotNullWhen(false)] out string? problem)
        {
            int status;
            fixed (byte* bytes = &MemoryMarshal.GetReference(packet))
            {
                status = aura_rollback_receive(_rollback.Raw, Id, bytes, (nuint)packet.Length);
            }

            bool isRefused = status is AURA_ERR_CORRUPT or AURA_ERR_SCHEMA_MISMATCH or AURA_ERR_LIMIT;
            problem = isRefused ? Utf8.Read(aura_last_error()) : null;
            _rollback.Check(isRefused ? AURA_OK : status);
            return problem == null;
        }

        /// <summary>Forgets it. Its players stay in the game until <see cref="Rollback.DropPlayer"/>. False if it had already ended.</summary>
        public bool Remove() => _rollback.RemovePeer(Id);

        /// <summary>Does <see cref="Remove"/>.</summary>
        public void Dispose() => Remove();
    }

    public abstract unsafe partial class Rollback
    {
        private readonly Dictionary<ulong, RollbackPeer> _peers = new();

        /// <summary>
        /// Adds another machine, of up to 16, with the players that are there. A spectator has none. No tick runs until
        /// a packet has come from every peer that has a player.
        /// </summary>
        public RollbackPeer AddPeer(params int[] players)
        {
            ulong id;
            Check(aura_rollback_add_peer(Raw, RollbackOptions.ToBits(Calls.Required(players, nameof(players))), &id));
            return _peers[id] = new RollbackPeer(this, id, (int[])players.Clone());
        }

        internal bool RemovePeer(ulong id) =>
            new Registration(this, id, (self, peer) => aura_rollback_remove_peer(((Rollback)self).Raw, peer)).Remove()
            && _peers.Remove(id);

        /// <summary>A peer that native code added, or that has just been removed, has no object to report.</summary>
        private void TellOfPeer(Action<PeerEvent> onPeer, aura_peer_event_t* change)
        {
            if (_peers.TryGetValue(change->peer, out RollbackPeer? peer))
            {
                onPeer(new PeerEvent(peer, change));
            }
        }
    }
}
