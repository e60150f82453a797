// Takes half-bin spectra to the bend of a nearby chirp rate, and rounds them to bytes.
//
// The spectra are *centred*: their time counts from the middle sample. A bend is then an even
// function of time, and so its five taps are the same on both sides:
//
//     half bins      0  1  2  3  4  5  6
//     taps           c  b  a  b  c            --->   half bin 2
//                       c  b  a  b  c         --->   half bin 3
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "engine/cpu/kernels/layout.h"

namespace starsieve::cpu {

// Each spectrum has four planes: the real parts of its whole bins and of the half bins between
// them, and then the imaginary parts. A load then serves the taps of both. A plane is continued
// circularly at both ends.
struct CentredRows {
  static constexpr int kPlanes = 4;
  static constexpr int kLead = kBlock;      // values before the first bin
  static constexpr int kTail = 3 * kBlock;  // the least after the last; a vector may reach 33
  // A bin is halved, so that two add up in 16 bits. This is the power of a value of 1 in its units.
  static constexpr float kPowerOfOne = 4.F / 32768;

  std::int16_t* plane(int t, int part, int half) const {
    return values + (kPlanes * t + 2 * part + half) * plane_size + kLead;
  }

  std::int16_t* values = nullptr;
  std::ptrdiff_t plane_size = 0;  // a multiple of kLead
  int bins = 0;
};

void store_centred(const HalfBins& bins, Columns layout, const CentredRows& rows, int t);

// In units of 32768. The middle tap is 1.
struct BendFactors {
  std::array<std::int16_t, 2> re{};  // one and two half bins away
  std::array<std::int16_t, 2> im{};
  std::int16_t to_byte = 0;  // of their sum
};

// The part of one spectrum that is wanted, and where its bytes go.
struct RowPart {
  // What `count` and `at` have to be.
  static constexpr int rounded_up(int half_bins) { return (half_bins + 31) & -32; }

  int first_bin = 0;
  int count = 0;  // of half bins
  int at = 0;
};

struct BytePlanes {
  static constexpr int kSpare = 32;  // bytes after the last part, that a wide vector may fill

  std::int8_t* re = nullptr;
  std::int8_t* im = nullptr;
};

// Each part is taken `first_bin` further on. Returns false if a value may have been clipped.
bool rebend_rows(const CentredRows& rows, const BendFactors& factors,
                 std::span<const RowPart> parts, int first_bin, BytePlanes out);

}  // namespace starsieve::cpu
