// Runs the CUDA screen on the first card, beside the judge.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>

#include "cuda/card_screen.h"
#include "cuda/runtime/devices.h"
#include "engine/judge/finders.h"
#include "engine/judge/waterfall.h"
#include "engine/screen/candidates.h"
#include "engine/screen/exact_screen.h"
#include "tests/cuda/harness.h"

namespace starsieve::gpu {

class Kernels : public testing::Test {
 protected:
  void SetUp() override {
    try {
      card = find_cards().front();
    } catch (const ScreenFailure& failure) {
      GTEST_SKIP() << failure.what();
    }
  }

  std::unique_ptr<Screen> screen_for(const SearchInput& input) {
    return make_card_screen(input, control, options,
                            std::make_shared<Workspace>(std::make_shared<OpenCard>(card)));
  }

  // Also passes the cross-check, or it would throw.
  Search search_as_the_judge_does(const SearchInput& input) {
    Search exact;
    exact.run(input, *make_exact_screen(input, 1));
    Search screened;
    const auto screen = screen_for(input);
    screened.run(input, *screen);
    uses = stage_uses(*screen);
    for (const Kind kind : kKinds) {
      EXPECT_EQ(screened.state.reported[kind], exact.state.reported[kind]) << name_of(kind);
      EXPECT_TRUE(screened.state.best[kind] == exact.state.best[kind]) << name_of(kind);
    }
    EXPECT_TRUE(screened.signals == exact.signals);
    EXPECT_TRUE(screened.state == exact.state);
    return screened;
  }

  std::vector<Candidate> screen_once(const SearchInput& input, const Batch& batch) {
    const auto screen = screen_for(input);
    screen->submit(batch);
    std::vector<Candidate> candidates = screen->collect();
    uses = stage_uses(*screen);
    sort_and_merge(candidates);
    return candidates;
  }

  Card card;
  CudaOptions options = {.device = {}, .time_stages = true};
  RunControl control;
  std::map<std::string, std::uint64_t> uses;  // by the last screen
};

struct JudgedRow {
  double measure = kNoEstimate;
  std::vector<Detection> detections;
};

inline JudgedRow judge_row(const SearchInput& input, const RowId& id) {
  SearchState state;
  state.gaussian_fitted = true;
  StepFindings findings(input.plan, id.step, state);
  const int row = static_cast<int>(id.row);
  const bool spectrum = is_found_in_spectra(id.kind);
  Waterfall waterfall(input);
  waterfall.start_step(findings.step, std::span(&row, spectrum ? 0 : 1));
  const std::span<const double> values = spectrum ? waterfall.spectrum(row) : waterfall.series(row);

  double measure = kNoEstimate;
  if (id.kind == Kind::spike) {
    measure = find_spikes(findings, row, values);
  } else if (id.kind == Kind::autocorr) {
    measure = find_autocorrs(findings, row, values, input.fft);
  } else if (id.kind == Kind::gaussian) {
    find_gaussians(findings, row, values);
    measure = gaussian_contrast(findings.shape.gaussian, values);
  } else {
    const Segments& segments = findings.shape.segments;
    for (int i = 0; i < segments.count; ++i) {
      const std::span<const double> part = values.subspan(segments.start(i), segments.length);
      const Segment segment{row, segments.start(i), part, mean_of(part)};
      measure =
          std::max(measure, id.kind == Kind::pulse ? find_pulse(findings, segment, {}, RunControl())
                                                   : find_triplets(findings, segment));
    }
  }
  return {measure, findings.detections};
}

}  // namespace starsieve::gpu
