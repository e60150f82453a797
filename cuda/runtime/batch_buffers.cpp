#include "cuda/runtime/batch_buffers.h"

#include <algorithm>

#include "cuda/plan/sizing.h"

namespace starsieve::gpu {
namespace {

// Come back with every batch. Noise gives far fewer.
constexpr std::size_t kUsualNominations = 1024;
// With those that are spare, and probes.
constexpr std::size_t kUsualJobs = kMostBatchSteps + kMostBatchSteps / 8;

}  // namespace

template <typename T>
void BatchBuffers::Mirrored<T>::send(std::span<const T> values, cudaStream_t stream) {
  if (values.empty()) return;
  if (values.size() > host.size()) *this = Mirrored(values.size());
  std::copy(values.begin(), values.end(), host.data());
  check(cudaMemcpyAsync(device.data(), host.data(), values.size_bytes(), cudaMemcpyHostToDevice,
                        stream),
        "sending a batch");
}

template <typename T>
void BatchBuffers::Mirrored<T>::fetch(std::size_t count, cudaStream_t stream) {
  check(cudaMemcpyAsync(host.data(), device.data(), count * sizeof(T), cudaMemcpyDeviceToHost,
                        stream),
        "fetching candidates");
}

BatchBuffers::BatchBuffers()
    : jobs_(kUsualJobs),
      ladder_steps_(kUsualJobs),
      outcomes_(kUsualJobs),
      totals_(1),
      nominations_(kMostNominations, kUsualNominations),
      replied_(make_event(cudaEventBlockingSync | cudaEventDisableTiming)) {}

void BatchBuffers::send(std::span<const StepJob> jobs, std::span<const LadderStep> ladder_steps,
                        cudaStream_t stream) {
  job_count_ = jobs.size();
  if (job_count_ > outcomes_.host.size()) outcomes_ = Mirrored<StepOutcome>(job_count_);
  jobs_.send(jobs, stream);
  ladder_steps_.send(ladder_steps, stream);
  const char* doing = "sending a batch";
  check(cudaMemsetAsync(outcomes_.device.data(), 0, job_count_ * sizeof(StepOutcome), stream),
        doing);
  check(cudaMemsetAsync(totals_.device.data(), 0, sizeof(BatchTotals), stream), doing);
}

void BatchBuffers::address(Pass& pass, int first_job) const {
  pass.jobs = jobs_.device.data() + first_job;
  pass.outcomes = outcomes_.device.data() + first_job;
  pass.totals = totals_.device.data();
  pass.nominations = nominations_.device.data();
}

void BatchBuffers::ask_for_reply(cudaStream_t stream) {
  outcomes_.fetch(job_count_, stream);
  totals_.fetch(1, stream);
  nominations_.fetch(kUsualNominations, stream);
  check(cudaEventRecord(replied_.get(), stream), "sending a batch");
}

Reply BatchBuffers::receive(cudaStream_t idle_stream) {
  check(cudaEventSynchronize(replied_.get()), "waiting for a batch");
  Reply reply = {{jobs_.host.data(), job_count_},
                 {outcomes_.host.data(), job_count_},
                 *totals_.host.data(),
                 {}};
  const std::size_t count = std::min<std::size_t>(reply.totals.nominated, kMostNominations);
  reply.nominations.resize(count);
  if (count <= kUsualNominations) {
    std::copy_n(nominations_.host.data(), count, reply.nominations.begin());
    return reply;
  }
  check(cudaMemcpyAsync(reply.nominations.data(), nominations_.device.data(),
                        count * sizeof(Nomination), cudaMemcpyDeviceToHost, idle_stream),
        "fetching candidates");
  check(cudaStreamSynchronize(idle_stream), "fetching candidates");
  return reply;
}

}  // namespace starsieve::gpu
