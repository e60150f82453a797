// The plain Taylor tree. The sum over n rows with a shift of s is that over the first half with a
// shift of ⌊s/2⌋, plus that over the second half with the same shift, started ⌈s/2⌉ further on.
//
//     shift     0      1      2      3
//     row 0     x      x      x      x
//     row 1     x      x       x      x
//     row 2     x       x      x       x
//     row 3     x       x       x       x
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <span>
#include <vector>

namespace starsieve::tones {

template <typename T>
class TaylorTree {
 public:
  struct Tracks {
    std::vector<T> sums;
    std::vector<int> slopes;  // shear · tree rows + shift
  };

  // `image` is [rows][columns], and outlives the tree. Its columns, a power of two, wrap round.
  TaylorTree(std::span<const T> image, int columns)
      : image_(image),
        columns_(columns),
        rows_(static_cast<int>(image.size() / columns)),
        tree_rows_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(rows_)))),
        halves_(2 * std::bit_width(static_cast<unsigned>(tree_rows_))) {}

  int tree_rows() const { return tree_rows_; }

  // The highest track from each of `count` columns. Of equal ones, that with the lowest slope.
  Tracks highest(int first, int count, int lowest_shear, int shears) {
    Tracks best{std::vector<T>(count, -1), std::vector<int>(count)};
    std::vector<T> sums(count);
    const auto room_for = [&](int) { return sums.data(); };
    const auto keep_highest = [&](int shift) {
      const int slope = shear_ * tree_rows_ + shift;
      for (int x = 0; x < count; ++x) {
        best.slopes[x] += (sums[x] > best.sums[x]) * (slope - best.slopes[x]);
        best.sums[x] = std::max(best.sums[x], sums[x]);
      }
    };
    for (shear_ = lowest_shear; shear_ < lowest_shear + shears; ++shear_) {
      sum_paths(0, tree_rows_, first, count, room_for, keep_highest);
    }
    return best;
  }

 private:
  // For each shift, writes `count` sums to room_for(shift), and calls done(shift).
  template <typename RoomFor, typename Done>
  void sum_paths(int first_row, int rows, int first, int count, RoomFor room_for, Done done) {
    if (rows == 1) {
      copy_row(first_row, first + shear_ * first_row, count, room_for(0));
      return done(0);
    }
    const int half = rows / 2;
    const std::size_t level = std::bit_width(static_cast<unsigned>(half));
    const T* const early = sum_into(halves_[2 * level], first_row, half, first, count);
    const T* const late =
        sum_into(halves_[2 * level + 1], first_row + half, half, first, count + half);
    for (int shift = 0; shift < rows; ++shift) {
      const T* const a = early + static_cast<std::size_t>(shift / 2) * count;
      const T* const b =
          late + static_cast<std::size_t>(shift / 2) * (count + half) + (shift - shift / 2);
      T* const out = room_for(shift);
      for (int x = 0; x < count; ++x) out[x] = a[x] + b[x];
      done(shift);
    }
  }

  // [shift][count]
  const T* sum_into(std::vector<T>& sums, int first_row, int rows, int first, int count) {
    const std::size_t size = static_cast<std::size_t>(rows) * count;
    if (sums.size() < size) sums.resize(size);
    if (first_row >= rows_) {
      std::fill_n(sums.begin(), size, 0);
    } else {
      const auto room_for = [&](int shift) {
        return &sums[static_cast<std::size_t>(shift) * count];
      };
      sum_paths(first_row, rows, first, count, room_for, [](int) {});
    }
    return sums.data();
  }

  void copy_row(int row, int first, int count, T* out) const {
    const T* const cells = &image_[static_cast<std::size_t>(row) * columns_];
    for (first &= columns_ - 1; count > 0; first = 0) {
      const int run = std::min(count, columns_ - first);
      out = std::copy_n(cells + first, run, out);
      count -= run;
    }
  }

  std::span<const T> image_;
  int columns_;
  int rows_;
  int tree_rows_;
  int shear_ = 0;
  std::vector<std::vector<T>> halves_;  // two for each level
};

}  // namespace starsieve::tones
