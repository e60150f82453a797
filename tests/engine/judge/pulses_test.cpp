#include <gtest/gtest.h>

#include <algorithm>

#include "tests/engine/judge/rows.h"
#include "tests/engine/small_header.h"

namespace starsieve {
namespace {

struct PlainFold {
  double period;
  double height;
  double bar;
  int terms;
  std::vector<double> sums;

  double score() const { return (height - 1) / (bar - 1); }
};

// In the order of the rule.
std::vector<PlainFold> every_fold(const std::vector<double>& v, double threshold) {
  const int length = static_cast<int>(v.size());
  const int depths = length < 32 ? 1 : static_cast<int>(std::log2(length)) - 3;
  std::vector<PlainFold> folds;
  for (const auto& [copies, top, bottom] : {std::array{3, 2 * length / 3, length / 2},
                                            {4, 3 * length / 4, 3 * length / 5},
                                            {5, 4 * length / 5, 4 * length / 6}}) {
    for (int p = top; p > bottom && p >= copies - 1; --p) {
      double period = p / (copies - 1.0);
      int m = static_cast<int>(period);
      std::vector<double> f(m);
      for (int i = 0; i < m * copies; ++i) {
        const int copy = i / m;
        f[i % m] += v.at(i % m + std::lround(copy * period));
      }
      for (int n = copies; n < copies << depths; n *= 2, period /= 2) {
        folds.push_back(
            {period, max_of(f) / n / mean_of(v), pulse_level(n, m, threshold) / n, n, f});
        for (int i = 0; i < m / 2; ++i) f[i] += f[i + (m + 1) / 2];
        f.resize(m /= 2);
      }
    }
  }
  return folds;
}

void expect_fold(const FirstStep& step, const Signal& pulse, const PlainFold& fold) {
  EXPECT_FLOAT_EQ(pulse.period, fold.period * step.findings.spectrum_seconds);
  EXPECT_FLOAT_EQ(pulse.peak_power, fold.height - 1);
  EXPECT_FLOAT_EQ(pulse.snr, (fold.height - 1) * std::sqrt(fold.terms));
  EXPECT_FLOAT_EQ(pulse.thresh, (fold.bar - 1) * std::sqrt(fold.terms));
  EXPECT_EQ(pulse.len_prof, std::ssize(fold.sums));
  std::vector<std::uint8_t> pot;
  const auto [low, high] = std::minmax_element(fold.sums.begin(), fold.sums.end());
  for (const double sum : fold.sums) {
    pot.push_back(*high == *low ? 0 : static_cast<int>((sum - *low) / (*high - *low) * 255));
  }
  if (pulse.len_prof >= step.findings.settings.pulse_pot_length) pot.clear();
  EXPECT_EQ(pulse.pot, pot);
}

WorkunitHeader folding(int length) {
  WorkunitHeader header = small_header(synth::Motion::tracking, 2 * length, 2);
  header.analysis.pulse_thresh = 1;
  header.analysis.pulse_display_thresh = 0.1;
  header.analysis.pulse_min = 1;
  header.analysis.pulse_pot_length = 20;
  return header;
}

TEST(Pulses, ReportTheFoldFurthestOverItsBarWhileAnotherMayScoreBest) {
  int reports = 0;
  int disagreements = 0;
  for (const int length : {5, 7, 16, 31, 32, 33, 63, 64, 101, 128, 255, 300, 301, 515}) {
    SCOPED_TRACE(length);
    std::vector<double> v = noise_row(length, length);
    for (int i = 0; i < length; i += 4) v[i] += 1;
    const std::vector<PlainFold> folds = every_fold(v, 1);
    const auto highest = [&](auto measure) {
      return std::max_element(folds.begin(), folds.end(), [&](const auto& a, const auto& b) {
        return measure(a) < measure(b);
      });
    };
    const auto best =
        highest([](const PlainFold& fold) { return static_cast<float>(fold.score()); });
    const auto over = highest([](const PlainFold& fold) { return fold.height - fold.bar; });

    FirstStep step(folding(length));
    EXPECT_FLOAT_EQ(find_pulse(step.findings, {1, 10, v, mean_of(v)}, {}, {}), best->score());
    ASSERT_EQ(step.findings.detections.size(), (best->score() > 0.1) + (best->score() > 1) + 0U);
    for (const Detection& found : step.findings.detections) {
      expect_fold(step, found.signal, found.reported ? *over : *best);
      EXPECT_FLOAT_EQ(found.score, found.reported ? kNoScore : best->score());
      const int middle = 10 + length / 2;
      EXPECT_NEAR(step.position_of(found.signal), middle + 0.5, 1e-3);
      reports += found.reported;
      disagreements += found.reported && over != best;
    }
  }
  EXPECT_GT(disagreements, 0);
  EXPECT_GT(reports, disagreements);
}

TEST(Pulses, ThatTieGiveTheFirstFold) {
  std::vector<double> v(30);
  v[0] = 30;  // every period of 3 copies and 8 phases holds it alike
  FirstStep step(folding(30));
  find_pulse(step.findings, {1, 0, v, 1}, {}, {});
  ASSERT_EQ(step.findings.detections.size(), 2U);
  for (const Detection& found : step.findings.detections) {
    EXPECT_FLOAT_EQ(found.signal.period, 8.5 * step.findings.spectrum_seconds);
  }
}

TEST(Pulses, AreFoldedOnlyWithinTheFocus) {
  std::vector<double> v(30);
  v[0] = v[10] = v[20] = 10;
  FirstStep step(folding(30));
  const auto score = [&](int lowest_p, int highest_p) {
    return find_pulse(step.findings, {1, 0, v, 1}, std::array{FoldFocus{0, 0, lowest_p, highest_p}},
                      {});
  };
  EXPECT_EQ(score(20, 20), score(0, 30));
  EXPECT_LT(score(0, 19), score(20, 20));
  EXPECT_EQ(score(25, 30), kNoEstimate);
}

}  // namespace
}  // namespace starsieve
