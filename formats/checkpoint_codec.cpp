#include "formats/checkpoint_codec.h"

#include <array>
#include <bit>
#include <span>

namespace starsieve {
namespace {

constexpr int kWordBytes = 8;

constexpr std::array kStoredReals = {&Signal::peak_power,
                                     &Signal::mean_power,
                                     &Signal::time,
                                     &Signal::ra,
                                     &Signal::decl,
                                     &Signal::freq,
                                     &Signal::detection_freq,
                                     &Signal::chirp_rate,
                                     &Signal::delay,
                                     &Signal::sigma,
                                     &Signal::chisqr,
                                     &Signal::null_chisqr,
                                     &Signal::max_power,
                                     &Signal::period,
                                     &Signal::snr,
                                     &Signal::thresh};

constexpr std::array kToneReals = {&Signal::start,      &Signal::duration,    &Signal::width,
                                   &Signal::freq_error, &Signal::drift_error, &Signal::snr_error,
                                   &Signal::curvature,  &Signal::share};
constexpr std::array kToneWholes = {&Signal::drift_resolved, &Signal::cause};

std::span<const Kind> kinds_of(CheckpointVersion version) {
  if (version == CheckpointVersion::with_tones) return kAllKinds;
  return kKinds;
}

}  // namespace

void RecordWriter::put_word(std::uint64_t value) {
  std::array<char, kWordBytes> word{};
  for (int byte = 0; byte < kWordBytes; ++byte) word[byte] = static_cast<char>(value >> (8 * byte));
  bytes_.append(word.data(), word.size());
}

void RecordWriter::put_signal(const Signal& signal) {
  put_word(static_cast<std::uint64_t>(signal.kind));
  put_word(signal.fft_len);
  put_word(signal.len_prof);
  for (const auto member : kStoredReals) put_word(std::bit_cast<std::uint64_t>(signal.*member));
  put_word(signal.pot.size());
  bytes_.append(signal.pot.begin(), signal.pot.end());
  if (!is_from_tone_finder(signal.kind)) return;
  for (const auto member : kToneReals) put_word(std::bit_cast<std::uint64_t>(signal.*member));
  for (const auto member : kToneWholes) put_word(signal.*member);
}

void RecordWriter::put_state(const SearchState& state, CheckpointVersion version) {
  put_word(state.next_step);
  put_word(state.gaussian_fitted);
  put_word(state.overflowed);
  for (const Kind kind : kinds_of(version)) {
    const auto& best = state.best[kind];
    put_word(state.reported[kind]);
    put_word(best.has_value());
    if (!best) continue;
    put_word(std::bit_cast<std::uint32_t>(best->score));
    put_signal(best->signal);
  }
  if (version == CheckpointVersion::without_tones) return;
  put_word(state.tones.next_rate);
  put_word(state.tones.finished);
  put_word(state.tones.peaks.size());
  for (const TrackSum& peak : state.tones.peaks) {
    for (const std::int64_t number : {peak.rate, peak.start, peak.slope}) put_word(number);
    put_word(std::bit_cast<std::uint32_t>(peak.sum));
  }
}

std::string_view RecordReader::take_bytes(std::uint64_t count) {
  if (count > rest_.size()) throw UnusableCheckpoint("is damaged (cut short)");
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(count);
  return taken;
}

std::uint64_t RecordReader::take_word() {
  const std::string_view bytes = take_bytes(kWordBytes);
  std::uint64_t value = 0;
  for (int byte = 0; byte < kWordBytes; ++byte) {
    value |= std::uint64_t{static_cast<unsigned char>(bytes[byte])} << (8 * byte);
  }
  return value;
}

Signal RecordReader::take_signal() {
  const std::uint64_t kind = take_word();
  if (kind >= kAllKinds.size()) throw UnusableCheckpoint("is damaged (unknown kind of signal)");
  Signal signal;
  signal.kind = kAllKinds[kind];
  signal.fft_len = static_cast<std::int64_t>(take_word());
  signal.len_prof = static_cast<std::int64_t>(take_word());
  for (const auto member : kStoredReals) signal.*member = std::bit_cast<double>(take_word());
  const std::string_view pot = take_bytes(take_word());
  signal.pot.assign(pot.begin(), pot.end());
  if (!is_from_tone_finder(signal.kind)) return signal;
  for (const auto member : kToneReals) signal.*member = std::bit_cast<double>(take_word());
  for (const auto member : kToneWholes) signal.*member = static_cast<std::int64_t>(take_word());
  return signal;
}

SearchState RecordReader::take_state(CheckpointVersion version) {
  SearchState state;
  state.next_step = take_word();
  state.gaussian_fitted = take_word() != 0;
  state.overflowed = take_word() != 0;
  for (const Kind kind : kinds_of(version)) {
    state.reported[kind] = take_word();
    if (take_word() == 0) continue;
    const auto score = std::bit_cast<float>(static_cast<std::uint32_t>(take_word()));
    state.best[kind] = BestSignal{take_signal(), score};
  }
  if (version == CheckpointVersion::without_tones) return state;
  state.tones.next_rate = take_word();
  state.tones.finished = take_word() != 0;
  for (std::uint64_t left = take_word(); left > 0; --left) {
    TrackSum& peak = state.tones.peaks.emplace_back();
    for (std::int32_t* number : {&peak.rate, &peak.start, &peak.slope}) {
      *number = static_cast<std::int32_t>(take_word());
    }
    peak.sum = std::bit_cast<float>(static_cast<std::uint32_t>(take_word()));
  }
  return state;
}

}  // namespace starsieve
