#include "engine/cpu/coarse_autocorrs.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include "engine/base/phasor.h"
#include "engine/cpu/kernels/fft.h"

namespace starsieve::cpu {
namespace {

// Up to this power in the ripple's transform, no sum of lags outgrows 16 bits.
constexpr int kHighestLagPeak = 4000;
// |near|² + |far|² of a lag of noise, over 32768.
constexpr float kUsualLagPower = 128;

// The band starts at bin `edge`. The bins before it lie a whole band further on, which for odd m
// turns them by half a turn.
void negate_before_edge(std::int16_t* ripple, Columns layout, std::int64_t edge) {
  const int within = static_cast<int>(edge & (layout.length() - 1));
  const bool flipped = (edge & layout.length()) != 0;
  const int edge_row = within / layout.width;
  for (int column = 0; column < layout.width; column += kBlock) {
    std::int16_t* first = ripple + layout.offset(flipped ? edge_row + 1 : 0, column);
    std::int16_t* end = ripple + layout.offset(flipped ? layout.rows : edge_row, column);
    std::transform(first, end, first, [](std::int16_t v) { return static_cast<std::int16_t>(-v); });
    std::int16_t* block = ripple + layout.offset(edge_row, column);
    for (int i = 0; i < kBlockSize; ++i) {
      const bool before = edge_row * layout.width + column + i % kBlock < within;
      if (before != flipped) block[i] = static_cast<std::int16_t>(-block[i]);
    }
  }
}

// In the ripple's units. docs/margins.md derives it.
double edge_error_of(const std::int16_t* ripple, Columns layout, std::int64_t edge,
                     int bins_a_rung) {
  double energy = 0;
  for (std::int64_t bin = edge - 2 * bins_a_rung; bin < edge + 2 * bins_a_rung; ++bin) {
    const std::int16_t* pair =
        ripple + layout.offset_of(static_cast<int>(bin & (layout.length() - 1)));
    const double size = std::max<int>({pair[0], pair[kBlock], 2 * kPowerUnit});
    energy += size * size * edge_weight(static_cast<int>(std::abs(bin - edge)), bins_a_rung);
  }
  return std::sqrt(energy);
}

using LagParts = std::array<float, 4>;  // near re, im, far re, im

float size_of_lag(const LagParts& lag) {
  return std::sqrt(lag[0] * lag[0] + lag[1] * lag[1]) +
         std::sqrt(lag[2] * lag[2] + lag[3] * lag[3]);
}

struct LagHistory {
  std::array<LagParts, kRateTaps> rungs;
  double excess = 0;  // of its highest |near| + |far| at a rung, over the bar

