// What one search at a time has of a card, and hands on to the next.
#pragma once

#include <array>
#include <mutex>
#include <optional>

#include "cuda/plan/card.h"
#include "cuda/runtime/batch_buffers.h"
#include "cuda/runtime/fft_plans.h"
#include "cuda/runtime/memory_pool.h"
#include "engine/screen/screen.h"

namespace starsieve::gpu {

// A card with its context and kernels loaded. Its workspaces share it, from any thread.
class OpenCard {
 public:
  // Throws ScreenFailure (unavailable).
  explicit OpenCard(const Card& card);
  ~OpenCard();

  const Card& card() const { return card_; }
  FftPlans& plans() { return *plans_; }

  // Makes it the calling thread's card. Throws the failure that it was retired for, if any.
  void enter() const;
  void retire(const ScreenFailure& failure);

 private:
  const Card card_;
  std::unique_ptr<FftPlans> plans_;
  mutable std::mutex mutex_;
  std::optional<ScreenFailure> failure_;
};

// All of a search's work goes down one stream, so what is allocated here needs no other ordering.
class Workspace {
 public:
  // The card has to be the calling thread's.
  explicit Workspace(std::shared_ptr<OpenCard> card) : card_(std::move(card)) {}
  ~Workspace() { finish(); }

  const Card& card() const { return card_->card(); }
  // Before any other call from a thread, and again for each batch.
  void enter() const { card_->enter(); }
  // Waits for queued work, before its buffers are let go. It does not throw.
  void finish() const;

  cudaStream_t stream() const { return stream_.get(); }
  // For copies that must not wait for the work in `stream`.
  cudaStream_t idle_stream() const { return idle_stream_.get(); }
  FftPlans& plans() { return card_->plans(); }
  MemoryPool& memory() { return memory_; }
  std::array<BatchBuffers, 2>& batch_buffers() { return batch_buffers_; }

  // It holds whatever an earlier search left there.
  template <typename T>
  DeviceArray<T> allocate(std::size_t size) {
    return {memory_.take(size * sizeof(T)), size};
  }

  template <typename T>
  DeviceArray<T> allocate_zeros(std::size_t size) {
    DeviceArray<T> array = allocate<T>(size);
    check(cudaMemsetAsync(array.data(), 0, array.bytes(), stream()), "clearing memory");
    return array;
  }

  // Waits for the stream, so it is for setting up only.
  template <typename T>
  DeviceArray<T> upload(std::span<const T> values) {
    return copy_to_card(allocate<T>(values.size()), values, stream());
  }

 private:
  const std::shared_ptr<OpenCard> card_;
  const Stream stream_ = make_stream();
  const Stream idle_stream_ = make_stream();
  MemoryPool memory_;
  std::array<BatchBuffers, 2> batch_buffers_;
};

}  // namespace starsieve::gpu
