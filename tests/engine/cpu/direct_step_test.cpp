#include "engine/cpu/direct_step.h"

#include <set>

#include "engine/judge/judge.h"
#include "engine/screen/candidates.h"
#include "engine/search/search.h"
#include "tests/engine/cpu/rig.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

// The strips' gates and the series' checks are all on this path.
TEST(DirectStep, NominatesTheRowsThatTheJudgeReportsAndFewOthers) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 1 << 18, 512);
  AnalysisSettings& settings = header.analysis;
  settings.spike_thresh = 9;
  settings.autocorr_fftlen = 512;
  settings.autocorr_thresh = 7;
  settings.gauss_power_thresh = 2;
  settings.gauss_peak_power_thresh = 0.5;
  settings.gauss_null_chi_sq_thresh = 1.2;
  settings.pulse_thresh = 9;
  settings.triplet_thresh = 3.5;
  const Bars bars{9, 7, 1, std::numeric_limits<float>::infinity(), true};
  Rig rig(header, bars);

  ThreadPool pool(1);
  SearchStats stats;
  SearchState state;
  state.gaussian_fitted = true;
  const Batch batch{0, 1, bars, {}};
  const JudgedBatch verdict =
      Judge(rig.input, pool, rig.control, stats).judge(batch, every_row(rig.plan, batch), state);
  std::set<RowId> reported;
  std::set<Kind> kinds;
  for (const Detection& found : verdict.detections) {
    if (!found.reported) continue;
    reported.insert({0, found.row, found.signal.kind});
    kinds.insert(found.signal.kind);
  }
  ASSERT_EQ(kinds.size(), kKinds.size());

  on_each_target([&] {
    FloatSpectra floats(rig.context);
    StripScreen strips(rig.context);
    DirectStep(rig.context, floats, strips).screen(0);
    std::set<RowId> nominated;
    for (const Candidate& candidate : rig.nominations.finish()) nominated.insert(candidate.id);
    EXPECT_TRUE(
        std::includes(nominated.begin(), nominated.end(), reported.begin(), reported.end()));
    EXPECT_LT(nominated.size(), 2 * reported.size());
  });
}

}  // namespace
}  // namespace starsieve::cpu
