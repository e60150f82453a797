#include "engine/cpu/kernels/fft_plan.h"

#include <bit>
#include <cmath>
#include <type_traits>

#include "engine/base/phasor.h"

namespace starsieve::cpu {
namespace {

constexpr int kRootEighth = 11583;
// Exactly a half would round every other product up, and the bias would pile up in a few bins. With
// these, ties go away from zero and toward it, and the two column transforms take turns so that the
// energy is kept.
constexpr int kOverHalf = 16385;
constexpr int kUnderHalf = 16383;

// In 16 bits, a phasor of that size.
template <typename T>
T twiddle_part(double part, int fixed_size) {
  return static_cast<T>(std::is_integral_v<T> ? nearest_integer(part * fixed_size) : part);
}

template <typename T>
double gain_of(int fixed_size) {
  return std::is_integral_v<T> ? fixed_size / 32768.0 : 1;
}

template <typename T, typename Turns>
Buffer<T> phasor_table(Columns layout, int fixed_size, Turns turns) {
  Buffer<T> table(layout.size());
  for (int column = 0; column < layout.width; column += kBlock) {
    for (int row = 0; row < layout.rows; ++row) {
      T* block = &table[layout.offset(row, column)];
      for (int lane = 0; lane < kBlock; ++lane) {
        const Phasor w = phasor(turns(row, column + lane));
        block[lane] = twiddle_part<T>(w.re, fixed_size);
        block[lane + kBlock] = twiddle_part<T>(w.im, fixed_size);
      }
    }
  }
  return table;
}

template <typename T>
void append_twice_over(Phasor w, int fixed_size, Buffer<T>& table) {
  table.insert(table.end(), 2, twiddle_part<T>(w.re, fixed_size));
  table.insert(table.end(), 2, twiddle_part<T>(w.im, fixed_size));
}

constexpr int size_of_pass(int radix, bool rounds_outward) {
  return radix == 8 ? kRootEighth : rounds_outward ? kOverHalf : kUnderHalf;
}

// The two last passes are not scaled. This makes up for them, all but a factor of 2.
template <typename T>
int size_of_last_twiddles(const FourStepFft<T>& plan) {
  const int unscaled = plan.first.last_radix() * plan.second.last_radix();
  return unscaled == 16 ? kOverHalf : unscaled == 32 ? kRootEighth : kUnderHalf / 2;
}

template <typename T>
Buffer<T> last_twiddles_of(const FourStepFft<T>& plan, double bins_further) {
  const ColumnFft<T>& first = plan.first;
  const int radix = first.last_radix();
  return phasor_table<T>(plan.last_layout(), size_of_last_twiddles(plan), [&](int row, int column) {
    const int bin =
        first.first_bins[row / radix * first.inner_radix] + row % radix * (first.rows / radix);
    return (bin + bins_further) * column / plan.input.length();
  });
}

}  // namespace

template <typename T>
ColumnFft<T>::ColumnFft(int row_count, bool rounds_outward) : rows(row_count), first_bins{0} {
  for (int span = rows; span > 8;) {
    const int radix = radix_for<T>(span);
    const int size = size_of_pass(radix, rounds_outward);
    if (is_inner_span<T>(span)) {
      inner_twiddles = phasor_table<T>({span, kBlock}, size, [&](int row, int) {
        const int butterfly = row / radix;
        return static_cast<double>(row % radix * butterfly) / span;
      });
    } else {
      for (int j = 0; j < span / radix; ++j) {
        for (int q = 1; q < radix; ++q) {
          append_twice_over(phasor(static_cast<double>(q * j) / span), size, twiddles);
        }
      }
    }
    std::vector<int> bins;
    for (const int bin : first_bins) {
      for (int q = 0; q < radix; ++q) bins.push_back(bin + q * (rows / span));
    }
    first_bins = std::move(bins);
    gain *= gain_of<T>(size);
    inner_radix = radix;
    span /= radix;
  }
}

template <typename T>
FourStepFft<T>::FourStepFft(Columns input_layout)
    : input(input_layout),
      output{input.width, input.rows},
      first(input.rows),
      second(input.width, false),
      second_has_room(size_of_last_twiddles(*this) <= kRootEighth) {
  const int span = first.inner_span();
  inner_twiddles = phasor_table<T>(
      inner_layout(), size_of_pass(first.inner_radix, true), [&](int row, int column) {
        const int butterfly = row / first.inner_radix;
        return row % first.inner_radix * (butterfly + static_cast<double>(column) / input.width) /
               span;
      });
  last_twiddles = last_twiddles_of(*this, 0);
  gain = first.gain * gain_of<T>(size_of_last_twiddles(*this)) * second.gain;
}

template struct ColumnFft<float>;
template struct ColumnFft<std::int16_t>;
template struct FourStepFft<float>;
template struct FourStepFft<std::int16_t>;

Columns square_layout(int length) {
  const int rows = 1 << std::countr_zero(static_cast<unsigned>(length)) / 2;
  return {rows, length / rows};
}

HalfBinTurn::HalfBinTurn(const FourStepFft<std::int16_t>& plan)
    : last_twiddles(last_twiddles_of(plan, 0.5)) {
  for (int row = 0; row < plan.input.rows; ++row) {
    append_twice_over(phasor(0.5 * row / plan.input.rows), 32767, of_rows);
  }
}

}  // namespace starsieve::cpu
