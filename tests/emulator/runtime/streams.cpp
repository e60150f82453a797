#include "tests/emulator/runtime/streams.h"

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <utility>

#include "tests/emulator/runtime/machine.h"
#include "tests/emulator/runtime/memory.h"

struct CUstream_st {
  std::optional<int> device;    // the default stream serves every card
  bool follows_default = true;  // takes turns with the default stream
  bool destroyed = false;
  std::deque<std::function<void()>> queue;
  std::uint64_t queued = 0;
  std::uint64_t done = 0;
  std::uint64_t polled = 0;  // how far it had been filled when it last answered "not ready"
};

namespace starsieve::emulator {

// All that a stream held at some moment.
struct Mark {
  bool reached() const { return !stream || stream->done >= count; }

  std::shared_ptr<CUstream_st> stream;
  std::uint64_t count = 0;
};

}  // namespace starsieve::emulator

struct CUevent_st {
  unsigned flags = 0;
  starsieve::emulator::Mark mark;
  std::shared_ptr<double> time_ms;
};

namespace starsieve::emulator {
namespace {

struct Queues {
  std::vector<std::shared_ptr<CUstream_st>> streams = {std::make_shared<CUstream_st>()};
  std::map<cudaEvent_t, std::unique_ptr<CUevent_st>> events;
  double clock_ms = 0;  // stands still while the host runs
};

Queues& queues() {
  static auto& the_queues = *new Queues;
  return the_queues;
}

Mark end_of(const std::shared_ptr<CUstream_st>& stream) { return {stream, stream->queued}; }

std::shared_ptr<CUstream_st> find_stream(cudaStream_t handle) {
  if (handle == nullptr || handle == cudaStreamLegacy) return queues().streams.front();
  for (const auto& stream : queues().streams) {
    if (stream.get() == handle && !stream->destroyed) return stream;
  }
  return nullptr;
}

void run_to(const Mark& mark) {
  using Clock = std::chrono::steady_clock;
  while (!mark.reached()) {
    const std::function<void()> work = std::move(mark.stream->queue.front());
    mark.stream->queue.pop_front();
    const double before_ms = queues().clock_ms;
    const auto start = Clock::now();
    const int caller =
        std::exchange(current_device(), mark.stream->device.value_or(current_device()));
    if (active_fault() != Fault::lost) work();
    current_device() = caller;
    queues().clock_ms =
        before_ms + std::chrono::duration<double, std::milli>(Clock::now() - start).count();
    ++mark.stream->done;
  }
}

void push(CUstream_st& stream, std::function<void()> work) {
  stream.queue.push_back(std::move(work));
  ++stream.queued;
}

void push_wait(CUstream_st& stream, const Mark& mark) {
  if (!mark.reached()) push(stream, [mark] { run_to(mark); });
}

void take_turns_with_default(const std::shared_ptr<CUstream_st>& stream) {
  const auto& default_stream = queues().streams.front();
  if (stream != default_stream) {
    if (stream->follows_default) push_wait(*stream, end_of(default_stream));
    return;
  }
  for (const auto& other : queues().streams) {
    if (other != stream && other->follows_default) push_wait(*stream, end_of(other));
  }
}

void count_wait(bool sleeps) {
  ++state().counters.waits;
  const unsigned schedule = state().device_flags[current_device()] & cudaDeviceScheduleMask;
  if (!sleeps && schedule != cudaDeviceScheduleBlockingSync) ++state().counters.spinning_waits;
}

cudaError_t wait_for(const Mark& mark, bool sleeps) {
  count_wait(sleeps);
  run_to(mark);
  close_device_memory();
  return cudaSuccess;
}

// The first poll finds the work unfinished. A second one is the host waiting in its own way.
cudaError_t poll(const Mark& mark) {
  if (mark.reached()) return cudaSuccess;
  if (mark.stream->polled >= mark.count) return wait_for(mark, true);
  mark.stream->polled = mark.count;
  return cudaErrorNotReady;
}

void run_everything() {
  for (const auto& stream : queues().streams) run_to(end_of(stream));
  close_device_memory();
  std::erase_if(queues().streams, [](const auto& stream) { return stream->destroyed; });
}

template <typename Body>
cudaError_t stream_call(cudaStream_t handle, Body body) {
  return runtime_call([&] {
    const auto stream = find_stream(handle);
    return stream ? body(stream) : cudaErrorInvalidResourceHandle;
  });
}

template <typename Body>
cudaError_t event_call(cudaEvent_t event, Body body) {
  return runtime_call(
      [&] { return queues().events.contains(event) ? body() : cudaErrorInvalidResourceHandle; });
}

}  // namespace

bool stream_exists(cudaStream_t stream) { return find_stream(stream) != nullptr; }

cudaError_t enqueue(cudaStream_t stream, std::function<void()> work) {
  const auto found = find_stream(stream);
  if (!found || found->device.value_or(current_device()) != current_device()) {
    return cudaErrorInvalidResourceHandle;
  }
  take_turns_with_default(found);
  push(*found, std::move(work));
  return cudaSuccess;
}

void wait_for_stream(cudaStream_t stream) {
  const auto found = find_stream(stream);
  take_turns_with_default(found);
  wait_for(end_of(found), false);
}

void wait_for_queued_work() {
  bool idle = true;
  for (const auto& stream : queues().streams) idle = idle && stream->queue.empty();
  if (!idle) count_wait(false);
  run_everything();
}

void count_possible_wait() { count_wait(false); }

void drop_queued_work() {
  for (const auto& stream : queues().streams) {
    stream->queue.clear();
    stream->done = stream->queued;
  }
}

}  // namespace starsieve::emulator

