// The samples of some coarse channels of a GUPPI recording. The others are not read.
#pragma once

#include <memory>

#include "recordings/read/guppi_blocks.h"
#include "recordings/read/recording.h"

namespace starsieve {

// `channels` count upwards in frequency, whichever way the file's do. `first` is the first capture.
std::unique_ptr<SampleStream> open_guppi_stream(const GuppiFiles& files, IndexRange channels,
                                                const Capture& first);

}  // namespace starsieve
