#include "tests/emulator/runtime/nvtx.h"

#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include <vector>

#include "tests/emulator/device/launch.h"

namespace starsieve::emulator {
namespace {

thread_local std::vector<std::string> open_ranges;

int push_range(const char* name) {
  open_ranges.emplace_back(name);
  return static_cast<int>(open_ranges.size()) - 1;
}

int pop_range() {
  if (open_ranges.empty()) die("an NVTX range was closed that was never opened");
  open_ranges.pop_back();
  return static_cast<int>(open_ranges.size());
}

int attach_to_nvtx(NvtxGetExportTableFunc_t export_table) {
  const auto* callbacks =
      static_cast<const NvtxExportTableCallbacks*>(export_table(NVTX_ETID_CALLBACKS));
  NvtxFunctionTable table = nullptr;
  unsigned size = 0;
  if (callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, &size) == 0) return 0;
  *table[NVTX_CBID_CORE_RangePushA] = reinterpret_cast<NvtxFunctionPointer>(push_range);
  *table[NVTX_CBID_CORE_RangePop] = reinterpret_cast<NvtxFunctionPointer>(pop_range);
  return 1;
}

}  // namespace

std::string innermost_nvtx_range() { return open_ranges.empty() ? "" : open_ranges.back(); }

}  // namespace starsieve::emulator

// NVTX's own hook for a tool that is linked in.
extern "C" {
NvtxInitializeInjectionNvtxFunc_t InitializeInjectionNvtx2_fnptr =
    starsieve::emulator::attach_to_nvtx;
}
