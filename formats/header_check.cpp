#include "formats/header_check.h"

#include <fmt/core.h>

#include <bit>
#include <cmath>
#include <string_view>

#include "engine/plan/tone_plan.h"
#include "formats/header_fields.h"
#include "formats/size_limits.h"

namespace starsieve {
namespace {

template <typename Struct>
void check_ranges(Struct values, std::string_view prefix) {
  for (const HeaderField& field : fields_of(values)) {
    const double value = field.value();
    if (!(value >= field.least && value <= field.most)) {
      throw InputError(fmt::format("{}{} is {}, outside the limits of {} to {}", prefix,
                                   field.path(), value, field.least, field.most));
    }
    if (value != 0 && std::abs(value) < 1e-100) {  // dividing by it could give an infinity
      throw InputError(fmt::format("{}{} is {}, absurdly small", prefix, field.path(), value));
    }
  }
}

void check_lengths(const WorkunitHeader& header) {
  const AnalysisSettings& settings = header.analysis;
  if (settings.chirps.empty() || settings.chirps.size() > limits::kChirpRanges) {
    throw InputError(fmt::format("{} has {} {} entries, outside the limits of 1 to {}", kChirpsPath,
                                 settings.chirps.size(), kChirpEntry, limits::kChirpRanges));
  }
  const auto lengths = static_cast<std::uint64_t>(settings.analysis_fft_lengths);
  const std::int64_t shortest = std::int64_t{1} << std::countr_zero(lengths);
  if (shortest > header.nsamples) {
    throw InputError(
        fmt::format("nsamples is {}, less than the shortest of analysis_fft_lengths, {}",
                    header.nsamples, shortest));
  }
  const std::uint64_t usable = lengths & (2 * std::bit_floor<std::uint64_t>(header.nsamples) - 1);
  std::uint64_t searched = 0;
  for (const ChirpRange& range : settings.chirps) searched |= usable & range.fft_len_flags;
  if (searched == 0) {
    throw InputError("no fft_len_flags names any of analysis_fft_lengths up to nsamples");
  }
  if (settings.bsmooth_boxcar_length > settings.bsmooth_chunk_size) {
    throw InputError(fmt::format("bsmooth_boxcar_length is {}, more than bsmooth_chunk_size, {}",
                                 settings.bsmooth_boxcar_length, settings.bsmooth_chunk_size));
  }
}

void check_beam(const WorkunitHeader& header) {
  const AnalysisSettings& settings = header.analysis;
  const double beam = header.beam_width * header.center_freq * 1e6 / header.center;
  if (beam < 1e-9 || beam > 1e9) {
    throw InputError(fmt::format(
        "beam_width, center_freq and subband_desc/center give an absurd beam of {} degrees", beam));
  }
  if (header.true_angle_range == 0 && settings.pot_min_slew == 0) {
    throw InputError("pot_min_slew is 0, which it cannot be when true_angle_range is 0");
  }
}

void check_own_band(const WorkunitHeader& header) {
  if (header.own_low == 0 && header.own_high == 0) return;
  if (!header.has_own_band()) {
    throw InputError(fmt::format("own_low is {}, which is not below own_high, {}", header.own_low,
                                 header.own_high));
  }
  const double low = lowest_frequency(header);
  if (header.own_high <= low || header.own_low >= low + header.sample_rate) {
    throw InputError(fmt::format("own_low and own_high lie outside the band of {} to {} Hz", low,
                                 low + header.sample_rate));
  }
}

}  // namespace

void check_header(const WorkunitHeader& header) {
  check_ranges(header, "");
  check_ranges(header.analysis, fmt::format("{}/", kSettingsPath));
  for (const ChirpRange& range : header.analysis.chirps) check_ranges(range, "chirps/");
  for (const Pointing& pointing : header.coords) check_ranges(pointing, "coords/");
  if (!std::has_single_bit(static_cast<std::uint64_t>(header.wu_bits_per_sample))) {
    throw InputError(
        fmt::format("wu_bits_per_sample is {}, not 2, 4, 8 or 16", header.wu_bits_per_sample));
  }
  check_lengths(header);
  check_beam(header);
  check_own_band(header);
  check_tone_settings(header);
}

}  // namespace starsieve
