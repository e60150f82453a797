#include "engine/cpu/kernels/fft.h"

#include <numeric>

#include "engine/base/highway_targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/fft.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/passes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

// What a column of the first transform of four steps is multiplied by.
template <typename T>
struct ColumnFactors {
  const T* window = nullptr;   // for each value
  const T* of_rows = nullptr;  // or for each row
  const T* inner = nullptr;
  const T* last = nullptr;
};

// Calls `run` with the size as a constant, or with 0 for one above kLargest. Rows at known
// distances need no registers for their addresses, which saves a tenth of the instructions.
template <int kLargest, int kSize = kShortestFft, typename Run>
HWY_INLINE void with_constant(int size, Run run) {
  if constexpr (kSize > kLargest) {
    run(std::integral_constant<int, 0>());
  } else if (size == kSize) {
    run(std::integral_constant<int, kSize>());
  } else {
    with_constant<kLargest, 2 * kSize>(size, run);
  }
}

constexpr int kLongestConstant = 512;

template <int kSpan, bool kHasRoom, typename T, typename Get>
HWY_NOINLINE HWY_FLATTEN void pass_of_span(const T* twiddles, int rows, int any_span, Get get,
                                           T* out) {
  const int span = kSpan != 0 ? kSpan : any_span;
  constexpr bool kByLane = kSpan != 0 && is_inner_span<T>(kSpan);
  if (radix_for<T>(span) == 4)
    return twiddled_pass<4, kHasRoom, kByLane>(twiddles, rows, span, get, out);
  twiddled_pass<8, kHasRoom, kByLane>(twiddles, rows, span, get, out);
}

template <bool kHasRoom, typename T, typename Get>
HWY_INLINE void any_pass(const T* twiddles, int rows, int span, Get get, T* out) {
  with_constant<kLongestConstant, 2 * kShortestFft>(span, [&](auto known) HWY_ATTR {
    pass_of_span<decltype(known)::value, kHasRoom>(twiddles, rows, span, get, out);
  });
}

// In 16 bits, a last pass has room unless it follows one of radix 4.
template <int kRows, typename T, typename Put, typename Done>
HWY_INLINE void any_last_pass(const ColumnFft<T>& plan, const T* in, Put put, Done done) {
  const int rows = kRows != 0 ? kRows : plan.rows;
  if (last_radix_for<T>(rows) == 8) return last_pass<8, true>(plan.first_bins, rows, in, put, done);
  if (rows > 16) return last_pass<4, true>(plan.first_bins, rows, in, put, done);
  last_pass<4, false>(plan.first_bins, rows, in, put, done);
}

template <int kRows, typename T>
HWY_NOINLINE HWY_FLATTEN void twiddled_last_pass(const ColumnFft<T>& plan, const T* in,
                                                 const T* twiddles, T* out) {
  const std::size_t span_mask = -static_cast<std::size_t>(plan.inner_span() * kBlockSize);
  const int shift = __builtin_ctz(plan.inner_radix);
  const auto put = [=](std::size_t from, std::size_t further, std::size_t to, std::size_t apart,
                       const auto& y) HWY_ATTR {
    const T* first = pinned_pointer(twiddles + ((from & span_mask) >> shift));
    store_block(times(y, pinned(load_block(FftTag<T>(), first + further))), out + to + apart);
  };
  any_last_pass<kRows>(plan, in, put, [](int) {});
}

template <int kRows>
HWY_NOINLINE HWY_FLATTEN PowerSummary final_pass(const ColumnFft<float>& plan, const float* in,
                                                 float* out) {
  const auto put = [out](std::size_t, std::size_t, std::size_t to, std::size_t apart, const auto& y)
                       HWY_ATTR { store_block(y, out + to + apart); };
  any_last_pass<kRows>(plan, in, put, [](int) {});
  return {};
}

