// Names the workunits of one recording, gives them their headers, and writes them.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "recordings/split_header.h"
#include "recordings/split_options.h"

namespace starsieve {

class WorkunitFolder {
 public:
  WorkunitFolder(const SplitOptions& options, const Recording& recording);

  // Returns its settings. Throws InputError if the worker would refuse such a workunit.
  AnalysisSettings check(const Stretch& stretch) const;
  // The workunits written from now on differ from this one only in frequency.
  void begin_stretch(const Stretch& stretch);
  void write(const Stretch& stretch, int channel, std::string_view packed);

  int stretches() const { return stretches_; }
  std::int64_t workunits() const { return workunits_; }

 private:
  WorkunitHeader header_for(const Stretch& stretch) const;

  const SplitOptions& options_;
  Telescope telescope_;
  std::string prefix_;
  AnalysisSettings settings_;
  int stretches_ = 0;
  std::int64_t workunits_ = 0;
};

}  // namespace starsieve