using namespace starsieve::emulator;

cudaError_t cudaStreamCreateWithFlags(cudaStream_t* stream, unsigned flags) {
  return runtime_call([&] {
    *stream = queues().streams.emplace_back(std::make_shared<CUstream_st>()).get();
    (*stream)->device = current_device();
    (*stream)->follows_default = (flags & cudaStreamNonBlocking) == 0;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) { return cudaStreamCreateWithFlags(stream, 0); }

cudaError_t cudaStreamCreateWithPriority(cudaStream_t* stream, unsigned flags, int /*priority*/) {
  return cudaStreamCreateWithFlags(stream, flags);
}

// Its work stays queued: destroying a stream is no wait.
cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  return releasing_call([&] {
    if (stream == nullptr || !stream_exists(stream)) return cudaErrorInvalidResourceHandle;
    stream->destroyed = true;
    return cudaSuccess;
  });
}

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  return stream_call(stream, [&](const auto& /*found*/) {
    wait_for_stream(stream);
    return cudaSuccess;
  });
}

cudaError_t cudaStreamQuery(cudaStream_t stream) {
  return stream_call(stream, [](const auto& found) { return poll(end_of(found)); });
}

cudaError_t cudaStreamWaitEvent(cudaStream_t stream, cudaEvent_t event, unsigned /*flags*/) {
  return stream_call(stream, [&](const auto& found) {
    if (!queues().events.contains(event)) return cudaErrorInvalidResourceHandle;
    push_wait(*found, event->mark);
    return cudaSuccess;
  });
}

cudaError_t cudaLaunchHostFunc(cudaStream_t stream, cudaHostFn_t function, void* argument) {
  return runtime_call([&] {
    return enqueue(stream, [=] {
      close_device_memory();
      function(argument);
    });
  });
}

cudaError_t cudaDeviceSynchronize() {
  return runtime_call([] {
    count_wait(false);
    run_everything();
    return cudaSuccess;
  });
}

cudaError_t cudaDeviceReset() {
  return releasing_call([] {
    drop_queued_work();
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreateWithFlags(cudaEvent_t* event, unsigned flags) {
  return runtime_call([&] {
    auto made = std::make_unique<CUevent_st>();
    made->flags = flags;
    *event = made.get();
    queues().events[*event] = std::move(made);
    return cudaSuccess;
  });
}

cudaError_t cudaEventCreate(cudaEvent_t* event) { return cudaEventCreateWithFlags(event, 0); }

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  return releasing_call([&] {
    return queues().events.erase(event) != 0 ? cudaSuccess : cudaErrorInvalidResourceHandle;
  });
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t stream) {
  return event_call(event, [&] {
    const auto time_ms = std::make_shared<double>();
    const cudaError_t error = enqueue(stream, [time_ms] { *time_ms = queues().clock_ms; });
    if (error != cudaSuccess) return error;
    event->mark = end_of(find_stream(stream));
    event->time_ms = time_ms;
    return cudaSuccess;
  });
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  return event_call(
      event, [&] { return wait_for(event->mark, (event->flags & cudaEventBlockingSync) != 0); });
}

cudaError_t cudaEventQuery(cudaEvent_t event) {
  return event_call(event, [&] { return poll(event->mark); });
}

cudaError_t cudaEventElapsedTime(float* ms, cudaEvent_t start, cudaEvent_t end) {
  return runtime_call([&] {
    for (cudaEvent_t event : {start, end}) {
      const bool timed = queues().events.contains(event) && event->time_ms &&
                         (event->flags & cudaEventDisableTiming) == 0;
      if (!timed) return cudaErrorInvalidResourceHandle;
      if (!event->mark.reached()) return cudaErrorNotReady;
    }
    *ms = static_cast<float>(*end->time_ms - *start->time_ms);
    return cudaSuccess;
  });
}
