#include "engine/judge/tones/plane.h"

#include <algorithm>
#include <cmath>

#include "engine/base/phasor.h"
#include "engine/judge/tones/median.h"

namespace starsieve::tones {
namespace {

int block_for(const WorkunitHeader& header, const TonePlan& plan) {
  constexpr int kShortest = 64;
  constexpr double kLongestSeconds = 0.3;  // bursts are told apart to about this
  constexpr int kFewestBlocks = 128;       // for the noise to be well known
  constexpr int kMostBlocks = 4096;
  const auto is_too_long = [&](int block) {
    const double seconds = block / plan.sample_rate;
    return seconds > kLongestSeconds || header.analysis.tone_max_drift * seconds * seconds > 1.5 ||
           header.nsamples / block < kFewestBlocks;
  };
  int block = plan.length / 2;
  while (block > kShortest && is_too_long(block) && header.nsamples / block < kMostBlocks) {
    block /= 2;
  }
  return block;
}

}  // namespace

Plane::Plane(const WorkunitHeader& header, const TonePlan& plan, std::span<const Sample> samples)
    : sample_rate(plan.sample_rate),
      seconds(static_cast<double>(header.nsamples) / sample_rate),
      lowest(lowest_frequency(header) - header.base),
      max_drift(header.analysis.tone_max_drift),
      block(block_for(header, plan)),
      fft(plan.length) {
  for (int index = 0; index < plan.polarisations; ++index) {
    Stft stft(fft, block, samples.subspan(index * header.nsamples, header.nsamples));
    NoiseFloor floor(stft);
    polarisations.push_back({std::move(stft), std::move(floor)});
  }
  taken_.resize(static_cast<std::size_t>(rows()) * block);
}

int Plane::row_at(double time) const {
  return static_cast<int>(std::clamp(nearest_integer(time / row_seconds()), 0.0, rows() - 1.0));
}

std::size_t Plane::place(int row, double bin) const {
  return static_cast<std::size_t>(row) * block +
         (static_cast<int>(nearest_integer(bin)) & (block - 1));
}

double Plane::wrapped(double freq) const {
  return freq - sample_rate * std::floor((freq - lowest) / sample_rate);
}

void Plane::powers(int row, std::span<float> out) const {
  const float share = 1.0F / static_cast<float>(polarisations.size());
  std::vector<float> weights(block);
  std::ranges::fill(out, 0.0F);
  for (const auto& [stft, floor] : polarisations) {
    floor.weights(row, weights.data());
    const Sample* const cells = stft.row(row);
    for (int bin = 0; bin < block; ++bin) {
      out[bin] += share * (power_of(cells[bin]) * weights[bin] + (weights[bin] > 0 ? 0.0F : 1.0F));
    }
  }
}

float Plane::power(int row, int bin) const {
  float total = 0;
  for (const auto& [stft, floor] : polarisations) {
    const float weight = floor.weight(row, bin);
    total += weight > 0 ? power_of(stft.at(row, bin)) * weight : 1;
  }
  return total / static_cast<float>(polarisations.size());
}

double Plane::usual_weight(Line line, Interval during, double power) const {
  double total = 0;
  for (const Polarisation& each : polarisations) {
    std::vector<float> noise;
    for (int row = row_at(during.begin); row <= row_at(during.end); ++row) {
      const auto bin = static_cast<int>(nearest_integer(bin_at(line, row)));
      noise.push_back(each.floor.noise_beside(row, bin, power));
    }
    std::erase(noise, 0.0F);
    if (!noise.empty()) total += 1 / median_of(noise);
  }
  return total / static_cast<double>(polarisations.size());
}

void Plane::mark_taken(Line line, Interval during, double half_width) {
  constexpr double kMainLobe = 1.5;  // bins
  const double reach = std::min(half_width / bin_hertz() + kMainLobe, block / 2.0);
  for (int row = row_at(during.begin); row <= row_at(during.end); ++row) {
    const double middle = bin_at(line, row);
    for (auto bin = static_cast<int>(std::ceil(middle - reach)); bin <= middle + reach; ++bin) {
      taken_[place(row, bin)] = 1;
    }
  }
}

bool Plane::is_taken(Line line, Interval during) const {
  for (int row = row_at(during.begin); row <= row_at(during.end); ++row) {
    if (taken_[place(row, bin_at(line, row))] != 0) return true;
  }
  return false;
}

void Plane::measure_floors_again() {
  for (auto& [stft, floor] : polarisations) floor.measure_again(stft, taken_);
}

std::vector<Sample> Plane::whitened_samples(const TonePlan& plan) const {
  const std::size_t each = static_cast<std::size_t>(plan.spectra) * plan.length;
  std::vector<Sample> samples(each * polarisations.size());
  std::span<Sample> rest = samples;
  for (const Polarisation& polarisation : polarisations) {
    polarisation.stft.invert(rest.first(each), [&](int row, float* weights) {
      polarisation.floor.weights(row, weights);
    });
    rest = rest.subspan(each);
  }
  return samples;
}

}  // namespace starsieve::tones
