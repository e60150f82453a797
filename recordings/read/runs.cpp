#include "recordings/read/runs.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace starsieve {

// A capture that states no frequency or time carries on from the one before.
std::optional<std::uint64_t> RunFinder::add(const Capture& capture) {
  const double jitter = std::max(1e-3, 2 / rate_);  // s; time stamps are rounded
  const std::uint64_t since = capture.first_sample - last_first_sample_.value_or(0);
  const double due = run_.time + static_cast<double>(since + capture.lost_samples) / rate_;
  const double time = capture.time.value_or(due);
  const double frequency = capture.frequency.value_or(run_.frequency);
  // Bridging must not turn a small file into endless work.
  constexpr double kLongestGap = 5;  // s
  constexpr std::uint64_t kMostBridgedPerHeld = 4;
  held_ += since;
  bridged_ += capture.lost_samples;
  const bool can_bridge = static_cast<double>(capture.lost_samples) <= kLongestGap * rate_ &&
                          bridged_ / kMostBridgedPerHeld <= held_;
  const bool goes_on = last_first_sample_ && frequency == run_.frequency && can_bridge &&
                       std::abs(time - due) <= jitter;
  if (!goes_on) held_ = bridged_ = 0;
  last_first_sample_ = capture.first_sample;
  run_ = {frequency, goes_on ? due : time};
  return goes_on ? std::optional(capture.lost_samples) : std::nullopt;
}

std::optional<std::vector<Run>> planned_runs(const Recording& recording) {
  if (!recording.end_sample) return std::nullopt;
  const std::vector<Capture>& captures = recording.captures;
  const std::uint64_t end = *recording.end_sample;
  RunFinder finder(recording.sample_rate.value_or(0));
  std::vector<Run> runs;
  for (std::size_t i = 0; i < captures.size() && (i == 0 || captures[i].first_sample <= end); ++i) {
    const std::optional<std::uint64_t> gap = finder.add(captures[i]);
    if (!gap) runs.push_back(finder.run());
    const std::uint64_t next = i + 1 < captures.size() ? captures[i + 1].first_sample : end;
    runs.back().samples +=
        gap.value_or(0) + std::min(next, end) - std::min(captures[i].first_sample, end);
  }
  return runs;
}

RunReader::RunReader(const Recording& recording, IndexRange channels)
    : stream_(recording.open_stream(recording, channels)),
      finder_(recording.sample_rate.value_or(0)) {
  if (const std::optional<Capture> first = stream_->next_capture()) {
    run_waits_ = !finder_.add(*first);
  }
}

std::optional<Run> RunReader::next_run() {
  skip(std::numeric_limits<std::uint64_t>::max());
  if (!run_waits_) return std::nullopt;
  run_waits_ = false;
  in_run_ = true;
  position_ = 0;
  return finder_.run();
}

template <typename Take>
std::uint64_t RunReader::advance(std::uint64_t most, Take take) {
  while (in_run_) {
    in_gap_ = gap_left_ > 0;
    const std::uint64_t count = in_gap_ ? std::min(most, gap_left_) : take(most);
    if (in_gap_) gap_left_ -= count;
    position_ += count;
    if (count > 0) return count;
    const std::optional<Capture> capture = stream_->next_capture();
    const std::optional<std::uint64_t> gap = capture ? finder_.add(*capture) : std::nullopt;
    gap_left_ = gap.value_or(0);
    in_run_ = gap.has_value();
    run_waits_ = capture && !gap;
  }
  return 0;
}

std::size_t RunReader::read(std::size_t most) {
  const std::size_t count = advance(most, [&](std::uint64_t size) { return stream_->read(size); });
  if (in_gap_) zeros_.resize(count);
  return count;
}

std::span<Sample> RunReader::samples(int signal) {
  return in_gap_ ? zeros_ : stream_->samples(signal);
}

void RunReader::skip(std::uint64_t count) {
  while (count > 0 && in_run_) {
    count -= advance(count, [&](std::uint64_t size) { return stream_->skip(size); });
  }
}

}  // namespace starsieve
