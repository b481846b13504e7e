#include "sample/option_table.hpp"

#include <algorithm>

namespace kybos::sample {

OptionTable::OptionTable(const program::Choice& choice)
    : choice_(choice),
      is_possible_(choice.pickers.size() == 1 && !choice.pickers[0].takes_dice() &&
                   std::ranges::none_of(choice.key, &program::KeyPart::is_pool)) {}

bool OptionTable::holds(std::span<const MoveTable::Digits> met) {
  if (!is_possible_) return false;
  std::vector<syntax::Range> wider;
  for (std::size_t i = 0; i < met.size(); ++i)
    wider.push_back(
        with_room(is_ready() ? values_[i] : met[i].values, met[i].values, choice_.key[i].within));
  if (is_ready() && wider == values_) return true;
  values_ = std::move(wider);
  lay_out();
  return false;
}

void OptionTable::lay_out() {
  constexpr Value most_codes = 32'000;
  constexpr double most_entries = 1 << 23;
  entries_ = std::vector<std::uint8_t>();
  digits_.resize(values_.size());
  minor_start_ = values_.size();
  double major = 1;
  double minor = 1;
  for (std::size_t i = values_.size(); i-- > 0;) {
    is_possible_ = values_[i].low > -most_codes && values_[i].high < most_codes;
    if (!is_possible_) return;
    const syntax::Range within = choice_.key[i].within;
    digits_[i] = {within.clamp(values_[i].low - 1), within.clamp(values_[i].high + 1)};
    const double base = as_double(digits_[i].high - digits_[i].low + 1);
    if (minor_start_ == i + 1 && minor * base <= most_codes) minor_start_ = i;
    (minor_start_ == i ? minor : major) *= base;
  }
  is_possible_ = major <= most_codes && major * minor <= most_entries;
  minor_codes_ = static_cast<std::size_t>(minor);
  if (is_possible_) entries_.resize(static_cast<std::size_t>(major * minor));
}

}  // namespace kybos::sample
