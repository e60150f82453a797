// The power that noise has in each cell of one polarisation's STFT:
//
//     the passband, by bin  ×  the gain, by row  ×  the lift, by row and band of bins
//
// The lift is 1 unless broadband interference raises a whole tile of cells.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/judge/tones/stft.h"

namespace starsieve::tones {

class NoiseFloor {
 public:
  explicit NoiseFloor(const Stft& stft);

  // Loud tones raise the floor, so call this once they are out. It leaves out the cells that they
  // were `taken` from, which is [row][bin].
  void measure_again(const Stft& stft, std::span<const std::uint8_t> taken);

  // What turns the cell's power into units of the noise. It is 0 where there is none.
  float weight(int row, int bin) const {
    bin &= static_cast<int>(bin_weights_.size()) - 1;
    return bin_weights_[bin] * tile_weights_[tile(row, bin / band_)];
  }
  // The same at the usual gain, and with no lift.
  float usual_weight(int bin) const { return bin_weights_[bin & (bin_weights_.size() - 1)]; }
  // For a whole row.
  void weights(int row, float* out) const;
  // The noise that a tone of that power, in units of the noise, is measured against; or 0.
  float noise_beside(int row, int bin, double power) const;

  // The share by which it may be off, as a standard deviation.
  double error() const;

  int band() const { return band_; }
  bool is_empty_row(int row) const { return row_weights_[row] == 0; }
  bool is_empty_bin(int bin) const { return bin_weights_[bin] == 0; }
  // Whether the noise is so far above the usual that the cells are best left out.
  bool is_burst(int row, int band_index) const;

 private:
  std::size_t tile(int row, int band_index) const {
    return static_cast<std::size_t>(row) * bands_ + band_index;
  }
  void measure(const Stft& stft, std::span<const std::uint8_t> taken,
               const std::vector<int>& known);
  void measure_lifts(const Stft& stft);
  void lift(const Stft& stft, int first_row, int end_row, int band_index, int quiet_cells);

  int band_;
  int bands_;
  std::vector<int> live_rows_;
  float least_noise_ = 0;
  std::vector<float> bin_weights_;
  std::vector<float> row_weights_;
  std::vector<float> tile_weights_;  // with the row's
};

}  // namespace starsieve::tones
