// Runs one scene and prints what happened. tests/e2e/test_sensitivity.py holds the scenes.
//
//   sensitivity kind=spike length=65536 rate=90 steps=96 count=64 seed=7
//
// The exit status is 1 if the screen missed anything.
#include <fmt/core.h>

#include <exception>
#include <iostream>

#include "tests/sensitivity/trial.h"

int main(int argc, char** argv) try {
  using namespace starsieve::sensitivity;
  const Outcome outcome = run_trial(parse_scene({argv + 1, argv + argc}));
  fmt::print("planted: {}\nreported: {}\nclose: {}\nsignals: {}\nbests: {}\n", outcome.planted,
             outcome.reported, outcome.close, outcome.signals, outcome.bests);
  fmt::print("missed: {}\nsteps: {}\nrows: {}\nnominated: {}\n", outcome.misses.size(),
             outcome.steps, outcome.rows, outcome.nominated);
  for (const long terms : outcome.fold_terms) fmt::print("pulses of {} terms: 1\n", terms);
  for (const auto& stage : outcome.stages) fmt::print("{}: {}\n", stage.stage, stage.uses);
  for (const std::string& miss : outcome.misses) std::cerr << "missed the " << miss << '\n';
  return outcome.misses.empty() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "sensitivity: " << error.what() << '\n';
  return 2;
}
