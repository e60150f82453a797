// Device memory, which the host cannot touch, and pinned memory.
#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

namespace starsieve::emulator {

enum class Place { pageable, pinned, device, past_its_end };

// Where `bytes` from `start` lie.
Place place_of(const void* start, std::size_t bytes);

cudaError_t allocate_device_memory(void** start, std::size_t bytes);
cudaError_t free_device_memory(void* start);

// Queued work opens it, and it is closed again before the host goes on.
void open_device_memory();
void close_device_memory();

}  // namespace starsieve::emulator
