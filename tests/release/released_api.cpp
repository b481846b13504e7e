// A program written against kybos 1.0, which uses all of its C++ API. It must build and pass with
// every later release, so it is never edited.

#include <cmath>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <kybos/kybos.hpp>
#include <sstream>

namespace {

using namespace kybos;
using Path = std::filesystem::path;

void require(bool holds, int line) {
  if (holds) return;
  std::cerr << "The check on line " << line << " failed.\n";
  std::exit(1);
}
#define REQUIRE(...) require((__VA_ARGS__), __LINE__)

bool near(double a, double b) { return std::abs(a - b) <= 1e-6 * std::abs(b); }

Path file_with(const Path& path, const std::string& text) {
  std::ofstream(path) << text;
  return path;
}

template <typename Call>
Error error_of(Call call) {
  try {
    call();
  } catch (const Error& error) {
    return error;
  }
  std::cerr << "An error was expected.\n";
  std::exit(1);
}

std::vector<std::vector<Cell>> rows_of(const Table& table) {
  std::vector<std::vector<Cell>> rows;
  const RowSink sink = [&](const std::vector<Cell>& row) {
    rows.push_back(row);
    return true;
  };
  table.fill(sink);
  return rows;
}

void numbers_and_errors() {
  REQUIRE(fraction(Integer(2), Integer(6)) == Rational(1, 3) && to_double(Rational(1, 4)) == 0.25);
  REQUIRE(parse_number("1_000") == 1000);
  const Error typo = error_of([] { parse("d6 + foo"); });
  REQUIRE(typo.kind() == Error::Kind::input && typo.position() == 5U);
  REQUIRE(std::string(Error(Error::Kind::io, "text", 3).what()) == "text");
  const Limits small{1000, 6e10, 1e13, 1e7, 100, 20};
  REQUIRE(small.memory < small.rows && small.work < small.rolls && small.nesting < small.length);
  REQUIRE(error_of([&] { distribution(parse("1000d6"), {.limits = small}); }).kind() ==
          Error::Kind::limit);
  REQUIRE(error_of([] { read_set("no such file"); }).kind() == Error::Kind::io);
  std::stop_source source;
  source.request_stop();
  const Control stopped{Limits{}, 1, source.get_token(), [](const Progress& progress) {
                          REQUIRE(progress.fraction >= 0 && progress.detail.size() < 1000);
                        }};
  REQUIRE(stopped.threads == 1 && stopped.stop.stop_requested() && bool(stopped.progress));
  REQUIRE(error_of([&] { simulate(parse("d6"), {}, stopped); }).kind() == Error::Kind::stopped);
}

void distributions() {
  const Expression roll = parse("(n)d6", ParseOptions{.depth = 3, .values = {{"n", 2}}}, Limits{});
  REQUIRE(roll.text() == "(n)d6" && roll.notation() == "2d6" && roll.options().depth == 3);
  REQUIRE(!roll.describe().empty() && roll.notes().empty());
  const Distribution two = distribution(roll, Control{});
  REQUIRE(two.size() == 11 && two.end() - two.begin() == 11 && two.total() == 36);
  REQUIRE(*two.begin() == Outcome{.value = 2, .weight = 1} && two.weight(7) == 6);
  REQUIRE(two.probability(7) == Rational(1, 6) && two.at_least(11) == two.at_most(3));
  REQUIRE(two.min() == 2 && two.max() == 12 && two.quantile(Rational(1, 2)) == 7);
  REQUIRE(two.mean() == 7 && two.variance() == Rational(35, 6));
  REQUIRE(distance(Distribution({{1, 1}, {2, 1}}), distribution(parse("d4"))) == Rational(1, 2));
}

void simulations(const Path& folder) {
  const Expression die = parse("d6");
  const Sampling whole{.trials = 200'000, .seed = 7, .engine = Engine::vector, .shard = {}};
  const Tally tally = simulate(die, whole);
  REQUIRE(tally.trials() == 200'000 && tally.counts().size() == 6 && tally.count(7) == 0);
  REQUIRE(Tally() + tally == tally && whole.shard == Shard{.index = 1, .count = 1});
  const Value single = roll(die, {1, 7, Engine::boost})[0];
  REQUIRE(simulate(die, {1, 7, Engine::boost}) == Tally({{single, 1}}));
  REQUIRE(random_seed() < 1'000'000'000'000'000U);
  const std::vector<Path> files{folder / "1.json", folder / "2.json"};
  for (std::uint64_t part = 1; part <= 2; ++part)
    simulate_saving({die}, {200'000, 7, Engine::vector, {part, 2}}, files[part - 1], false);
  const Simulation loaded = load_simulations(files[1], Limits{})[0];
  REQUIRE(loaded.roll.text() == "d6" && loaded.sampling.shard.index == 2);
  REQUIRE(merge(files, false, Limits{})[0].tally == tally);
  REQUIRE(rows_of(reports::merge(files, false, {}).table("counts")).size() == 6);
  REQUIRE(trials_for_precision(die, 0.01, 0.05, whole) > 20'000);
}

void tests() {
  const Distribution d6 = distribution(parse("d6"));
  const Tally red({{1, 42}, {2, 35}, {3, 47}, {4, 37}, {5, 43}, {6, 36}});
  const Fit fit = chi_square(red, d6, 0.01);
  REQUIRE(near(fit.statistic, 2.8) && fit.df == 5 && near(fit.p_value, 0.7307864865887586));
  REQUIRE(near(std::exp(fit.log_p), fit.p_value) && fit.impossible.empty());
  REQUIRE(fit.method == Method::chi_square && fit.verdict == Verdict::consistent);
  const Bin bin = fit.bins[0];
  REQUIRE(bin.low == 1 && bin.high == 1 && bin.observed == 42 && near(bin.expected, 40));
  REQUIRE(to_string(Verdict::rejected) == "rejected" && to_string(Method::exact) == "exact");
  REQUIRE(to_string(Verdict::too_few_rolls) == "too few rolls");
  REQUIRE(to_string(Method::simulated) == "simulated");
  const Interval bounds = interval(0, 50, 0.05);
  REQUIRE(bounds.low == 0 && near(bounds.high, 1 - std::pow(0.025, 0.02)));
  REQUIRE(near(holm({0.01, 0.04})[0], 0.02));
  const TestOptions g{.alpha = 0.05, .statistic = Statistic::g, .trials = 999, .seed = 1};
  REQUIRE(near(test_counts(red, d6, g).statistic, 2.7748478802768837));
  const Transitions alternating{{{1, 2}, 20}, {{2, 1}, 19}};
  REQUIRE(test_order(Tally({{1, 20}, {2, 20}}), alternating, {0.05, Statistic::pearson, 999, 1})
              .verdict == Verdict::rejected);
  const Distribution d20 = distribution(parse("d20"));
  const PowerOptions usual{.alpha = 0.05, .power = 0.8};
  REQUIRE(rolls_needed(d20, 0.1, usual) == 2056);
  REQUIRE(rolls_needed(d20, distribution(parse("d{1..10:11,11..20:9}")), usual) == 2056);
  REQUIRE(std::abs(detectable_bias(d20, 2056, usual) - 0.1) < 1e-3);
}

void sets() {
  const DiceSet set("mine",
                    {Die("Red", std::vector<Value>{1, 4, 4, 4, 4, 4}),
                     Die("Green", Distribution({{2, 3}, {5, 3}})), Die("Blue", parse("d{3:5,6}"))});
  REQUIRE(set.name() == "mine" && set.size() == 3 && set.end() - set.begin() == 3);
  REQUIRE(set.names()[1] == set[1].name() && set.index("blue") == 2);
  REQUIRE(set[0].faces() == "1 4 4 4 4 4");
  const CatalogEntry entry = catalog_entries().front();
  REQUIRE(catalog(entry.name).size() > 1 && !entry.title.empty() && !entry.sources.empty());

  const Duel first = duel(set[1].roll(), set[0].roll(), Match{.dice = 1, .rounds = 1});
  REQUIRE(first == Duel{.win = Rational(7, 12), .tie = 0, .loss = Rational(5, 12)});
  REQUIRE(first.won(Rule::majority) && !first.reversed().won(Rule::margin));
  REQUIRE(distribution(first).probability(1) == first.win);
  const WinMatrix wins = win_matrix(set);
  REQUIRE(wins.rows() == 3 && wins.columns() == 3 && wins.duel(1, 0) == first && wins.beats(1, 0));
  REQUIRE(wins.win()(1, 0) - wins.loss()(1, 0) == wins.payoff()(1, 0) && wins.tie()(1, 0) == 0);
  REQUIRE(win_matrix(set, catalog("efron"), {2, 1}).columns() == 4);

  const Structure found = structure(wins, Rule::margin);
  REQUIRE(!found.transitive && found.three_cycles == 1 && found.complete);
  const Cycle cycle = found.cycles.at(0);
  REQUIRE(cycle.dice.size() == 3 && found.strongest->least_win == Rational(7, 12));
  const Flip flip = flips(win_matrices(set, 2), Rule::margin).at(0);
  REQUIRE(flip.a == 0 && flip.b == 1 && flip.dice == 2 && flip.winner == 0U);
  const CounterOptions one{.opponents = 1, .dice = {1}, .rule = Rule::margin};
  const Answer answer = answers(set, one).at(0);
  REQUIRE(answer.opponents[0] == 0 && answer.die == 1U && answer.dice == 1);
  const Coverage covered = coverage(set, one);
  REQUIRE(answer.least_win == first.win && covered.choices == 3 && covered.answered == 3);
  const DiceSet coins("coins", {{"a", parse("d2")}, {"b", parse("d2")}});
  const Share share = contest(coins, ContestOptions{.match = {}, .lowest = true})[0];
  REQUIRE(share.outright == Rational(1, 4) && share.shared == Rational(1, 2));

  REQUIRE(play(parse("2"), parse("1"), {1, 3}, {10}).count(1) == 10);
  const Player green{.dice = set, .strategy = {0, 1, 0}};
  const Player red{set, {1, 0, 0}};
  REQUIRE(duel(green, red) == first && play(green, red, {}, {100}).count(0) == 0);
}

void games_and_files(const Path& folder) {
  const Reading<Payoffs> morra = read_payoffs(file_with(folder / "game", "2,-3\n-3,4\n"), Limits{});
  REQUIRE(morra.content.rows.size() == 2 && morra.content.columns.size() == 2);
  const RationalMatrix payoff = morra.content.matrix;
  const Solution solution = solve(payoff);
  REQUIRE(solution.value == Rational(-1, 12) && solution.complete && !morra.understood.empty());
  const Strategy best{Rational(7, 12), Rational(5, 12)};
  REQUIRE(solution.row[0] == best && solution.column[0] == best);
  REQUIRE(payoffs(payoff, best)[1] == solution.value && IntegerMatrix::Ones(2, 2).sum() == 4);
  REQUIRE(reports::game(morra.content).tables[0].name == "strategies");

  const Path grid = file_with(folder / "set", "1,2,3\n4,5,6\n");
  REQUIRE(read_set(grid, SetOptions{.layout = SetLayout::rows, .parse = {}}).content.size() == 2);
  REQUIRE(read_set(grid, {SetLayout::columns}, Limits{}).content.size() == 3);
  const Pairings read = read_pairings(file_with(folder / "pairs", "A beats B\n"), Limits{}).content;
  REQUIRE(read.names().size() == 2 && read.pairs()[0] == Pairings::Pair{0, 1});

  const LogOptions grouped{
      .layout = LogLayout::grouped, .columns = {"side"}, .group = "coin", .faces = {"H", "T"}};
  const RollLog log = read_rolls(file_with(folder / "log", "coin,side\na,H\na,T\na,T\n"), grouped);
  REQUIRE(!log.source.empty() && log.labels.size() == 2 && !log.typed && !log.understood.empty());
  const LoggedDie coin = log.dice.at(0);
  const LoggedFace tails = coin.faces.at(1);
  REQUIRE(coin.name == "a" && coin.transitions.size() == 2 && tails.label == "T");
  REQUIRE(tails.low == 2 && tails.high == 2 && tails.count == 2 && tails.line == 3);
  REQUIRE(LogLayout::list != LogLayout::columns && LogLayout::tally != LogLayout::rows);
  REQUIRE(typed_counts("4,5").typed && roll_log({1, 2, 2}).dice[0].faces[1].count == 2);
}

void designs(const Path& folder) {
  const Pairings ring({"A", "B", "C"}, {{0, 1}, {1, 2}, {2, 0}});
  REQUIRE(win_matrix(construct_tournament(ring)).beats(2, 0));
  REQUIRE(construct_munoz_perera(5).size() == 5 && construct_paley(7).size() == 7);
  REQUIRE(construct_cycle(3, 0.01).size() == 3 && near(best_cycle_win(4), 2.0 / 3));
  const RelabelOptions cubes{.min_face = 1, .sides = {6, 6}};
  REQUIRE(relabel(parse("2d6"), cubes)[1][1].faces() == "1 3 4 5 6 8");
  REQUIRE(count_relabelings(parse("2d6"), cubes) == 2);

  const DiceKind kind{.faces = 6, .max_value = 6, .sum = 21, .rule = Rule::margin};
  const Census counted = census(kind);
  REQUIRE(counted.dice == 32 && counted.tied_pairs == 125 && counted.cycles == 577);
  const std::vector<Triple> cycles = census_cycles(kind);
  REQUIRE(cycles.size() == 577 && sample_census(kind, 1000, 1).cycles < 1000);

  const SearchResult best = search_cycle(CycleSearch{.dice = 3,
                                                     .faces = 6,
                                                     .max_value = {},
                                                     .distinct = false,
                                                     .equal_sums = false,
                                                     .primes = false,
                                                     .reverses = false,
                                                     .rule = Rule::margin,
                                                     .time = 600,
                                                     .seed = 1});
  REQUIRE(best.found() && best.status == SearchStatus::proved_best && best.dice->size() == 3);
  REQUIRE(best.least_win == Rational(7, 12) && best.bound == best.least_win);
  REQUIRE(best.smallest_values && best.wrong_pairs == 0 && !reports::search(best).failed);
  const TournamentSearch search{.faces = 3,
                                .rule = Rule::margin,
                                .time = 600,
                                .seed = 1,
                                .sweeps = 0,
                                .symmetry = 0,
                                .save = folder / "search.json",
                                .resume = true};
  REQUIRE(search_tournament(ring, search).status == SearchStatus::best_found);
  REQUIRE(search_players(3, {.faces = 2}, 7).status == SearchStatus::impossible);
  REQUIRE(to_string(SearchStatus::out_of_time) == "out of time");
}

void commands() {
  const Expression d6 = parse("d6");
  const DiceSet set = catalog("rowett");
  const reports::Checking checking{
      .trials = 1000, .seed = 1, .alpha = 1e-4, .engine = Engine::boost};
  const reports::SimulateOptions against{.against = parse("d4"), .alpha = 1e-4};
  const reports::GameOptions game{
      .against = set, .match = {}, .strategy = "uniform", .checking = checking};
  const reports::FairOptions fair{.model = d6, .power = {}, .bias = 0.1, .trials = 99, .seed = 1};
  const auto has = [](const Report& report, const char* table, std::size_t rows) {
    return rows_of(report.table(table)).size() == rows;
  };
  REQUIRE(has(reports::dist({d6}), "distribution", 6));
  REQUIRE(has(reports::throws(d6, d6, 8), "throws", 5) && has(reports::same(d6, d6), "same", 1));
  REQUIRE(has(reports::roll({d6}, {4}), "rolls", 4));
  REQUIRE(reports::simulate({d6}, {1000}, against).rejected);
  REQUIRE(has(reports::matrix(set, {}, Rule::margin, checking), "pairs", 3));
  REQUIRE(has(reports::reversal(set, 2, Rule::margin, checking), "flips", 3));
  REQUIRE(has(reports::counter(set, {1}), "answers", 3));
  REQUIRE(has(reports::contest(set, {}, checking), "players", 3));
  REQUIRE(has(reports::game(set, game), "exploits", 3));
  REQUIRE(has(reports::fair(typed_counts("4,5,6,7,8,9"), fair), "faces", 6));
  REQUIRE(has(reports::power(d6, parse("d{1..5,6:1.1}")), "power", 1));
  REQUIRE(has(reports::power(d6, 0.1), "power", 1));
  REQUIRE(has(reports::relabel(parse("2d6")), "sets", 4));
  REQUIRE(has(reports::census({6, 6, 21}), "cycles", 577));
  REQUIRE(has(reports::dice(set), "dice", 3) && has(reports::catalog("efron"), "dice", 4));
  REQUIRE(reports::report(set, checking).parts.at(0).title == "rowett");
}

void writers(const Path& folder) {
  const Table table{.name = "mine",
                    .columns = {"a", "b", "c", "d", "e", "f", "g"},
                    .fill =
                        [](const RowSink& sink) {
                          sink({Cell(), true, Integer(3), Ways{.count = 2, .total = 8}, 1.5,
                                PValue{.log = 0}, std::string("=x")});
                        },
                    .on_request = false};
  const Report report{.title = "Mine",
                      .tables = {table},
                      .notes = {"A note."},
                      .rejected = false,
                      .failed = false,
                      .parts = {},
                      .presentation = {}};
  std::ostringstream csv;
  write_csv(csv, table);
  write_csv(csv, table, Numbers::fractions);
  REQUIRE(csv.str() ==
          "a,b,c,d,e,f,g\r\n,true,3,0.25,1.5,1,'=x\r\na,b,c,d,e,f,g\r\n,true,3,1/4,1.5,1,'=x\r\n");
  std::ostringstream rest;
  write_json(rest, {table}, Numbers::decimals);
  write_text(rest, report);
  write_text(rest, table);
  write_html(rest, report);
  REQUIRE(rest.str().find("\"d\": 0.25") != std::string::npos);
  REQUIRE(rest.str().find("A note.") != std::string::npos);
  write_folder(folder / "out", report);
  write_folder(folder / "out", report, Numbers::fractions);
  REQUIRE(exists(folder / "out/mine.csv") && exists(folder / "out/index.html"));
  const Figure figure = figures(reports::dist({parse("d6")})).at(0);
  REQUIRE(figure.name == "distribution" && !figure.title.empty() && !figure.caption.empty());
  REQUIRE(figure.svg.starts_with("<svg"));
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an exception fails the program, as it should
  const Path folder =
      std::filesystem::temp_directory_path() / ("kybos-" + std::to_string(random_seed()));
  create_directory(folder);
  numbers_and_errors();
  distributions();
  simulations(folder);
  tests();
  sets();
  games_and_files(folder);
  designs(folder);
  commands();
  writers(folder);
  remove_all(folder);
}
