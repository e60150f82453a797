// A screen that measures every row with the judge's own finders, and can be made to go wrong.
#pragma once

#include <algorithm>
#include <deque>
#include <functional>

#include "tests/engine/measure_row.h"

namespace starsieve {

class FakeScreen : public Screen {
 public:
  explicit FakeScreen(const SearchInput& input) : input_(input) {
    for (std::uint32_t step = 0; step < input.plan.schedule.steps.size(); ++step) {
      for (const Kind kind : kKinds) measure_rows(step, kind);
    }
  }

  std::string name() const override { return "fake"; }
  bool wants_probes() const override { return probed; }
  std::size_t depth() const override { return batches_at_once; }
  std::size_t batch_end(std::size_t first_step) const override {
    return first_step + steps_a_batch;
  }
  void submit(const Batch& batch) override { batches_.push_back(batch); }

  std::vector<Candidate> collect() override {
    const Batch batch = batches_.front();
    batches_.pop_front();
    std::vector<Candidate> candidates;
    for (auto row = rows_.rbegin(); row != rows_.rend(); ++row) {
      if (row->id.step >= batch.first_step && row->id.step < batch.end_step) {
        candidates.push_back(*row);
      }
    }
    if (tamper) tamper(batch, candidates);
    return candidates;
  }

  bool probed = false;
  std::size_t batches_at_once = 1;
  std::size_t steps_a_batch = 4;
  std::function<void(const Batch&, std::vector<Candidate>&)> tamper;

 private:
  void measure_rows(std::uint32_t step, Kind kind) {
    const SearchPlan& plan = input_.plan;
    const LengthPlan& shape = plan.of(plan.schedule.steps[step]);
    if (!plan.seeks(plan.schedule.steps[step], kind)) return;
    std::vector<int> bins;
    for (int bin = 1; bin < shape.length; ++bin) bins.push_back(bin);
    Waterfall waterfall(input_);
    waterfall.start_step(plan.schedule.steps[step], bins);
    for (int row = LengthPlan::first_row(kind); row < shape.end_row(kind); ++row) {
      StepFindings findings(plan, step, {.gaussian_fitted = true});
      Candidate candidate{{step, static_cast<std::uint32_t>(row), kind}, false, kNoScore};
      candidate.estimate = static_cast<float>(measure_row(findings, waterfall, kind, row));
      candidate.may_report = findings.reported() > 0;
      for (const Detection& detection : findings.detections) {
        candidate.ceiling = std::max(candidate.ceiling, detection.score);
      }
      rows_.push_back(candidate);
    }
  }

  const SearchInput& input_;
  std::vector<Candidate> rows_;
  std::deque<Batch> batches_;
};

}  // namespace starsieve
