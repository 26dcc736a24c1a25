// What a rollback tells the host about its peers. The calls are methods of RollbackView, and aura.h explains them.
#pragma once

#include "common.hpp"

namespace aura {

inline constexpr std::size_t max_packet_size = AURA_MAX_PACKET_SIZE;

enum class PeerState : std::uint32_t {
  connecting = AURA_PEER_CONNECTING,
  connected = AURA_PEER_CONNECTED,
  quiet = AURA_PEER_QUIET,
  timed_out = AURA_PEER_TIMED_OUT,
  failed = AURA_PEER_FAILED,
};

enum class PeerChange : std::uint32_t {
  connected = AURA_PEER_EVENT_CONNECTED,
  quiet = AURA_PEER_EVENT_QUIET,
  resumed = AURA_PEER_EVENT_RESUMED,
  timed_out = AURA_PEER_EVENT_TIMED_OUT,
  failed = AURA_PEER_EVENT_FAILED,
};

/// A change in the link to a peer. `reason` says why it has failed, and is valid until the handler returns.
struct PeerEvent {
  explicit PeerEvent(const aura_peer_event_t& raw) noexcept
      : peer(raw.peer), players(raw.players), change(static_cast<PeerChange>(raw.change)), reason(raw.reason) {}

  Id peer;
  std::uint32_t players;
  PeerChange change;
  std::string_view reason;
};

struct PeerStats {
  explicit PeerStats(const aura_peer_stats_t& raw) noexcept
      : state(static_cast<PeerState>(raw.state)),
        players(raw.players),
        suggested_input_delay(raw.suggested_input_delay),
        round_trip(raw.round_trip_ms),
        loss(raw.loss),
        lead_ticks(raw.lead_ticks),
        received_ticks(raw.received_ticks),
        agreed_ticks(raw.agreed_ticks),
        backlog_bytes(raw.backlog_bytes),
        desynced(raw.desynced != 0) {}

  PeerState state;
  std::uint32_t players, suggested_input_delay;
  Milliseconds round_trip;
  double loss, lead_ticks;
  std::uint64_t received_ticks, agreed_ticks, backlog_bytes;
  bool desynced;
};

}  // namespace aura
