// A checkpoint is one file: a head, then a journal that only grows.
//
//   head    "STARSIEVE STATE\n", version, key (3 words), the journal's length, the journal's
//           CRC-32, and the CRC-32 of all these
//   entry   its length; the search's state; the signals reported since the entry before
//
// Saving appends an entry, syncs, rewrites the head and syncs again. The head lies in one disk
// sector and is written by one call, so a save happens wholly or not at all, and its cost does not
// depend on how many signals came before. Bytes past the length that the head gives are ignored.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "engine/base/search_state.h"
#include "formats/checkpoint_codec.h"
#include "formats/checkpoint_file.h"
#include "formats/workunit.h"

namespace starsieve {

// Ties a checkpoint to one search.
struct CheckpointKey {
  CheckpointKey(const Workunit& workunit, std::size_t schedule_steps);

  CheckpointVersion version;
  std::uint64_t header_crc;  // the settings are part of the header
  std::uint64_t samples_crc;
  std::uint64_t steps;
};

// Throws OutputError when the file cannot be used.
class Checkpoint {
 public:
  using SignalSink = std::function<void(const Signal&)>;

  // Fails at once if nothing could be saved at `path` or another run has it, and changes nothing.
  Checkpoint(std::filesystem::path path, const CheckpointKey& key);

  // Passes on the saved signals and returns the saved state, or nothing if there is no file. For a
  // damaged or foreign file it throws UnusableCheckpoint before any signal is passed on, and the
  // next save replaces the file.
  std::optional<SearchState> restore(const SignalSink& sink);

  // Holds the signals for the next save.
  void add(std::span<const Signal> reported);
  // Whether so many are held that a save should not wait for its time.
  bool is_full() const;
  // `state` is the one that follows all the signals added.
  void save(const SearchState& state);

  void remove();

 private:
  struct Extent {
    std::uint64_t length = 0;
    std::uint64_t crc = 0;
  };

  std::string head(const Extent& journal) const;
  Extent read_head(const InPlaceFile& file) const;
  static void verify(const InPlaceFile& file, const Extent& journal);
  SearchState replay(const InPlaceFile& file, const Extent& journal, const SignalSink& sink) const;

  std::filesystem::path path_;
  FileLock lock_;
  CheckpointKey key_;
  Extent saved_;  // empty until the file is this search's own
  RecordWriter held_;
};

}  // namespace starsieve
