#include "engine/plan/work.h"

#include <algorithm>
#include <cmath>

#include "engine/plan/tone_plan.h"

namespace starsieve {
namespace {

double fold_additions(const SearchPlan& plan, const Step& step) {
  const LengthPlan& shape = plan.of(step);
  if (!plan.seeks(step, Kind::pulse)) return 0;
  return shape.folds.additions * shape.segments.count * (shape.length - 1);
}

double tone_operations(const WorkunitHeader& header) {
  if (header.analysis.tone_fft_len == 0) return 0;
  const TonePlan plan(header);
  const double spectra = (20 + 10 * std::log2(plan.length)) * plan.shape() * plan.length;
  return spectra * static_cast<double>(plan.rate_count()) +
         plan.sums() * (1 + std::log2(plan.tree_rows));
}

}  // namespace

double modelled_seconds(const SearchPlan& plan, const Step& step) {
  const LengthPlan& shape = plan.of(step);
  double nanoseconds_a_sample = shape.has_series() ? 0.3 : 0.04;
  if (shape.autocorrs) nanoseconds_a_sample += 0.1;
  if (shape.length < 256) nanoseconds_a_sample = 2.5;
  return 1e-9 * (nanoseconds_a_sample * plan.quantities.samples + fold_additions(plan, step) / 300);
}

double plain_operations(const SearchPlan& plan, std::size_t steps) {
  double operations = tone_operations(plan.header);
  for (std::size_t index = 0; index < std::min(steps, plan.schedule.steps.size()); ++index) {
    const Step& step = plan.schedule.steps[index];
    const LengthPlan& shape = plan.of(step);
    const double transform = 5 * std::log2(step.length);
    const double per_sample = 20 + transform * (shape.autocorrs ? 1.5 : 1) +
                              (shape.gaussians ? 10 : 0) + (shape.triplets ? 4 : 0);
    operations += per_sample * plan.quantities.samples + 1.5 * fold_additions(plan, step);
  }
  return operations;
}

std::uint64_t memory_bytes(const SearchPlan& plan, std::size_t threads) {
  const std::uint64_t fixed = std::uint64_t{32} << 20;
  const std::uint64_t tones = plan.header.analysis.tone_fft_len == 0
                                  ? 0
                                  : plan.header.samples_held() * (112 + 48 * threads);
  return fixed + tones + plan.schedule.steps.size() * (sizeof(Step) + sizeof(float)) +
         static_cast<std::uint64_t>(plan.quantities.samples) * (160 + 64 * threads);
}

ProgressScale::ProgressScale(const SearchPlan& plan) {
  constexpr double kToneOperationsASecond = 1e11;  // of the plain search's, on the CPU screen
  double total = tone_operations(plan.header) / kToneOperationsASecond;
  if (total > 0) tone_rates_ = static_cast<double>(TonePlan(plan.header).rate_count());
  cost_before_.push_back(static_cast<float>(total));
  for (const Step& step : plan.schedule.steps) {
    total += modelled_seconds(plan, step);
    cost_before_.push_back(static_cast<float>(total));
  }
}

double ProgressScale::fraction_done(const SearchState& state) const {
  if (tone_rates_ > 0 && !state.tones.finished) {
    const double share = static_cast<double>(state.tones.next_rate) / (tone_rates_ + 1);
    return share * cost_before_.front() / cost_before_.back();
  }
  if (state.next_step + 1 >= cost_before_.size()) return 1;
  return cost_before_[state.next_step] / cost_before_.back();
}

}  // namespace starsieve
