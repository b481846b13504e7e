// Translates a dice term within a program: as a total, as a sum of tuples, or as a pool.

#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "notation/build.hpp"
#include "notation/print.hpp"
#include "program/translator.hpp"

namespace kybos::program {
namespace {

bool penetrates(const Pool& pool) {
  return std::ranges::any_of(pool.modifiers, &Modifier::penetrates);
}

// Stands for a part of a program in a trace.
std::string short_text(const Node& written) { return shortened(print(written), 60); }

}  // namespace

// A face is a program of its own, to which the pools from outside come as dice on the table.
std::vector<Translator::Piece> Translator::rolled_faces(const Die& die) {
  std::vector<Piece> faces;
  for (const Face& face : die.faces) {
    if (!face.roll) continue;
    std::map<std::size_t, Term> outside;
    for (const std::size_t slot : face.roll->names) {
      const auto meaning = meanings_.find(slot);
      if (meaning == meanings_.end() || meaning->second.type != Type::pool) continue;
      outside.insert(*meaning);
      meaning->second.hand = held(meaning->second.hand);
    }
    Piece& piece = faces.emplace_back();
    piece.statements = block_of([&] { piece.term = without_pool(value(face.roll), *face.roll); });
    for (const auto& [slot, term] : outside) meanings_[slot] = term;
    if (!is_same_type(piece.term, faces[0].term)) {
      face.roll->place.fail(
          fmt::format("this face is {}, and an earlier one is {}. All must be of one kind.",
                      type_name(piece.term), type_name(faces[0].term)));
    }
    if (piece.term.type != Type::number &&
        std::ranges::count(die.faces, nullptr, &Face::roll) > 0) {
      face.roll->place.fail(
          fmt::format("this face is {}, and another is a number. All must be of one kind.",
                      type_name(piece.term)));
    }
  }
  return faces;
}

Die Translator::die_of_faces(const Die& die, std::vector<Piece> faces) {
  if (faces.empty()) return die;
  std::vector<Face> translated = die.faces;
  auto piece = faces.begin();
  for (Face& face : translated) {
    if (!face.roll) continue;
    face.roll = as_roll(finished({.statements = std::move(piece->statements),
                                  .results = piece->term.parts,
                                  .written = face.roll}));
    ++piece;
  }
  Die result = syntax::make_die(std::move(translated));
  result.has_fractions = die.has_fractions;
  return result;
}

// A number of dice or sides that turns out to be wrong is an error only if a trial gets there.
NodePtr Translator::rebuilt(Pool pool, const Place& place) {
  try {
    return syntax::make_pool(pool, place);
  } catch (const Error&) {
    pool.count = named(pool.count, short_text(*pool.count), {});
    if (pool.sides) pool.sides = named(pool.sides, short_text(*pool.sides), {});
    return syntax::make_pool(std::move(pool), place);
  }
}

// A sum of dice that penetrate is that of the first dice, and of one exploding die that counts 1
// less for each of them that matches. The exact engine knows the mean and variance of both.
NodePtr Translator::total_of_penetrating(const Node& node) {
  Pool pool = *node.pool;
  Modifier explosion = pool.modifiers[0];
  const Range band = explosion.on(pool.dice[0].range.high);
  pool.modifiers.clear();
  const HandPtr first = dice_of(*syntax::make_pool(pool, node.place));
  const NodePtr total = measured(Measure::total, first, node);
  const HandPtr matching =
      reshaped(Shape::only, {first}, make_constant(band.low), make_constant(band.high));
  pool.count = measured(Measure::size, matching, node);
  std::vector<Face> faces = pool.dice[0].faces;
  for (Face& face : faces)
    face.values = {node.place.fit(Wide{face.values.low} - 1), face.values.high - 1};
  pool.dice = {syntax::make_die(std::move(faces))};
  explosion.penetrates = false;
  explosion.range = {std::max(band.low, lowest_value + 1) - 1,
                     std::max(band.high, lowest_value + 1) - 1};
  pool.modifiers = {explosion};
  return compute(Operation::sum, {total, syntax::make_pool(std::move(pool), node.place)},
                 node.place);
}

Translator::Term Translator::total_of_dice(const NodePtr& node) {
  Pool pool = *node->pool;
  if (penetrates(pool) && pool.modifiers.size() == 1 && pool.modifiers[0].is_open_ended() &&
      pool.dice.size() == 1 && !pool.sides && !pool.dice[0].is_nested)
    return number_term(total_of_penetrating(*node));
  if (penetrates(pool)) {
    HandPtr dice = dice_of(*node);
    const auto& success = pool.stages.success;
    if (success)
      dice =
          reshaped(Shape::only, {dice}, make_constant(success->low), make_constant(success->high));
    return number_term(measured(success ? Measure::size : Measure::total, dice, *node));
  }
  pool.count = number(pool.count);
  if (pool.sides) pool.sides = number(pool.sides);
  Type type = Type::number;
  for (Die& die : pool.dice) {
    std::vector<Piece> faces = rolled_faces(die);
    type = faces.empty() ? Type::number : faces[0].term.type;
    const bool is_simple = !pool.braced && pool.modifiers.empty();
    if (type == Type::tuple && is_simple)
      return total_of_tuples(*node, pool.count, std::move(faces));
    if (type == Type::tuple)
      node->place.fail("dice with tuples for faces can only be added up, as in 2d{(1,0),(0,1)}.");
    if (type == Type::label && !(is_simple && pool.count->range == Range{1, 1}))
      node->place.fail(R"(a die with labels for faces is rolled alone, as in d{"hit","miss"}.)");
    die = die_of_faces(die, std::move(faces));
    die.is_hidden = type == Type::label;
  }
  return {.type = type, .parts = {rebuilt(std::move(pool), node->place)}};
}

// Each die picks a face by its place in the list, and adds that face to a running sum.
Translator::Term Translator::total_of_tuples(const Node& node, const NodePtr& count,
                                             std::vector<Piece> faces) {
  std::vector<Face> places;
  for (const Face& face : node.pool->dice[0].faces)
    places.push_back({.values = {std::ssize(places), std::ssize(places)}, .weight = face.weight});
  Die picker = syntax::make_die(std::move(places));
  picker.is_hidden = true;

  Term sum = faces[0].term;
  std::vector<Range> ranges;
  for (std::size_t part = 0; part < sum.parts.size(); ++part) {
    Range one = sum.parts[part]->range;
    for (const Piece& face : faces) one = hull(one, face.term.parts[part]->range);
    bool fits = true;
    ranges.push_back(Bounds::product(count->range, one).narrow(fits));
    sum.parts[part] = make_constant(0);
  }
  sum = variable(sum, "");
  const NodePtr dice = settled(count);
  if (dice->range.low < 0) {
    emit({.kind = Statement::Kind::require,
          .value = compute(Operation::greater_equal, {dice, make_constant(0)}, node.place),
          .text = "the number of dice cannot be negative.",
          .place = node.place});
  }
  count_turns(make_constant(1), dice, false, node.place, [&](const NodePtr& /*turn*/) {
    add_face(settled(syntax::make_dice(1, picker)), faces, 0, sum);
  });
  for (std::size_t part = 0; part < sum.parts.size(); ++part)
    sum.parts[part] =
        syntax::make_name(sum.parts[part]->slot, short_text(node), ranges[part], node.place);
  return sum;
}

// Finds the face by halving. `first` is the index of the first of these faces.
void Translator::add_face(const NodePtr& index, std::span<Piece> faces, Value first,
                          const Term& sum) {
  if (faces.size() > 1) {
    const std::size_t half = faces.size() / 2;
    const Value middle = first + static_cast<Value>(half);
    emit({.kind = Statement::Kind::branch,
          .value = compute(Operation::less, {index, make_constant(middle)}, {}),
          .body = block_of([&] { add_face(index, faces.first(half), first, sum); }),
          .otherwise = block_of([&] { add_face(index, faces.subspan(half), middle, sum); })});
    return;
  }
  place_all(std::move(faces[0].statements));
  const Term face = settled(faces[0].term, "");
  remark("a die shows ", face);
  for (std::size_t part = 0; part < sum.parts.size(); ++part) {
    const NodePtr& added = face.parts[part];
    if (added->range == Range{0, 0}) continue;
    change(number_term(sum.parts[part]),
           number_term(compute(Operation::sum, {sum.parts[part], added}, added->place)));
  }
}

HandPtr Translator::rolled(Statement roll) {
  roll.slot = slots_++;
  const Wide most = Wide{std::max<Value>(roll.value->range.high, 0)} *
                    (roll.explosion ? roll.explosion->depth + 1 : 1);
  HandPtr hand =
      hand_in(roll.slot, roll.die->range, static_cast<Value>(std::min<Wide>(most, highest_value)));
  emit(std::move(roll));
  return hand;
}

// The dice are rolled with the modifiers that act on each alone. Keeping and clamping then reshape
// the pool, as they do any other.
HandPtr Translator::dice_of(const Node& node) {
  const Pool& pool = *node.pool;
  const Stages& stages = pool.stages;
  Statement roll{.kind = Statement::Kind::roll,
                 .value = number(pool.count),
                 .text = short_text(node),
                 .place = node.place};
  Pool one_die{.count = make_constant(1), .modifiers = stages.each};
  if (pool.sides) one_die.sides = settled(number(pool.sides));
  const auto& explosion = stages.explosion ? stages.explosion : stages.late_explosion;

  std::vector<HandPtr> kinds;
  for (const Die& die : pool.dice) {
    std::vector<Piece> faces = rolled_faces(die);
    if (!faces.empty() && faces[0].term.type != Type::number) {
      node.place.fail(
          fmt::format("a pool holds numbers, and each of these faces is {}. Give the "
                      "faces numbers.",
                      type_name(faces[0].term)));
    }
    one_die.dice = {die_of_faces(die, std::move(faces))};
    roll.die = rebuilt(one_die, node.place);
    if (explosion) {
      const Range on = explosion->on(die.range.high);
      const NodePtr top = explosion->range ? nullptr : one_die.sides;
      roll.explosion = {top ? top : make_constant(on.low), top ? top : make_constant(on.high),
                        explosion->amount, explosion->negligible};
    }
    Statement first = roll;
    if (!stages.explosion || explosion->penetrates) first.explosion.reset();
    kinds.push_back(rolled(std::move(first)));
    if (stages.explosion && explosion->penetrates)
      kinds.back() = with_extra_dice(kinds.back(), roll, *explosion, one_die);
  }

  HandPtr hand = reshaped(Shape::join, std::move(kinds));
  for (const Modifier& selection : stages.selections)
    hand = select(hand, selection.kind, make_constant(selection.amount), selection.place);
  if (stages.late_explosion) hand = with_extra_dice(hand, roll, *explosion, one_die);
  if (stages.clamp == Range{}) return hand;
  return reshaped(Shape::clamp, {hand}, make_constant(stages.clamp.low),
                  make_constant(stages.clamp.high));
}

// Explodes dice that are already there: each one in the band starts a new roll, with one explosion
// fewer to come.
HandPtr Translator::with_extra_dice(const HandPtr& kept, Statement roll, const Modifier& explosion,
                                    Pool one_die) {
  Explosion& extra = *roll.explosion;
  if (extra.depth-- == 0) return kept;
  roll.text = "the explosion";
  if (explosion.kind == Modifier::Kind::compound)
    return with_compounded_dice(kept, std::move(roll), explosion, std::move(one_die));
  roll.value =
      measured(Measure::size, reshaped(Shape::only, {kept}, extra.low, extra.high), *roll.die);
  if (explosion.penetrates) {
    const auto less_one = [&](const NodePtr& number) {
      if (number->range.high == lowest_value) return number;
      return compute(Operation::sum, {number, make_constant(-1)}, explosion.place);
    };
    roll.die = less_one(roll.die);
    extra.low = settled(less_one(extra.low));
    extra.high = settled(less_one(extra.high));
  }
  return reshaped(Shape::join, {kept, rolled(std::move(roll))});
}

// Each value that compounds gives way to rolls of that value plus its extra rolls.
HandPtr Translator::with_compounded_dice(const HandPtr& kept, Statement roll,
                                         const Modifier& explosion, Pool one_die) {
  constexpr std::uint64_t most_values = 100;
  const Explosion band = *std::exchange(roll.explosion, std::nullopt);
  std::vector<NodePtr> values{band.low};
  if (explosion.range) {
    const Value low = std::max(explosion.range->low, kept->values.low);
    const Value high = std::min(explosion.range->high, kept->values.high);
    if (low > high) return kept;
    if (gap(low, high) >= most_values) {
      explosion.place.fail(
          fmt::format("in a pool, dice that are kept can compound on {} values at most. Put the !! "
                      "before the keep, or explode with !.",
                      most_values),
          Error::Kind::limit);
    }
    values.clear();
    for (std::uint64_t step = 0; step <= gap(low, high); ++step)
      values.push_back(make_constant(advance(low, step)));
  }
  one_die.modifiers.push_back(explosion);
  one_die.modifiers.back().amount = band.depth;
  const NodePtr extra_rolls = rebuilt(std::move(one_die), roll.place);

  std::vector<HandPtr> hands{
      reshaped(Shape::without, {kept, reshaped(Shape::only, {kept}, band.low, band.high)})};
  for (const NodePtr& value : values) {
    roll.value = measured(Measure::size, reshaped(Shape::only, {kept}, value, value), *extra_rolls);
    roll.die = compute(Operation::sum, {value, extra_rolls}, roll.place);
    hands.push_back(rolled(roll));
  }
  return reshaped(Shape::join, std::move(hands));
}

}  // namespace kybos::program
