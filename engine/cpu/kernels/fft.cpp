#include "engine/cpu/kernels/fft.h"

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

// `in` may be `work` or `out`.
template <typename T>
HWY_NOINLINE HWY_FLATTEN void column_fft(const ColumnFft<T>& plan, const T* in,
                                         ColumnFactors<T> factors, T* work, T* out) {
  const FftTag<T> d;
  constexpr bool kFloat = hwy::IsFloat<T>();
  const int rows = plan.rows;
  const T* twiddles = plan.twiddles.data();
  const auto plain = [&](std::size_t at, std::size_t further)
                         HWY_ATTR { return load_block(d, in + at + further); };
  const auto windowed = [&](std::size_t at, std::size_t further) HWY_ATTR {
    return times<true>(pinned(plain(at, further)),
                       pinned(load_block(d, factors.window + at + further)));
  };
  const auto turned = [&](std::size_t at, std::size_t further) HWY_ATTR {
    const T* w = factors.of_rows + at / kBlockSize * 4 + further / kBlockSize * 4;
    return times<true>(pinned(plain(at, further)), {spread(d, w), spread(d, w + 2)});
  };
  bool has_room = false;
  for (int span = rows; span > 8; in = work, factors.window = factors.of_rows = nullptr) {
    const int radix = radix_for<T>(span);
    const auto pass = [&](auto by_lane, const T* table) HWY_ATTR {
      constexpr bool kByLane = decltype(by_lane)::value;
      const auto cramped_pass = [&](auto get) HWY_ATTR {
        if (radix == 4) return twiddled_pass<4, false, kByLane>(table, rows, span, get, work);
        twiddled_pass<8, false, kByLane>(table, rows, span, get, work);
      };
      if (!kFloat && has_room) {
        twiddled_pass<8, true, kByLane>(table, rows, span, plain, work);
      } else if (!kFloat && factors.window) {
        cramped_pass(windowed);
      } else if (!kFloat && factors.of_rows) {
        cramped_pass(turned);
      } else {
        cramped_pass(plain);
      }
    };
    if (factors.inner && span == plan.inner_span()) {
      pass(std::true_type(), factors.inner);
    } else {
      pass(std::false_type(), twiddles);
    }
    has_room = radix == 8;
    span /= radix;
    twiddles += 4 * (radix - 1) * span;
  }

  const auto finish = [&](auto put) HWY_ATTR {
    if (plan.last_radix == 8) return last_pass<8, true>(plan, in, put);
    if (kFloat || has_room) return last_pass<4, true>(plan, in, put);
    last_pass<4, false>(plan, in, put);
  };
  if (factors.last) {
    const std::size_t span_mask = -static_cast<std::size_t>(plan.inner_span() * kBlockSize);
    const int shift = __builtin_ctz(plan.inner_radix);
    finish([&](std::size_t from, std::size_t further, std::size_t to, const auto& y) HWY_ATTR {
      const T* factor = factors.last + ((from & span_mask) >> shift) + further;
      store_block(times(y, pinned(load_block(d, factor))), out + to);
    });
  } else {
    finish([&](std::size_t, std::size_t, std::size_t to, const auto& y)
               HWY_ATTR { store_block(y, out + to); });
  }
}

// The factors are those of the first column of blocks.
template <typename T>
void four_step(const FourStepFft<T>& plan, const T* in, ColumnFactors<T> factors, T* out,
               T* scratch) {
  const int rows = plan.input.rows;
  T* work = scratch;
  T* column = scratch + (rows + 1) * kBlockSize;
  for (int first = 0; first < plan.input.width; first += kBlock) {
    const std::size_t start = plan.input.offset(0, first);
    column_fft<T>(plan.first, in + start,
                  {factors.window ? factors.window + start : nullptr, factors.of_rows,
                   factors.inner + plan.inner_layout().offset(0, first),
                   factors.last + plan.last_layout().offset(0, first)},
                  work, column);
    for (int row = 0; row < rows; row += kBlock) {
      transpose_blocks(column + row * kBlockSize, out + plan.output.offset(first, row));
    }
  }
  for (int first = 0; first < plan.output.width; first += kBlock) {
    T* values = out + plan.output.offset(0, first);
    column_fft<T>(plan.second, values, {}, work, values);
  }
}

void transform_floats(const FourStepFft<float>& plan, const float* in, float* out, float* scratch) {
  four_step<float>(plan, in,
                   {nullptr, nullptr, plan.inner_twiddles.data(), plan.last_twiddles.data()}, out,
                   scratch);
}

void transform_integers(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
                        const std::int16_t* window, const HalfBinTurn* turn, std::int16_t* out,
                        std::int16_t* scratch) {
  four_step(plan, in,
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
  column_fft<float>(plan, column, {}, scratch, column);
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

void transform(const FourStepFft<std::int16_t>& plan, const std::int16_t* in,
               const std::int16_t* window, std::int16_t* out, Buffer<std::int16_t>& scratch) {
  HWY_DYNAMIC_DISPATCH(transform_integers)
  (plan, in, window, nullptr, out, two_columns(scratch, plan.input));
}

void transform(const HalfBinFft& plan, const std::int16_t* in, int half, std::int16_t* out,
               Buffer<std::int16_t>& scratch) {
  HWY_DYNAMIC_DISPATCH(transform_integers)
  (plan.fft, in, nullptr, half == 1 ? &plan.turn : nullptr, out,
   two_columns(scratch, plan.fft.input));
}

void short_power_spectra(const ColumnFft<float>& plan, const float* in, float* power,
                         Buffer<float>& scratch) {
  HWY_DYNAMIC_DISPATCH(short_spectra)(plan, in, power, two_columns(scratch, {plan.rows, kBlock}));
}

}  // namespace starsieve::cpu
#endif
