#include "engine/judge/search_stats.h"

#include <algorithm>

namespace starsieve {

void SearchStats::add_stages(std::span<const StageTime> times) {
  for (const StageTime& time : times) {
    const auto known = std::find_if(stages.begin(), stages.end(), [&](const StageTime& ours) {
      return ours.stage == time.stage;
    });
    if (known == stages.end()) {
      stages.push_back(time);
    } else {
      known->seconds += time.seconds;
      known->uses += time.uses;
    }
  }
}

void SearchStats::add(const SearchStats& other) {
  for (const auto count : {&SearchStats::batches, &SearchStats::rows, &SearchStats::nominated,
                           &SearchStats::judged, &SearchStats::probes}) {
    this->*count += other.*count;
  }
  for (const auto time : {&SearchStats::setup_seconds, &SearchStats::screen_seconds,
                          &SearchStats::judge_seconds, &SearchStats::probe_seconds}) {
    this->*time += other.*time;
  }
  add_stages(other.stages);
}

}  // namespace starsieve
