#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <unordered_map>

#include "program/evaluate.hpp"
#include "sample/chooser.hpp"
#include "sample/die_kernels.hpp"
#include "sample/keep_kernels.hpp"
#include "sample/lane_dice.hpp"
#include "sample/move_table.hpp"
#include "sample/option_table.hpp"
#include "sample/program_kernels.hpp"
#include "sample/tallier.hpp"

// Plays a program in thousands of lanes at once.
//
// Each slot is a column, or for a pool a column for each die. A statement runs under a mask of the
// lanes that reach it, and a loop packs the lanes that are still playing into shorter columns.
//
// What a loop computes has no bound that is known beforehand, so each value carries a range as it
// is computed. If one does not fit T, the batch is played again in wider lanes. Nothing that is
// drawn depends on T, so the counts do not either.
namespace kybos::sample {

// Thrown when a value needs wider lanes.
struct TooNarrow : std::exception {};

template <typename T>
class LanePlayer {
 public:
  LanePlayer(Meter meter, std::size_t slots)
      : dice_(meter),
        meter_(meter),
        columns_(meter.control()),
        lane_lists_(meter.control()),
        slots_(slots),
        chooser_(meter.control()) {}

  StreamSource& source() { return dice_.source(); }
  // These three are in player_results.hpp. The first makes a discarded trial again.
  void roll(const program::Program& program, std::span<Value> results);
  void count(const program::Program& program, std::size_t trials, Tallier& tallier);
  // Draws what count does.
  void skip(const program::Program& program, std::size_t trials);

 private:
  using Column = typename ColumnStore<T>::Column;
  using Range = syntax::Range;
  using Modifier = syntax::Modifier;
  class Sieve;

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
  struct DiceColumns {
    std::vector<const T*> dice{};
    Range values{0, 0};
    bool is_full = true;     // No die is absent
    bool is_sorted = false;  // From the highest, with the absent ones last
  };

  struct Slot {
    Numbers numbers{};
    std::optional<DiceColumns> pool{};
    std::vector<Column> dice{};  // Those of the pool
  };

  // The slots from outside a loop that it uses, and whether what it makes of each is read later.
  struct LoopSlots {
    std::map<std::size_t, bool> slots;
    bool has_given = false;
  };

  // The value of a tree for each of some values of the slot that it reads.
  struct Table {
    std::size_t passes = 0;  // That the tree would take. It is 0 once the table is given up.
    Range keys{};
    std::vector<T> values{};
    Range range{highest_value, lowest_value};
  };

  // The key of a choice in each lane.
  struct KeyColumns {
    std::vector<MoveTable::Digits> parts;  // What the lanes that count hold
    std::vector<Operand<T>> columns;       // One for each of those digits
  };
  using Lanes = std::span<const std::uint16_t>;

  // One kind of die in a dice term.
  struct PoolDie {
    const syntax::Node& term;
    const syntax::Die& die;
    const Numbers* sides;  // If they are rolled

    // Then it is the same in every lane, and may be rolled in any of them.
    [[nodiscard]] bool stands_alone() const { return sides == nullptr && die.stands_alone; }
    [[nodiscard]] const syntax::Stages& stages() const { return term.pool->stages; }
  };

  // Results, in player_results.hpp.
  std::vector<Numbers> results_of(const program::Program& program, const Active& active);
  Numbers result_within(const program::Program& program, const Active& active);
  static void append_codes(const program::ResultType& type, const std::vector<Numbers>& parts,
                           const Active& active, std::vector<Value>& codes);
  bool count_by_cells(const program::ResultType& type, const std::vector<Numbers>& parts,
                      const Active& active, Tallier& tallier);

  // Statements, in player_statements.hpp.
  Active play(const program::Program& program, std::size_t trials);
  Active first_lanes(std::size_t trials);
  void run(const program::Block& block, Active& active);
  void assign(Numbers& variable, Numbers value, bool changes, const Active& active);
  void assign(const program::Statement& statement, const Active& active);
  void update(Numbers& variable, const syntax::Node& node, Numbers left, Numbers right,
              const Active& active);
  void add_test(Numbers& count, const syntax::Node& test, const Active& active);
  void branch(const program::Statement& statement, Active& active);
  void require(const program::Statement& statement, const Active& active);
  void discard_unless(const program::Statement& statement, Active& active);
  void keep(Active& active, const Numbers& test, bool wanted = true);
  void keep(Active& active, const syntax::Node& test);
  void narrow(Active& active, syntax::Operation test, Operand<T> left, Operand<T> right,
              bool wanted);
  Active where(const Active& active, const Numbers& test, bool wanted = true);

  // Loops, in player_loops.hpp.
  void loop(const program::Statement& statement, Active& active);
  void take_turns(const program::Statement& loop, Active playing, std::uint64_t turn);
  void pack_and_play(const program::Statement& loop, const Active& playing, std::uint64_t turn);
  const LoopSlots& slots_of(const program::Statement& loop);
  Slot gathered(const Slot& whole, std::span<const std::uint16_t> lanes);
  void scatter(const Slot& packed, std::span<const std::uint16_t> lanes, Slot& whole,
               std::size_t n);

