#include "client/run_stats.h"

#include <fmt/core.h>

#include <algorithm>

namespace starsieve {

void RunStats::add_backend(const std::string& name) {
  if (std::find(backends.begin(), backends.end(), name) == backends.end()) backends.push_back(name);
}

void RunStats::add(const RunStats& other) {
  for (const std::string& name : other.backends) add_backend(name);
  search.add(other.search);
  for (const auto count : {&RunStats::fallbacks, &RunStats::steps}) this->*count += other.*count;
  for (const auto time : {&RunStats::read_seconds, &RunStats::flatten_seconds,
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
  time("setup", stats.search.setup_seconds);
  time("screen", stats.search.screen_seconds);
  for (auto [stage, seconds, uses, is_timed] : stats.search.stages) {
    for (const char gap : {' ', '-'}) std::replace(stage.begin(), stage.end(), gap, '_');
    if (is_timed) time("screen_" + stage, seconds);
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
