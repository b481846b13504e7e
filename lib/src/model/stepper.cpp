#include "model/stepper.hpp"

namespace kybos::model {
namespace {

// A transition goes on through a counted loop, unless it has come this far.
constexpr std::size_t longest_path = 500;

constexpr double steps_for_roll = 15;
constexpr double steps_for_branch = 20;

}  // namespace

Stepper::Stepper(Rules& rules, bool may_add)
    : rules_(rules),
      may_add_(may_add),
      values_(rules.slots),
      last_rolls_(rules.locations.size()),
      places_(64) {}

void Stepper::clear() {
  serial_of_first_ += targets_.size();
  targets_.clear();
  used_ = 0;
}

bool Stepper::step_from(Row key) {
  const auto start = static_cast<std::size_t>(key[0]);
  const Location& here = rules_.locations[start];
  for (const Value* value = key.data(); const std::size_t slot : here.slots)
    values_[slot] = *++value;
  for (const std::size_t slot : rules_.accumulators) values_[slot] = 0;
  first_target_ = targets_.size();
  lacks_roll_ = false;
  lottery_key_.clear();
  saved_.clear();
  run(here.kind == Location::Kind::head ? here.next : start, {});
  if (lacks_roll_) {
    targets_.resize(first_target_);
    std::ranges::fill(places_, 0);
    return false;
  }
  for (std::size_t i = first_target_; i < targets_.size() && !rules_.accumulators.empty(); ++i) {
    const Value* reward = keys_.data() + targets_[i].start + targets_[i].size;
    lottery_key_.insert(lottery_key_.end(), reward, reward + rules_.accumulators.size());
  }
  return true;
}

void Stepper::run(std::size_t location, Path path) {
  for (;; ++path.length) {
    const Location& here = rules_.locations[location];
    const auto value = [&] { return program::evaluate(*here.statement->value, values_); };
    steps_ += here.steps;
    switch (here.kind) {
      case Location::Kind::compute: values_[here.statement->slot] = value(); break;
      case Location::Kind::test: location = value() != 0 ? here.next : here.otherwise; continue;
      case Location::Kind::require:
        if (value() == 0)
          refuse_trial(*here.statement, [&](std::size_t slot) { return values_[slot]; });
        break;
      case Location::Kind::roll: return branch(location, path);
      case Location::Kind::head:
        if (here.role == Role::new_turn || path.length > longest_path) return arrive(location);
        break;
      case Location::Kind::end: return arrive(location);
    }
    location = here.next;
  }
}

std::optional<std::size_t> Stepper::roll_at(std::size_t location) {
  steps_ += steps_for_roll;
  const Slots& inputs = rules_.locations[location].inputs;
  std::optional<std::size_t>& roll = last_rolls_[location];
  if (roll && inputs.empty()) return roll;
  roll_key_.assign(1, static_cast<Value>(location));
  for (const std::size_t slot : inputs) roll_key_.push_back(values_[slot]);
  roll = rules_.find_roll(roll_key_);
  if (!roll && may_add_) roll = rules_.add_roll(roll_key_, values_);
  return roll;
}

void Stepper::branch(std::size_t location, Path path) {
  const Location& here = rules_.locations[location];
  if (path.length > longest_path || 2 * path.branches > here.most_branches) return arrive(location);
  const std::optional<std::size_t> number = roll_at(location);
  lacks_roll_ = lacks_roll_ || !number;
  if (lacks_roll_) return;
  const Branches& branches = *rules_.roll(*number).branches;
  const std::size_t count = branches.weights.size();
  if (path.branches > 1 && path.branches * count > here.most_branches) return arrive(location);

  lottery_key_.push_back(~static_cast<Value>(*number));
  const Path onward{path.branches * std::max<std::size_t>(count, 1), path.length + 1};
  const std::size_t saved = saved_.size();
  for (const std::size_t slot : here.slots) saved_.push_back(values_[slot]);
  for (const std::size_t slot : rules_.accumulators) saved_.push_back(values_[slot]);
  const auto restore = [&] {
    const Value* value = saved_.data() + saved;
    for (const std::size_t slot : here.slots) values_[slot] = *value++;
    for (const std::size_t slot : rules_.accumulators) values_[slot] = *value++;
  };
  const Value* value = branches.values.data();
  for (std::size_t i = 0; i < count; ++i) {
    for (const std::size_t slot : here.fills) values_[slot] = *value++;
    run(here.next, onward);
    restore();
  }
  if (branches.cut != 0) {
    steps_ += steps_to_settle(here.with_arithmetic);
    const bool is_settled = is_settled_by(here.with_arithmetic, branches.beyond, values_);
    if (!is_settled) cut_rolls_.insert(*number);
    run(is_settled ? here.otherwise : cut_location, onward);
  }
  if (rules_.roll(*number).discarded != 0) arrive(discard_location);
  saved_.resize(saved);
}

std::size_t& Stepper::place_for(const Target& target) {
  const std::size_t size = target.size + rules_.accumulators.size();
  const Value* own = keys_.data() + target.start;
  std::size_t at = target.hash;
  for (std::size_t i = target.size; i < size; ++i) at = 31 * at + static_cast<std::size_t>(own[i]);
  for (;; ++at) {
    std::size_t& place = places_[at & (places_.size() - 1)];
    if (place < serial_of_first_ + first_target_) return place;
    const Target& other = targets_[place - serial_of_first_];
    if (other.hash == target.hash && std::equal(own, own + size, keys_.data() + other.start))
      return place;
  }
}

void Stepper::arrive(std::size_t location) {
  const Location& here = rules_.locations[location];
  steps_ += steps_for_branch + 2 * as_double(here.slots.size());
  Target target{used_, static_cast<std::uint32_t>(here.slots.size() + 1), 0};
  const std::size_t end = used_ + target.size + rules_.accumulators.size();
  if (end > keys_.size()) keys_.resize(2 * end);
  Value* value = &keys_[used_];
  *value++ = static_cast<Value>(location);
  for (const std::size_t slot : here.slots) *value++ = values_[slot];
  const bool is_lost = location == cut_location || location == discard_location;
  for (const std::size_t slot : rules_.accumulators) *value++ = is_lost ? 0 : values_[slot];
  target.hash = KeySet::hash(key_of(target));

  if (4 * (targets_.size() - first_target_) > places_.size()) {
    places_.assign(4 * places_.size(), 0);
    for (std::size_t i = first_target_; i < targets_.size(); ++i)
      place_for(targets_[i]) = serial_of_first_ + i;
  }
  std::size_t& place = place_for(target);
  if (place < serial_of_first_ + first_target_) {
    place = serial_of_first_ + targets_.size();
    targets_.push_back(target);
    used_ = end;
  }
  const auto number = static_cast<Value>(place - serial_of_first_ - first_target_);
  lottery_key_.push_back(number);
}

}  // namespace kybos::model
