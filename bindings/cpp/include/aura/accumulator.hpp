// Turns frame times into whole fixed steps, for a host that wants no scheduler.
#pragma once

#include "handle.hpp"

namespace aura {

struct Steps {
  explicit Steps(const aura_steps_t& raw) noexcept : count(raw.count), alpha(raw.alpha), dropped(raw.dropped_seconds) {}

  std::uint32_t count;
  double alpha;
  Seconds dropped;
};

class AccumulatorView : public View<aura_accumulator_t> {
 public:
  using View::View;

  Result<Steps> add(Seconds time) const {
    return detail::get_sized<Steps, aura_steps_t>(aura_accumulator_add, handle_, time);
  }
  Result<> set_fixed_dt(Seconds step) const { return detail::call(aura_accumulator_set_fixed_dt, handle_, step); }
  Result<> set_max_substeps(std::uint32_t count) const {
    return detail::call(aura_accumulator_set_max_substeps, handle_, count);
  }
  /// Discards the time that is left over from earlier frames.
  Result<> reset() const { return detail::call(aura_accumulator_reset, handle_); }
};

class Accumulator : public Owner<AccumulatorView, detail::Fn<aura_accumulator_destroy>> {
 public:
  using Owner::Owner;

  static Result<Accumulator> create(Seconds fixed_dt, std::uint32_t max_substeps) {
    return detail::create<Accumulator>(aura_accumulator_create, fixed_dt, max_substeps);
  }
};

}  // namespace aura
