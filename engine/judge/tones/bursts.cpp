#include "engine/judge/tones/bursts.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace starsieve::tones {
namespace {

// Noise starts a blob in one workunit of millions. From there it grows over lower cells.
constexpr float kBlobSeed = 30;
constexpr float kBlobEdge = 4;
constexpr double kWidestTone = 500;  // Hz

struct Cell {
  int row = 0;
  int bin = 0;  // it does not wrap round within a blob
  float power = 0;
};

class Blanker {
 public:
  explicit Blanker(Plane& plane)
      : plane_(plane), blanked_(static_cast<std::size_t>(plane.rows()) * plane.block) {}

  // Blanks the cell, and the loud ones that are joined to it.
  std::vector<Cell> blank_blob(int row, int bin) {
    std::vector<Cell> cells{{row, bin, usual_power(row, bin)}};
    blank(row, bin);
    for (std::size_t next = 0; next < cells.size(); ++next) {
      const Cell from = cells[next];
      for (row = std::max(from.row - 1, 0); row < std::min(from.row + 2, plane_.rows()); ++row) {
        for (bin = from.bin - 1; bin <= from.bin + 1; ++bin) {
          if (plane_.power(row, bin) > kBlobEdge)
            cells.push_back({row, bin, usual_power(row, bin)});
          blank(row, bin);
        }
      }
    }
    return cells;
  }

  bool is_in_burst(const Cell& cell) const {
    return std::ranges::any_of(plane_.polarisations, [&](const Plane::Polarisation& each) {
      return each.floor.is_burst(cell.row, (cell.bin & (plane_.block - 1)) / each.floor.band());
    });
  }

  void blank(int row, int bin) {
    for (Plane::Polarisation& each : plane_.polarisations) each.stft.at(row, bin) = 0;
    blanked_[static_cast<std::size_t>(row) * plane_.block + (bin & (plane_.block - 1))] = true;
  }

  std::vector<bool> finish() { return std::move(blanked_); }

 private:
  // A very loud blob raises the floor about it by itself.
  float usual_power(int row, int bin) const {
    float total = 0;
    for (const auto& [stft, floor] : plane_.polarisations) {
      total += power_of(stft.at(row, bin)) * floor.usual_weight(bin);
    }
    return std::max(total / static_cast<float>(plane_.polarisations.size()),
                    plane_.power(row, bin));
  }

  Plane& plane_;
  std::vector<bool> blanked_;
};

// Noise that starts or stops at once splashes into quieter frequencies, such as those outside the
// passband. It is then brief, and lower than the noise that it comes from.
bool may_be_leakage(const Plane& plane, const std::vector<Cell>& cells) {
  constexpr int kMostRows = 4;
  constexpr float kSpare = 8;
  const auto [first, last] = std::ranges::minmax(cells, {}, &Cell::row);
  if (last.row - first.row >= kMostRows) return false;
  const Cell& top = *std::ranges::max_element(cells, {}, &Cell::power);
  std::vector<float> weights(plane.block);
  return std::ranges::any_of(plane.polarisations, [&](const Plane::Polarisation& each) {
    each.floor.weights(top.row, weights.data());
    return std::ranges::any_of(weights, [&](float weight) {
      return weight > 0 && top.power * weight < kSpare * each.floor.usual_weight(top.bin);
    });
  });
}

Piece piece_of(const Plane& plane, const std::vector<Cell>& cells) {
  constexpr double kWindowSpread = 0.3;  // bins², of a clean tone
  struct Row {
    double total = 0;
    double first = 0;
    double second = 0;
    int cells = 0;
  };
  std::map<int, Row> rows;
  for (const Cell& cell : cells) {
    Row& row = rows[cell.row];
    const double excess = cell.power - 1;
    row = {row.total + excess, row.first + excess * cell.bin,
           row.second + excess * cell.bin * cell.bin, row.cells + 1};
  }
  const double hertz = plane.bin_hertz();
  const auto polarisations = static_cast<double>(plane.polarisations.size());
  Piece piece;
  piece.blob = true;
  for (const auto& [index, row] : rows) {
    const double mean = row.first / row.total;
    const double spread = std::max(row.second / row.total - mean * mean - kWindowSpread, 0.0);
    piece.points.push_back({index * plane.row_seconds(), mean * hertz,
                            row.total / 2 * polarisations, spread * hertz * hertz});
    piece.energy += piece.points.back().energy;
    piece.half_width = std::max(piece.half_width, (row.cells / 2.0 + 1) * hertz);
  }
  const Piece::Point& first = piece.points.front();
  const Piece::Point& last = piece.points.back();
  piece.on = {std::max(first.time - plane.row_seconds() / 2, 0.0),
              std::min(last.time + plane.row_seconds() / 2, plane.seconds)};
  if (piece.on.length() <= 0) piece.on.begin = piece.on.end - plane.row_seconds() / 2;
  piece.line.drift = rows.size() > 1 ? (last.freq - first.freq) / (last.time - first.time) : 0;
  piece.line.start = first.freq - piece.line.drift * first.time;
  piece.noise = static_cast<double>(cells.size()) * polarisations;
  piece.freq_variance = hertz * hertz / piece.energy;
  return piece;
}

}  // namespace

Bursts blank_bursts(Plane& plane) {
  Bursts bursts;
  Blanker blanker(plane);
  std::vector<float> powers(plane.block);
  for (int row = 0; row < plane.rows(); ++row) {
    plane.powers(row, powers);
    if (std::ranges::count_if(powers, [](float power) { return power > kBlobSeed; }) == 0) continue;
    for (int bin = 0; bin < plane.block; ++bin) {
      if (powers[bin] <= kBlobSeed || plane.power(row, bin) <= kBlobSeed) continue;
      const std::vector<Cell> cells = blanker.blank_blob(row, bin);
      Piece piece = piece_of(plane, cells);
      if (2 * piece.half_width < kWidestTone && !may_be_leakage(plane, cells)) {
        bursts.pieces.push_back(std::move(piece));
      }
    }
  }
  const int band = plane.polarisations[0].floor.band();
  for (int row = 0; row < plane.rows(); ++row) {
    for (int first = 0; first < plane.block; first += band) {
      if (!blanker.is_in_burst({row, first})) continue;
      for (int bin = first; bin < first + band; ++bin) blanker.blank(row, bin);
    }
  }
  bursts.blanked = blanker.finish();
  return bursts;
}

}  // namespace starsieve::tones
