// Copies and fills. They promise the host no more than NVIDIA's documentation does.
#include <cstring>
#include <optional>

#include "tests/emulator/runtime/machine.h"
#include "tests/emulator/runtime/memory.h"
#include "tests/emulator/runtime/streams.h"

namespace starsieve::emulator {
namespace {

struct Copy {
  char* to;
  std::size_t to_pitch;
  const char* from;
  std::size_t from_pitch;
  std::size_t width;
  std::size_t height;

  void run() const {
    for (std::size_t row = 0; row < height; ++row) {
      std::memcpy(to + row * to_pitch, from + row * from_pitch, width);
    }
  }
  void zero() const {
    for (std::size_t row = 0; row < height; ++row) std::memset(to + row * to_pitch, 0, width);
  }
};

Place place_of_rows(const void* start, std::size_t pitch, std::size_t width, std::size_t height) {
  return pitch < width ? Place::past_its_end : place_of(start, (height - 1) * pitch + width);
}

bool kind_fits(cudaMemcpyKind kind, Place to, Place from) {
  if (to == Place::past_its_end || from == Place::past_its_end) return false;
  const bool to_device = kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice;
  const bool from_device = kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice;
  return kind == cudaMemcpyDefault ||
         (to_device == (to == Place::device) && from_device == (from == Place::device));
}

cudaError_t enqueue_copy(Copy copy, Place to, Place from, cudaStream_t stream) {
  const std::size_t bytes = copy.width * copy.height;
  if (to == Place::device && from != Place::device) state().counters.bytes_to_device += bytes;
  if (to != Place::device && from == Place::device) state().counters.bytes_to_host += bytes;
  if (state().machine.skip_bodies && (to == Place::device || from == Place::device)) {
    return enqueue(stream, [=] {
      if (to != Place::device) copy.zero();
    });
  }
  // Pageable memory is read before the call returns, and pinned memory only when the copy runs.
  std::vector<char> staged(from == Place::pageable ? bytes : 0);
  if (!staged.empty()) {
    Copy{staged.data(), copy.width, copy.from, copy.from_pitch, copy.width, copy.height}.run();
    copy.from_pitch = copy.width;
  }
  return enqueue(stream, [copy, staged = std::move(staged)]() mutable {
    open_device_memory();
    if (!staged.empty()) copy.from = staged.data();
    copy.run();
  });
}

// Without a stream, the call is one of the synchronous ones.
cudaError_t copy_call(const Copy& copy, cudaMemcpyKind kind, std::optional<cudaStream_t> stream,
                      bool to_symbol = false) {
  return runtime_call([&] {
    if (copy.width == 0 || copy.height == 0) return cudaSuccess;
    const Place from = place_of_rows(copy.from, copy.from_pitch, copy.width, copy.height);
    const Place to =
        to_symbol ? Place::device : place_of_rows(copy.to, copy.to_pitch, copy.width, copy.height);
    if (!kind_fits(kind, to, from)) return cudaErrorInvalidValue;
    if (stream) {
      if (to == Place::pageable) count_possible_wait();
      return enqueue_copy(copy, to, from, *stream);
    }
    // Even cudaMemcpy may return before data from pageable or device memory reach the device.
    const bool completes = to != Place::device || from == Place::pinned;
    if (!completes && from == Place::pageable) wait_for_stream(nullptr);
    const cudaError_t error = enqueue_copy(copy, to, from, nullptr);
    if (completes) wait_for_stream(nullptr);
    return error;
  });
}

Copy rows(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
          std::size_t width, std::size_t height) {
  return {
      static_cast<char*>(to), to_pitch, static_cast<const char*>(from), from_pitch, width, height};
}

Copy one_row(const void* to, std::size_t offset, const void* from, std::size_t bytes) {
  return rows(static_cast<char*>(const_cast<void*>(to)) + offset, bytes, from, bytes, bytes, 1);
}

}  // namespace
}  // namespace starsieve::emulator

using namespace starsieve::emulator;

cudaError_t cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  return copy_call(one_row(to, 0, from, bytes), kind, std::nullopt);
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind,
                            cudaStream_t stream) {
  return copy_call(one_row(to, 0, from, bytes), kind, stream);
}

cudaError_t cudaMemcpy2D(void* to, std::size_t to_pitch, const void* from, std::size_t from_pitch,
                         std::size_t width, std::size_t height, cudaMemcpyKind kind) {
  return copy_call(rows(to, to_pitch, from, from_pitch, width, height), kind, std::nullopt);
}

cudaError_t cudaMemcpy2DAsync(void* to, std::size_t to_pitch, const void* from,
                              std::size_t from_pitch, std::size_t width, std::size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_call(rows(to, to_pitch, from, from_pitch, width, height), kind, stream);
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, std::size_t bytes,
                               std::size_t offset, cudaMemcpyKind kind) {
  return copy_call(one_row(symbol, offset, from, bytes), kind, std::nullopt, true);
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, std::size_t bytes,
                                    std::size_t offset, cudaMemcpyKind kind, cudaStream_t stream) {
  return copy_call(one_row(symbol, offset, from, bytes), kind, stream, true);
}

cudaError_t cudaMemset2DAsync(void* start, std::size_t pitch, int value, std::size_t width,
                              std::size_t height, cudaStream_t stream) {
  return runtime_call([&] {
    if (width == 0 || height == 0) return cudaSuccess;
    const Place place = place_of_rows(start, pitch, width, height);
    if (place != Place::device && place != Place::pinned) return cudaErrorInvalidValue;
    return enqueue(stream, [=] {
      if (state().machine.skip_bodies) return;
      open_device_memory();
      for (std::size_t row = 0; row < height; ++row) {
        std::memset(static_cast<char*>(start) + row * pitch, value, width);
      }
    });
  });
}

cudaError_t cudaMemsetAsync(void* start, int value, std::size_t bytes, cudaStream_t stream) {
  return cudaMemset2DAsync(start, bytes, value, bytes, 1, stream);
}

// Despite its name, it does not wait.
cudaError_t cudaMemset(void* start, int value, std::size_t bytes) {
  return cudaMemsetAsync(start, value, bytes, nullptr);
}
