#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

#include "base/arithmetic.hpp"
#include "base/budget.hpp"
#include "base/mention.hpp"
#include "base/parallel.hpp"
#include "sample/kernels.hpp"

namespace kybos::sample {

// Lends out columns. The last one returned is the next one lent, so it is still in the cache.
template <typename T>
class ColumnStore {
  struct alignas(64) Storage {
    std::array<T, batch_lanes + lane_slack> lanes{};
    ColumnStore* store = nullptr;
    Storage* next_free = nullptr;
  };

  struct GiveBack {
    void operator()(Storage* storage) const {
      storage->next_free = std::exchange(storage->store->free_, storage);
    }
  };

 public:
  // It goes back to its store when it ends.
  class Column {
   public:
    Column() = default;
    explicit Column(Storage* storage) : storage_(storage) {}

    [[nodiscard]] T* get() const { return storage_->lanes.data(); }
    explicit operator bool() const { return storage_ != nullptr; }

   private:
    std::unique_ptr<Storage, GiveBack> storage_;
  };

  explicit ColumnStore(const Control& control) : control_(control) {}
  ~ColumnStore() = default;
  ColumnStore(const ColumnStore&) = delete;
  ColumnStore& operator=(const ColumnStore&) = delete;

  Column borrow() {
    if (free_ == nullptr) make_one();
    Storage* const storage = free_;
    free_ = storage->next_free;
    return Column(storage);
  }

 private:
  [[gnu::noinline]] void make_one() {
    constexpr std::size_t check_every = 256;
    if (all_.size() % check_every == check_every - 1) {
      Budget(control_, ", or use the boost " + mention("engine"))
          .reserve(as_double(all_.size()) * sizeof(Storage) *
                   worker_count(control_, highest_count));
    }
    free_ = all_.emplace_back(std::make_unique<Storage>()).get();
    free_->store = this;
  }

  const Control& control_;
  std::vector<std::unique_ptr<Storage>> all_;
  Storage* free_ = nullptr;
};

constexpr std::size_t padded(std::size_t lanes) {
  return (lanes + lane_multiple - 1) / lane_multiple * lane_multiple;
}

}  // namespace kybos::sample
