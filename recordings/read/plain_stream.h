// Recordings that are one signal, sample after sample: raw I/Q, SigMF and WAV.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "recordings/read/byte_source.h"
#include "recordings/read/recording.h"
#include "recordings/read/sample_type.h"

namespace starsieve {

struct PlainSamples {
  std::shared_ptr<ByteSource> source;  // at its start
  SampleType type;
  std::optional<std::uint64_t> bytes;  // how many of the source's to take; otherwise all
  std::uint64_t promised_samples = 0;  // with fewer, it was cut short
};

// Gives `recording`, whose captures are set, its length and its stream.
void hold_plain_samples(Recording& recording, const PlainSamples& samples);

}  // namespace starsieve
