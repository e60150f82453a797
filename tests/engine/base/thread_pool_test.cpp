#include "engine/base/thread_pool.h"

#include <gtest/gtest.h>

#include <latch>
#include <stdexcept>

namespace starsieve {
namespace {

TEST(ThreadPool, RunsEachTaskOnceOnAWorkerOfItsOwn) {
  for (const std::size_t threads : {1, 2, 5}) {
    ThreadPool pool(threads);
    ASSERT_EQ(pool.size(), threads);
    std::vector<std::atomic<int>> busy(threads);
    for (std::size_t count = 0; count < 100; ++count) {
      std::vector<int> runs(count);
      pool.for_each(count, [&](std::size_t index, std::size_t worker) {
        EXPECT_EQ(++busy.at(worker), 1);
        ++runs.at(index);
        --busy[worker];
      });
      ASSERT_EQ(runs, std::vector<int>(count, 1));
    }
  }
}

TEST(ThreadPool, PassesOnAnExceptionFromAnyThreadAndWorksAfterIt) {
  ThreadPool pool(3);
  for (const std::size_t failing : {0, 1, 2}) {
    std::latch all_at_once(3);
    const auto task = [&](std::size_t /*index*/, std::size_t worker) {
      all_at_once.arrive_and_wait();
      if (worker == failing) throw std::range_error("from a task");
    };
    EXPECT_THROW(pool.for_each(3, task), std::range_error);
  }
}

TEST(ThreadPool, StartsNoMoreTasksAfterAnException) {
  ThreadPool pool(3);
  std::atomic<int> started = 0;
  const auto task = [&](std::size_t /*index*/, std::size_t /*worker*/) {
    ++started;
    throw std::range_error("from a task");
  };
  EXPECT_THROW(pool.for_each(1000, task), std::range_error);
  EXPECT_LE(started, 3);
}

}  // namespace
}  // namespace starsieve
