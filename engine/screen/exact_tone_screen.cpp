#include "engine/screen/exact_tone_screen.h"

#include <algorithm>
#include <limits>

namespace starsieve {
namespace {

class ExactToneScreen final : public ToneScreen {
 public:
  ExactToneScreen(const ToneInput& input, std::size_t threads)
      : cells_(input.plan.cells),
        rates_(std::max<std::size_t>(threads * kSamplesAThread / input.samples.size(), 1)) {}

  std::string name() const override { return "exact"; }
  std::size_t rates_a_batch() const override { return rates_; }

  std::vector<ToneCandidate> nominate(const ToneBatch& batch) override {
    std::vector<ToneCandidate> candidates;
    for (auto place = static_cast<std::uint32_t>(batch.first_place); place < batch.end_place;
         ++place) {
      for (std::uint32_t cell = 0; cell < cells_; ++cell) {
        candidates.push_back({place, cell, std::numeric_limits<float>::infinity()});
      }
    }
    return candidates;
  }

 private:
  static constexpr std::size_t kSamplesAThread = 1 << 22;

  std::uint32_t cells_;
  std::size_t rates_;
};

}  // namespace

std::unique_ptr<ToneScreen> make_exact_tone_screen(const ToneInput& input, std::size_t threads) {
  return std::make_unique<ExactToneScreen>(input, threads);
}

}  // namespace starsieve
