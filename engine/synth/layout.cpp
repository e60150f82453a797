#include "engine/synth/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace starsieve::synth {
namespace {

bool is_sought(const LengthPlan& length, Kind kind) {
  return PerKind<bool>{
      {length.spikes, length.autocorrs, length.gaussians, length.pulses, length.triplets}}[kind];
}

// Long segments have room for strong signals and many periods. A Gaussian near its threshold only
// passes the test against a flat line if each point sums several spectra.
bool suits(const LengthPlan& length, Kind kind) {
  if (kind == Kind::pulse || kind == Kind::triplet) return length.segments.length >= 256;
  return kind != Kind::gaussian || length.gaussian.group >= 4;
}

const LengthPlan& choose_length(const SearchPlan& plan, const Injection& wanted) {
  const LengthPlan* chosen = nullptr;
  std::string choices;
  for (const int n : plan.quantities.lengths) {
    const LengthPlan& length = plan.of_length(n);
    if (!is_sought(length, wanted.kind)) continue;
    if (n == wanted.fft_len) return length;
    if (!chosen || suits(length, wanted.kind)) chosen = &length;
    choices += fmt::format(" {}", n);
  }
  if (!chosen) {
    throw InputError(fmt::format("this workunit is not searched for {}s", name_of(wanted.kind)));
  }
  if (wanted.fft_len != 0) {
    throw InputError(fmt::format("{}s are not sought at fft_len {}, only at{}",
                                 name_of(wanted.kind), wanted.fft_len, choices));
  }
  return *chosen;
}

void require_within(std::string_view name, double value, double low, double high) {
  if (value >= low && value <= high) return;
  throw InputError(fmt::format("{} is {:g}, outside {:g} to {:g}", name, value, low, high));
}

// What each kind's layout starts from. Times are in spectra.
struct Place {
  const SearchPlan& plan;
  const LengthPlan& length;
  double seconds;  // of one spectrum
  double moment;
};

void lay_spectrum(const Place& at, Layout& layout) {
  layout.first = std::min(static_cast<int>(at.moment), at.length.spectra - 1);
  layout.placed.time = (layout.first + 0.5) * at.seconds;
}

void lay_autocorr(const Place& at, Layout& layout) {
  lay_spectrum(at, layout);
  const WorkunitHeader& header = at.plan.header;
  const int most = at.length.length / 2 - 1;
  const auto least = std::max<std::int64_t>(header.analysis.autocorr_min_delay_bins, 1);
  double& delay = layout.placed.delay;
  if (delay == 0) delay = (least + (most - least) / 3.0) / header.sample_rate;
  require_within("delay", delay, least / header.sample_rate, most / header.sample_rate);
  layout.delay_bin = static_cast<int>(std::lround(delay * header.sample_rate));
  delay = layout.delay_bin / header.sample_rate;
  layout.threshold = header.analysis.autocorr_thresh;
}

void lay_gaussian(const Place& at, Layout& layout) {
  const GaussianModel& model = at.length.gaussian;
  if (model.first_centre >= model.end_centre) throw InputError("no Gaussian fits this workunit");
  layout.count = model.points * model.group;
  layout.centre = std::clamp(static_cast<int>(at.moment / model.group), model.first_centre,
                             model.end_centre - 1);
  layout.placed.time = (layout.centre + 0.5) * model.group * at.seconds;
  layout.threshold = at.plan.header.analysis.gauss_peak_power_thresh;
}

// The segment whose middle is nearest.
void lay_segment(const Place& at, Layout& layout) {
  const Segments& segments = at.length.segments;
  const auto distance = [&](int start) {
    return std::abs(start + segments.length / 2.0 - at.moment);
  };
  layout.count = segments.length;
  for (int index = 1; index < segments.count; ++index) {
    const int start = segments.start(index);
    if (distance(start) < distance(layout.first)) layout.first = start;
  }
}

void lay_triplet(const Place& at, Layout& layout) {
  lay_segment(at, layout);
  double& period = layout.placed.period;
  if (period == 0) period = std::max(layout.count / 8, 2) * at.seconds;
  require_within("period", period, 2 * at.seconds, (layout.count - 1) / 2.0 * at.seconds);
  const auto span = static_cast<int>(std::lround(2 * period / at.seconds));
  const auto start = std::clamp(static_cast<int>(at.moment - layout.first - span / 2.0), 0,
                                layout.count - 1 - span);
  layout.on = {start, start + span / 2, start + span};
  period = span / 2.0 * at.seconds;
  layout.placed.time = (layout.first + start + span / 2.0 + 0.5) * at.seconds;
  layout.threshold = at.plan.header.analysis.triplet_thresh;
}

struct FoldChoice {
  const FoldFamily* family = nullptr;
  int p = 0;
  int depth = 0;

