#include "engine/judge/tones/track_sums.h"

#include <algorithm>

#include "engine/base/phasor.h"
#include "engine/base/rounding.h"
#include "engine/judge/tones/taylor_tree.h"

namespace starsieve::tones {
namespace {

template <typename Turns>
SplitComplex table_of(int length, Turns turns) {
  SplitComplex table(length);
  for (int n = 0; n < length; ++n) {
    const Phasor value = phasor(turns(n));
    table.re[n] = value.re;
    table.im[n] = value.im;
  }
  return table;
}

}  // namespace

TrackSums::TrackSums(const ToneInput& input, const Fft& fft, ThreadPool& pool,
                     const RunControl& control)
    : input_(input),
      pool_(pool),
      control_(control),
      half_bin_turns_(
          table_of(input.plan.length, [&](int n) { return 0.5 * n / input.plan.length; })) {
  for (std::size_t worker = 0; worker < pool.size(); ++worker)
    rooms_.push_back({VectorSpectra(fft), {SplitComplex(0), SplitComplex(0)}});
}

// With n = t·N + m, the chirp's r·n²/N² is r·m²/N², a whole number, and 2r·t·m/N. So every spectrum
// has the same chirp, and then lies 2r·t bins along.
void TrackSums::compute_spectrum(int rate, int t, Room& room) {
  control_.pass();
  const TonePlan& plan = input_.plan;
  const int length = plan.length;
  const auto shift = static_cast<int>(std::int64_t{2} * rate * t & (length - 1));
  const double scale = 1.0 / length;
  double* const powers = &waterfall_[static_cast<std::size_t>(t) * plan.half_bins()];
  std::fill_n(powers, plan.half_bins(), 0);
  auto& [even, odd] = room.halves;
  if (even.size() == 0) even = odd = SplitComplex(length);
  for (int polarisation = 0; polarisation < plan.polarisations; ++polarisation) {
    const Sample* const samples =
        &input_.samples[static_cast<std::size_t>(polarisation * plan.spectra + t) * length];
    for (int n = 0; n < length; ++n) {
      even.re[n] = samples[n].real() * chirp_.re[n] - samples[n].imag() * chirp_.im[n];
      even.im[n] = samples[n].real() * chirp_.im[n] + samples[n].imag() * chirp_.re[n];
    }
    for (int n = 0; n < length; ++n) {
      odd.re[n] = even.re[n] * half_bin_turns_.re[n] - even.im[n] * half_bin_turns_.im[n];
      odd.im[n] = even.re[n] * half_bin_turns_.im[n] + even.im[n] * half_bin_turns_.re[n];
    }
    for (SplitComplex& values : room.halves) {
      room.vectors.transform_in_order({values.re.data(), values.im.data()}, length);
    }
    const auto add_powers = [&](int first_bin, int end_bin, int moved) {
      for (int bin = first_bin; bin < end_bin; ++bin) {
        for (const int half : {0, 1}) {
          const double re = room.halves[half].re[bin];
          const double im = room.halves[half].im[bin];
          powers[2 * (bin + moved) + half] += (re * re + im * im) * scale;
        }
      }
    };
    add_powers(0, shift, length - shift);
    add_powers(shift, length, -shift);
  }
}

std::vector<TrackSum> TrackSums::highest(int rate, std::span<const std::uint32_t> cells) {
  const TonePlan& plan = input_.plan;
  chirp_ = table_of(plan.length, [&](int n) {
    const std::uint64_t turns = plan.quadratic(rate) * n * n;
    return static_cast<double>(static_cast<std::int64_t>(turns)) * 0x1p-64;
  });
  waterfall_.resize(static_cast<std::size_t>(plan.spectra) * plan.half_bins());
  pool_.for_each(plan.spectra, [&](std::size_t t, std::size_t worker) {
    compute_spectrum(rate, static_cast<int>(t), rooms_[worker]);
  });

  std::vector<TaylorTree<double>> trees(pool_.size(), {waterfall_, plan.half_bins()});
  std::vector<TrackSum> tracks(cells.size());
  pool_.for_each(cells.size(), [&](std::size_t index, std::size_t worker) {
    control_.pass();
    const int first = (plan.first_start(rate) + static_cast<int>(cells[index]) * kCellWidth) &
                      (plan.half_bins() - 1);
    const auto [sums, slopes] = trees[worker].highest(first, kCellWidth, kLowestShear, kShears);
    const auto top = static_cast<int>(std::ranges::max_element(sums) - sums.begin());
    tracks[index] = {rate, first + top, slopes[top], to_single(sums[top])};
  });
  return tracks;
}

}  // namespace starsieve::tones