  LagParts at(const std::array<float, kRateTaps>& taps) const {
    LagParts sum{};
    for (int j = 0; j < kRateTaps; ++j) {
      // Left as a loop, this becomes one vector operation.
#pragma GCC unroll 1
      for (int part = 0; part < 4; ++part) sum[part] += taps[j] * rungs[j][part];
    }
    return sum;
  }
};

// The size of term m of the cosine transform, at a rate that moves the spectrum by `shift` bins. If
// it cannot reach `bar`, 0.
double term_size(const LagHistory& history, const std::array<float, kRateTaps>& taps, int m,
                 int length, double shift, double bar) {
  const LagParts lag = history.at(taps);
  if (size_of_lag(lag) < bar) return 0;
  const double turns = (0.5 - shift) * m / (2 * length);
  const Phasor a = phasor(turns);
  const Phasor b = phasor(turns + shift);
  return std::abs(lag[0] * a.re - lag[1] * a.im + lag[2] * b.re - lag[3] * b.im);
}

int term_at(int offset, Columns lags) {
  const int block = offset % (4 * lags.length()) / (2 * kBlockSize);
  const int q = block % lags.rows * lags.width + block / lags.rows * kBlock + offset % kBlock;
  return 2 * q + offset / (4 * lags.length());
}

}  // namespace

void CoarseAutocorrs::transform(RungSurvey& survey, const RateLadder& ladder, std::int64_t rung,
                                int t, RungLags& lags) {
  const StageClock::Scope scope(context_.clock, Stage::lag_transforms);
  const int length = survey.layout.length();
  const LagTables& tables = context_.tables.lags(length);
  const FourStepFft<std::int16_t>& fft = tables.transform.fft;
  std::int16_t* ripple = survey.ripple.data();
  // separate_lags reads one value past the end.
  std::int16_t* z = with_room(transformed_, 2 * length + kBlock);
  const auto edge = static_cast<std::int64_t>(ladder.shift_in_bins(static_cast<double>(rung), t));
  lags.edge_error = 2 * fft.gain * edge_error_of(ripple, fft.input, edge, 4 * t + 2);
  const double ripple_energy = survey.ripple_energy;
  const double expected = ripple_energy * length * fft.gain * fft.gain;
  const double of_tones = survey.ripple_of_tones;
  const double calm_share = 1 - of_tones / std::max({ripple_energy, of_tones, 1.0});
  const double largest = std::numbers::sqrt2 * 2 * std::max(survey.peak - kPowerUnit, kPowerUnit);

  lags.usable = false;
  double energy = 0;
  int peak = 0;
  for (const int parity : {0, 1}) {
    if (parity == 1) negate_before_edge(ripple, fft.input, edge);
    const PowerSummary summary =
        cpu::transform(tables.transform, ripple, largest, parity, z, scratch_);
    if (summary.peak > kHighestLagPeak || !keeps_energy(summary.total, expected, length, 0.6))
      return;
    const LagSummary separated =
        separate_lags(z, fft.output, parity, tables.twiddles[parity].data(),
                      static_cast<std::uint16_t>(most_lag_share() * kUsualLagPower),
                      lags.planes + parity * length);
    energy += separated.energy;
    peak = std::max(peak, separated.peak);
  }
  lags.peak = peak;
  lags.least_mean = least_lag_mean<double>(4 * fft.gain * kPowerUnit * length,
                                           calm_share * energy * 32768 / 2, length);
  lags.usable = true;
}

LagMargin<double> CoarseAutocorrs::margin_between(const RungLags& below, const RungLags& above,
                                                  int length, int t) const {
  return {std::min(below.least_mean, above.least_mean),
          std::max(below.edge_error, above.edge_error), context_.tables.rows(length).unevenness[t]};
}

struct CoarseAutocorrs::Gap {
  std::span<const RungLags* const> rungs;
  bool usable;
  LagMargin<double> bounds;
  double least_term;  // that matters
  double excess;      // of the highest lag at any of the rungs, over that
};

CoarseAutocorrs::Gap CoarseAutocorrs::gap_amid(std::span<const RungLags* const> rungs, int length,
                                               int t) const {
  const LagMargin<double> bounds =
      margin_between(*rungs[kRateTaps / 2 - 1], *rungs[kRateTaps / 2], length, t);
  const double wanted = std::max<double>(context_.nominations.bar(Kind::autocorr), 0);
  Gap gap{rungs, true, bounds, std::clamp(bounds.least_term(wanted), 0.0, 1e6), 0};
  for (const RungLags* lags : rungs) {
    gap.usable = gap.usable && lags->usable;
    // Errors go with a lag's highest peak, and a lesser one may stand beside that.
    gap.excess = std::max(gap.excess, lags->peak - gap.least_term);
  }
  return gap;
}

void CoarseAutocorrs::bound_steps(const Gap& gap, std::span<const int> offsets,
                                  const RateLadder& ladder, int t,
                                  std::span<const std::uint32_t> steps, float* ceilings) const {
  const int length = ladder.run().length;
  const LagTables& tables = context_.tables.lags(length);
  std::vector<std::pair<int, LagHistory>> strong;
  // The planes have left the near caches since the gate saw them.
  for (const int offset : offsets) {
    for (const RungLags* lags : gap.rungs) {
      __builtin_prefetch(lags->planes + offset, 0, 2);
      __builtin_prefetch(lags->planes + offset + kBlockSize, 0, 2);
    }
  }
  for (const int offset : offsets) {
    const int m = term_at(offset, lag_layout(tables.transform.fft.output));
    if (m < std::max<std::int64_t>(context_.tables.plan.header.analysis.autocorr_min_delay_bins, 1))
      continue;
    LagHistory& history = strong.emplace_back(m, LagHistory{}).second;
    for (int j = 0; j < kRateTaps; ++j) {
      for (int part = 0; part < 4; ++part)
        history.rungs[j][part] = gap.rungs[j]->planes[offset + part * kBlock];
      const double excess = size_of_lag(history.rungs[j]) - gap.least_term;
      history.excess = std::max(history.excess, std::min(excess, gap.excess));
    }
  }
  const double bar = gap.least_term - lag_blur(gap.excess);
  for (const std::uint32_t step : steps) {
    const double height = ladder.height_of(step);
    const std::array<float, kRateTaps> taps = tables.taps.at(height - std::floor(height));
    double highest = 0;
    for (const auto& [m, history] : strong) {
      const double size = term_size(history, taps, m, length, ladder.shift_in_bins(height, t), bar);
      if (size > 0) highest = std::max(highest, size + lag_blur(history.excess));
    }
    *ceilings++ = static_cast<float>(gap.bounds.ceiling(highest));
  }
}

std::vector<float> CoarseAutocorrs::ceilings(std::span<const RungLags* const> rungs,
                                             const RateLadder& ladder, int t,
                                             std::span<const std::uint32_t> steps) {
  const StageClock::Scope scope(context_.clock, Stage::coarse_autocorrs);
  const int length = ladder.run().length;
  const LagTables& tables = context_.tables.lags(length);
  std::vector<Gap> gaps;
  for (std::size_t g = 0; g + kRateTaps <= rungs.size(); ++g) {
    const Gap& gap = gaps.emplace_back(gap_amid(rungs.subspan(g, kRateTaps), length, t));
    gates_.at(g).bar = gap.usable ? static_cast<int>(lag_gate(gap.least_term, gap.excess))
                                  : std::numeric_limits<int>::max();
    if (!gap.usable) context_.clock.count(Stage::safe_path);
  }
  std::vector<float> result(steps.size(), std::numeric_limits<float>::infinity());
  if (std::ranges::none_of(gaps, &Gap::usable)) return result;

  std::array<const std::int16_t*, kRateTaps + kMostGaps - 1> planes{};
  std::ranges::transform(rungs, planes.begin(), &RungLags::planes);
  std::array<std::int16_t, kRateTaps / 2> midway{};
  const std::array<float, kRateTaps> midway_taps = tables.taps.at(0.5);
  for (int j = 0; j < kRateTaps / 2; ++j)
    midway[j] = static_cast<std::int16_t>(32768 * midway_taps[j]);
  const int rows = lag_layout(tables.transform.fft.output).rows;
  find_strong_lags(planes.data(), 2 * length, rows, static_cast<int>(kSlowLagShare * rows), midway,
                   std::span(gates_).first(gaps.size()));

  double gap_end = std::floor(ladder.height_of(steps.front()));
  for (std::size_t g = 0, first = 0; g < gaps.size(); ++g) {
    const std::size_t count = ladder.count_below(++gap_end, steps.subspan(first));
    if (gaps[g].usable && gates_[g].offsets.size() <= length / 16U) {
      bound_steps(gaps[g], gates_[g].offsets, ladder, t, steps.subspan(first, count),
                  result.data() + first);
    }
    first += count;
  }
  return result;
}

}  // namespace starsieve::cpu
