// Which second looks a survey takes, and taking them as the workunits come by.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <span>
#include <vector>

#include "engine/base/fft.h"
#include "engine/base/workunit_header.h"
#include "sources/survey/catalogue.h"

namespace starsieve::survey {

// The looks that the sources need in one scan. `pictured` of them get waterfalls. A scan that has
// no workunit yet is taken to cover them all.
std::vector<Look> plan_looks(const Catalogue& catalogue, std::span<const Scan> scans,
                             std::int64_t scan, std::size_t pictured);

// For a scan that can be read only once: adds a look at each new tone of its latest workunit, and
// drops the least notable of such looks to keep within `most`.
void plan_own_looks(std::vector<Look>& looks, const Scan& scan, std::int64_t workunit,
                    std::size_t most);

// Whether the look is still to be taken, and this workunit of its scan is the one for it.
bool is_due(const Look& look, const Scan& scan, const WorkunitHeader& header);

// Those of the scan's looks that are due, now marked as done.
std::vector<Look*> claim_looks(std::span<Look> looks, const Scan& scan,
                               const WorkunitHeader& header);

// Any thread may call it.
class Looker {
 public:
  void take(std::span<Look* const> looks, const Scan& scan, const WorkunitHeader& header,
            std::span<const Sample> samples);

 private:
  std::shared_ptr<const Fft> fft_for(int length);

  std::mutex mutex_;
  int longest_ = 0;
  std::shared_ptr<const Fft> fft_;  // kept, since its tables cost as much as a transform
};

}  // namespace starsieve::survey
