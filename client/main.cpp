#include <iostream>

#include "client/backends.h"
#include "client/console.h"
#include "client/cpu/cpu_screen.h"
#include "client/estimate.h"
#include "client/exit_status.h"
#include "client/formats/output_file.h"
#include "client/options.h"
#include "client/platform.h"
#include "client/search_command.h"
#include "client/self_test.h"
#include "client/slot_task.h"
#include "cuda/cuda_screen.h"

namespace starsieve {
namespace {

int self_test(const Options& options) {
  ThreadPool pool(options.threads.value_or(usable_cores()));
  const RunControl control;
  Backends backends(options.backend);
  const auto make_screen = [&](const SearchInput& input) {
    try {
      return backends.make_screen(backends.first(), input, pool, control);
    } catch (const ScreenFailure& failure) {
      const std::optional<Backend> next = backends.successor(backends.first(), failure);
      if (!next || failure.cause != ScreenFailure::Cause::unavailable) throw;
      print_message(describe_fallback(failure, *next));
      return backends.make_screen(*next, input, pool, control);
    }
  };
  const bool passed = run_self_test(make_screen, pool, control, std::cout);
  return passed ? exit_status::kSuccess : exit_status::kBackendFailed;
}

int carry_out(const Options& options) {
  // Before any thread starts: the choice holds for the whole process.
  if (!options.simd_target.empty()) use_simd_target(options.simd_target);
  switch (options.action) {
    case Action::search:
      if (options.workunits.empty()) run_slot_task(options);
      return search_workunits(options);
    case Action::estimate:
      return print_estimates(options);
    case Action::self_test:
      return self_test(options);
    case Action::list_devices:
      std::cout << describe_cuda_devices();
      break;
    case Action::list_simd:
      for (const std::string& target : simd_targets()) std::cout << target << '\n';
      break;
    case Action::print:
      std::cout << options.text;
      break;
  }
  return exit_status::kSuccess;
}

}  // namespace
}  // namespace starsieve

int main(int argc, char** argv) {
  using namespace starsieve;
  try {
    const int status = carry_out(parse_options({argv + 1, argv + argc}));
    if (!std::cout.flush()) throw OutputError("cannot write to standard output");
    return status;
  } catch (const std::exception& error) {
    const int status = exit_status_for(error);
    print_message(message_for(error));
    if (status == exit_status::kUsage) print_message("try 'starsieve --help'");
    return status;
  }
}
