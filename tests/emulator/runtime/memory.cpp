#include "tests/emulator/runtime/memory.h"

#include <algorithm>
#include <map>
#include <memory>

#include "tests/emulator/runtime/cards.h"
#include "tests/emulator/runtime/crash.h"
#include "tests/emulator/runtime/machine.h"
#include "tests/emulator/runtime/mapping.h"
#include "tests/emulator/runtime/streams.h"

namespace starsieve::emulator {
namespace {

struct Allocation {
  Place place;
  std::size_t bytes;
  std::unique_ptr<Mapping> mapping;  // none for memory that the host registered
  int device = current_device();
};

struct Heap {
  std::map<const char*, Allocation> allocations;
  bool open = false;
};

Heap& heap() {
  static auto& the_heap = *new Heap;
  return the_heap;
}

std::size_t card_bytes() { return state().machine.cards[current_device()].memory_mb << 20; }

std::size_t free_bytes() {
  if (active_fault() == Fault::out_of_memory) return 0;
  // A context and its libraries take their share of any real card.
  const std::size_t context_bytes = std::min(card_bytes() / 8, std::size_t{512} << 20);
  std::size_t used = context_bytes;
  for (const auto& [start, allocation] : heap().allocations) {
    if (allocation.place == Place::device && allocation.device == current_device())
      used += allocation.bytes;
  }
  return card_bytes() - std::min(card_bytes(), used);
}

void* allocate(Place place, std::size_t bytes) {
  explain_crashes();
  const auto fill = state().machine.skip_bodies ? Mapping::Fill::zeros : Mapping::Fill::poison;
  auto mapping = std::make_unique<Mapping>(bytes, kTextureAlignment, fill);
  if (place == Place::device) mapping->set_accessible(heap().open);
  char* start = mapping->data();
  heap().allocations[start] = {place, bytes, std::move(mapping)};
  return start;
}

cudaError_t deallocate(Place place, void* start) {
  if (start == nullptr) return cudaSuccess;
  const auto found = heap().allocations.find(static_cast<char*>(start));
  if (found == heap().allocations.end() || found->second.place != place) {
    return cudaErrorInvalidValue;
  }
  wait_for_queued_work();
  if (place == Place::device) state().counters.device_bytes -= found->second.bytes;
  heap().allocations.erase(found);
  return cudaSuccess;
}

void set_open(bool open) {
  if (heap().open == open) return;
  heap().open = open;
  for (const auto& [start, allocation] : heap().allocations) {
    if (allocation.place == Place::device) allocation.mapping->set_accessible(open);
  }
}

}  // namespace

Place place_of(const void* start, std::size_t bytes) {
  const auto* first = static_cast<const char*>(start);
  const auto after = heap().allocations.upper_bound(first);
  if (after == heap().allocations.begin()) return Place::pageable;
  const auto& [base, allocation] = *std::prev(after);
  const auto offset = static_cast<std::size_t>(first - base);
  const bool on_another_card =
      allocation.place == Place::device && allocation.device != current_device();
  if (offset > allocation.bytes || on_another_card) return Place::pageable;
  return bytes <= allocation.bytes - offset ? allocation.place : Place::past_its_end;
}

cudaError_t allocate_device_memory(void** start, std::size_t bytes) {
  if (bytes > free_bytes()) return cudaErrorMemoryAllocation;
  *start = bytes == 0 ? nullptr : allocate(Place::device, bytes);
  Counters& counters = state().counters;
  ++counters.allocations;
  counters.device_bytes += bytes;
  counters.peak_device_bytes = std::max(counters.peak_device_bytes, counters.device_bytes);
  return cudaSuccess;
}

cudaError_t free_device_memory(void* start) { return deallocate(Place::device, start); }

void open_device_memory() { set_open(true); }
void close_device_memory() { set_open(false); }

}  // namespace starsieve::emulator

using namespace starsieve::emulator;

cudaError_t cudaMemGetInfo(std::size_t* free, std::size_t* total) {
  return runtime_call([&] {
    *free = free_bytes();
    *total = card_bytes();
    return cudaSuccess;
  });
}

cudaError_t cudaMalloc(void** start, std::size_t bytes) {
  return runtime_call([&] { return allocate_device_memory(start, bytes); });
}

cudaError_t cudaMallocPitch(void** start, std::size_t* pitch, std::size_t width,
                            std::size_t height) {
  *pitch = (width + kTextureAlignment - 1) / kTextureAlignment * kTextureAlignment;
  return cudaMalloc(start, *pitch * height);
}

cudaError_t cudaFree(void* start) {
  return releasing_call([&] { return free_device_memory(start); });
}

cudaError_t cudaHostAlloc(void** start, std::size_t bytes, unsigned /*flags*/) {
  return runtime_call([&] {
    if (active_fault() == Fault::out_of_memory) return cudaErrorMemoryAllocation;
    *start = bytes == 0 ? nullptr : allocate(Place::pinned, bytes);
    return cudaSuccess;
  });
}

cudaError_t cudaMallocHost(void** start, std::size_t bytes) {
  return cudaHostAlloc(start, bytes, 0);
}

cudaError_t cudaFreeHost(void* start) {
  return releasing_call([&] { return deallocate(Place::pinned, start); });
}

cudaError_t cudaHostRegister(void* start, std::size_t bytes, unsigned /*flags*/) {
  return runtime_call([&] {
    heap().allocations[static_cast<char*>(start)] = {Place::pinned, bytes, nullptr};
    return cudaSuccess;
  });
}

cudaError_t cudaHostUnregister(void* start) { return cudaFreeHost(start); }

cudaError_t cudaHostGetDevicePointer(void** on_device, void* on_host, unsigned /*flags*/) {
  return runtime_call([&] {
    *on_device = on_host;
    return place_of(on_host, 1) == Place::pinned ? cudaSuccess : cudaErrorInvalidValue;
  });
}
