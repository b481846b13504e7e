// What each class is made of, so that it can be copied, compared, hashed and pickled.

#include "contest/win_counts.hpp"
#include "kybos/decisions.hpp"
#include "live.hpp"
#include "outcomes.hpp"
#include "program/expression.hpp"
#include "report/page.hpp"
#include "report/presentation.hpp"
#include "report/shown.hpp"
#include "state.hpp"
#include "values/coding.hpp"
#include "values/tail.hpp"

namespace kybos::python {

#define KYBOS_FIELDS(Type, ...)                                   \
  template <>                                                     \
  struct Parts<Type> {                                            \
    static auto fields(auto& x) { return std::tie(__VA_ARGS__); } \
  }

KYBOS_FIELDS(Limits, x.memory, x.work, x.rolls, x.rows, x.length, x.nesting, x.turns);
KYBOS_FIELDS(ParseOptions, x.depth, x.values, x.tail, x.file, x.play);
KYBOS_FIELDS(ReadBin, x.low, x.high, x.observed, x.expected);
KYBOS_FIELDS(ReadFit, x.numbers.statistic, x.numbers.df, x.numbers.p_value, x.numbers.log_p,
             x.numbers.method, x.numbers.verdict, x.bins, x.impossible);
KYBOS_FIELDS(LoggedFace, x.label, x.low, x.high, x.count, x.line);
KYBOS_FIELDS(LoggedDie, x.name, x.faces, x.transitions, x.kind);
KYBOS_FIELDS(RollLog, x.source, x.dice, x.labels, x.typed, x.understood);
KYBOS_FIELDS(CatalogEntry, x.name, x.title, x.sources);
KYBOS_FIELDS(Duel, x.win, x.tie, x.loss, x.error);
KYBOS_FIELDS(Cycle, x.dice, x.least_win, x.error);
KYBOS_FIELDS(Structure, x.transitive, x.three_cycles, x.strongest, x.cycles, x.complete);
KYBOS_FIELDS(Flip, x.a, x.b, x.dice, x.winner, x.is_decided);
KYBOS_FIELDS(Answer, x.opponents, x.die, x.dice, x.least_win, x.error);
KYBOS_FIELDS(Coverage, x.choices, x.answered);
KYBOS_FIELDS(Share, x.outright, x.shared, x.error);
KYBOS_FIELDS(TurnOrder, x.places, x.first_fair, x.place_fair, x.order_fair, x.tied, x.error);
KYBOS_FIELDS(FinishingOrder, x.dice, x.probability, x.error);
KYBOS_FIELDS(Solution, x.value, x.row, x.column, x.complete);
KYBOS_FIELDS(RatedOption, x.choice, x.probability, x.value, x.regret);
KYBOS_FIELDS(RatedDecision, x.line, x.player, x.situation, x.options, x.ignored);
KYBOS_FIELDS(Payoffs, x.matrix, x.rows, x.columns);
KYBOS_FIELDS(SearchResult, x.status, x.dice, x.least_win, x.bound, x.smallest_values,
             x.wrong_pairs);
KYBOS_FIELDS(GoFirstResult, x.status, x.fairness, x.dice, x.deviation, x.obstacle);
KYBOS_FIELDS(Census, x.dice, x.tied_pairs, x.cycles);
KYBOS_FIELDS(Figure, x.name, x.title, x.caption, x.svg);
KYBOS_FIELDS(Ways, x.count, x.total);
KYBOS_FIELDS(PValue, x.log);
KYBOS_FIELDS(Approximate, x.value, x.error);
KYBOS_FIELDS(Decimal, x.value);
KYBOS_FIELDS(Tuple, x.parts);
KYBOS_FIELDS(Bounded, x.value, x.error);
KYBOS_FIELDS(Moments, x.mean, x.variance);
KYBOS_FIELDS(TailPart, x.low, x.high, x.mean, x.variance);
KYBOS_FIELDS(DistributionTail, x.weight, x.parts, x.moments, x.is_early, x.is_rounded);
KYBOS_FIELDS(syntax::Range, x.low, x.high);
KYBOS_FIELDS(program::PartType, x.name, x.codes, x.denominator, x.has_numbers, x.first_label);
KYBOS_FIELDS(ShownTable, x.caption, x.columns, x.styles, x.rows, x.cut);
KYBOS_FIELDS(View, x.lead, x.tables, x.findings, x.listing);
KYBOS_FIELDS(Picture, x.chart, x.part);
KYBOS_FIELDS(Link, x.text, x.target, x.remark);
KYBOS_FIELDS(Passage, x.rank, x.heading, x.view, x.pictures, x.links);
KYBOS_FIELDS(Page, x.name, x.title, x.passages);

template <typename Entry>
struct Parts<Eigen::Matrix<Entry, Eigen::Dynamic, Eigen::Dynamic>> {
  using Matrix = Eigen::Matrix<Entry, Eigen::Dynamic, Eigen::Dynamic>;
  static py::object save(const Matrix& matrix) {
    const std::span entries(matrix.data(), matrix.size());
    return py::make_tuple(matrix.rows(), matrix.cols(), Parts<std::vector<Entry>>::save(entries));
  }
  static Matrix load(py::handle state) {
    const auto entries = item<std::vector<Entry>>(state, 2);
    Matrix matrix(item<Eigen::Index>(state, 0), item<Eigen::Index>(state, 1));
    if (std::ssize(entries) != matrix.size())
      throw Error(Error::Kind::input, "this pickle is damaged.");
    std::ranges::copy(entries, matrix.data());
    return matrix;
  }
};

// The text is read again, and whatever limits let it be read before do not travel with it.
template <>
struct Parts<Expression> {
  static py::object save(const Expression& roll) {
    std::optional<std::size_t> show;
    const bool is_one = ExpressionAccess::is_anydice(roll)
                            ? ExpressionAccess::output(roll) != nullptr
                            : ExpressionAccess::count_results(roll) == 1;
    if (is_one) show = ExpressionAccess::place_of_result(roll);
    return states_of(roll.text(), roll.options(), show);
  }
  static Expression load(py::handle state) {
    const auto text = item<std::string>(state, 0);
    auto options = item<ParseOptions>(state, 1);
    options.is_saved = true;
    Expression whole =
        parse(text, options,
              {.memory = HUGE_VAL, .length = text.size() + Limits{}.length, .nesting = 1000});
    const auto show =
        py::len(state) > 2 ? item<std::optional<std::size_t>>(state, 2) : std::nullopt;
    if (!show) return whole;
    if (!ExpressionAccess::is_anydice(whole)) return whole.results().at(*show);
    return run_job({}, Limits{.memory = HUGE_VAL, .work = HUGE_VAL},
                   [&](const Job& job) { return whole.results(job).at(*show); });
  }
};

// The game is solved again, and in fractions if it was before.
template <>
struct Parts<SolvedProgram> {
  static py::object save(const SolvedProgram& game) {
    return states_of(game.goal(), game.play(), game.value().is_exact());
  }
  static SolvedProgram load(py::handle state) {
    const auto goal = item<Expression>(state, 0);
    const auto play = item<Play>(state, 1);
    return run_job(
        {}, Limits{.memory = HUGE_VAL, .work = HUGE_VAL},
        [&](const Job& job) { return solve(goal, play, job); },
        item<bool>(state, 2) ? Arithmetic::exact : Arithmetic::floating);
  }
};

template <>
struct Parts<program::ResultType> {
  static py::object save(const program::ResultType& type) {
    return states_of(type.parts(), type.labels());
  }
  static program::ResultType load(py::handle state) {
    if (py::len(state) == 3) return load_whole(state);
    auto parts = item<std::vector<program::PartType>>(state, 0);
    if (parts.empty()) throw Error(Error::Kind::input, "this pickle is damaged.");
    return program::ResultType::of(std::move(parts), item<std::vector<std::string>>(state, 1), {});
  }
  // From before decimals: the kind, the labels or the names of the parts, and their ranges.
  static program::ResultType load_whole(py::handle state) {
    const auto names = item<std::vector<std::string>>(state, 1);
    if (item<ResultKind>(state, 0) == ResultKind::label)
      return program::ResultType::of({{.has_numbers = false, .first_label = 0}}, names, {});
    std::vector<program::PartType> parts;
    for (const auto range : item<std::vector<syntax::Range>>(state, 2))
      parts.push_back({names.at(parts.size()), range});
    return parts.empty() ? program::ResultType() : program::ResultType::of(parts, {}, {});
  }
};

template <>
struct Parts<Die> {
  static py::object save(const Die& die) { return states_of(die.name(), die.roll()); }
  static Die load(py::handle state) {
    return {item<std::string>(state, 0), item<Expression>(state, 1)};
  }
};

template <>
struct Parts<DiceSet> {
  static py::object save(const DiceSet& set) {
    return states_of(set.name(), std::vector(set.begin(), set.end()));
  }
  static DiceSet load(py::handle state) {
    return {item<std::string>(state, 0), item<std::vector<Die>>(state, 1)};
  }
};

template <>
struct Parts<Player> {
  static py::object save(const Player& player) { return states_of(player.dice, player.strategy); }
  static Player load(py::handle state) {
    return {item<DiceSet>(state, 0), item<Strategy>(state, 1)};
  }
};

template <>
struct Parts<Pairings> {
  static py::object save(const Pairings& all) { return states_of(all.names(), all.pairs()); }
  static Pairings load(py::handle state) {
    return {item<std::vector<std::string>>(state, 0), item<std::vector<Pairings::Pair>>(state, 1)};
  }
};

template <>
struct Parts<WinMatrix> {
  static py::object save(const WinMatrix& wins) {
    return std::apply([](const auto&... each) { return states_of(each...); },
                      WinCounts::fields(wins));
  }
  static WinMatrix load(py::handle state) {
    WinMatrix wins = WinCounts::blank();
    load_fields(state, WinCounts::fields(wins));
    return wins;
  }
};

// A table computes its rows on demand, so they are all computed now.
template <>
struct Parts<LiveTable> {
  using Rows = std::vector<std::vector<Cell>>;

