#include "cuda/card_tone_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "cuda/kernels/tone_kernels.h"
#include "cuda/plan/tone_sizing.h"
#include "cuda/runtime/stage_clock.h"
#include "cuda/runtime/transforms.h"
#include "engine/plan/margin_switch.h"

namespace starsieve::gpu {
namespace {

// The most by which the root of a sum can be wrong. A sum is the squared norm of some outputs of
// unitary transforms, and single precision moves all of those together by at most this share of the
// samples' norm: 4 roundings in each of 20 passes, and 10^-6 in the sines, with a factor to spare.
double amplitude_error(const ToneInput& input) {
  constexpr double kShareOfNorm = 1e-5;
  double energy = 0;
  for (const Sample sample : input.samples) energy += std::norm(sample);
  return margin("cuda-tone-rounding", kShareOfNorm) * std::sqrt(energy);
}

class CardToneScreen final : public ToneScreen {
 public:
  CardToneScreen(const ToneInput& input, const RunControl& control, const CudaOptions& options,
                 std::shared_ptr<Workspace> workspace)
      : plan_(input.plan),
        control_(control),
        workspace_(std::move(workspace)),
        sizing_(plan_, workspace_->card(), options.launch_ms),
        pass_rates_(sizing_.pass_rates(free_device_bytes() + workspace_->memory().bytes())),
        amplitude_error_(amplitude_error(input)),
        clock_(options.time_stages),
        transforms_(*workspace_, pass_rates_, 2 * input.samples.size()),
        samples_(workspace_->upload<Sample>(input.samples)),
        rows_(workspace_->allocate<float2>(pass_rates_ * 2 * input.samples.size())),
        powers_(workspace_->allocate<float>(std::size_t{1} * pass_rates_ * plan_.spectra *
                                            plan_.half_bins())),
        highest_(workspace_->allocate<float>(sizing_.batch_rates() * plan_.cells)) {}

  ~CardToneScreen() override { workspace_->finish(); }

  std::string name() const override { return fmt::format("cuda ({})", workspace_->card().label()); }
  bool wants_probes() const override { return true; }
  std::size_t rates_a_batch() const override { return sizing_.batch_rates(); }
  std::vector<StageTime> stage_times() const override { return clock_.times(); }

  std::vector<ToneCandidate> nominate(const ToneBatch& batch) override {
    std::vector<ToneCandidate> candidates;
    const double least_root = std::max(std::sqrt(batch.bar) - amplitude_error_, 0.0);
    for (std::size_t first = batch.first_place; first < batch.end_place; first += rates_a_batch()) {
      const std::size_t end = std::min(first + rates_a_batch(), batch.end_place);
      const std::vector<float> highest = highest_sums(first, end);
      check_every_rate(highest, first);
      const auto add = [&](std::size_t index) {
        const double root = std::sqrt(double{highest[index]}) + amplitude_error_;
        candidates.push_back({.place = static_cast<std::uint32_t>(first + index / plan_.cells),
                              .cell = static_cast<std::uint32_t>(index % plan_.cells),
                              .ceiling = static_cast<float>(root * root),
                              .estimate = highest[index]});
      };
      for (std::size_t index = 0; index < highest.size(); ++index) {
        if (!(highest[index] < least_root * least_root)) add(index);
      }
      if (end != batch.end_place) continue;
      for (const std::uint32_t cell : batch.probes) add(highest.size() - plan_.cells + cell);
    }
    return candidates;
  }

 private:
  // Probes see only a batch's last rate. At any other, a lost launch or a NaN leaves only zeros.
  void check_every_rate(std::span<const float> highest, std::size_t first_place) const {
    if (amplitude_error_ == 0) return;  // the samples are zeros
    for (std::size_t i = 0; i < highest.size() / plan_.cells; ++i) {
      if (std::ranges::max(highest.subspan(i * plan_.cells, plan_.cells)) > 0) continue;
      throw ScreenFailure(ScreenFailure::Cause::miscalculating,
                          fmt::format("it found no power at rate {} of the tones",
                                      TonePlan::rate_at(first_place + i)));
    }
  }

  // [place][cell]
  std::vector<float> highest_sums(std::size_t first_place, std::size_t end_place) {
    workspace_->enter();
    cudaStream_t stream = workspace_->stream();
    std::vector<float> highest((end_place - first_place) * plan_.cells);
    const std::size_t bytes = highest.size() * sizeof(float);
    check(cudaMemsetAsync(highest_.data(), 0, bytes, stream), "clearing memory");
    for (std::size_t place = first_place; place < end_place; place += pass_rates_) {
      control_.pass();
      queue(pass_of(place, end_place), highest_.data() + (place - first_place) * plan_.cells);
    }
    // A copy to pageable memory would do the waiting itself, and keep a core busy meanwhile.
    check(cudaStreamSynchronize(stream), "searching for tones");
    check(cudaMemcpyAsync(highest.data(), highest_.data(), bytes, cudaMemcpyDeviceToHost, stream),
          "copying from the card");
    check(cudaStreamSynchronize(stream), "copying from the card");
    clock_.add_latest_stages();
    return highest;
  }

  TonePass pass_of(std::size_t first_place, std::size_t end_place) const {
    TonePass pass{};
    pass.rates = static_cast<int>(std::min<std::size_t>(pass_rates_, end_place - first_place));
    pass.log2_length = std::countr_zero(static_cast<unsigned>(plan_.length));
    pass.spectra = plan_.spectra;
    pass.polarisations = plan_.polarisations;
    pass.tree_rows = plan_.tree_rows;
    pass.cells = plan_.cells;
    pass.stream = workspace_->stream();
    for (int i = 0; i < pass.rates; ++i) {
      const int rate = TonePlan::rate_at(first_place + i);
      pass.quadratics[i] = plan_.quadratic(rate);
      pass.first_starts[i] = plan_.first_start(rate);
    }
    return pass;
  }

  void queue(const TonePass& pass, float* highest) {
    constexpr const char* kDoing = "searching for tones";
    clock_.run(Stage::tone_spectra, pass, [&] {
      const auto* samples = reinterpret_cast<const float2*>(samples_.data());
      check(launch_dechirp_half_bins(pass, samples, rows_.data()), kDoing);
      transforms_.run_rows(pass.length(), 2 * pass.rates * plan_.shape(), rows_.data(),
                           CUFFT_INVERSE);
      check(launch_half_bin_powers(pass, rows_.data(), powers_.data()), kDoing);
    });
    clock_.run(Stage::tone_tracks, pass,
               [&] { check(launch_sum_tracks(pass, powers_.data(), highest), kDoing); });
  }

  const TonePlan& plan_;
  const RunControl& control_;
  const std::shared_ptr<Workspace> workspace_;
  const ToneSizing sizing_;
  const int pass_rates_;
  const double amplitude_error_;
  StageClock clock_;
  Transforms transforms_;
  DeviceArray<Sample> samples_;
  DeviceArray<float2> rows_;
  DeviceArray<float> powers_;
  DeviceArray<float> highest_;
};

}  // namespace

std::unique_ptr<ToneScreen> make_card_tone_screen(const ToneInput& input, const RunControl& control,
                                                  const CudaOptions& options,
                                                  std::shared_ptr<Workspace> workspace) {
  workspace->enter();
  return std::make_unique<CardToneScreen>(input, control, options, std::move(workspace));
}

}  // namespace starsieve::gpu
