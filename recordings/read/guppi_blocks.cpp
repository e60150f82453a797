#include "recordings/read/guppi_blocks.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace starsieve {
namespace {

// Rises of two and three steps show the step, though no two blocks are neighbours. A far smaller
// common divisor only shows that the writer's count is uneven.
std::int64_t common_step(std::int64_t one, std::int64_t other) {
  constexpr std::int64_t kMostSteps = 4;
  const std::int64_t divisor = std::gcd(one, other);
  const std::int64_t least = std::min(one, other);
  return least <= kMostSteps * divisor ? divisor : least;
}

}  // namespace

GuppiBlocks::GuppiBlocks(GuppiFiles files)
    : files_(std::move(files)), layout_(files_.header.layout()), source_(files_.first) {
  if (source_->size()) source_->seek(files_.header_bytes);
}

void GuppiBlocks::note_fault(std::string_view what) {
  const std::string file =
      next_file_ == 0 ? "the recording" : files_.later[next_file_ - 1].filename().string();
  faults_.push_back(fmt::format("{} {}", file, what));
}

// In the present file.
std::optional<GuppiHeader> GuppiBlocks::next_header() {
  if (!std::exchange(begun_, true)) return files_.header;
  if (data_start_) {
    const std::uint64_t rest = *data_start_ + layout_.block_bytes - source_->position();
    data_start_.reset();
    if (source_->skip(rest) < rest) {
      note_fault("is cut short in its last block");
      return std::nullopt;
    }
    if (files_.header.is_padded() && !GuppiHeader::begins(*source_)) {  // so the samples are too
      constexpr std::uint64_t kPadding = GuppiHeader::kPadding;
      source_->skip((kPadding - layout_.block_bytes % kPadding) % kPadding);
    }
  }
  if (source_->peek(1).empty()) return std::nullopt;
  const std::uint64_t start = source_->position();
  std::optional<GuppiHeader> header = GuppiHeader::read(*source_);
  if (!header) {
    note_fault(fmt::format(
        "is cut short or damaged: it has no whole header at byte {}, and the rest is left out",
        start));
  } else if (header->fills_its_pages()) {
    source_->skip(files_.needless_padding);
  }
  return header;
}

bool GuppiBlocks::is_whole() {
  const std::optional<std::uint64_t> size = source_->size();
  if (!size || *size - source_->position() >= layout_.block_bytes) return true;
  note_fault(
      fmt::format("is cut short: its last block has {} of BLOCSIZE {} bytes, and is left out",
                  *size - source_->position(), layout_.block_bytes));
  return false;
}

bool GuppiBlocks::next() {
  while (!ended_) {
    const std::optional<GuppiHeader> header = next_header();
    if (header && header->layout() != layout_) {
      throw InputError(fmt::format(
          "GUPPI block {} differs from the first in BLOCSIZE, OBSNCHAN, NPOL, NBITS, OVERLAP, "
          "PKTFMT, OBSFREQ or OBSBW",
          blocks_ + 1));
    }
    if (header && is_whole()) {
      data_start_ = source_->position();
      place(header->packet_index());
      ++blocks_;
      return true;
    }
    ended_ = next_file_ == files_.later.size();
    if (!ended_) source_ = std::make_shared<FileSource>(files_.later[next_file_++]);
  }
  return false;
}

// Some writers leave PKTIDX out, or the same throughout.
void GuppiBlocks::place(std::optional<std::int64_t> index) {
  const std::int64_t rise = index && index_ ? *index - *index_ : 0;
  if (rise < 0) {
    throw InputError(fmt::format(
        "PKTIDX falls from {} to {} at GUPPI block {}: the blocks are out of order, or of two "
        "recordings",
        *index_, *index, blocks_ + 1));
  }
  index_ = index;
  if (rise > 0) {
    const std::int64_t known = files_.step.value_or(rise);
    files_.step = common_step(known, rise);
    step_was_too_long_ = step_was_too_long_ || *files_.step < known;
  }
  const std::int64_t step = files_.step.value_or(1);
  const std::uint64_t lost = std::max<std::int64_t>((rise + step / 2) / step, 1) - 1;
  constexpr std::uint64_t kMostLostSamples = std::uint64_t{1} << 48;
  if (lost > kMostLostSamples / layout_.fresh_samples()) {
    throw InputError(
        fmt::format("PKTIDX leaps by an absurd {} at GUPPI block {}", rise, blocks_ + 1));
  }
  lost_blocks_ += lost;
  // The last block's overlap reaches into the gap.
  const std::uint64_t gap = lost * layout_.fresh_samples();
  const std::uint64_t reach = blocks_ == 0 ? 0 : layout_.overlap;
  lost_samples_ = gap - std::min(gap, reach);
  repeated_samples_ = reach - std::min(gap, reach);
}

bool GuppiBlocks::read(std::uint64_t offset, std::uint64_t count, std::vector<char>& appended_to) {
  constexpr std::uint64_t kPiece = 1 << 20;  // so that memory is taken only as bytes arrive
  source_->skip(data_start_.value_or(0) + offset - source_->position());
  for (std::uint64_t done = 0; done < count; done += kPiece) {
    const std::size_t size = std::min(count - done, kPiece);
    appended_to.resize(appended_to.size() + size);
    if (source_->read(std::span(appended_to).last(size)) < size) return false;
  }
  return true;
}

std::vector<std::string> GuppiBlocks::warnings() const {
  std::vector<std::string> warnings = faults_;
  if (lost_blocks_ > 0) {
    warnings.push_back(fmt::format(
        "PKTIDX shows that {} block(s) were lost; what follows a gap keeps its true time",
        lost_blocks_));
  }
  if (step_was_too_long_) {
    warnings.emplace_back(
        "blocks were lost just after the first, which a pipe shows too late: the times that follow "
        "are too early. Name the file instead");
  }
  return warnings;
}

}  // namespace starsieve
