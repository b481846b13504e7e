#include "readers/recorder.hpp"

#include <algorithm>
#include <map>

#include "base/arithmetic.hpp"
#include "table/cells.hpp"
#include "values/coding.hpp"

namespace kybos::readers {
namespace {

constexpr std::uint32_t most_dense = 128;
constexpr std::size_t most_pairs = 2'000'000;

// If most rolls are from one of these, it is the whole die, even if a face never came up.
const std::vector<std::vector<std::string>>& known_labels() {
  static const std::vector<std::vector<std::string>> sets{
      {"heads", "tails"}, {"head", "tail"}, {"h", "t"},
      {"kopf", "zahl"},   {"-", "0", "+"},  {"minus", "blank", "plus"}};
  return sets;
}

// The faces of a die are few, and alike, and every die shows some of them. The scraps of a chat are
// words too, but many come once, or have numbers or brackets, or belong to one column.
bool look_like_scraps(const std::vector<Recorder>& dice,
                      const std::map<std::string, LoggedFace>& all) {
  const auto how_many = [&](auto holds) {
    return std::ranges::count_if(all, [&](const auto& entry) { return holds(entry.second); });
  };
  const auto once = how_many([](const LoggedFace& face) { return face.count == 1; });
  const auto numbers = how_many(
      [](const LoggedFace& face) { return !Recorder::is_word(face) || is_digit(face.label[0]); });
  const auto numbered =
      how_many([](const LoggedFace& face) { return std::ranges::any_of(face.label, is_digit); });
  const auto bracketed = how_many([](const LoggedFace& face) {
    return face.label.find_first_of("()[]{}\"") != std::string::npos;
  });
  const auto label_of = [](const LoggedFace& face) { return lower(face.label); };
  const auto is_apart = [&](const Recorder& die) {
    return die.faces().size() > 1 && dice[0].faces().size() > 1 &&
           std::ranges::find_first_of(die.faces(), dice[0].faces(), {}, label_of, label_of) ==
               die.faces().end();
  };
  const auto size = std::ssize(all);
  return once == size || (once > 10 && 2 * once > size) || numbers > 3 ||
         (numbered > 3 && numbered < size) || bracketed > 0 ||
         (dice.size() > 1 && is_apart(dice[1]));
}

// The lowest and the highest. Only whole numbers come in bins.
std::optional<std::pair<Value, Value>> numerators_in(std::string_view cell, Value denominator) {
  if (denominator == 1) return cell_faces(cell);
  const std::optional<Rational> number = cell_number(cell);
  const auto face =
      number ? whole_value(Rational(*number * to_integer(denominator))) : std::nullopt;
  return face ? std::optional(std::pair{*face, *face}) : std::nullopt;
}

}  // namespace

LoggedFace& Recorder::learn(std::string_view cell, std::size_t line, const TableReader& reader) {
  const std::string text = clean(cell);
  const auto range = numerators_in(text, denominator_);
  if (!range && denominator_ == 1 && is_number(text))
    reader.fail_at(
        line,
        "{} is not a face. Faces are whole numbers that fit 64 bits, unless {} gives decimals.",
        quote(text), mention("model"));
  if (!range && (is_number(text) || cell_faces(text)))
    reader.fail_at(line, "{} is not a face of the model, whose faces are single multiples of {}.",
                   quote(text), decimal_text(number_of(1, denominator_)));
  const std::string meaning =
      range ? fmt::format("{} {}", range->first, range->second) : "'" + lower(text);
  const auto [entry, fresh] = meanings_.emplace(meaning, faces_.size());
  if (fresh) {
    const bool single = range && range->first == range->second;
    faces_.push_back({single ? decimal_text(number_of(range->first, denominator_)) : text,
                      range ? range->first : 1, range ? range->second : 0, 0, line});
  }
  if (const std::size_t number = small_number(cell); number < small_.size())
    small_[number] = entry->second;
  else
    spellings_.emplace(cell, entry->second);

  if (faces_.size() > stride_ && stride_ < most_dense) {
    const std::uint32_t wider = std::max(8U, 2 * stride_);
    std::vector<std::uint64_t> follows(std::size_t{wider} * wider);
    for (std::size_t i = 0; i < follows_.size(); ++i)
      follows[i / stride_ * wider + i % stride_] = follows_[i];
    follows_ = std::move(follows);
    stride_ = wider;
  }
  return faces_[entry->second];
}

std::uint32_t Recorder::face_spelled(std::string_view cell) {
  const auto found = spellings_.find(key_.assign(cell));
  return found == spellings_.end() ? unknown : found->second;
}

void Recorder::follow_rarely(std::uint32_t face) {
  lost_order_ = lost_order_ || others_.size() == most_pairs;
  if (!lost_order_) ++others_[std::uint64_t{previous_} << 32U | face];
}

LoggedDie Recorder::finish(const std::vector<std::string>& labels, const TableReader& reader) {
  std::map<std::string, Value> numbers;
  for (const std::string& label : labels) numbers.emplace(lower(label), numbers.size() + 1);
  for (LoggedFace& face : faces_) {
    if (labels.empty() && !is_word(face)) continue;
    const auto number = numbers.find(lower(face.label));
    if (labels.empty())
      reader.fail_at(face.line,
                     "{} is not a roll. Correct it, or start the line with // to leave it out.",
                     quote(face.label));
    if (number == numbers.end())
      reader.fail_at(face.line,
                     "{} is not one of the faces {}. If it is a face, list them all with {}.",
                     quote(face.label), printable(listing(labels)), mention("faces"));
    face.low = face.high = number->second;
    face.label = labels[number->second - 1];
  }
  LoggedDie die{.name = name_, .kind = kind_};
  const auto add = [&](std::size_t before, std::size_t after, std::uint64_t count) {
    if (count > 0 && !lost_order_)
      die.transitions[{faces_[before].low, faces_[after].low}] += count;
  };
  for (std::size_t i = 0; i < follows_.size(); ++i) add(i / stride_, i % stride_, follows_[i]);
  for (const auto& [pair, count] : others_) add(pair >> 32U, pair & unknown, count);
  die.faces = std::move(faces_);
  std::ranges::sort(die.faces, {}, &LoggedFace::low);
  const auto overlap = std::ranges::adjacent_find(
      die.faces, [](const LoggedFace& a, const LoggedFace& b) { return a.high >= b.low; });
  if (overlap != die.faces.end()) {
    reader.fail_at(std::max(overlap[0].line, overlap[1].line), "the faces {} and {} overlap.",
                   quote(overlap[0].label), quote(overlap[1].label));
  }
  return die;
}

std::vector<std::string> labels_of(const std::vector<Recorder>& dice,
                                   const std::vector<std::string>& given,
                                   const TableReader& reader) {
  if (!given.empty()) return given;
  std::map<std::string, LoggedFace> all;
  double rolls = 0;
  double words = 0;
  bool ordered = false;
  for (const Recorder& die : dice) {
    for (const LoggedFace& face : die.faces()) {
      const auto [entry, fresh] = all.emplace(lower(face.label), face);
      if (!fresh) entry->second.count += face.count;
      rolls += as_double(face.count);
      words += Recorder::is_word(face) ? as_double(face.count) : 0;
    }
    ordered = ordered || die.ordered();
  }
  const auto numbers = std::ranges::count_if(
      all, [](const auto& entry) { return !Recorder::is_word(entry.second); });
  if (ordered ? 2 * words <= rolls : 2 * numbers >= std::ssize(all)) return {};
  const auto covered = [&](const std::vector<std::string>& known) {
    double sum = 0;
    for (const std::string& label : known)
      sum += all.contains(label) ? as_double(all.at(label).count) : 0;
    return sum;
  };
  // Taken together, so that a mixture of H and heads is reported and does not make four faces.
  double known = 0;
  for (const auto& labels : known_labels()) known += covered(labels);
  if (known > 0.9 * rolls) return std::ranges::max(known_labels(), {}, covered);
  const bool are_scraps =
      all.size() == 1 || all.size() > 200 || (ordered && look_like_scraps(dice, all));
  std::vector<std::string> labels;
  for (const auto& [label, face] : all) {
    if (Recorder::is_word(face) && (are_scraps || characters(label) > 40))
      reader.fail_at(face.line,
                     "{} is not a roll. Name the column of the rolls with {}. If it is a face, "
                     "list them all with {}.",
                     quote(face.label), mention("column"), mention("faces"));
    // Among faces that each came up 15 times, one that came up once is far likelier a slip.
    if (ordered && face.count == 1 && rolls > 15 * as_double(all.size()))
      reader.fail_at(face.line, "{} comes up only once. If it is a face, list them all with {}.",
                     quote(face.label), mention("faces"));
    labels.push_back(label);
  }
  return labels;
}

}  // namespace kybos::readers
