#include "session/crew.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/arithmetic.hpp"

namespace kybos::web {

void Ledger::read(const std::string& text) {
  for (const auto& written : nlohmann::json::parse(text)) {
    Entry entry{written.at("name"),
                {written.at("first"), written.at("end")},
                {written.at("counts"), written.at("discarded")}};
    read_[{entry.name, entry.blocks.first}] = entry;
  }
}

std::string Ledger::written() const {
  auto entries = nlohmann::json::array();
  for (const auto& [name, blocks, tally] : added_) {
    entries.push_back({{"name", name},
                       {"first", blocks.first},
                       {"end", blocks.end},
                       {"counts", tally.counts()},
                       {"discarded", tally.discarded()}});
  }
  return entries.dump();
}

std::string Ledger::next_name(const Sampling& sampling, sample::Blocks blocks) {
  return fmt::format("{} {} {} {} {}", simulations_++, sampling.seed, sampling.trials, blocks.first,
                     blocks.end);
}

std::optional<Tally> Ledger::whole(const std::string& name, sample::Blocks blocks) const {
  Tally sum;
  for (std::uint64_t next = blocks.first; next < blocks.end;) {
    const auto found = read_.find({name, next});
    if (found == read_.end()) return {};
    sum = sum + found->second.tally;
    next = found->second.blocks.end;
  }
  return sum;
}

void Ledger::add(const std::string& name, sample::Blocks blocks, const Tally& tally) {
  added_.push_back({name, blocks, tally});
}

Tally Leader::timed(const sample::RollBlocks& roll, sample::Blocks blocks) {
  const auto before = Clock::now();
  Tally tally = roll(blocks);
  rolling_ += Clock::now() - before;
  return tally;
}

Tally Leader::tally(const Sampling& sampling, sample::Blocks blocks,
                    const sample::RollBlocks& roll) {
  const std::string name = ledger_.next_name(sampling, blocks);
  if (auto known = ledger_.whole(name, blocks)) return std::move(*known);
  if (blocks.end - blocks.first < 2) return roll(blocks);

  const Seconds before = rolling_;
  Tally tally = timed(roll, {blocks.first, blocks.first + 1});
  const sample::Blocks rest{blocks.first + 1, blocks.end};
  const Seconds expected = rolling_ + (rolling_ - before) * as_double(rest.end - rest.first);
  // A round does all that is not rolling twice more.
  const Seconds cost_of_round = 2 * (Clock::now() - start_ - rolling_);
  if (expected > patience_ + cost_of_round) throw NeedsHelp();

  tally = tally + timed(roll, rest);
  ledger_.add(name, blocks, tally);
  return tally;
}

Tally Hand::tally(const Sampling& sampling, sample::Blocks blocks, const sample::RollBlocks& roll) {
  const std::string name = ledger_.next_name(sampling, blocks);
  if (auto known = ledger_.whole(name, blocks)) return std::move(*known);
  const std::uint64_t count = blocks.end - blocks.first;
  if (count < 2) return roll(blocks);

  // With fewer blocks than workers, a spare worker repeats another's share, to have a tally.
  const std::uint64_t shares = std::min(shares_, count);
  const std::uint64_t share = share_ % shares;
  const sample::Blocks own{blocks.first + count * share / shares,
                           blocks.first + count * (share + 1) / shares};
  Tally tally = roll(own);
  ledger_.add(name, own, tally);
  has_rolled_ = true;
  return tally;
}

}  // namespace kybos::web
