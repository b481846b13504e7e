#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>

#include "sample/counter.hpp"
#include "sample/machine.hpp"
#include "sample/program_kernels.hpp"
#include "sample/roller.hpp"

// Plays a program in thousands of lanes at once.
//
// Each slot is a column, or for a pool a column for each die. A statement runs under a mask of the
// lanes that reach it, and a loop packs the lanes that are still playing into shorter columns. The
// dice come from the same steps as those of a plain roll.
//
// What a loop computes has no bound that is known beforehand, so each value carries a range as it
// is computed. If one does not fit T, the batch is played again in wider lanes. Nothing that is
// drawn depends on T, so the counts do not either.
namespace kybos::sample {

// Thrown when a value needs wider lanes.
struct TooNarrow : std::exception {};

template <typename T>
class Player {
 public:
  Player(Meter meter, std::size_t slots)
      : machine_(meter), meter_(meter), roller_(machine_.source(), meter), slots_(slots) {}

  StreamSource& source() { return machine_.source(); }
  // Makes so many attempts, and appends the results of those that are kept. These two are in
  // player_results.hpp.
  void roll(const syntax::Node& root, std::size_t trials, std::vector<Value>& results);
  void count(const syntax::Node& root, std::size_t trials, Counter& counter);

 private:
  using Column = typename ColumnStore<T>::Column;
  using Range = syntax::Range;

  // A number in each lane.
  struct Numbers {
    Operand<T> operand{};
    Range range{0, 0};  // Holds those of the lanes that count
    Column own{};

    T operator[](std::size_t lane) const {
      return operand.lanes != nullptr ? operand.lanes[lane] : operand.constant;
    }
    [[nodiscard]] Numbers view() const { return {operand, range}; }
  };

  // The lanes that reach a statement.
  struct Active {
    std::size_t lanes = 0;
    std::size_t count = 0;
    Operand<T> mask{nullptr, 1};
    Column own{};

    [[nodiscard]] bool has(std::size_t lane) const {
      return mask.lanes == nullptr ? mask.constant != 0 : mask.lanes[lane] != 0;
    }
    [[nodiscard]] Active view() const { return {lanes, count, mask}; }
  };

  // A pool in each lane.
  struct Pile {
    std::vector<const T*> dice{};
    Range values{0, 0};
    bool is_full = true;     // No die is absent
    bool is_sorted = false;  // From the highest, with the absent ones last
  };

  struct Slot {
    Numbers numbers{};
    std::optional<Pile> pile{};
    std::vector<Column> dice{};  // Those of the pile
  };

  // The slots from outside a loop that it uses, and whether it changes each.
  struct LoopSlots {
    std::map<std::size_t, bool> slots;
    bool has_given = false;
  };

  // A plain roll, as the Machine rolls it. Without a step, it takes the scalar path.
  struct PlainRoll {
    syntax::NodePtr node;
    typename Machine<T>::Step step;
  };

  // Results, in player_results.hpp.
  static void append_codes(const syntax::ResultType& type, const std::vector<Numbers>& parts,
                           const Active& active, std::vector<Value>& codes);
  bool count_by_cells(const syntax::ResultType& type, const std::vector<Numbers>& parts,
                      const Active& active, Counter& counter);

  // Statements, in player_statements.hpp.
  std::vector<Numbers> play(const syntax::Node& root, Active& active);
  Active first_lanes(std::size_t trials);
  void run(const syntax::Block& block, Active& active);
  void assign(Numbers& variable, Numbers value, bool changes, const Active& active);
  void assign(const syntax::Statement& statement, const Active& active);
  void branch(const syntax::Statement& statement, Active& active);
  void discard_unless(const syntax::Statement& statement, Active& active);
  void keep(Active& active, const Numbers& test, bool wanted = true);
  void keep(Active& active, const syntax::Node& test);
  void narrow(Active& active, syntax::Operation test, Operand<T> left, Operand<T> right,
              bool wanted);
  Active where(const Active& active, const Numbers& test, bool wanted = true);

  // Loops, in player_loops.hpp.
  void loop(const syntax::Statement& statement, Active& active);
  void take_turns(const syntax::Statement& loop, Active playing, std::uint64_t turn);
  void pack_and_play(const syntax::Statement& loop, const Active& playing, std::uint64_t turn);
  const LoopSlots& slots_of(const syntax::Statement& loop);
  Slot gathered(const Slot& whole, std::span<const std::uint16_t> lanes);
  void scatter(const Slot& packed, std::span<const std::uint16_t> lanes, Slot& whole,
               std::size_t n);

