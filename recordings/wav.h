// Two-channel WAV and RF64: I is the left channel and Q the right.
#pragma once

#include <memory>

#include "recordings/recording.h"

namespace starsieve {

bool looks_like_wav(ByteSource& source);

Recording open_wav(std::unique_ptr<ByteSource> source);

}  // namespace starsieve