  double period() const { return std::ldexp(p / (family->copies - 1.0), -depth); }
};

FoldChoice nearest_fold(const FoldPlan& folds, double period) {
  FoldChoice nearest;
  for (const FoldFamily& family : folds.families) {
    for (int depth = 0; depth < folds.depths && family.top > family.bottom; ++depth) {
      const double p = std::round(std::ldexp(period, depth) * (family.copies - 1));
      const FoldChoice fold{
          &family, static_cast<int>(std::clamp<double>(p, family.bottom + 1, family.top)), depth};
      if (!nearest.family ||
          std::abs(fold.period() - period) < std::abs(nearest.period() - period)) {
        nearest = fold;
      }
    }
  }
  if (!nearest.family) throw InputError("the segments of this fft_len are too short to fold");
  return nearest;
}

// The pulses go into the very spectra that one phase of the fold adds up.
void lay_pulse(const Place& at, Layout& layout) {
  lay_segment(at, layout);
  const FoldPlan& folds = at.length.folds;
  double& period = layout.placed.period;
  if (period == 0) period = layout.count / 7.0 * at.seconds;
  const double longest = layout.count / 3.0 * at.seconds;
  require_within("period", period, std::ldexp(longest, -folds.depths), longest);
  const FoldChoice fold = nearest_fold(folds, period / at.seconds);

  for (int copy = 0; copy < fold.family->copies; ++copy) {
    layout.on.push_back(fold.family->offset(fold.p, copy));
  }
  int phases = fold.family->phases(fold.p);
  for (int depth = 0; depth < fold.depth; ++depth, phases /= 2) {
    for (const int start : std::vector(layout.on)) layout.on.push_back(start + (phases + 1) / 2);
  }
  const double phase = std::fmod(std::max(at.moment - layout.first, 0.0), fold.period());
  for (int& spectrum : layout.on) spectrum += std::min(static_cast<int>(phase), phases - 1);

  period = fold.period() * at.seconds;
  layout.placed.time = (layout.first + std::floor(layout.count / 2.0) + 0.5) * at.seconds;
  layout.threshold = folds.levels(*fold.family, fold.p)[fold.depth] / layout.on.size() - 1;
}

}  // namespace

double bin_offset(const SearchPlan& plan, const Injection& placed) {
  const double width = plan.header.sample_rate / placed.fft_len;
  return std::round(placed.offset / width) * width;
}

Layout lay_out(const SearchPlan& plan, const Injection& wanted) {
  const LengthPlan& length = choose_length(plan, wanted);
  const double rate = plan.header.sample_rate;
  const double time = wanted.time.value_or(plan.quantities.duration / 2);
  const double lowest = -rate / (2 * plan.header.ifft_len);
  require_within("time", time, 0, plan.quantities.duration);
  require_within("offset", wanted.offset, lowest, lowest + rate);
  require_within("drift", wanted.drift, -rate * rate, rate * rate);

  Layout layout;
  layout.placed = wanted;
  layout.placed.fft_len = length.length;
  const bool in_bin_zero = std::abs(std::remainder(wanted.offset, rate)) < rate / length.length / 2;
  if (in_bin_zero && wanted.kind != Kind::autocorr) {
    throw InputError(fmt::format("an offset of {:g} Hz is in bin 0 of fft_len {}, never searched",
                                 wanted.offset, length.length));
  }
  const Place at{plan, length, length.length / rate, time * rate / length.length};
  switch (wanted.kind) {
    case Kind::spike:
      lay_spectrum(at, layout);
      layout.threshold = plan.header.analysis.spike_thresh;
      break;
    case Kind::autocorr:
      lay_autocorr(at, layout);
      break;
    case Kind::gaussian:
      lay_gaussian(at, layout);
      break;
    case Kind::pulse:
      lay_pulse(at, layout);
      break;
    case Kind::triplet:
      lay_triplet(at, layout);
      break;
    case Kind::tone:
    case Kind::blank:
      break;
  }
  return layout;
}

Injection place(const SearchPlan& plan, const Injection& wanted) {
  return lay_out(plan, wanted).placed;
}

double threshold_power(const SearchPlan& plan, const Injection& wanted) {
  return lay_out(plan, wanted).threshold;
}

}  // namespace starsieve::synth
