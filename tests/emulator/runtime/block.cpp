// A fiber runs one thread after another until one has to wait, and then stays with that thread
// while a fresh fiber takes over. So a kernel without barriers or shuffles is a plain loop.
#include "tests/emulator/runtime/block.h"

#include <bit>
#include <cstdint>
#include <cstring>

#include "tests/emulator/device/sync.h"
#include "tests/emulator/runtime/fiber.h"

uint3 threadIdx;
uint3 blockIdx;
dim3 blockDim;
dim3 gridDim;

namespace starsieve::emulator {
namespace {

constexpr unsigned kMostThreads = 1024;
constexpr std::uint64_t kUndefinedLane = 0x7f7f7f7f7f7f7f7f;  // wins any maximum, unlike NaN

enum class Exchange { barrier, ballot, shuffle };

struct Lane {
  Fiber* fiber;
  Exchange exchange;
  unsigned mask;
  unsigned source;
  std::uint64_t value;
  std::uint64_t result;
};

// Two tokens take turns: a thread may reach the next barrier before another has left this one.
struct Ordering {
  char tokens[2];
  unsigned char turn;
};

struct Warp {
  unsigned alive;
  unsigned waiting;
  Lane lanes[32];
  Ordering orderings[32];  // by the lowest lane of the mask
};

// Plain arrays: a library call on a fiber would be seen by ThreadSanitizer, and look like a race.
struct Block {
  const KernelCall* call;
  unsigned threads;
  unsigned started;
  unsigned finished;
  unsigned current;
  uint3 next_index;
  Warp warps[kMostThreads / 32];

  char* blanked;
  std::size_t blanked_bytes;
  unsigned at_barrier;
  int barrier_line;
  int votes;
  int last_votes;
  Ordering ordering;
  char start_token;
  char end_token;