  // Numbers, in player_numbers.hpp.
  static bool fits(syntax::Bounds bounds);
  static bool fits(Range range);
  static void check_fits(Range range);
  static void check_fits(Value value) { check_fits({value, value}); }
  static Numbers constant(Value value);
  Numbers new_numbers(Range range);
  Numbers owned(Numbers numbers, std::size_t n);
  Numbers in_column(Numbers numbers, std::size_t n) {
    return numbers.operand.lanes != nullptr ? std::move(numbers) : owned(std::move(numbers), n);
  }
  Range extent(const Numbers& numbers, const Active& active) const;
  template <typename Function>
  Numbers lane_by_lane(const Active& active, Function value_in);
  // A name or a constant takes no call. That matters where few lanes are left in a loop.
  [[gnu::always_inline]] Numbers evaluate(const syntax::Node& node, const Active& active) {
    if (node.kind == syntax::Kind::name) return slots_[node.slot].numbers.view();
    return node.is_fixed() ? constant(node.range.low) : evaluate_by_kind(node, active);
  }
  Numbers evaluate_by_kind(const syntax::Node& node, const Active& active);
  Numbers right_side(const syntax::Node& node, std::size_t place, const Numbers& left,
                     const Active& active);
  std::optional<Range> safe_range(const syntax::Node& node, const Numbers& left,
                                  const Numbers& right, const Active& active);
  Numbers evaluate_where(const syntax::Node& node, const Active& active, const Numbers& test,
                         bool wanted);
  Numbers operation(const syntax::Node& node, const Active& active);
  Numbers less_term(const syntax::Node& sum, Numbers left, const syntax::Node& negated,
                    const Active& active);
  Numbers checked(const syntax::Node& node, Numbers left, Numbers right, const Active& active);
  Numbers unchecked(syntax::Operation operation, Numbers left, const Numbers& right, Range range,
                    std::size_t n);
  Numbers chosen(const Numbers& test, const Numbers& yes, const Numbers& no, std::size_t n);

  // In player_tables.hpp.
  bool extend(Table& table, const syntax::Node& node, Range keys);
  std::optional<Numbers> looked_up(const syntax::Node& node, const Active& active);

  // One die with its rerolls, clamps and compounding, in player_die.hpp.
  static Active lanes_for(const PoolDie& kind, const Active& wanted) {
    return kind.stands_alone() ? Active{wanted.lanes, wanted.lanes} : wanted.view();
  }
  Numbers roll_uniform(Range values, Value count, std::size_t n);
  Numbers roll_faces(const PoolDie& kind, const Active& active);
  Numbers roll_nested(const syntax::Die& die, const Active& active);
  Numbers roll_die(const PoolDie& kind, std::size_t modifiers, const Active& wanted);
  void check_present(const Numbers& dice, const syntax::Place& place, const Active& active);
  void clamp(Numbers& dice, Range limits, std::size_t n);
  Active within(Band<T> band, const Numbers& numbers, const Active& active);
  Active matching(const PoolDie& kind, const Modifier& modifier, const Numbers& dice,
                  const Active& active);
  void repeat(const PoolDie& kind, std::size_t before, const Modifier& modifier, Numbers& dice,
              const Active& active);
  bool repeat_in_any_lanes(const PoolDie& kind, std::size_t before, const Modifier& modifier,
                           Value rounds, T* dice, std::size_t n);

  // Dice terms that give a number, in player_totals.hpp and player_keeping.hpp.
  Numbers total_of_term(const syntax::Node& term, const Active& active);
  template <typename Take>
  void for_each_die(const Numbers& count, Value first, const Active& active, Take take);
  void add_term(Numbers& sum, Numbers dice, const syntax::Node& term, const Active& rolling,
                const Active& active);
  Numbers sum_of_dice(const syntax::Node& term, const Numbers& count, const Numbers* sides,
                      const Active& active);
  Numbers hits_of_dice(const syntax::Node& term, const Numbers& count, const Active& active);
  Numbers score_of_kept_dice(const syntax::Node& term, const Numbers& count, const Numbers* sides,
                             const Active& active);
  Numbers score_in_stages(const syntax::Node& term, const Numbers& count, const Numbers* sides,
                          const Active& active);
  void sum_window(T* out, std::span<const T* const> dice, syntax::Window window, Range values,
                  std::size_t n);
  Numbers score_in_strips(const syntax::Node& term, Value count, std::size_t n);
  Numbers score_of_laid_dice(const syntax::Node& term, Value count, const Numbers* sides,
                             const Active& active);
  Numbers successes_in_window(const syntax::Node& term, Value count, const Numbers* sides,
                              const Active& active);
  Value score_of_one_trial(const syntax::Node& term, Value count, const Numbers* sides);
  Numbers score_trial_by_trial(const syntax::Node& term, const Numbers& count, const Numbers* sides,
                               const Active& active);

