// Two-channel WAV and RF64: I is the left channel and Q the right.
#pragma once

#include <memory>

#include "recordings/read/file_source.h"
#include "recordings/read/recording.h"

namespace starsieve {

bool looks_like_wav(ByteSource& source);

// Unless the rate is given, the header's two statements of it have to agree.
Recording open_wav(std::shared_ptr<FileSource> source, bool rate_is_given);

}  // namespace starsieve
