#include "exact/readings.hpp"

#include <algorithm>
#include <utility>

namespace kybos::exact {
namespace {

using program::Measure;
using program::RankRange;
using program::Shape;

bool has_shape(const BoundHand& hand) { return !hand.hidden && !hand.shown; }

bool is_stream(const BoundHand& hand) {
  return !has_shape(hand) || (hand.shape != Shape::sets && hand.shape != Shape::clamp &&
                              std::ranges::all_of(hand.operands, is_stream));
}

bool goes_by_rank(Shape shape) {
  return shape == Shape::keep_highest || shape == Shape::keep_lowest ||
         shape == Shape::drop_highest || shape == Shape::drop_lowest || shape == Shape::nth;
}

bool reads(const BoundHand& hand, std::size_t slot) {
  return hand.hidden == slot || std::ranges::any_of(hand.operands, [&](const BoundHand& each) {
           return reads(each, slot);
         });
}

// How many of the ranks from `first` up to but not including `end` are among these.
Value ranks_within(RankRange ranks, Value first, Value end) {
  return std::max<Value>(std::min(end, ranks.end) - std::max(first, ranks.skipped), 0);
}

}  // namespace

Readings::Readings(std::span<const HiddenDice* const> hidden, std::span<const Query> queries,
                   HandStore& hands)
    : queries_(queries), hands_(hands) {
  for (const HiddenDice* dice : hidden) {
    const auto is_asked = [&](const Query& query) { return reads(query.hand, dice->slot); };
    for (std::size_t i = 0; i < dice->kinds.size() && std::ranges::any_of(queries, is_asked); ++i)
      kinds_.push_back({dice, i});
  }
  width_ = kinds_.size();
  for (const Query& query : queries) {
    if (is_stream(query.hand))
      add_reading(query.hand, query.measure, highest_value, query);
    else
      collect(query.hand, highest_value, query);
  }
}

// Finds the largest parts of the hand that can be read as they are dealt.
void Readings::collect(const BoundHand& hand, Value most, const Query& query) {
  if (is_stream(hand) || (hand.shape == Shape::sets && is_stream(hand.operands[0]))) {
    add_reading(hand, Measure::dice, most, query);
    return;
  }
  const RankRange ranks = goes_by_rank(hand.shape) ? ranks_of(hand.shape, hand.first) : RankRange{};
  for (const BoundHand& operand : hand.operands)
    collect(operand, ranks.from_top ? ranks.end : highest_value, query);
}

void Readings::add_reading(const BoundHand& hand, Measure measure, Value most, const Query& query) {
  if (const Reading* known = reading_for(hand, measure)) {
    Value& needed = readings_[static_cast<std::size_t>(known - readings_.data())].most;
    needed = std::max(needed, most);
    return;
  }
  const bool of_group_sizes = !is_stream(hand);
  const std::size_t stream = stream_for(of_group_sizes ? hand.operands[0] : hand);
  readings_.push_back({&hand, measure, stream, of_group_sizes, most, width_, query.place});
  width_ += measure == Measure::straight ? 2 : 1;  // The longest run, and the one that is under way
}

const Readings::Reading* Readings::reading_for(const BoundHand& hand, Measure measure) const {
  const auto found = std::ranges::find_if(readings_, [&](const Reading& each) {
    return each.measure == measure && *each.hand == hand;
  });
  return found == readings_.end() ? nullptr : &*found;
}

std::size_t Readings::stream_for(const BoundHand& hand) {
  for (std::size_t i = 0; i < streams_.size(); ++i) {
    if (*streams_[i].hand == hand) return i;
  }
  Stream stream{&hand};
  if (hand.shown)
    stream.sizes = {std::ssize(hands_[*hand.shown]), std::ssize(hands_[*hand.shown])};
  else if (hand.hidden)
    add_kinds(stream);
  else
    add_shape(stream);
  streams_.push_back(std::move(stream));
  return streams_.size() - 1;
}

void Readings::add_kinds(Stream& stream) {
  for (std::size_t i = 0; i < kinds_.size(); ++i) {
    if (kinds_[i].dice->slot == stream.hand->hidden) stream.operands.push_back(i);
  }
  stream.sizes = {highest_value, 0};
  for (const HiddenDice::Start& start : kinds_[stream.operands[0]].dice->starts) {
    Value size = 0;
    for (const Value count : start.counts) size += count;
    stream.sizes = hull(stream.sizes, {size, size});
  }
}

void Readings::add_shape(Stream& stream) {
  const BoundHand& hand = *stream.hand;
  for (const BoundHand& operand : hand.operands) {
    stream.operands.push_back(stream_for(operand));
    const syntax::Range sizes = streams_[stream.operands.back()].sizes;
    stream.sizes = {stream.sizes.low + sizes.low, stream.sizes.high + sizes.high};
  }
  if (hand.shape == Shape::join) return;
  const syntax::Range from = streams_[stream.operands[0]].sizes;
  stream.sizes = {0, from.high};
  if (!goes_by_rank(hand.shape)) return;
  RankRange ranks = ranks_of(hand.shape, hand.first);
  stream.sizes = {ranks_within(ranks, 0, from.low), ranks_within(ranks, 0, from.high)};
  if (!ranks.from_top && from.low == from.high) {
    ranks = {true, from.low - std::min(ranks.end, from.low),
             from.low - std::min(ranks.skipped, from.low)};
  }
  stream.ranks = ranks;
  stream.column = width_++;
}

std::vector<Value> Readings::shown_values() const {
  std::vector<Value> values;
  for (const Stream& stream : streams_) {
    if (stream.hand->shown)
      std::ranges::copy(hands_[*stream.hand->shown], std::back_inserter(values));
  }
  return values;
}

std::vector<Readings::Guess> Readings::guesses() const {
  std::vector<Guess> all;
  for (const Stream& stream : streams_) {
    if (stream.ranks && !stream.ranks->from_top)
      all.push_back({stream.column, streams_[stream.operands[0]].sizes});
  }
  return all;
}

void Readings::start_value(Value value) {
  follows_neighbour_ = value_ && *value_ - 1 == value;
  value_ = value;
  for (Stream& stream : streams_) {
    if (stream.hand->shown) stream.count = std::ranges::count(hands_[*stream.hand->shown], value);
  }
}

bool Readings::flow(Stream& stream, std::span<const Value> counts, Values& row) const {
  const BoundHand& hand = *stream.hand;
  if (hand.shown) return true;
  Value count = 0;
  for (const std::size_t operand : stream.operands)
    count += hand.hidden ? counts[operand] : streams_[operand].count;
  stream.count = count;
  if (hand.hidden) return true;
  if (const auto& ranks = stream.ranks) {
    Value& rank = row[stream.column];
    if (ranks->from_top) {
      stream.count = ranks_within(*ranks, rank, rank + count);
      rank = std::min(rank + count, ranks->end == highest_value ? ranks->skipped : ranks->end);
      return true;
    }
    stream.count = ranks_within(*ranks, rank - count, rank);
    return (rank -= count) >= 0;
  }
  if (hand.shape == Shape::only && (*value_ < hand.first || *value_ > hand.second))
    stream.count = 0;
  if (hand.shape == Shape::unique) stream.count = std::min<Value>(count, 1);
  if (hand.shape == Shape::without) {
    stream.count =
        std::max<Value>(streams_[stream.operands[0]].count - streams_[stream.operands[1]].count, 0);
  }
  return true;
}

bool Readings::take(std::span<const Value> counts, Values& row) {
  for (std::size_t kind = 0; kind < counts.size(); ++kind) row[kind] -= counts[kind];
  for (Stream& stream : streams_) {
    if (!flow(stream, counts, row)) return false;
  }
  for (const Reading& reading : readings_) {
    const Value count = streams_[reading.stream].count;
    Value& read = row[reading.column];
    switch (reading.measure) {
      case Measure::total: read = reading.place->fit(read + Wide{count} * *value_); break;
      case Measure::size: read += count; break;
      case Measure::straight: {
        Value& run = row[reading.column + 1];
        run = count == 0 ? 0 : (follows_neighbour_ ? run : 0) + 1;
        read = std::max(read, run);
        break;
      }
      case Measure::dice:
        if (count == 0) break;
        read = reading.of_group_sizes ? hands_.with(read, count, 1, reading.most)
                                      : hands_.with(read, *value_, count, reading.most);
        break;
    }
  }
  return true;
}

bool Readings::has_run_dry(const Stream& stream, Row row) const {
  const BoundHand& hand = *stream.hand;
  if (hand.shown) return hands_[*hand.shown].empty() || hands_[*hand.shown].back() >= *value_;
  if (hand.hidden)
    return std::ranges::all_of(stream.operands, [&](std::size_t kind) { return row[kind] == 0; });
  if (stream.ranks && stream.ranks->from_top && row[stream.column] >= stream.ranks->end)
    return true;
  if (hand.shape == Shape::only && hand.first >= *value_) return true;
  const std::size_t sources = hand.shape == Shape::join ? stream.operands.size() : 1;
  return std::ranges::all_of(std::span(stream.operands).first(sources), [&](std::size_t operand) {
    return has_run_dry(streams_[operand], row);
  });
}

bool Readings::is_finished(Row row) const {
  const auto is_read = [&](const Reading& reading) {
    return has_run_dry(streams_[reading.stream], row);
  };
  const auto is_settled = [&](const Stream& stream) {
    return !stream.ranks || stream.ranks->from_top ||
           has_run_dry(streams_[stream.operands[0]], row);
  };
  return std::ranges::all_of(readings_, is_read) && std::ranges::all_of(streams_, is_settled);
}

bool Readings::conclude(Values& row) const {
  std::fill_n(row.begin(), kinds_.size(), 0);
  for (const Reading& reading : readings_) {
    if (reading.measure == Measure::straight) row[reading.column + 1] = 0;
  }
  for (const Stream& stream : streams_) {
    if (stream.ranks && std::exchange(row[stream.column], 0) != 0 && !stream.ranks->from_top)
      return false;
  }
  return true;
}

std::vector<Value> Readings::answers(Row row) const {
  const auto collected = [&](const BoundHand& hand) {
    const Reading* reading = reading_for(hand, Measure::dice);
    return reading != nullptr ? std::optional(row[reading->column]) : std::nullopt;
  };
  std::vector<Value> values;
  for (const Query& query : queries_) {
    values.push_back(is_stream(query.hand) ? row[reading_for(query.hand, query.measure)->column]
                                           : answer(query, collected, hands_));
  }
  return values;
}

}  // namespace kybos::exact
