#include "exact/branches.hpp"

#include <array>
#include <utility>

namespace kybos::exact {
namespace {

// What the slot of a family holds.
struct Knowledge {
  std::size_t inquiry = 0;
  std::size_t place = 0;

  static constexpr Value places = Value{1} << 32U;
  static Knowledge in(const Step& step, const Values& values) {
    const Value code = step.starts_family ? 0 : values[*step.family];
    return {static_cast<std::size_t>(code / places), static_cast<std::size_t>(code % places)};
  }
  [[nodiscard]] Value code() const {
    return static_cast<Value>(inquiry) * places + static_cast<Value>(place);
  }
};

Pile pile_of(const syntax::Hand& hand, const Slots& hidden, const Values& values) {
  if (hand.slot && syntax::has(hidden, *hand.slot)) return {.hidden = hand.slot};
  if (hand.slot) return {.shown = values[*hand.slot]};
  Pile pile{.shape = hand.shape,
            .first = value_of(*hand.first, values),
            .second = value_of(*hand.second, values)};
  for (const syntax::HandPtr& operand : hand.operands)
    pile.operands.push_back(pile_of(*operand, hidden, values));
  return pile;
}

Query query_of(const syntax::Question& question, const Step& look, const Values& values) {
  return {question.measure, pile_of(*question.hand, look.hidden, values), &question.place};
}

Value checked_size(const syntax::Statement& statement, Value count) {
  if (statement.kind == syntax::Statement::Kind::roll) return checked_count(count, statement.place);
  return checked_draw(count, to_value(statement.die->pool->dice[0].total()), statement.place);
}

std::unique_ptr<Branches> stand_in_for(const RawMoments& moments) {
  const Rational two = (moments.second - moments.first) / 2;
  const Rational one = moments.first - 2 * two;
  ScaledFractions scaled = scale_to_whole(std::array<Rational, 3>{1 - one - two, one, two});
  return std::make_unique<Branches>(
      Branches{{0, 1, 2}, std::move(scaled.numerators), std::move(scaled.denominator)});
}

}  // namespace

Brancher::OfStep::OfStep(Brancher& brancher, const Step& step)
    : brancher_(brancher),
      step_(step),
      reads_(reads_of(step)),
      key_(reads_.size()),
      keys_(reads_.size()) {
  for (const syntax::Question& question : step.questions) fills_.push_back(question.slot);
  if (step.family) fills_.push_back(*step.family);
  if (fills_.empty()) fills_.push_back(step.slot);
}

const Branches& Brancher::OfStep::at(const Values& values) {
  for (std::size_t i = 0; i < reads_.size(); ++i) key_[i] = values[reads_[i]];
  if (const auto known = keys_.find(key_)) return branches_[*known];
  Branches branches = brancher_.branches_of(step_, values);
  const double words = as_double(words_in(branches.total) + words_in(branches.known));
  brancher_.held_.add(200 + keys_.bytes_per_row() + 8 * as_double(branches.values.size()) +
                      algebra::bytes_of(as_double(branches.weights.size()), words));
  keys_.add(key_);
  brancher_.has_cut_ = brancher_.has_cut_ || branches.cut != 0;
  return branches_.emplace_back(std::move(branches));
}

Branches Brancher::branches_of(const Step& step, const Values& values) {
  budget_.spend(500);
  if (step.kind == Step::Kind::share) return share(step, values);
  if (step.kind == Step::Kind::hide) return hide(step, values);
  if (step.kind == Step::Kind::look) return look(step, values);
  Truncated roll = evaluator_.evaluate_at(*step.value, values);
  Branches branches{.total = roll.total(), .cut = roll.cut, .beyond = roll.beyond};
  for (Outcome& outcome : roll.listed) {
    branches.values.push_back(outcome.value);
    branches.weights.push_back(std::move(outcome.weight));
  }
  if (roll.whole) branches.stand_in = stand_in_for(*roll.whole);
  return branches;
}

Branches Brancher::share(const Step& step, const Values& values) {
  const auto& [in_band, in_all, is_deck, is_first] = step.share;
  const Value dice = checked_size(*step.statement, value_of(*step.value, values));
  const Integer outside = in_all - in_band;
  const double words = as_double(dice) * log2_of(in_all + 1) / 64 + 1;
  // The fewest and the most that can lie in the band.
  const Value least = is_deck        ? dice - to_value(std::min(outside, to_integer(dice)))
                      : outside == 0 ? dice
                                     : 0;
  const Value most = is_deck        ? to_value(std::min(in_band, to_integer(dice)))
                     : in_band == 0 ? 0
                                    : dice;
  budget_.reserve(algebra::bytes_of(as_double(most - least) + 1, words));
  budget_.spend(as_double(most - least + 1) * (100 + 6 * words) +
                4 * algebra::product_steps(words, words));

  Branches branches;
  (is_first ? branches.total : branches.known) =
      is_deck ? binomial(in_all, dice) : power(in_all, dice);
  Integer ways = is_deck ? Integer(binomial(in_band, least) * binomial(outside, dice - least))
                         : Integer(power(in_band, least) * power(outside, dice - least));
  for (Value count = least;; ++count) {
    branches.values.push_back(count);
    branches.weights.push_back(ways);
    if (count >= most) return branches;
    // One more goes from the outside into the band.
    ways *= gmp_operand(dice - count);
    ways *= is_deck ? Integer(in_band - gmp_operand(count)) : in_band;
    ways /= gmp_operand(count + 1);
    ways /= is_deck ? Integer(outside - gmp_operand(dice - count - 1)) : outside;
  }
}

// States that have had different answers to the same questions share one inquiry.
std::size_t Brancher::next_inquiry(std::size_t before, const Step& step, const Values& values,
                                   const std::function<void(Inquiry&)>& extend) {
  Values read;
  for (const std::size_t slot : reads_of(step))
    read.push_back(slot == step.family ? 0 : values[slot]);
  auto key = std::tuple(before, &step, std::move(read));
  if (const auto known = inquiry_numbers_.find(key); known != inquiry_numbers_.end())
    return known->second;
  Inquiry inquiry = inquiries_[before];
  extend(inquiry);
  held_.add(300 + 300 * as_double(inquiry.queries.size()));
  inquiries_.push_back(std::move(inquiry));
  return inquiry_numbers_[std::move(key)] = inquiries_.size() - 1;
}

HiddenDice Brancher::hidden_dice_of(const Step& step, const Values& values) {
  const syntax::Statement& statement = *step.statement;
  const Value count = checked_size(statement, value_of(*step.value, values));
  // No face of a die that is never rolled can go wrong.
  if (count == 0) return hidden_dice(step.slot, {}, 0);
  Truncated die = evaluator_.evaluate_at(*step.die, values);
  held_.add(bytes_of(die.listed));
  if (!die.is_whole())
    budget_.reserve(bytes_of(4, as_double(count) * as_double(words_in(die.total()))));
  if (statement.kind == syntax::Statement::Kind::deal)
    return hidden_cards(step.slot, std::move(die.listed), count);
  const auto& explosion = statement.explosion;
  if (!explosion) return hidden_dice(step.slot, std::move(die), count);
  const syntax::Range band{value_of(*explosion->low, values), value_of(*explosion->high, values)};
  const Exploding how{band, explosion->depth, explosion->negligible, statement.place};
  HiddenDice dice =
      explosion->is_open_ended()
          ? hidden_exploding_dice(step.slot, explode(die, count, how, tolerance_, budget_), count)
          : hidden_exploding_dice(step.slot, die, count, band, explosion->depth, budget_);
  for (const HiddenDice::Start& start : dice.starts)
    held_.add(100 + 8 * as_double(words_in(start.weight)));
  return dice;
}

Branches Brancher::hide(const Step& step, const Values& values) {
  Knowledge knowledge = Knowledge::in(step, values);
  knowledge.inquiry = next_inquiry(knowledge.inquiry, step, values, [&](Inquiry& inquiry) {
    inquiry.hidden.push_back(&hidden_.emplace_back(hidden_dice_of(step, values)));
  });
  const Rational& followed = inquiries_[knowledge.inquiry].hidden.back()->followed;
  return {.values = {knowledge.code()},
          .weights = {followed.get_num()},
          .total = followed.get_den(),
          .cut = followed.get_den() - followed.get_num()};
}

// All the questions so far are dealt together. The branches are the lists of answers that start
// with those that the state has had.
Branches Brancher::look(const Step& step, const Values& values) {
  if (!step.family) {
    Branches branches{.weights = {1}};
    const auto none = [](const Pile& /*pile*/) { return std::optional<Value>(); };
    for (const syntax::Question& question : step.questions)
      branches.values.push_back(answer(query_of(question, step, values), none, hands_));
    return branches;
  }

  const Knowledge before = Knowledge::in(step, values);
  const std::size_t inquiry = next_inquiry(before.inquiry, step, values, [&](Inquiry& next) {
    for (const syntax::Question& question : step.questions)
      next.queries.push_back(query_of(question, step, values));
    next.answers = &answers_.emplace_back(deal(next.hidden, next.queries, hands_, budget_));
    for (const Answers& each : *next.answers)
      held_.add(80 + 8 * as_double(each.values.size() + words_in(each.weight)));
  });
  const Answers& had = (*inquiries_[before.inquiry].answers)[before.place];
  const std::vector<Answers>& all = *inquiries_[inquiry].answers;
  Branches branches{.total = 0, .known = had.weight};
  for (auto answers = std::ranges::lower_bound(all, had.values, {}, &Answers::values);
       answers != all.end() &&
       std::equal(had.values.begin(), had.values.end(), answers->values.begin());
       ++answers) {
    branches.values.insert(branches.values.end(), answers->values.begin() + std::ssize(had.values),
                           answers->values.end());
    branches.values.push_back(
        Knowledge{inquiry, static_cast<std::size_t>(answers - all.begin())}.code());
    branches.weights.push_back(answers->weight);
    branches.total += answers->weight;
  }
  branches.total /= branches.known;
  return branches;
}

}  // namespace kybos::exact
