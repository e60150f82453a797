// Turns a batch's candidates into detections. Every number in a result comes from here.
#pragma once

#include <span>
#include <vector>

#include "engine/base/thread_pool.h"
#include "engine/judge/search_stats.h"
#include "engine/judge/step_judge.h"

namespace starsieve {

struct JudgedBatch {
  std::vector<Detection> detections;  // in the order of the search
  bool gaussian_fitted = false;
};

class Judge {
 public:
  Judge(const SearchInput& input, ThreadPool& pool, const RunControl& control, SearchStats& stats);

  // `state` is the search's before the batch. Throws ScreenFailure if the screen miscalculates.
  JudgedBatch judge(const Batch& batch, std::vector<Candidate> candidates,
                    const SearchState& state);

 private:
  void pass_probes(const Batch& batch, std::vector<Candidate>& candidates,
                   const SearchState& state);
  bool judge_all(std::span<const Candidate> candidates, SearchState& state,
                 std::vector<Detection>& detections);
  void judge_contenders(Kind kind, std::vector<Candidate> contenders, SearchState& state,
                        std::vector<Detection>& detections);

  const SearchPlan& plan_;
  ThreadPool& pool_;
  SearchStats& stats_;
  std::vector<StepJudge> workers_;
  FoldFoci foci_;  // of the batch
};

}  // namespace starsieve
