#include "client/slot_resources.h"

#include <algorithm>

#include "engine/base/platform.h"

namespace starsieve {

BackendOptions backend_in_slot(const BackendOptions& flags, const boinc::Assignment& assignment) {
  BackendOptions chosen = flags;
  if (flags.first != Backend::cuda || !assignment.scheduled) return chosen;

  const bool nvidia = assignment.gpu_type == "NVIDIA";
  if (nvidia || (assignment.gpu && assignment.gpu_type.empty())) {
    if (assignment.gpu) chosen.cuda.device = assignment.gpu;
    chosen.fallback = Fallback::if_miscalculating;
    return chosen;
  }
  // benchMT's init_data.xml names no GPU: there, a GPU job is one with -device.
  const bool asked_for_gpu =
      flags.cuda.device || flags.cuda.all_devices || flags.fallback == Fallback::never;
  if (assignment.under_client || !asked_for_gpu) {
    chosen.first = Backend::cpu;
    chosen.fallback = Fallback::always;
  }
  return chosen;
}

std::size_t threads_in_slot(const Options& options, const boinc::Assignment& assignment) {
  if (options.threads) return *options.threads;
  if (!assignment.scheduled) return usable_cores();
  return assignment.cores >= 1 ? std::min<double>(assignment.cores, kMostThreads) : 1;
}

}  // namespace starsieve
