#include "engine/cpu/simd_targets.h"

#include <algorithm>

#include "engine/base/highway_targets.h"
#include "engine/base/lower_case.h"
#include "engine/base/workunit_header.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engine/cpu/simd_targets.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

namespace starsieve::HWY_NAMESPACE {
std::int64_t compiled_target() { return HWY_TARGET; }
}  // namespace starsieve::HWY_NAMESPACE

#if HWY_ONCE
namespace starsieve {

HWY_EXPORT(compiled_target);

namespace {

// Asked only once: in some versions of Highway, asking undoes the choice of a target.
const std::vector<std::int64_t>& runnable_targets() {
  // A lone target is the compiler's baseline, which runs whatever Highway thinks of the host.
  constexpr bool kLone = (HWY_TARGETS & (HWY_TARGETS - 1)) == 0;
  static const std::vector<std::int64_t> targets =
      kLone ? std::vector<std::int64_t>{HWY_TARGETS} : hwy::SupportedAndGeneratedTargets();
  return targets;
}

}  // namespace

std::vector<std::string> simd_targets() {
  std::vector<std::string> names;
  for (const std::int64_t target : runnable_targets())
    names.push_back(in_lower_case(hwy::TargetName(target)));
  return names;
}

std::optional<std::size_t> find_simd_target(const std::string& name) {
  const std::vector<std::string> names = simd_targets();
  const auto found = std::find(names.begin(), names.end(), in_lower_case(name));
  if (found == names.end()) return std::nullopt;
  return found - names.begin();
}

void use_simd_target(const std::string& name) {
  const std::optional<std::size_t> place = find_simd_target(name);
  if (!place) {
    std::string message = "this host cannot run the SIMD target '" + name + "', only";
    for (const std::string& target : simd_targets()) message.append(" ").append(target);
    throw InputError(message);
  }
  // Highway takes the best target that is left, and a better one has a lower bit.
  hwy::DisableTargets(runnable_targets()[*place] - 1);
}

std::string simd_target_in_use() {
  return in_lower_case(hwy::TargetName(HWY_DYNAMIC_DISPATCH(compiled_target)()));
}

}  // namespace starsieve
#endif
