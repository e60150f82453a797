// The search of work_unit.sah, with the lines in stderr.txt that SETI@home's tools look for.
#pragma once

#include <cstdint>
#include <string>

#include "boinc_glue/boinc_client.h"
#include "client/options.h"
#include "engine/base/run_control.h"

namespace starsieve {

inline constexpr const char* kSlotWorkunit = "work_unit.sah";

struct SlotOutcome {
  enum class End : std::uint8_t { finished, failed, stopped, postponed };

  End end = End::finished;
  int error = 0;  // the stock worker's number for it
  std::string reason{};
};

// Every thread that it starts is joined, and the GPU released, before it returns.
SlotOutcome search_in_slot(const Options& options, const boinc::Assignment& assignment,
                           const RunControl& control);

}  // namespace starsieve