  // Numbers, in player_numbers.hpp.
  static bool fits(syntax::Bounds bounds);
  static void check_fits(Value value);
  static Numbers constant(Value value);
  Numbers new_numbers(Range range);
  Numbers owned(Numbers numbers, std::size_t n);
  Range extent(const Numbers& numbers, const Active& active) const;
  template <typename Function>
  Numbers lane_by_lane(const Active& active, Function value_in);
  // A name or a constant takes no call. That matters where few lanes are left in a loop.
  Numbers evaluate(const syntax::Node& node, const Active& active) {
    if (node.kind == syntax::Kind::name) return slots_[node.slot].numbers.view();
    return node.is_fixed() ? constant(node.range.low) : evaluate_by_kind(node, active);
  }
  Numbers evaluate_by_kind(const syntax::Node& node, const Active& active);
  Numbers right_side(const syntax::Node& node, std::size_t place, const Numbers& left,
                     const Active& active);
  std::optional<Range> safe_range(const syntax::Node& node, const Numbers& left,
                                  const Numbers& right, const Active& active) const;
  Numbers evaluate_where(const syntax::Node& node, const Active& active, const Numbers& test,
                         bool wanted);
  Numbers operation(const syntax::Node& node, const Active& active);
  Numbers checked(const syntax::Node& node, Numbers left, Numbers right, const Active& active);
  Numbers unchecked(syntax::Operation operation, Numbers left, const Numbers& right, Range range,
                    std::size_t n);
  Numbers chosen(const Numbers& test, const Numbers& yes, const Numbers& no, std::size_t n);
  PlainRoll compile(syntax::NodePtr node, const syntax::Node& root);

  // Dice that give a number, in player_totals.hpp.
  Numbers total_of_pool(const syntax::Node& node, const Active& active);
  Numbers total_of_plain(const syntax::Node& node, const Numbers& count, std::optional<Value> sides,
                         const Active& active);
  Numbers total_with_sides(const syntax::Node& node, const Numbers& count, const Active& active);
  Numbers total_by_roller(const syntax::Node& node, const Numbers& count, const Numbers* sides,
                          const Active& active);
  Numbers total_of_faces(const syntax::Node& node, const Numbers& count, const Active& active);
  void copy_to_roller(const syntax::Node& node, std::size_t lane);

  // Rolling and drawing, in player_dice.hpp.
  T* add_die(Pile& pile, std::vector<Column>& owner, Column die);
  T* new_die(Pile& pile, std::vector<Column>& owner) {
    return add_die(pile, owner, machine_.columns().borrow());
  }
  Numbers bound(const syntax::Node& node, const Active& active);
  void roll_dice(const syntax::Statement& statement, const Active& active);
  void deal_cards(const syntax::Statement& statement, const Active& active);

  // Pools, in player_pools.hpp.
  void look(const syntax::Statement& statement, const Active& active);
  void hold(Slot& target, Pile pile, bool changes, const Active& active);
  Pile pile_of(const syntax::Hand& hand, const Active& active);
  Pile reshaped(const syntax::Hand& hand, const Active& active);
  std::optional<Pile> sets_by_counting(const syntax::Hand& from, const Active& active);
  Pile sorted(Pile pile, std::size_t n);
  Pile highest_of(const Pile& pile, std::size_t n);
  Pile by_rank(Pile pile, const syntax::Hand& hand, const Active& active);
  Pile by_rolled_rank(const Pile& pile, const syntax::Hand& hand, const Active& active);
  Pile without(const Pile& pile, const Pile& other, std::size_t n);
  Numbers size_of(const Pile& pile, std::size_t n);
  Numbers total_of(const Pile& pile, const syntax::Place& place, const Active& active);
  syntax::Dice dice_in_lane(const Pile& pile, std::size_t lane) const;

  Machine<T> machine_;  // It lends the columns, so it comes first.
  ColumnStore<std::uint16_t> lane_lists_;
  Meter meter_;
  Roller roller_;
  const LaneKernels<T>& lanes_ = lane_kernels<T>();
  const KeepKernels<T>& keeps_ = keep_kernels<T>();
  const ProgramKernels<T>& kernels_ = program_kernels<T>();

  std::vector<Slot> slots_;
  Slot discarded_;  // True where a `given` has failed

  // Of the look that is under way.
  std::vector<Column> scratch_;
  std::vector<std::pair<const syntax::Hand*, Pile>> piles_;

  std::unordered_map<const syntax::Statement*, LoopSlots> loops_;
  std::unordered_map<const syntax::Node*, PlainRoll> plain_rolls_;
  // By the lowest and the highest number of dice, and by their sides if those are computed.
  std::map<std::tuple<const syntax::Node*, Value, Value, std::optional<Value>>, PlainRoll>
      by_count_;
  std::map<Value, syntax::NodePtr> places_among_;  // By the number of cards
  std::unordered_map<const syntax::Die*, std::vector<T>> cards_;
  std::map<std::size_t, std::vector<Exchange>> networks_;
};

// The value of each lane that counts is value_in(lane), which is called in their order.
template <typename T>
template <typename Function>
typename Player<T>::Numbers Player<T>::lane_by_lane(const Active& active, Function value_in) {
  Numbers result = new_numbers({highest_value, lowest_value});
  T* const out = result.own.get();
  for (std::size_t lane = 0; lane < active.lanes; ++lane) {
    if (!active.has(lane)) continue;
    const Value value = value_in(lane);
    result.range = hull(result.range, {value, value});
    out[lane] = static_cast<T>(value);
  }
  if (!fits(syntax::Bounds::of(result.range))) throw TooNarrow();
  return result;
}

}  // namespace kybos::sample
