// The memory through which one batch goes to the card and comes back.
#pragma once

#include <span>
#include <vector>

#include "cuda/kernels/ladder_kernels.h"
#include "cuda/plan/reply.h"
#include "cuda/runtime/runtime.h"

namespace starsieve::gpu {

class BatchBuffers {
 public:
  BatchBuffers();

  // In this order, for each batch. Only `receive` waits.
  void send(std::span<const StepJob> jobs, std::span<const LadderStep> ladder_steps,
            cudaStream_t stream);
  // Points a pass at its jobs, and at the places for what it finds.
  void address(Pass& pass, int first_job) const;
  StepJob* jobs_on_card() const { return jobs_.device.data(); }
  const LadderStep* ladder_steps_on_card() const { return ladder_steps_.device.data(); }
  void ask_for_reply(cudaStream_t stream);
  // `idle_stream` fetches a long list without waiting for the next batch.
  Reply receive(cudaStream_t idle_stream);

 private:
  template <typename T>
  struct Mirrored {
    explicit Mirrored(std::size_t size) : device(size), host(size) {}
    Mirrored(std::size_t device_size, std::size_t host_size)
        : device(device_size), host(host_size) {}
    void send(std::span<const T> values, cudaStream_t stream);
    void fetch(std::size_t count, cudaStream_t stream);

    DeviceArray<T> device;
    PinnedArray<T> host;
  };

  std::size_t job_count_ = 0;
  Mirrored<StepJob> jobs_;
  Mirrored<LadderStep> ladder_steps_;
  Mirrored<StepOutcome> outcomes_;
  Mirrored<BatchTotals> totals_;
  Mirrored<Nomination> nominations_;
  Event replied_;
};

}  // namespace starsieve::gpu
