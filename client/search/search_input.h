// What the judge and every screen work from. It never changes once made.
#pragma once

#include <span>
#include <vector>

#include "client/data/workunit_header.h"
#include "client/search/plan.h"

namespace starsieve {

struct SplitComplex {
  explicit SplitComplex(std::size_t size = 0) : re(size), im(size) {}
  std::size_t size() const { return re.size(); }

  std::vector<double> re;
  std::vector<double> im;
};

struct SearchInput {
  SearchInput(const WorkunitHeader& header, std::span<const Sample> samples);

  const SearchPlan plan;
  const SplitComplex flat;  // the samples, with their baseline flattened
  const double mean_power;  // of one flattened sample; a bin of length N holds N times it
};

}  // namespace starsieve
