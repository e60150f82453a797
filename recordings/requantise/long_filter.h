// Changes the bins of one long transform, and transforms back, in place and within the cache.
//
// The samples are a matrix, row after row. Transforming its columns, turning each value, and
// transforming its rows gives bin k1 + k2 · rows in row k1 and column k2. Since the way back takes
// the same steps in reverse, the bins are never put in order.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "engine/base/workunit_header.h"
#include "recordings/channelise/quad_fft.h"

namespace starsieve {

// Lane j of bins[i] is bin first + i · step + j of QuadFft's transform.
using BinChanger =
    std::function<void(std::size_t first, std::size_t step, std::span<ComplexQuad> bins)>;

// Their number is a power of two, from 64 up. Unchanged bins would multiply them by it.
void filter_in_bins(std::span<Sample> samples, const BinChanger& change);

}  // namespace starsieve
