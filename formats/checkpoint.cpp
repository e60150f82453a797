#include "formats/checkpoint.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "formats/output_file.h"

namespace starsieve {
namespace {

constexpr std::string_view kCheckpointMagic = "STARSIEVE STATE\n";
constexpr std::size_t kCheckpointWord = 8;
constexpr std::size_t kCheckpointHead = kCheckpointMagic.size() + 7 * kCheckpointWord;
constexpr std::size_t kMostBytesHeld = std::size_t{8} << 20;

std::uint64_t crc_of(std::string_view bytes, std::uint64_t crc_before = 0) {
  return crc32_z(crc_before, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

std::uint64_t crc_of_samples(std::span<const Sample> samples) {
  constexpr std::size_t kAtOnce = 4096;
  std::uint64_t crc = 0;
  for (std::size_t first = 0; first < samples.size(); first += kAtOnce) {
    RecordWriter part;
    for (const Sample sample : samples.subspan(first, std::min(kAtOnce, samples.size() - first))) {
      part.put_word(std::uint64_t{std::bit_cast<std::uint32_t>(sample.imag())} << 32 |
                    std::bit_cast<std::uint32_t>(sample.real()));
    }
    crc = crc_of(part.bytes(), crc);
  }
  return crc;
}

}  // namespace

CheckpointKey::CheckpointKey(const Workunit& workunit, std::size_t schedule_steps)
    : version(workunit.header.analysis.tone_fft_len > 0 ? CheckpointVersion::with_tones
                                                        : CheckpointVersion::without_tones),
      header_crc(crc_of(workunit.header_xml)),
      samples_crc(crc_of_samples(workunit.samples)),
      steps(schedule_steps) {}

Checkpoint::Checkpoint(std::filesystem::path path, const CheckpointKey& key)
    : path_(std::move(path)), lock_(lock_checkpoint(path_)), key_(key) {}

std::optional<SearchState> Checkpoint::restore(const SignalSink& sink) {
  if (!exists(path_)) return std::nullopt;
  const InPlaceFile file(path_);
  const Extent journal = read_head(file);
  verify(file, journal);
  if (replay(file, journal, [](const Signal&) {}).next_step > key_.steps) {
    throw UnusableCheckpoint("is damaged (past the last step)");
  }
  saved_ = journal;
  return replay(file, journal, sink);
}

void Checkpoint::add(std::span<const Signal> reported) {
  for (const Signal& signal : reported) held_.put_signal(signal);
}

bool Checkpoint::is_full() const { return held_.bytes().size() > kMostBytesHeld; }

void Checkpoint::save(const SearchState& state) {
  RecordWriter opening;
  opening.put_state(state, key_.version);
  RecordWriter entry;
  entry.put_word(opening.bytes().size() + held_.bytes().size());
  entry.put_bytes(opening.bytes());
  entry.put_bytes(held_.bytes());
  const Extent grown{saved_.length + entry.bytes().size(), crc_of(entry.bytes(), saved_.crc)};

  if (saved_.length == 0) {
    write_file(path_, head(grown) + entry.bytes());
  } else {
    InPlaceFile file(path_);
    file.write_and_sync(kCheckpointHead + saved_.length, entry.bytes());
    file.write_and_sync(0, head(grown));
  }
  saved_ = grown;
  held_ = {};
}

void Checkpoint::remove() {
  std::error_code ignored;  // one that stays behind only saves the next run its work
  std::filesystem::remove(path_, ignored);
  saved_ = {};
}

std::string Checkpoint::head(const Extent& journal) const {
  RecordWriter record;
  record.put_bytes(kCheckpointMagic);
  for (const std::uint64_t word : {static_cast<std::uint64_t>(key_.version), key_.header_crc,
                                   key_.samples_crc, key_.steps, journal.length, journal.crc}) {
    record.put_word(word);
  }
  record.put_word(crc_of(record.bytes()));
  return record.bytes();
}

Checkpoint::Extent Checkpoint::read_head(const InPlaceFile& file) const {
  const std::string bytes = file.read(0, kCheckpointHead);
  if (bytes.empty()) throw UnusableCheckpoint("is empty");
  if (!bytes.starts_with(kCheckpointMagic.substr(0, bytes.size()))) {
    throw UnusableCheckpoint("is damaged, or was not written by Starsieve");
  }
  RecordReader record(bytes);
  record.take_bytes(kCheckpointMagic.size());
  const std::uint64_t version = record.take_word();
  if (version < 1 || version > static_cast<std::uint64_t>(CheckpointVersion::with_tones)) {
    throw UnusableCheckpoint(
        fmt::format("has format version {}, and this release reads only 1 and 2", version));
  }
  const bool same_header = record.take_word() == key_.header_crc;
  const bool same_samples = record.take_word() == key_.samples_crc;
  const bool same_steps = record.take_word() == key_.steps;
  const Extent journal{record.take_word(), record.take_word()};
  if (record.take_word() != crc_of(bytes.substr(0, kCheckpointHead - kCheckpointWord))) {
    throw UnusableCheckpoint("is damaged (wrong checksum)");
  }
  if (!same_samples) throw UnusableCheckpoint("belongs to another workunit");
  if (!same_header || !same_steps || version != static_cast<std::uint64_t>(key_.version)) {
    throw UnusableCheckpoint("was made with other settings");
  }
  return journal;
}

void Checkpoint::verify(const InPlaceFile& file, const Extent& journal) {
  constexpr std::uint64_t kAtOnce = 1 << 16;
  Extent seen;
  while (seen.length < journal.length) {
    const std::string part =
        file.read(kCheckpointHead + seen.length, std::min(kAtOnce, journal.length - seen.length));
    if (part.empty()) throw UnusableCheckpoint("is damaged (cut short)");
    seen = {seen.length + part.size(), crc_of(part, seen.crc)};
  }
  if (seen.crc != journal.crc) throw UnusableCheckpoint("is damaged (wrong checksum)");
}

SearchState Checkpoint::replay(const InPlaceFile& file, const Extent& journal,
                               const SignalSink& sink) const {
  SearchState state;
  PerKind<std::uint64_t> counted{};
  for (std::uint64_t at = 0; at < journal.length;) {
    const std::uint64_t length =
        RecordReader(file.read(kCheckpointHead + at, kCheckpointWord)).take_word();
    if (length > journal.length - at) throw UnusableCheckpoint("is damaged (cut short)");
    const std::string bytes = file.read(kCheckpointHead + at + kCheckpointWord, length);
    RecordReader entry(bytes);
    state = entry.take_state(key_.version);
    while (!entry.at_end()) {
      const Signal signal = entry.take_signal();
      ++counted[signal.kind];
      sink(signal);
    }
    at += kCheckpointWord + length;
  }
  if (counted != state.reported) throw UnusableCheckpoint("is damaged (signals are missing)");
  return state;
}

}  // namespace starsieve
