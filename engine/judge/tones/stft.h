// The short-time Fourier transform, in which tones are found, followed and taken out. Its blocks
// overlap by half, and the squares of their windows add up to 1, so the samples can be had back.
//
//     samples   |-------------------------------|
//     row 0  (--|--)
//     row 1     (-----)
//     row 2        (-----)  …     row j is centred on sample j · hop()
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <vector>

#include "engine/base/fft.h"
#include "engine/base/workunit_header.h"

namespace starsieve::tones {

inline float power_of(Sample value) {
  return value.real() * value.real() + value.imag() * value.imag();
}

// In noise of power 1, a cell has a mean power of 1. A tone's cells hold twice its energy.
class Stft {
 public:
  // All zeros. `block` is a power of two that `fft` can do.
  Stft(const Fft& fft, int block, int rows);
  Stft(const Fft& fft, int block, std::span<const Sample> samples);

  int block() const { return block_; }
  int hop() const { return block_ / 2; }
  int rows() const { return rows_; }

  Sample* row(int index) { return &cells_[static_cast<std::size_t>(index) * block_]; }
  const Sample* row(int index) const { return &cells_[static_cast<std::size_t>(index) * block_]; }
  // Bins wrap round.
  Sample& at(int row_index, int bin) { return row(row_index)[bin & (block_ - 1)]; }
  Sample at(int row_index, int bin) const { return row(row_index)[bin & (block_ - 1)]; }

  // Writes as many samples as there is room for, and at most (rows - 1) · hop. If there is a
  // `weigh`, it gives the factors by which the powers of a row's cells are multiplied first.
  void invert(std::span<Sample> samples,
              const std::function<void(int row, float* weights)>& weigh = {}) const;

 private:
  const Fft* fft_;
  int block_;
  int rows_;
  std::vector<double> window_;  // with the scale of one direction
  std::vector<Sample> cells_;
};

}  // namespace starsieve::tones