  // In player_owed.hpp.
  Numbers die_to_score(const PoolDie& kind, Numbers& score, std::size_t n);
  void pay(const PoolDie& kind, const Scoring<T>& scoring, double rounds_left, Numbers& score,
           T* owed, std::size_t waiting, std::size_t n);
  Numbers score_of_owed_dice(const syntax::Node& term, const Numbers& count, const Active& active);

  // Rolling and drawing, in player_dice.hpp.
  T* add_die(DiceColumns& pool, std::vector<Column>& owner, Column die);
  T* new_die(DiceColumns& pool, std::vector<Column>& owner) {
    return add_die(pool, owner, columns_.borrow());
  }
  Numbers bound(const syntax::Node& node, const Active& active);
  void roll_dice(const program::Statement& statement, const Active& active);
  void deal_cards(const program::Statement& statement, const Active& active);

  // Pools, in player_pools.hpp.
  void look(const program::Statement& statement, const Active& active);
  void hold(Slot& target, DiceColumns pool, bool changes, const Active& active);
  DiceColumns pool_of(const program::Hand& hand, const Active& active);
  DiceColumns reshaped(const program::Hand& hand, const Active& active);
  std::optional<DiceColumns> sets_by_counting(const program::Hand& from, bool only_largest,
                                              const Active& active);
  DiceColumns sorted(DiceColumns pool, std::size_t n);
  DiceColumns highest_of(DiceColumns pool, std::size_t n);
  DiceColumns by_rank(DiceColumns pool, const program::Hand& hand, const Active& active);
  DiceColumns by_rolled_rank(const DiceColumns& pool, const program::Hand& hand,
                             const Active& active);
  DiceColumns without(const DiceColumns& pool, const DiceColumns& other, std::size_t n);
  Numbers size_of(const DiceColumns& pool, std::size_t n);
  Numbers total_of(const DiceColumns& pool, const syntax::Place& place, const Active& active);
  program::Dice dice_in_lane(const DiceColumns& pool, std::size_t lane) const;

  // Choices, in player_choices.hpp.
  void choose(const program::Choice& choice, const Active& active);
  void choose_by_moves(const program::Choice& choice, const Active& active, OptionTable& table,
                       const std::array<Numbers, 2>& codes);
  KeyColumns key_columns(const program::Choice& choice, const Active& active);
  void find_codes(const MoveTable::Codes& layout, const KeyColumns& key, Lanes lanes);
  static void append_key(const program::Choice& choice, const KeyColumns& key, std::size_t lane,
                         program::Values& values);
  void find_moves(const program::Choice& choice, const KeyColumns& key, Lanes lanes);
  template <typename NumberOf>
  void fill_number(Slot& slot, Lanes lanes, const Active& active, NumberOf number_of);
  template <typename OptionOf>
  void fill_pool(Slot& slot, Lanes lanes, const Active& active, OptionOf option_of);

  LaneDice<T> dice_;
  Meter meter_;
  ColumnStore<T> columns_;  // It must outlive the columns that it lends.
  ColumnStore<std::uint16_t> lane_lists_;
  const LaneKernels<T>& lanes_ = lane_kernels<T>();
  const DieKernels<T>& rules_ = die_kernels<T>();
  const KeepKernels<T>& keeps_ = keep_kernels<T>();
  const ProgramKernels<T>& kernels_ = program_kernels<T>();

  syntax::Node adding_{.op = &operator_for(syntax::Operation::sum)};  // For the dice of a term
  std::vector<Slot> slots_;
  Slot discarded_;  // True where a `given` has failed

  // The dice that terms have laid out.
  std::vector<const T*> laid_;
  std::vector<Column> laid_columns_;

  // Of the look that is under way.
  std::vector<Column> scratch_;
  std::vector<std::pair<const program::Hand*, DiceColumns>> pools_;

  Chooser chooser_;
  std::unordered_map<const program::Choice*, OptionTable> option_tables_;
  MoveTable known_moves_;
  // Of the choice that is under way. The first two have an entry for each lane that counts.
  std::vector<std::uint64_t> codes_;
  std::vector<std::uint32_t> moves_;
  program::Values key_values_;

  std::unordered_map<const program::Statement*, LoopSlots> loops_;
  std::unordered_map<const syntax::Die*, std::vector<T>> cards_;
  std::unordered_map<const syntax::Die*, Rational> shares_;  // Of the weight that succeeds
  std::unordered_map<const syntax::Node*, Table> tables_;
  std::map<std::size_t, std::vector<Exchange>> networks_;
};

// The value of each lane that counts is value_in(lane), which is called in their order.
template <typename T>
template <typename Function>
typename LanePlayer<T>::Numbers LanePlayer<T>::lane_by_lane(const Active& active,
                                                            Function value_in) {
  Numbers result = new_numbers({highest_value, lowest_value});
  T* const out = result.own.get();
  for (std::size_t lane = 0; lane < active.lanes; ++lane) {
    if (!active.has(lane)) continue;
    const Value value = value_in(lane);
    result.range = hull(result.range, {value, value});
    out[lane] = static_cast<T>(value);
  }
  if (!fits(result.range)) throw TooNarrow();
  return result;
}

}  // namespace kybos::sample
