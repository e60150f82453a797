#include "engine/cpu/kernels/tone_tree.h"

#include <algorithm>

#include "engine/base/highway_targets.h"
#include "engine/plan/tone_plan.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/kernels/tone_tree.cpp"
#include <hwy/foreach_target.h>

#include "engine/cpu/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace starsieve::cpu::HWY_NAMESPACE {

using TrackTag = StripTag<std::uint16_t>;

void interleave_powers(const std::int16_t* whole, const std::int16_t* half, Columns layout,
                       const PowerRow& row) {
  const BlockTag<std::int16_t> d;
  const BlockTag<std::uint16_t> du;
  const auto rounding = hn::Set(du, (1 << row.shift) / 2);
  const auto scaled = [&](const std::int16_t* at) HWY_ATTR {
    return hn::ShiftRightSame(hn::Add(power_of(load_block(d, at)), rounding), row.shift);
  };
  const int mask = 2 * layout.length() - 1;
  for (int line = 0; line < layout.rows; ++line) {
    for (int column = 0; column < layout.width; column += kBlock) {
      const int place = (2 * (line * layout.width + column) - row.origin) & mask;
      if (place >= row.needed) continue;
      const std::size_t from = layout.offset(line, column);
      for (int lane = 0; lane < kBlock; lane += kLanes<decltype(d)>) {
        std::uint16_t* const to = row.values + place + 2 * lane;
        auto even = scaled(whole + from + lane);
        auto odd = scaled(half + from + lane);
        if (!row.is_first) {
          decltype(even) old_even;
          decltype(odd) old_odd;
          hn::LoadInterleaved2(du, to, old_even, old_odd);
          even = hn::SaturatedAdd(even, old_even);
          odd = hn::SaturatedAdd(odd, old_odd);
        }
        hn::StoreInterleaved2(even, odd, du, to);
      }
    }
  }
}

// One shear of one tile.
class TileTree {
 public:
  TileTree(const ToneRows& rows, int first, int shear, const std::uint16_t* zeros)
      : first_(rows.first + first),
        stride_(rows.stride + shear),
        count_(rows.count),
        zeros_(zeros) {}

  void raise_to_highest(int rows, int width, std::uint16_t* highest, std::uint16_t* scratch) const {
    const auto raise = [&](int, int x, auto... sums) HWY_ATTR {
      auto top = hn::Load(TrackTag(), highest + x);
      ((top = hn::Max(top, sums)), ...);
      hn::Store(top, TrackTag(), highest + x);
    };
    if (rows > 1) return combine(0, rows, width, scratch, raise);
    for (int x = 0; x < width; x += kStep) raise(0, x, hn::LoadU(TrackTag(), first_ + x));
  }

 private:
  static constexpr int kStep = kLanes<TrackTag>;

  struct Sums {
    const std::uint16_t* at(int shift) const { return first + shift * stride; }

    const std::uint16_t* first;
    std::ptrdiff_t stride;
  };

  // For every shift. They go to `out`, unless they can be read where they are.
  Sums sum(int first_row, int rows, int width, std::uint16_t* out, std::uint16_t* scratch) const {
    if (first_row >= count_) return {zeros_, 0};
    if (rows == 1) return {first_ + first_row * stride_, 0};
    combine(first_row, rows, width, scratch, [=](int shift, int x, auto... sums) HWY_ATTR {
      (hn::Store(sums, TrackTag(), out + shift++ * width + x), ...);
    });
    return {out, width};
  }

  // Calls put(first shift, x, sums of neighbouring shifts…).
  template <typename Put>
  HWY_INLINE void combine(int first_row, int rows, int width, std::uint16_t* scratch,
                          Put put) const {
    const auto load = [](const std::uint16_t* at) HWY_ATTR { return hn::LoadU(TrackTag(), at); };
    const auto add = [](auto a, auto b) HWY_ATTR { return hn::SaturatedAdd(a, b); };
    if (rows == 2) {
      const std::uint16_t* const a = sum(first_row, 1, 0, nullptr, nullptr).first;
      const std::uint16_t* const b = sum(first_row + 1, 1, 0, nullptr, nullptr).first;
      for (int x = 0; x < width; x += kStep) {
        put(0, x, add(load(a + x), load(b + x)), add(load(a + x), load(b + x + 1)));
      }
      return;
    }
    const int quarter = rows / 4;
    const auto width_of = [&](int k) {
      return width + (k * quarter + kStripLanes - 1) / kStripLanes * kStripLanes;
    };
    const std::ptrdiff_t room = quarter * width_of(3);
    Sums parts[4];
    for (int k = 0; k < 4; ++k) {
      parts[k] = sum(first_row + k * quarter, quarter, width_of(k), scratch + k * room,
                     scratch + 4 * room);
    }
    for (int q = 0; q < quarter; ++q) {
      const std::uint16_t* const a = parts[0].at(q);
      const std::uint16_t* const b = parts[1].at(q) + q;
      const std::uint16_t* const c = parts[2].at(q) + 2 * q;
      const std::uint16_t* const d = parts[3].at(q) + 3 * q;
      for (int x = 0; x < width; x += kStep) {
        const auto first = load(a + x);
        const auto level = add(first, load(b + x));
        const auto raised = add(first, load(b + x + 1));
        const auto middle = load(c + x + 1);
        put(4 * q, x, add(level, add(load(c + x), load(d + x))),
            add(level, add(middle, load(d + x + 1))), add(raised, add(middle, load(d + x + 2))),
            add(raised, add(load(c + x + 2), load(d + x + 3))));
      }
    }
  }

  const std::uint16_t* first_;
  std::ptrdiff_t stride_;
  int count_;
  const std::uint16_t* zeros_;
};

void sum_tiles(const ToneRows& rows, int starts, std::uint16_t* highest, const std::uint16_t* zeros,
               std::uint16_t* scratch) {
  for (int first = 0; first < starts; first += kToneTile) {
    const int width = std::min(kToneTile, (starts - first + kStripLanes - 1) & -kStripLanes);
    std::fill_n(highest + first, width, 0);
    for (int shear = kLowestShear; shear < kLowestShear + kShears; ++shear) {
      TileTree(rows, first, shear, zeros)
          .raise_to_highest(rows.tree_rows, width, highest + first, scratch);
    }
  }
}

}  // namespace starsieve::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace starsieve::cpu {

HWY_EXPORT(interleave_powers);
HWY_EXPORT(sum_tiles);

void add_half_bin_powers(const std::int16_t* whole, const std::int16_t* half, Columns layout,
                         const PowerRow& row) {
  HWY_DYNAMIC_DISPATCH(interleave_powers)(whole, half, layout, row);
}

void highest_track_sums(const ToneRows& rows, int starts, std::uint16_t* highest,
                        Buffer<std::uint16_t>& scratch) {
  // A row of zeros, and then the levels, each a quarter of the size of the one above.
  const int widest = (kToneTile + tone_overhang(rows.tree_rows)) / kStripLanes * kStripLanes;
  std::uint16_t* const zeros = with_room(scratch, widest * (2 * rows.tree_rows + 1));
  std::fill_n(zeros, widest, 0);
  HWY_DYNAMIC_DISPATCH(sum_tiles)(rows, starts, highest, zeros, zeros + widest);
}

}  // namespace starsieve::cpu
#endif
