// What a file's name tells: most SDR programs keep the frequency and the time nowhere else.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "recordings/read/sample_type.h"

namespace starsieve {

struct NameFacts {
  std::string stem;
  std::optional<SampleType> type;
  std::optional<double> sample_rate;  // Hz
  std::optional<double> frequency;    // Hz
  std::optional<double> time;         // see iso_time.h
  bool local_time = false;            // so `time` rests on this computer's time zone
  bool is_audio = false;              // the receiver's demodulated sound
};

NameFacts read_file_name(const std::filesystem::path& path);

// SigMF's names, and those that other programs use for the same.
std::optional<SampleType> raw_type_named(std::string_view name);

}  // namespace starsieve
