#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/plan/plan.h"
#include "engine/plan/tone_plan.h"
#include "formats/iso_time.h"
#include "formats/text.h"
#include "formats/workunit.h"
#include "tools/wu/commands.h"

namespace starsieve::wu {
namespace {

void print_fact(std::string_view label, std::string_view text) {
  fmt::print("{:<12}{}\n", label, printable(text));
}

std::string finder_summary(const SearchPlan& plan, Kind kind) {
  std::size_t steps = 0;
  int shortest = 0;
  int longest = 0;
  for (const Step& step : plan.schedule.steps) {
    if (!plan.seeks(step, kind)) continue;
    shortest = steps++ == 0 ? step.length : std::min(shortest, step.length);
    longest = std::max(longest, step.length);
  }
  if (steps == 0) return "not sought";
  if (shortest == longest) return fmt::format("at {} steps, FFT length {}", steps, longest);
  return fmt::format("at {} steps, FFT lengths {} to {}", steps, shortest, longest);
}

std::string_view motion_of(const SearchPlan& plan) {
  if (plan.quantities.drifting) return "drifting";
  const double slew = plan.header.true_angle_range / plan.quantities.duration;
  return slew < plan.header.analysis.pot_min_slew ? "staring or tracking" : "slewing";
}

std::string pointing_of(const WorkunitHeader& header) {
  if (header.pointing_unknown != 0) return "unknown";
  return fmt::format("RA {:.4f} h, Dec {:+.3f} deg to RA {:.4f} h, Dec {:+.3f} deg",
                     header.start_ra, header.start_dec, header.end_ra, header.end_dec);
}

void print_tones(const WorkunitHeader& header) {
  if (header.analysis.tone_fft_len == 0) return;
  const TonePlan plan(header);
  print_fact("Tones",
             fmt::format("{} spectra of {:.3g} s, at {} rates up to +/-{:.4g} Hz/s", plan.spectra,
                         plan.seconds, plan.rate_count(), header.analysis.tone_max_drift));
}

void print_info(const std::string& path, const SearchPlan& plan) {
  const WorkunitHeader& header = plan.header;
  const double low = header.base - header.sample_rate / (2 * header.ifft_len);
  print_fact("File", path);
  print_fact("Name", header.name);
  print_fact("Telescope", header.receiver_name);
  print_fact("Time", fmt::format("{} (JD {:.6f}), for {:.2f} s",
                                 format_time(from_julian_day(header.time_recorded_jd)),
                                 header.time_recorded_jd, plan.quantities.duration));
  print_fact("Pointing", pointing_of(header));
  print_fact("Motion", fmt::format("{}: {:.4g} deg crossed, with a beam of {:.4g} deg",
                                   motion_of(plan), header.true_angle_range, plan.quantities.beam));
  print_fact("Band", fmt::format("{:.6f} to {:.6f} MHz, {:.3f} Hz wide", low / 1e6,
                                 (low + header.sample_rate) / 1e6, header.sample_rate));
  if (header.has_own_band()) {
    print_fact("Own part",
               fmt::format("{:.6f} to {:.6f} MHz", header.own_low / 1e6, header.own_high / 1e6));
  }
  print_fact("Samples", fmt::format("{} of {} bits{}", header.nsamples, header.wu_bits_per_sample,
                                    header.polarisations > 1 ? ", in each polarisation" : ""));
  print_tones(header);
  if (header.analysis.tones_only != 0) return;
  const auto& steps = plan.schedule.steps;
  print_fact("Steps", fmt::format("{}, at chirp rates up to +/-{:.4g} Hz/s", steps.size(),
                                  steps.empty() ? 0 : std::abs(plan.chirp_rate(steps.back()))));
  for (const Kind kind : kKinds) {
    print_fact(fmt::format("  {}", name_of(kind)), finder_summary(plan, kind));
  }
  print_fact("Overflow", fmt::format("at {} signals", header.analysis.max_signals));
}

SearchPlan plan_of(const std::string& path, const Overrides& overrides, Console& console) {
  const Workunit workunit = read_workunit(path, overrides);
  for (const std::string& warning : workunit.warnings)
    console.warn(fmt::format("{}: {}", path, warning));
  try {
    return SearchPlan(workunit.header);
  } catch (const InputError& error) {
    throw InputError(path + ": " + error.what());
  }
}

}  // namespace

bool run_info(const InfoOptions& options, Console& console) {
  std::size_t shown = 0;
  for (const std::string& path : options.workunits) {
    try {
      const SearchPlan plan = plan_of(path, options.overrides, console);
      if (shown++ > 0) fmt::print("\n");
      print_info(path, plan);
    } catch (const InputError& error) {
      console.say(error.what());
    }
  }
  return shown == options.workunits.size();
}

}  // namespace starsieve::wu
