#include "support.hpp"

TEST_CASE_FIXTURE(Rig, "two peers exchange their input, and hear when the link goes quiet") {
  aura::Scheduler other = aura::Scheduler::create(config()).value();
  const aura::SchedulerView schedulers[] = {scheduler, other};
  std::vector<aura::PeerChange> changes;
  const auto match = aura::RollbackConfig().match_id(3).quiet(50ms).timeout(100ms);
  aura::Rollback rollbacks[] = {
      aura::Rollback::create(scheduler, aura::RollbackConfig(match).on_peer(
                                            [&](const aura::PeerEvent& event) { changes.push_back(event.change); }))
          .value(),
      aura::Rollback::create(other, aura::RollbackConfig(match).local_players(2)).value()};
  const aura::Registration peers[] = {rollbacks[0].add_peer(2).value(), rollbacks[1].add_peer(1).value()};
  int seen = 0;
  CHECK_OK(scheduler.add_system(aura::SystemConfig(Phase::fixed), [&] { seen = rollbacks[0].input<int>(1).value(); }));
  CHECK_OK(rollbacks[1].set_input(1, 42));

  for (int turn = 0; turn < 40; turn++) {
    const int from = turn % 2, to = 1 - from;
    now += 5ms;
    CHECK_OK(schedulers[from].frame(10ms));
    CHECK_OK(rollbacks[from].send_packets(peers[from], [&](aura::Bytes packet) {
      return turn < 10 ? rollbacks[to].receive(peers[to], packet) : aura::Result<>();
    }));
  }
  CHECK(seen == 42);
  CHECK(changes == std::vector{aura::PeerChange::connected, aura::PeerChange::quiet, aura::PeerChange::timed_out});
  CHECK(rollbacks[0].peer_stats(peers[0]).value().state == aura::PeerState::timed_out);
  CHECK(rollbacks[0].receive(peers[0], {"junk", 4}).code() == Code::corrupt);

  CHECK_OK(scheduler.frame(10ms));
  const auto refuse = [](aura::Bytes) -> aura::Result<> { return aura::Error(Code::io, "no route"); };
  CHECK(rollbacks[0].send_packets(peers[0], refuse).code() == Code::io);
  CHECK_OK(rollbacks[0].remove_peer(peers[0]));
  CHECK_OK(peers[1].remove());
  CHECK(rollbacks[1].peer_stats(peers[1]).code() == Code::not_found);
}

TEST_CASE_FIXTURE(Rig, "a scheduler that is far ahead holds still until it stops following") {
  CHECK_OK(scheduler.report_lead(100));
  CHECK_OK(scheduler.frame(100ms));
  CHECK(scheduler.follow_status().value().hold.count() == doctest::Approx(0.9));
  CHECK_OK(scheduler.stop_following());
  CHECK(!scheduler.follow_status().value().following);
}
