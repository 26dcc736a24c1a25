#nullable enable

namespace Aura
{
    using System;
    using System.Collections.Generic;
    using Aura.Interop;
    using static Aura.Interop.Native;

    /// <summary>A rollback's players, how far it predicts, and whom it tells. Null leaves the library's default.</summary>
    public sealed class RollbackOptions
    {
        /// <summary>How many players there are, up to 16. They are numbered from 0. Default 2.</summary>
        public int? Players { get; set; }

        /// <summary>The players whose input comes from this machine. A spectator has none. Default player 0 alone.</summary>
        public IReadOnlyList<int>? LocalPlayers { get; set; }

        /// <summary>The most ticks that run on predictions. Default 12; 0 is lockstep.</summary>
        public int? Window { get; set; }

        /// <summary>The ticks by which local input is delayed. More makes rollbacks shorter.</summary>
        public int InputDelay { get; set; }

        /// <summary>
        /// The sync test: each frame rewinds this many ticks, and compares each rerun with the tick's first run. It must
        /// not be above <see cref="Window"/>. 0 is off.
        /// </summary>
        public int CheckDistance { get; set; }

        /// <summary>Also hashes the state after each Fixed system, so that a desync names the system. Ticks then run serially.</summary>
        public bool HashSystems { get; set; }

        /// <summary>A number that all the peers of one match share, and no other match has.</summary>
        public ulong MatchId { get; set; }

        /// <summary>A peer that is silent for this long counts as quiet. Default 0.5.</summary>
        public double? QuietSeconds { get; set; }

        /// <summary>A peer that is silent for this long has timed out, which drops nobody. Default 5.</summary>
        public double? TimeoutSeconds { get; set; }

        /// <summary>Is told of the effects after Fixed.</summary>
        public EffectListener? OnEffect { get; set; }

        /// <summary>Is told once, of the first tick that differs. Without it, <see cref="Scheduler.Error"/> is.</summary>
        public Action<Desync>? OnDesync { get; set; }

        /// <summary>Is told after Fixed when a link changes. Without it, a failed link goes to <see cref="Scheduler.Error"/>.</summary>
        public Action<PeerEvent>? OnPeer { get; set; }

        /// <summary>The library takes a set of players as a bit for each.</summary>
        internal static uint ToBits(IReadOnlyList<int> players)
        {
            uint bits = 0;
            foreach (int player in players)
            {
                bits |= player is >= 0 and < 32
                    ? 1u << player
                    : throw Calls.Invalid($"there is no player {player}; players are numbered from 0, up to 15");
            }

            return bits;
        }

        /// <summary>All but the callbacks.</summary>
        internal unsafe aura_rollback_desc_t Describe(int inputSize)
        {
            aura_rollback_desc_t desc;
            aura_rollback_desc_init(&desc, (nuint)sizeof(aura_rollback_desc_t));
            (desc.flags, desc.input_size) = (HashSystems ? AURA_ROLLBACK_HASH_SYSTEMS : 0, (uint)inputSize);
            desc.players = Players is int players ? Calls.Count(players, nameof(Players)) : desc.players;
            desc.local_players = LocalPlayers == null ? desc.local_players : ToBits(LocalPlayers);
            desc.window = Window is int window ? Calls.Count(window, nameof(Window)) : desc.window;
            desc.input_delay = Calls.Count(InputDelay, nameof(InputDelay));
            desc.check_distance = Calls.Count(CheckDistance, nameof(CheckDistance));
            (desc.match_id, desc.quiet_seconds) = (MatchId, QuietSeconds ?? desc.quiet_seconds);
            desc.timeout_seconds = TimeoutSeconds ?? desc.timeout_seconds;
            return desc;
        }
    }
}
