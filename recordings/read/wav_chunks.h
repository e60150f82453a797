// Walks a WAV file's chunks, and gives the bytes of its samples as one run.
//
// The size of a data chunk cannot be trusted: a recorder that is killed leaves it stale or 0, and
// one that passes 4 GiB lets it wrap round. So what follows the stated end is taken for samples,
// unless it is well-formed chunks.
#pragma once

#include <functional>
#include <memory>

#include "recordings/read/byte_source.h"

namespace starsieve {

// Bytes of a chunk, or of its head. What lies past their end reads as 0.
struct WavFields {
  std::uint64_t number(std::size_t offset, std::size_t size) const;
  int word(std::size_t offset) const { return static_cast<int>(number(offset, 2)); }

  std::string_view bytes;
  bool big_endian = false;
};

class WavSamples : public ByteSource {
 public:
  // Gets the start of each chunk other than `data`.
  using ChunkReader = std::function<void(std::string_view name, const WavFields& start)>;

  // Reads up to the first sample. `sample_bytes` is what an earlier walk found, if there was one.
  WavSamples(std::shared_ptr<ByteSource> file, ChunkReader on_chunk,
             std::optional<std::uint64_t> sample_bytes = {});

  std::optional<std::uint64_t> size() const override { return sample_bytes_; }
  std::vector<std::string> warnings() const override;

 private:
  std::size_t read_fresh(std::span<char> buffer) override;
  std::uint64_t skip_fresh(std::uint64_t count) override;
  template <typename Take>
  std::uint64_t advance(std::uint64_t count, Take take);
  bool enter_data_chunk();
  bool pass_stated_end();
  bool chunks_follow(std::size_t offset);

  std::shared_ptr<ByteSource> file_;
  ChunkReader on_chunk_;
  std::optional<std::uint64_t> sample_bytes_;
  bool big_endian_ = false;
  std::optional<std::uint64_t> long_size_;  // RF64's
  std::uint64_t stated_ = 0;                // of the present data chunk
  std::uint64_t taken_ = 0;                 // from it
  std::uint64_t left_ = 0;                  // until it may next end
  bool ended_ = false;
  std::uint64_t unstated_bytes_ = 0;
  bool cut_short_ = false;
  std::uint64_t bytes_in_open_chunk_ = 0;  // which is not `data`, and outlasts the file
  bool another_file_follows_ = false;
};

}  // namespace starsieve
