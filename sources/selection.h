// The signals that go into the page. It has room for only so many, however many there are.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "sources/grouped_result.h"

namespace starsieve::sources {

struct Source {
  std::size_t result = 0;  // in the order added
  Group group;
  Signal leader;
};

struct Row {
  std::size_t result = 0;
  std::shared_ptr<const Source> source;  // null for a best signal
  Signal signal;
  double strength = 0;
  bool leads = false;
  double cost = 0;  // rows are dropped from the dearest down; a leader is its group's cheapest
};

class Selection {
 public:
  explicit Selection(std::size_t most_rows) : most_rows_(most_rows) {}

  void add(const GroupedResult& grouped, std::size_t result);

  // Leaders first, in order of rank, and then the others by strength.
  std::vector<Row> take();

 private:
  void prune();

  std::size_t most_rows_;
  std::vector<Row> rows_;
};

}  // namespace starsieve::sources
