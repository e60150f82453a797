#include "cuda/plan/sizing.h"

#include <algorithm>
#include <array>
#include <bit>

namespace starsieve::gpu {
namespace {

// Long enough to dwarf the probes, and short enough that two are done soon after a stop.
constexpr double kBatchSeconds = 0.3;
// Two batches of such passes fit the driver's queue of launches. A full queue makes the host spin.
constexpr double kPassSeconds = 0.005;
constexpr double kFewestPassSamples = 1 << 24;

// Spectra, cuFFT's work area, powers, and powers reordered.
constexpr double kPassBytesPerSample = 8 + 8 + 4 + 4;
// For cuFFT's code and plans, and for the lists of nominations.
constexpr double kReservedBytes = 96 << 20;

// Memory traffic, in bytes a sample.
constexpr double kTransformTraffic = 16;
constexpr double kWaterfallTraffic = 8 + kTransformTraffic + 8;
constexpr double kAutocorrTraffic = 4 + kTransformTraffic + 4;
constexpr double kGaussianTraffic = 4 + 8;
constexpr int kLongestOnePassTransform = 1 << 14;
// Of a plain step's time. It is less, but a batch may have to do those steps plainly after all.
constexpr double kLadderShare = 0.25;

double waterfall_traffic(int length) {
  return kWaterfallTraffic + (length > kLongestOnePassTransform ? kTransformTraffic : 0);
}

}  // namespace

// Shared memory gives a multiprocessor 128 packed values a clock, and its integer units add them at
// about that rate. Three eighths of it is assumed, and 70 % of the memory's bandwidth.
Sizing::Sizing(const SearchPlan& plan, const Card& card, double launch_ms)
    : plan_(plan),
      shared_bytes_(card.shared_bytes),
      launch_seconds_(launch_ms / 1e3),
      bytes_per_second_(0.7 * card.bytes_per_second),
      packed_additions_per_second_(48 * card.multiprocessors * card.clock_hz) {}

int Sizing::pass_steps(std::size_t free_bytes) const {
  const int wanted = wanted_pass_steps();
  const double fitting = fitting_steps(free_bytes);
  if (fitting >= wanted) return wanted;
  return static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(fitting, 1.0))));
}

int Sizing::wanted_pass_steps() const {
  const double efficient = std::clamp<double>(kPassSeconds * bytes_per_second_ / kWaterfallTraffic,
                                              kFewestPassSamples, kMostPassSamples);
  const double responsive = launch_seconds_ * bytes_per_second_ / kTransformTraffic;
  const double steps = std::min(efficient, responsive) / plan_.quantities.samples;

  std::array<int, 32> steps_of_length{};
  for (const Step& step : plan_.schedule.steps) {
    ++steps_of_length[std::countr_zero(static_cast<unsigned>(step.length))];
  }
  const auto allowed = static_cast<unsigned>(std::clamp<double>(steps, 1, kMostPassSteps));
  return std::clamp(std::ranges::max(steps_of_length), 1,
                    static_cast<int>(std::bit_floor(allowed)));
}

double Sizing::fitting_steps(std::size_t free_bytes) const {
  const double samples = plan_.quantities.samples;
  const double fixed_bytes = kReservedBytes + samples * (sizeof(float2) + 2 * sizeof(float));
  return 0.75 * (static_cast<double>(free_bytes) - fixed_bytes) / kPassBytesPerSample / samples;
}

std::size_t Sizing::batch_end(std::size_t first_step, std::uint64_t climbing_lengths) const {
  const std::vector<Step>& steps = plan_.schedule.steps;
  const std::size_t last_end = std::min(steps.size(), first_step + kMostBatchSteps);
  std::size_t end = first_step;
  for (double total = 0; end < last_end && total < kBatchSeconds; ++end) {
    const bool climbs = (climbing_lengths & steps[end].length) != 0;
    total += seconds(steps[end]) * (climbs ? kLadderShare : 1);
  }
  return end;
}

// A spare job is searched in full even if it stays idle, which tells where folding is most of a
// step.
bool Sizing::sharing_pays(const Step& step, int steps, int sources, int spares) const {
  const double saved =
      steps * waterfall_traffic(step.length) - sources * 2 * waterfall_traffic(2 * step.length);
  return saved * plan_.quantities.samples / bytes_per_second_ > spares * seconds(step);
}

FoldTile Sizing::fold_tile(const LengthPlan& shape) const {
  return choose_fold_tile(shape.segments.length, shape.folds.depths, shared_bytes_);
}

double Sizing::fold_columns_per_launch(const LengthPlan& shape) const {
  return launch_seconds_ / fold_seconds_per_column(shape);
}

double Sizing::fold_seconds_per_column(const LengthPlan& shape) const {
  constexpr double kUnpackedSlowdown = 15;
  const double slowdown = fold_tile(shape).packed ? 1 : kUnpackedSlowdown;
  return slowdown * shape.folds.additions / packed_additions_per_second_ +
         sizeof(float) * 1.0 * shape.segments.length / bytes_per_second_;
}

double Sizing::seconds(const Step& step) const {
  const LengthPlan& shape = plan_.of(step);
  const bool folds = plan_.seeks(step, Kind::pulse);
  const double traffic = waterfall_traffic(step.length) + (shape.autocorrs ? kAutocorrTraffic : 0) +
                         (shape.gaussians ? kGaussianTraffic : 0);
  const double columns = shape.triplets || folds ? 1.0 * shape.segments.count * shape.length : 0;
  const double bytes =
      traffic * plan_.quantities.samples + sizeof(float) * columns * shape.segments.length;
  return bytes / bytes_per_second_ + (folds ? columns * fold_seconds_per_column(shape) : 0);
}

}  // namespace starsieve::gpu