  static py::object save(const LiveTable& table, bool with_rows = true) {
    const Table& content = table.content;
    return states_of(content.name, content.columns, content.on_request,
                     with_rows ? std::optional(all_rows(table)) : std::nullopt);
  }
  static LiveTable load(py::handle state) {
    const auto rows = std::make_shared<std::optional<Rows>>(item<std::optional<Rows>>(state, 3));
    const auto fill = [rows](const RowSink& sink) {
      if (!*rows)
        throw Error(
            Error::Kind::limit,
            "this table was too large to be pickled with its report. Pickle the table itself.");
      static_cast<void>(std::ranges::all_of(**rows, sink));
    };
    return {{item<std::string>(state, 0), item<std::vector<std::string>>(state, 1), fill,
             item<bool>(state, 2)}};
  }
};

// So are a report's view, charts and pages.
template <>
struct Parts<LiveReport> {
  static py::object save(const LiveReport& live) {
    const Report& report = live.content;
    py::list tables;
    for (const Table& table : report.tables)
      tables.append(Parts<LiveTable>::save({table, live.source}, !table.on_request));
    py::list parts;
    for (const Report& part : report.parts) parts.append(save({part, live.source}));
    std::vector<std::string> inputs(report.inputs.begin(), report.inputs.end());
    const auto [view, charts, pages] = interruptible(live.source, [&] {
      return std::tuple{render::view_of(report), figures(report), render::own_pages(report)};
    });
    return py::make_tuple(
        states_of(report.title, report.notes, report.rejected, report.failed, inputs),
        py::tuple(tables), py::tuple(parts), state_of(view), state_of(charts), state_of(pages));
  }
  static LiveReport load(py::handle state) {
    const auto saved = state.cast<py::tuple>();
    Report report;
    std::vector<std::string> inputs;
    load_fields(saved[0],
                std::tie(report.title, report.notes, report.rejected, report.failed, inputs));
    report.inputs.assign(inputs.begin(), inputs.end());
    for (const py::handle table : saved[1])
      report.tables.push_back(Parts<LiveTable>::load(table).content);
    for (const py::handle part : saved[2]) report.parts.push_back(load(part).content);
    std::vector<Chart> charts;
    for (const auto& [name, title, caption, svg] : item<std::vector<Figure>>(state, 4))
      charts.push_back({name, title, caption, {}, svg});
    auto pages = py::len(state) > 5 ? item<std::vector<Page>>(state, 5) : std::vector<Page>();
    report.presentation = std::make_shared<Presentation>(
        Presentation{.view = [view = item<View>(state, 3)] { return view; },
                     .charts = [charts] { return charts; },
                     .pages = [pages] { return pages; }});
    return {std::move(report)};
  }
};

namespace {

template <typename... T>
void make_values() {
  (make_value<T>(), ...);
}

using Weights = std::map<Int, Integer>;

std::vector<Outcome> outcomes_from(const Weights& weights) {
  std::vector<Outcome> outcomes;
  for (const auto& [value, ways] : weights) outcomes.push_back({value, ways});
  return outcomes;
}

TypePtr type_from(py::handle state) {
  return std::make_shared<const program::ResultType>(from_state<program::ResultType>(state));
}

// A distribution or a tally is pickled as a call of its class. The arguments after the first are
// for pickles alone.
void pickle_distributions() {
  const auto of_version_1 = [](const Weights& weights, const Integer& left, bool lies_beyond,
                               const std::vector<std::pair<Rational, Rational>>& moments) {
    DistributionTail tail{left};
    for (const auto& [mean, variance] : moments) tail.moments.push_back({mean, variance});
    if (lies_beyond && moments.size() <= 1 && !weights.empty())
      tail.parts = {{.low = weights.rbegin()->first.value + 1}};
    constexpr double most_tail = 1e-6;  // It did not say whether its list stopped early.
    tail.is_early = tail_chance({outcomes_from(weights), tail}) > most_tail;
    return Distribution(outcomes_from(weights), std::move(tail));
  };
  const auto of_version_2 = [](const Weights& weights, const py::tuple& tail,
                               const py::tuple& type) {
    return Coding::typed({outcomes_from(weights), from_state<DistributionTail>(tail)},
                         type_from(type));
  };
  py::reinterpret_borrow<py::class_<Distribution>>(py::type::of<Distribution>())
      .def(py::init(of_version_1), "As kybos 1 pickled it.", "weights"_a, "tail"_a, "lies_beyond"_a,
           "moments"_a)
      .def(py::init(of_version_2), "As it is pickled.", "weights"_a, "tail"_a, "type"_a)
      .def("__reduce__", [](const py::object& self) -> py::tuple {
        const auto& own = self.cast<const Distribution&>();
        std::map<Value, Integer> by_code;
        for (const auto& [code, weight] : own) by_code.emplace(code, weight);
        return py::make_tuple(py::type::of(self), py::make_tuple(by_code, state_of(own.tail()),
                                                                 state_of(Coding::type(own))));
      });
}

void pickle_tallies() {
  const auto with_type = [](const std::map<Int, Unsigned>& counts, Unsigned discarded,
                            const py::tuple& type) {
    return Coding::typed(Tally(plain<std::map<Value, std::uint64_t>>(counts), discarded),
                         type_from(type));
  };
  py::reinterpret_borrow<py::class_<Tally>>(py::type::of<Tally>())
      .def(py::init(with_type), "As it is pickled.", "counts"_a, "discarded"_a, "type"_a)
      .def("__reduce__", [](const py::object& self) -> py::tuple {
        const auto& own = self.cast<const Tally&>();
        py::list arguments(
            py::make_tuple(std::map(own.counts().begin(), own.counts().end()), own.discarded()));
        if (const TypePtr& type = Coding::type(own)) arguments.append(state_of(*type));
        return py::make_tuple(py::type::of(self), py::tuple(arguments));
      });
}

}  // namespace

void bind_values() {
  pickle_distributions();
  pickle_tallies();
  make_values<Limits, Expression, ReadBin, ReadFit, LoggedDie, RollLog, Die, DiceSet, CatalogEntry,
              Duel, Player, WinMatrix, Cycle, Structure, Flip, Answer, Coverage, Share, Solution,
              Payoffs, Pairings, SearchResult, Census, Figure, TurnOrder, FinishingOrder,
              GoFirstResult, RatedOption, RatedDecision, SolvedProgram>();
  make_value<LiveTable>([](const LiveTable& table) { return state_of(table.content.name); });
  make_value<LiveReport>([](const LiveReport& report) { return state_of(report.content.title); });
}

}  // namespace kybos::python
