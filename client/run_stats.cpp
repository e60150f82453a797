#include "client/run_stats.h"

#include <fmt/core.h>

#include <algorithm>

namespace starsieve {

void RunStats::add_backend(const std::string& name) {
  if (std::find(backends.begin(), backends.end(), name) == backends.end()) backends.push_back(name);
}

void RunStats::add_stages(std::span<const StageTime> times) {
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

void RunStats::add(const RunStats& other) {
  for (const std::string& name : other.backends) add_backend(name);
  add_stages(other.stages);
  for (const auto count : {&RunStats::fallbacks, &RunStats::steps}) this->*count += other.*count;
  for (const auto count : {&SearchStats::batches, &SearchStats::rows, &SearchStats::nominated,
                           &SearchStats::judged, &SearchStats::probes}) {
    search.*count += other.search.*count;
  }
  for (const auto time :
       {&SearchStats::screen_seconds, &SearchStats::judge_seconds, &SearchStats::probe_seconds}) {
    search.*time += other.search.*time;
  }
  for (const auto time :
       {&RunStats::read_seconds, &RunStats::flatten_seconds, &RunStats::setup_seconds,
        &RunStats::checkpoint_seconds, &RunStats::write_seconds}) {
    this->*time += other.*time;
  }
}

std::string format_stats(const RunStats& stats, std::size_t threads, double total_seconds) {
  std::string text;
  const auto line = [&](std::string_view name, const auto& value) {
    text += fmt::format("{}: {}\n", name, value);
  };
  const auto time = [&](std::string_view name, double seconds) {
    text += fmt::format("{}_seconds: {:.3f}\n", name, seconds);
  };
  std::string backends;
  for (const std::string& name : stats.backends) backends += (backends.empty() ? "" : "; ") + name;

  line("backends", backends.empty() ? "none" : backends);
  line("fallbacks", stats.fallbacks);
  line("threads", threads);
  line("steps", stats.steps);
  line("batches", stats.search.batches);
  line("rows", stats.search.rows);
  line("nominated", stats.search.nominated);
  line("judged", stats.search.judged);
  line("probes", stats.search.probes);
  time("read", stats.read_seconds);
  time("flatten", stats.flatten_seconds);
  time("setup", stats.setup_seconds);
  time("screen", stats.search.screen_seconds);
  for (auto [stage, seconds, uses] : stats.stages) {
    for (const char gap : {' ', '-'}) std::replace(stage.begin(), stage.end(), gap, '_');
    if (seconds > 0 || uses == 0) time("screen_" + stage, seconds);
    if (uses > 0) line("uses_" + stage, uses);
  }
  time("judge", stats.search.judge_seconds);
  time("probe", stats.search.probe_seconds);
  time("checkpoint", stats.checkpoint_seconds);
  time("write", stats.write_seconds);
  time("total", total_seconds);
  return text;
}

}  // namespace starsieve
