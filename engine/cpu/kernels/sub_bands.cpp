#include "engine/cpu/kernels/sub_bands.h"

#include <cmath>

#include "engine/base/highway_targets.h"
#include "engine/base/phasor.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/sub_bands.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/passes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using Bands = FftTag<std::int16_t>;

constexpr int kBandRows = SubBandPlan::kRows;
constexpr int kBandColumnSize = kBandRows * kBlockSize;
constexpr int kBinsAColumn = kBlock * SubBandPlan::kKeptBins;

// Three passes of radix 8. `get` and `put` are as for the first and the last.
template <typename Get, typename Put>
HWY_INLINE void transform_bands(const ColumnFft<std::int16_t>& fft, Get get, std::int16_t* work,
                                Put put) {
  const std::int16_t* twiddles = fft.twiddles.data();
  twiddled_pass<8, false>(twiddles, kBandRows, kBandRows, get, work);
  twiddled_pass<8, true>(
      twiddles + 4 * 7 * kBandRows / 8, kBandRows, kBandRows / 8,
      [&](std::size_t at) HWY_ATTR { return load_block(Bands(), work + at); }, work);
  last_pass<8, true>(fft, work, put);
}

// Where the last pass leaves a row, if it works in place: at its octal digits in reverse.
constexpr int scrambled_row(int row) { return (row & 7) << 6 | (row & 56) | row >> 6; }

// Rows are filled from the last, which makes the transform an inverse one, but for a turn over the
// rows. The chirps take that out.
HWY_FLATTEN void split_bands(const SubBandPlan& plan, const HalfBins& bins, Columns layout,
                             std::int16_t* bands) {
  constexpr int kSide = kLanes<Bands>;
  HWY_ALIGN std::int16_t work[kBandColumnSize];
  const auto shrink = hn::Set(Bands(), SubBandPlan::kShrink);
  for (int first = 0; first < layout.length(); first += kBinsAColumn, bands += kBandColumnSize) {
    for (int bin = 0; bin < kBandRows / 2; bin += kSide) {
      for (int band = 0; band < kBlock; band += kSide) {
        std::size_t offsets[kSide];
        for (int i = 0; i < kSide; ++i) {
          const int start = first + (band + i) * SubBandPlan::kKeptBins - SubBandPlan::kSpoiltBins;
          offsets[i] = layout.offset_of((start + bin) & (layout.length() - 1));
        }
        for (int plane = 0; plane < 4; ++plane) {
          const int half = plane / 2;
          const int part = plane % 2 * kBlock;
          const std::int16_t* from = bins[half].data() + part;
          transpose_square([&](int i) { return from + offsets[i]; },
                           work + (kBandRows - 1 - 2 * bin - half) * kBlockSize + part + band,
                           -2 * kBlockSize);
        }
      }
    }
    transform_bands(
        plan.fft,
        [&](std::size_t at) HWY_ATTR { return scaled(load_block(Bands(), work + at), shrink); },
        work,
        [&](std::size_t, std::size_t to, const auto& y) HWY_ATTR { store_block(y, bands + to); });
  }
}

