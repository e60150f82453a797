// Streams are queues that run only as far as a wait by the host needs.
#pragma once

#include <cuda_runtime_api.h>

#include <functional>

namespace starsieve::emulator {

bool stream_exists(cudaStream_t stream);
// With the bodies skipped, `work` still runs, and has to do the skipping itself.
cudaError_t enqueue(cudaStream_t stream, std::function<void()> work);

// These count as waits.
void wait_for_stream(cudaStream_t stream);
void wait_for_queued_work();  // unless there is none
// Counts a wait that a GPU might make, but which a program may not rely on.
void count_possible_wait();

void drop_queued_work();

}  // namespace starsieve::emulator
