#include "recordings/read/wav.h"

#include <fmt/core.h>

#include <limits>
#include <utility>

#include "formats/iso_time.h"
#include "recordings/read/plain_stream.h"
#include "recordings/read/wav_chunks.h"

namespace starsieve {
namespace {

struct WavFacts {
  std::string format;  // the start of the fmt chunk
  SampleType type;
  std::optional<double> sample_rate;
  Capture capture;
};

[[noreturn]] void refuse_contradiction(const std::string& how) {
  throw InputError("the WAV header contradicts itself: " + how);
}

SampleType read_wav_type(const WavFields& chunk) {
  constexpr int kInteger = 1, kFloat = 3, kExtensible = 0xfffe;
  if (chunk.word(2) != 2) {
    throw InputError(
        fmt::format("the WAV file has {} channel(s), but I/Q needs two", chunk.word(2)));
  }
  const bool extensible = chunk.word(0) == kExtensible;
  const int coding = chunk.word(extensible ? 24 : 0);
  const int bits = chunk.word(14);
  const int bytes = (bits + 7) / 8;
  const bool is_integer = coding == kInteger && bytes >= 1 && bytes <= 4;
  if (!is_integer && !(coding == kFloat && (bits == 32 || bits == 64))) {
    throw InputError(
        fmt::format("the WAV file is neither PCM nor float (format {}, {} bits)", coding, bits));
  }
  if (chunk.word(12) != 2 * bytes) {
    refuse_contradiction(
        fmt::format("its block size (block align) is {} bytes, but 2 channels of {} bits take {}",
                    chunk.word(12), bits, 2 * bytes));
  }
  if (extensible && chunk.word(18) > bits) {
    refuse_contradiction(fmt::format("{} of a sample's {} bits are valid", chunk.word(18), bits));
  }
  using Number = SampleType::Number;
  const Number integer = bytes == 1 ? Number::unsigned_integer : Number::signed_integer;
  return {is_integer ? integer : Number::floating, bytes, chunk.big_endian};
}

void read_format_chunk(const WavFields& chunk, bool rate_is_given, WavFacts& facts) {
  if (!facts.format.empty() && facts.format != chunk.bytes) {
    refuse_contradiction("it has two fmt chunks that differ");
  }
  facts.type = read_wav_type(chunk);
  facts.format = chunk.bytes;
  const std::uint64_t rate = chunk.number(4, 4);
  const std::uint64_t byte_rate = chunk.number(8, 4);
  if (rate == 0) return;
  facts.sample_rate = rate;
  // A rate that is no whole number may have been rounded either way in each.
  const std::uint64_t block = facts.type.bytes();
  const auto excess = static_cast<std::uint32_t>(byte_rate + block - rate * block);
  if (!rate_is_given && byte_rate != 0 && excess > 2 * block) {
    refuse_contradiction(
        fmt::format("its sample rate is {} Hz, but its byte rate of {} makes that {}; give "
                    "--sample-rate to settle it",
                    rate, byte_rate, byte_rate / block));
  }
}

// SDR programs add this: the start and the end as eight words each, then the tuning. Some put XML
// there instead, which makes no valid date.
void read_tuning_chunk(const WavFields& chunk, Capture& capture) {
  if (capture.time) return;
  capture.time = from_calendar(chunk.word(0), chunk.word(2), chunk.word(6), chunk.word(8),
                               chunk.word(10), chunk.word(12) + chunk.word(14) / 1000.0);
  const bool is_binary = capture.time || chunk.number(0, 8) == 0;  // some leave the time empty
  if (is_binary && chunk.number(32, 4) != 0) capture.frequency = chunk.number(32, 4);
}

}  // namespace

bool looks_like_wav(ByteSource& source) {
  const std::string_view start = source.peek(12);
  const std::string_view mark = start.substr(0, 4);
  return start.size() == 12 && start.ends_with("WAVE") &&
         (mark == "RIFF" || mark == "RIFX" || mark == "RF64" || mark == "BW64");
}

Recording open_wav(std::shared_ptr<FileSource> source, bool rate_is_given) {
  if (!looks_like_wav(*source)) throw InputError("the recording is not a WAV or RF64 file");
  const auto facts = std::make_shared<WavFacts>();
  const auto on_chunk = [facts, rate_is_given](std::string_view name, const WavFields& start) {
    if (name == "fmt ") read_format_chunk(start, rate_is_given, *facts);
    if (name == "auxi") read_tuning_chunk(start, facts->capture);
  };
  Recording recording;
  auto samples = std::make_shared<WavSamples>(source, on_chunk);
  if (source->size()) {  // a first walk finds the length, and what follows the samples
    const std::uint64_t bytes = samples->skip(std::numeric_limits<std::uint64_t>::max());
    recording.warnings = samples->warnings();
    source->seek(0);
    samples = std::make_shared<WavSamples>(std::move(source), on_chunk, bytes);
  }
  if (facts->format.empty()) throw InputError("the WAV file has no fmt chunk before its samples");
  recording.sample_rate = facts->sample_rate;
  recording.captures = {facts->capture};
  hold_plain_samples(recording, {samples, facts->type, samples->size()});
  return recording;
}

}  // namespace starsieve