// Puts the kept bins of a transformed column in their places, from bin `first` on.
HWY_NOINLINE HWY_FLATTEN void store_bands(const std::int16_t* column, int first, Columns layout,
                                          HalfBins& bins) {
  const Bands d;
  constexpr int kSide = kLanes<Bands>;
  HWY_ALIGN std::int16_t turned[kBlock * kBlockSize];
  const int end = HWY_MIN(first + kBinsAColumn, layout.length());
  const std::array out = {bins[0].data(), bins[1].data()};
  for (int bin = 0; bin < SubBandPlan::kKeptBins; bin += kBlock) {
    // The places are far apart, so those of the next column are fetched ahead.
    std::size_t places[kBlock];
    int count = 0;
    for (int at = first + bin; at < end; at += SubBandPlan::kKeptBins) {
      places[count++] = layout.offset_of(at);
      const std::size_t next = layout.offset_of((at + kBinsAColumn) & (layout.length() - 1));
      for (const std::int16_t* half : out) __builtin_prefetch(half + next, 1, 2);
    }
    for (const int half : {0, 1}) {
      const std::int16_t* rows =
          column + scrambled_row(2 * (SubBandPlan::kSpoiltBins + bin) + half) * kBlockSize;
      for (int row = 0; row < kBlock; row += kSide) {
        for (int lane = 0; lane < kBlockSize; lane += kSide) {
          transpose_square(
              [&](int i) { return rows + scrambled_row(2 * (row + i)) * kBlockSize + lane; },
              turned + lane % kBlock * kBlockSize + lane / kBlock * kBlock + row, kBlockSize);
        }
      }
      for (int band = 0; band < count; ++band) {
        for (int lane = 0; lane < kBlock; lane += kSide) {
          store_block(load_block(d, turned + band * kBlockSize + lane),
                      out[half] + places[band] + lane);
        }
      }
    }
  }
}

HWY_FLATTEN void chirp_bands(const SubBandPlan& plan, const std::int16_t* bands,
                             const std::int16_t* chirp, Columns layout, HalfBins& bins) {
  const Bands d;
  HWY_ALIGN std::int16_t work[kBandColumnSize];
  for (int first = 0; first < layout.length(); first += kBinsAColumn, bands += kBandColumnSize) {
    const auto chirped = [&](std::size_t at) HWY_ATTR {
      const std::int16_t* w = chirp + at / kBlockSize * 4;
      __builtin_prefetch(bands + at + kBandColumnSize, 0, 2);
      return times(pinned(load_block(d, bands + at)), {spread(d, w), spread(d, w + 2)});
    };
    transform_bands(plan.fft, chirped, work,
                    [&](std::size_t from, std::size_t, const auto& y)
                        HWY_ATTR { store_block(y, work + from); });
    store_bands(work, first, layout, bins);
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(split_bands);
HWY_EXPORT(chirp_bands);

// Half bins see the samples and as many zeros. Over the zeros the chirp is free, and fades out
// smoothly, so that it spoils few bins.
SubBandPlan::SubBandPlan() {
  const double size = 32768 / (kShrink / 32768.0 * fft.gain * fft.gain * kRows);
  for (int rungs = -kReach; rungs <= kReach; ++rungs) {
    for (int row = 0; row < kRows; ++row) {
      const double x = std::remainder(4.0 * row / kRows - 1, 4);
      const double beyond = std::max(std::abs(x) - 1, 0.0);
      const double fade = beyond == 0 ? 1 : std::erfc(4.6 * (beyond - 0.5)) / 2;
      const Phasor w = phasor(rungs * (x * x - beyond * beyond * beyond) / 2 + 1.0 * row / kRows);
      for (const double part : {w.re, w.im}) {
        chirps.insert(chirps.end(), 2, static_cast<std::int16_t>(std::lround(size * fade * part)));
      }
    }
  }
}

void split_into_bands(const SubBandPlan& plan, const HalfBins& bins, Columns layout,
                      Buffer<std::int16_t>& bands) {
  const std::size_t columns =
      (layout.length() - 1) / (kBlock * SubBandPlan::kKeptBins) + 2;  // one is only prefetched
  HWY_DYNAMIC_DISPATCH(split_bands)
  (plan, bins, layout, with_room(bands, columns * SubBandPlan::kRows * kBlockSize));
}

void join_bands(const SubBandPlan& plan, const Buffer<std::int16_t>& bands, int rungs,
                Columns layout, HalfBins& bins) {
  for (Buffer<std::int16_t>& half : bins) with_room(half, layout.size());
  HWY_DYNAMIC_DISPATCH(chirp_bands)(plan, bands.data(), plan.chirp(rungs), layout, bins);
}

}  // namespace starsieve::cpu
#endif
