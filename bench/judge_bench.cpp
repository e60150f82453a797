// The judge on the rows that a screen hands it: one or a few to a step, far apart.
#include "bench/production.h"
#include "engine/judge/judge.h"
#include "engine/screen/probes.h"
#include "tests/engine/measure_row.h"

namespace starsieve::cpu {
namespace {

void judge_rows(benchmark::State& state, const char* what, double count,
                const std::vector<Candidate>& rows, const std::vector<RowId>& probes = {}) {
  const Rig& rig = production();
  ThreadPool pool(1);
  SearchStats stats;
  Judge judge(rig.input, pool, rig.control, stats);
  SearchState midway;
  midway.gaussian_fitted = true;
  const Batch batch{0, rig.plan.schedule.steps.size(), kUsualBars, probes};
  measure(state, what, count, [&] { judge.judge(batch, rows, midway); });
}

void judge_spectra(benchmark::State& state) {
  const int length = size_of(state);
  std::vector<Candidate> rows;
  for (std::uint32_t t = 0; t < 8; ++t) {
    const std::uint32_t step = run_of(production(), length).steps[t];
    rows.push_back({.id = {step, t, Kind::spike}});
    if (length == kLongest) rows.push_back({.id = {step, t, Kind::autocorr}});
  }
  judge_rows(state, "spectra", 8, rows);
}
BENCHMARK(judge_spectra)->Arg(16384)->Arg(kLongest);

// For each kind that its length seeks, and for a pulse at one period.
void judge_series(benchmark::State& state) {
  const int length = size_of(state);
  const std::uint32_t step = run_of(production(), length).steps.front();
  const SearchPlan& plan = production().plan;
  const int p = plan.of_length(length).folds.families[0].top;
  std::vector<Candidate> rows;
  for (const Kind kind : {Kind::gaussian, Kind::pulse, Kind::triplet}) {
    if (!plan.seeks(plan.schedule.steps[step], kind)) continue;
    rows.push_back({.id = {step, 5, kind}, .focus = {0, 0, p, p}});
  }
  judge_rows(state, "series", 1, rows);
}
BENCHMARK(judge_series)->Arg(16)->Arg(64)->Arg(1024)->Arg(8192)->Arg(16384);

// At every period, as for a strong pulse or a series that is nominated unseen.
void judge_folds(benchmark::State& state) {
  const SearchPlan& plan = production().plan;
  const auto step = std::ranges::find(plan.schedule.steps, size_of(state), &Step::length);
  const auto number = static_cast<std::uint32_t>(step - plan.schedule.steps.begin());
  judge_rows(state, "series", 1, {{.id = {number, 5, Kind::pulse}}});
}
BENCHMARK(judge_folds)->Arg(32)->Arg(256);

// As a sound screen answers it.
Candidate answer_to(const RowId& probe, const SearchInput& input) {
  SearchState midway;
  midway.gaussian_fitted = true;
  StepFindings findings(input.plan, probe.step, midway);
  Waterfall waterfall(input);
  const auto row = static_cast<int>(probe.row);
  waterfall.start_step(findings.step, std::span(&row, is_found_in_spectra(probe.kind) ? 0 : 1));
  const auto estimate = static_cast<float>(measure_row(findings, waterfall, probe.kind, row));
  return {.id = probe, .may_report = false, .ceiling = kNoScore, .estimate = estimate};
}

void judge_probes(benchmark::State& state) {
  constexpr int kBatches = 16;
  const SearchPlan& plan = production().plan;
  const std::size_t steps = plan.schedule.steps.size() / kBatches;
  std::vector<RowId> probes;
  std::vector<Candidate> answers;
  for (std::size_t batch = 0; batch < kBatches; ++batch) {
    for (const RowId& id : choose_probes(plan, batch * steps, (batch + 1) * steps)) {
      probes.push_back(id);
      answers.push_back(answer_to(id, production().input));
    }
  }
  judge_rows(state, "batches", kBatches, answers, probes);
}
BENCHMARK(judge_probes);

}  // namespace
}  // namespace starsieve::cpu