template <int kRows>
HWY_NOINLINE HWY_FLATTEN PowerSummary final_pass(const ColumnFft<std::int16_t>& plan,
                                                 const std::int16_t* in, std::int16_t* out) {
  const FftTag<std::uint16_t> du;
  auto peak = hn::Zero(du);
  auto sum = peak;
  std::array<float, kLanes<decltype(du)>> totals{};
  const auto put = [&](std::size_t, std::size_t, std::size_t to, std::size_t apart, const auto& y)
                       HWY_ATTR {
                         store_block(y, out + to + apart);
                         const auto power = power_of(y);
                         sum = hn::Add(pinned_vector(sum), power);
                         peak = hn::Max(pinned_vector(peak), power);
                       };
  // A sum of 16 wraps round only at 16 times the usual power, and then shows as a loss of energy.
  int in_sum = 0;
  any_last_pass<kRows>(plan, in, put, [&](int bins) HWY_ATTR {
    in_sum = (in_sum + bins) & 15;
    if (in_sum != 0) return;
    add_to_totals(du, sum, totals.data());
    sum = hn::Zero(du);
  });
  return {std::reduce(totals.begin(), totals.end(), 0.0), highest_lane(du, peak)};
}

// `in` may be `work` or `out`. It `has_room` if each part is under 2^14, however it is turned.
// The summary is that of a transform in 16 bits with no last twiddles.
template <typename T>
HWY_NOINLINE PowerSummary column_fft(const ColumnFft<T>& plan, const T* in, bool has_room,
                                     ColumnFactors<T> factors, T* work, T* out) {
  const int rows = plan.rows;
  const T* twiddles = plan.twiddles.data();
  const T* const inner = factors.inner ? factors.inner : plan.inner_twiddles.data();
  for (int span = rows; span > 8; in = work, factors.window = factors.of_rows = nullptr) {
    const auto plain = [in](std::size_t at, std::size_t further)
                           HWY_ATTR { return load_block(FftTag<T>(), in + at + further); };
    const T* table = is_inner_span<T>(span) ? inner : twiddles;
    if constexpr (hwy::IsFloat<T>()) {
      any_pass<false>(table, rows, span, plain, work);
    } else {
      const auto windowed = [plain, window = factors.window](std::size_t at,
                                                             std::size_t further) HWY_ATTR {
        return times<true>(pinned(plain(at, further)),
                           pinned(load_block(FftTag<T>(), window + at + further)));
      };
      const auto pass = [&](auto room) HWY_ATTR {
        constexpr bool kHasRoom = decltype(room)::value;
        const auto turned = [plain, turns = factors.of_rows](std::size_t at,
                                                             std::size_t further) HWY_ATTR {
          const FftTag<T> d;
          const T* w = turns + at / kBlockSize * 4 + further / kBlockSize * 4;
          return times<!kHasRoom>(pinned(plain(at, further)), {spread(d, w), spread(d, w + 2)});
        };
        if (factors.of_rows) return any_pass<kHasRoom>(table, rows, span, turned, work);
        any_pass<kHasRoom>(table, rows, span, plain, work);
      };
      if (factors.window) {
        any_pass<false>(table, rows, span, windowed, work);
      } else if (has_room) {
        pass(std::true_type());
      } else {
        pass(std::false_type());
      }
    }
    const int radix = radix_for<T>(span);
    has_room = radix == 8;
    span /= radix;
    if (span > 8) twiddles += 4 * (radix - 1) * span;
  }
  PowerSummary summary;
  with_constant<kLongestConstant>(rows, [&](auto known) HWY_ATTR {
    constexpr int kRows = decltype(known)::value;
    if (factors.last) return twiddled_last_pass<kRows>(plan, in, factors.last, out);
    summary = final_pass<kRows>(plan, in, out);
  });
  return summary;
}

// The factors are those of the first column of blocks.
template <typename T>
PowerSummary four_step(const FourStepFft<T>& plan, const T* in, bool has_room,
                       ColumnFactors<T> factors, T* out, T* scratch) {
  const int rows = plan.input.rows;
  T* work = scratch;
  T* column = scratch + (rows + 1) * kBlockSize;
  for (int first = 0; first < plan.input.width; first += kBlock) {
    const std::size_t start = plan.input.offset(0, first);
    column_fft<T>(plan.first, in + start, has_room,
                  {factors.window ? factors.window + start : nullptr, factors.of_rows,
                   factors.inner + plan.inner_layout().offset(0, first),
                   factors.last + plan.last_layout().offset(0, first)},
                  work, column);
    for (int row = 0; row < rows; row += kBlock) {
      transpose_blocks(column + row * kBlockSize, out + plan.output.offset(first, row));
    }
  }
  PowerSummary summary;
  for (int first = 0; first < plan.output.width; first += kBlock) {
    T* values = out + plan.output.offset(0, first);
    const PowerSummary part =
        column_fft<T>(plan.second, values, plan.second_has_room, {}, work, values);
    summary = {summary.total + part.total, HWY_MAX(summary.peak, part.peak)};
  }
  return summary;
}

