#include <cstdio>
#include <iostream>

#include "client/estimate.h"
#include "client/messages.h"
#include "client/options.h"
#include "client/search_command.h"
#include "client/self_test.h"
#include "client/slot_task.h"
#include "cuda/cuda_screen.h"
#include "engine/base/platform.h"
#include "engine/base/program.h"
#include "engine/cpu/cpu_screen.h"
#include "formats/output_file.h"
#include "tools/common/exit_status.h"

namespace starsieve {
namespace {

// With --device all, each usable card is tested in turn.
int self_test(const Options& options) {
  std::vector<BackendOptions> backends;
  if (options.backend.first == Backend::cuda && options.backend.cuda.all_devices) {
    for (const int device : usable_cuda_devices()) {
      backends.emplace_back(options.backend).cuda.device = device;
    }
  }
  if (backends.empty()) backends.push_back(options.backend);
  bool passed = true;
  for (const BackendOptions& backend : backends) {
    passed &= run_self_test(backend, options.threads.value_or(usable_cores()), std::cout);
  }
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
  start_program(argc, argv);
  try {
    const int status = carry_out(parse_options({argv + 1, argv + argc}));
    if (!std::cout.flush() || std::ferror(stdout) != 0) {
      throw OutputError("cannot write to standard output");
    }
    return status;
  } catch (const std::exception& error) {
    const int status = exit_status_for(error);
    say(message_for(error));
    if (status == exit_status::kUsage) say("try 'starsieve --help'");
    return status;
  }
}
