#include "client/self_test.h"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <vector>

#include "client/messages.h"
#include "engine/search/search.h"
#include "engine/synth/headers.h"
#include "engine/synth/inject.h"
#include "engine/synth/noise.h"
#include "engine/synth/tone.h"

namespace starsieve {
namespace {

SearchInput make_self_test_input() {
  constexpr std::int64_t kSamples = std::int64_t{1} << 17;
  constexpr double kChirpLimit = 0.02;  // Hz/s
  constexpr double kOverThreshold = 1.3;
  constexpr double kToneDrift = 7;  // Hz/s, too fast for the five other finders
  constexpr double kToneAmplitude = 0.04;

  WorkunitHeader header = synth::make_header(synth::Motion::drifting, kSamples);
  synth::limit_chirps(header, kChirpLimit);
  header.analysis.max_signals = 10'000;
  header.analysis.tone_fft_len = 4096;
  header.analysis.tone_max_drift = kToneDrift;
  const SearchPlan plan(header);
  std::vector<Sample> samples = synth::make_noise(kSamples, 1);
  double offset = -0.35 * header.sample_rate;
  for (const Kind kind : kKinds) {
    synth::Injection signal{.kind = kind, .offset = offset};
    signal.power = kOverThreshold * synth::threshold_power(plan, signal);
    synth::inject(plan, signal, samples);
    offset += 0.17 * header.sample_rate;
  }
  synth::add_tone({header.sample_rate, -0.45 * header.sample_rate, kToneDrift}, kToneAmplitude,
                  samples);
  return {header, samples};
}

std::vector<Signal> of_kind(const SearchResult& result, Kind kind) {
  std::vector<Signal> found;
  std::copy_if(result.signals.begin(), result.signals.end(), std::back_inserter(found),
               [kind](const Signal& signal) { return signal.kind == kind; });
  return found;
}

bool compare_runs(const SearchResult& expected, const SearchResult& actual, std::ostream& out) {
  bool passed = actual.signals == expected.signals;
  for (const Kind kind : kAllKinds) {
    if (kind == Kind::blank) continue;
    const std::vector<Signal> wanted = of_kind(expected, kind);
    const std::vector<Signal> found = of_kind(actual, kind);
    const bool same =
        !wanted.empty() && found == wanted && actual.state.best[kind] == expected.state.best[kind];
    out << fmt::format("  {:<9} {:>3} of {:>3} found  {}\n", name_of(kind), found.size(),
                       wanted.size(), same ? "ok" : "WRONG");
    passed = passed && same;
  }
  return passed;
}

}  // namespace

bool run_self_test(const BackendOptions& backend, std::size_t threads, std::ostream& out) {
  const SearchInput input = make_self_test_input();
  Backends backends(backend);
  SearchOptions options = backends.search_options([](const std::string& message) { say(message); });
  SearchStats stats;
  bool started = false;
  options.threads = threads;
  options.stats = &stats;
  options.on_screen = [&](const std::string& name) {
    if (!started) out << "Self-test of " << name << ", against the judge\n" << std::flush;
    started = true;
  };
  // The tone finder runs first, so it is the one to find that there is no card.
  options.tone_fallback = [&started,
                           otherwise = options.tone_fallback](const ScreenFailure& failure) {
    const bool absent = !started && failure.cause == ScreenFailure::Cause::unavailable;
    return absent ? otherwise(failure) : ToneScreenMaker();
  };
  options.fallback = nullptr;

  bool passed = false;
  try {
    const SearchResult actual = search(input, options);
    passed = compare_runs(search(input, {.threads = threads}), actual, out);
    out << fmt::format("  {} of {} rows nominated\n", stats.nominated, stats.rows);
  } catch (const ScreenFailure& failure) {
    if (!started) throw;
    out << "  " << failure.what() << '\n';
  }
  out << (passed ? "Self-test passed.\n" : "Self-test FAILED.\n");
  return passed;
}

}  // namespace starsieve