void transform_floats(const FourStepFft<float>& plan, const float* in, float* out, float* scratch) {
  four_step<float>(plan, in, false,
                   {nullptr, nullptr, plan.inner_twiddles.data(), plan.last_twiddles.data()}, out,
                   scratch);
}

PowerSummary transform_integers(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
                                bool has_room, const std::int16_t* window, const HalfBinTurn* turn,
                                std::int16_t* out, std::int16_t* scratch) {
  return four_step(plan, in, has_room,
                   {window, turn ? turn->of_rows.data() : nullptr, plan.inner_twiddles.data(),
                    (turn ? turn->last_twiddles : plan.last_twiddles).data()},
                   out, scratch);
}

void short_spectra(const ColumnFft<float>& plan, const float* in, float* power, float* scratch) {
  const FftTag<float> d;
  constexpr int kSide = kLanes<FftTag<float>>;
  const int length = plan.rows;
  const Columns layout{1, kBlock * length};
  float* column = scratch + length * kBlockSize;
  for (int run = 0; run < kBlock; run += kSide) {
    for (int n = 0; n < length; n += kSide) {
      for (const int part : {0, kBlock}) {
        const auto row_at = [&](int i) {
          return in + layout.offset(0, (run + i) * length + n) + part;
        };
        transpose_square(row_at, column + n * kBlockSize + part + run, kBlockSize);
      }
    }
  }
  column_fft<float>(plan, column, false, {}, scratch, column);
  for (int run = 0; run < kBlock; run += kSide) {
    for (int bin = 0; bin < length; bin += kSide) {
      const auto row_at = [&](int i) { return column + (bin + i) * kBlockSize + run; };
      for (int i = 0; i < kSide; ++i) hn::Store(power_of(load_block(d, row_at(i))), d, row_at(i));
      transpose_square(row_at, power + run * length + bin, length);
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(transform_floats);
HWY_EXPORT(transform_integers);
HWY_EXPORT(short_spectra);

namespace {

template <typename T>
T* two_columns(Buffer<T>& scratch, Columns layout) {
  return with_room(scratch, (2 * HWY_MAX(layout.rows, layout.width) + 1) * kBlockSize);
}

}  // namespace

void transform(const FourStepFft<float>& plan, const float* in, float* out,
               Buffer<float>& scratch) {
  HWY_DYNAMIC_DISPATCH(transform_floats)(plan, in, out, two_columns(scratch, plan.input));
}

PowerSummary transform(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
                       const std::int16_t* window, std::int16_t* out,
                       Buffer<std::int16_t>& scratch) {
  return HWY_DYNAMIC_DISPATCH(transform_integers)(plan, in, false, window, nullptr, out,
                                                  two_columns(scratch, plan.input));
}

PowerSummary transform(const HalfBinFft& plan, const std::int16_t* in, double largest, int half,
                       std::int16_t* out, Buffer<std::int16_t>& scratch) {
  constexpr double kLargestWithRoom = 16380;  // rounding adds under 3
  return HWY_DYNAMIC_DISPATCH(transform_integers)(plan.fft, in, largest <= kLargestWithRoom,
                                                  nullptr, half == 1 ? &plan.turn : nullptr, out,
                                                  two_columns(scratch, plan.fft.input));
}

void short_power_spectra(const ColumnFft<float>& plan, const float* in, float* power,
                         Buffer<float>& scratch) {
  HWY_DYNAMIC_DISPATCH(short_spectra)(plan, in, power, two_columns(scratch, {plan.rows, kBlock}));
}

}  // namespace starsieve::cpu
#endif