  Fiber* host;
  Fiber* running;
  Fiber* ready[kMostThreads];  // last in, first out, so that a warp stays in the cache
  unsigned ready_count;
  Fiber* idle[kMostThreads];
  unsigned idle_count;
  Fiber* fibers[kMostThreads];
  unsigned fiber_count;
} live;

void run_threads(boost::context::detail::transfer_t transfer);

// Fibers last as long as the program.
Fiber* make_fiber() {
  // Stacks that all ended at a page boundary would compete for the same few cache sets.
  const std::size_t stack_bytes = (std::size_t{256} << 10) - live.fiber_count % 64 * 448;
  return live.fibers[live.fiber_count++] = new Fiber(stack_bytes, run_threads);
}

[[noreturn]] void report_deadlock() {
  for (unsigned thread = 0; thread < live.threads; ++thread) {
    const Warp& warp = live.warps[thread / 32];
    if ((warp.waiting >> thread % 32 & 1) != 0) {
      die("thread %u waits with the warp mask %08x for lanes that never come with the same", thread,
          warp.lanes[thread % 32].mask);
    }
  }
  die("only %u of %u threads reach the barrier on line %d", live.at_barrier, live.threads,
      live.barrier_line);
}

Fiber* next_fiber() {
  if (live.ready_count > 0) return live.ready[--live.ready_count];
  if (live.started < live.threads) {
    // ThreadSanitizer tells threads apart by their fibers, so there each has its own.
    if (with_tsan()) return live.fibers[live.started];
    return live.idle_count > 0 ? live.idle[--live.idle_count] : make_fiber();
  }
  if (live.finished < live.threads) report_deadlock();
  return live.host;
}

inline void yield() {
  Fiber& self = *live.running;
  live.running = next_fiber();
  if (live.running != &self) self.switch_to(*live.running);
}

inline void suspend_thread() {
  const unsigned thread = live.current;
  const uint3 index = threadIdx;
  live.warps[thread / 32].lanes[thread % 32].fiber = live.running;
  yield();
  live.current = thread;
  threadIdx = index;
}

// If all living lanes of the group that `lane` waits in have come, gives each its result and wakes
// all but the running one.
bool complete_exchange(Warp& warp, unsigned lane) {
  const Lane& first = warp.lanes[lane];
  const unsigned group = first.mask & warp.alive;
  if ((warp.waiting & group) != group) return false;
  unsigned ballot = 0;
  for (unsigned rest = group; rest != 0; rest &= rest - 1) {
    const Lane& other = warp.lanes[std::countr_zero(rest)];
    if (other.mask != first.mask || other.exchange != first.exchange) return false;
    if (other.value != 0) ballot |= rest & -rest;
  }
  for (unsigned rest = group; rest != 0; rest &= rest - 1) {
    const unsigned at = std::countr_zero(rest);
    Lane& other = warp.lanes[at];
    if (first.exchange != Exchange::shuffle) {
      other.result = ballot;
    } else {
      const bool defined = (group >> other.source & 1) != 0;
      other.result = defined ? warp.lanes[other.source].value : kUndefinedLane;
    }
    if (at != live.current % 32) live.ready[live.ready_count++] = other.fiber;
  }
  if (first.exchange == Exchange::barrier) warp.orderings[std::countr_zero(first.mask)].turn ^= 1;
  warp.waiting &= ~group;
  return true;
}

inline std::uint64_t exchange(Exchange kind, unsigned mask, std::uint64_t value, unsigned source) {
  Warp& warp = live.warps[live.current / 32];
  const unsigned at = live.current % 32;
  if ((mask >> at & 1) == 0) die("lane %u is not in its own warp mask, %08x", at, mask);
  Lane& self = warp.lanes[at];
  self.exchange = kind;
  self.mask = mask;
  self.source = source;
  self.value = value;
  warp.waiting |= 1U << at;
  if ((mask & warp.alive & ~warp.waiting) != 0 || !complete_exchange(warp, at)) suspend_thread();
  return self.result;
}

void run_next_thread() {
  const unsigned thread = live.current = live.started++;
  uint3& next = live.next_index;
  threadIdx.x = next.x;
  threadIdx.y = next.y;
  threadIdx.z = next.z;
  if (++next.x == blockDim.x) {
    next.x = 0;
    if (++next.y == blockDim.y) next = {0, 0, next.z + 1};
  }
  acquire_token(live.start_token);
  live.call->run_thread();
  release_token(live.end_token);
  ++live.finished;

  // A lane that has returned is not waited for.
  Warp& warp = live.warps[thread / 32];
  warp.alive &= ~(1U << thread % 32);
  for (unsigned rest = warp.waiting; rest != 0; rest &= (rest - 1) & warp.waiting) {
    complete_exchange(warp, std::countr_zero(rest));
  }
}

void run_threads(boost::context::detail::transfer_t transfer) {
  Fiber::arrive(transfer);
  for (;;) {
    do {
      run_next_thread();
    } while (live.started < live.threads && live.ready_count == 0 && !with_tsan());
    if (!with_tsan()) live.idle[live.idle_count++] = live.running;
    yield();
  }
}

}  // namespace

void run_block(const KernelCall& call, std::span<char> blanked) {
  live.blanked = blanked.data();
  live.blanked_bytes = blanked.size();
  live.call = &call;
  live.threads = blockDim.x * blockDim.y * blockDim.z;
  live.started = live.finished = 0;
  live.next_index = {0, 0, 0};
  for (unsigned first = 0; first < live.threads; first += 32) {
    const unsigned lanes = live.threads - first;
    live.warps[first / 32].alive = lanes >= 32 ? ~0U : (1U << lanes) - 1;
  }
  while (with_tsan() && live.fiber_count < live.threads) make_fiber();

  Fiber host;
  live.host = live.running = &host;
  release_token(live.start_token);
  yield();
  acquire_token(live.end_token);
  live.host = live.running = nullptr;
}

int block_barrier(bool vote, int line) {
  if (live.at_barrier > 0 && line != live.barrier_line) {
    die("threads wait at different barriers, on lines %d and %d", live.barrier_line, line);
  }
  live.barrier_line = line;
  live.votes += vote ? 1 : 0;
  char& token = live.ordering.tokens[live.ordering.turn];
  release_token(token);
  if (++live.at_barrier < live.threads) {
    suspend_thread();
  } else {
    if (live.blanked_bytes > 0) std::memset(live.blanked, 0, live.blanked_bytes);
    live.last_votes = live.votes;
    live.at_barrier = live.votes = 0;
    live.ordering.turn ^= 1;
    for (unsigned thread = 0; thread < live.threads; ++thread) {
      if (thread == live.current) continue;
      live.ready[live.ready_count++] = live.warps[thread / 32].lanes[thread % 32].fiber;
    }
  }
  acquire_token(token);
  return live.last_votes;
}

// Of the warp's primitives, only this one orders memory.
void warp_barrier(unsigned mask) {
  Ordering& ordering = live.warps[live.current / 32].orderings[std::countr_zero(mask) % 32];
  char& token = ordering.tokens[ordering.turn];
  release_token(token);
  exchange(Exchange::barrier, mask, 0, 0);
  acquire_token(token);
}

unsigned warp_ballot(unsigned mask, bool vote) {
  return exchange(Exchange::ballot, mask, vote ? 1 : 0, 0);
}

std::uint64_t warp_shuffle(unsigned mask, std::uint64_t value, unsigned source_lane) {
  return exchange(Exchange::shuffle, mask, value, source_lane);
}

}  // namespace starsieve::emulator
