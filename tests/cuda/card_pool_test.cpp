// What outlives a workunit on a card, and how several searches share several cards.
#include <gtest/gtest.h>

#include <future>

#include "cuda/cuda_screen.h"
#include "tests/cuda/harness.h"
#include "tests/emulator/emulator.h"

namespace starsieve::gpu {
namespace {

class SharedCards : public testing::Test {
 protected:
  using Cause = ScreenFailure::Cause;

  // One search's hold on a card.
  struct Seat {
    CardUse use;
    std::unique_ptr<Screen> screen;
  };

  void TearDown() override {
    cards.reset();
    EXPECT_EQ(emulator::counters().device_bytes, 0);
    emulator::reset();
  }

  void start(const emulator::Machine& machine, bool all_devices = true) {
    cards.reset();
    emulator::reset(machine);
    cards = start_cards({.device = {}, .all_devices = all_devices});
  }

  Seat seat(const SearchInput& input) {
    Seat taken;
    taken.screen = cards->make_screen(input, control, taken.use);
    return taken;
  }

  // A search that has to wait notices the stop.
  bool has_to_wait(const SearchInput& input) {
    RunControl stopped;
    stopped.request_stop();
    CardUse use;
    try {
      cards->make_screen(input, stopped, use);
    } catch (const Interrupted&) {
      return true;
    }
    return false;
  }

  static SearchInput small_input(std::uint64_t seed) {
    WorkunitHeader header = unchirped(synth::Motion::drifting, 4096, 16 + 64 + 512);
    add_chirps(header, 12);
    return noise_input(header, seed);
  }

  // Its passes take 400 MB where they can.
  static SearchInput large_input() {
    WorkunitHeader header = unchirped(synth::Motion::tracking, 1 << 16, 1 << 16);
    header.analysis.autocorr_fftlen = 1 << 16;
    add_chirps(header, 200);
    return noise_input(header);
  }

  static SearchState search_on(Screen& screen, const SearchInput& input) {
    Search search;
    search.run(input, screen);
    return search.state;
  }

  const SearchInput small = small_input(1);
  RunControl control;
  std::shared_ptr<Cards> cards;
};

TEST_F(SharedCards, ALaterWorkunitNeedsNoPlanAndNoMemoryAndInheritsNothingElse) {
  const SearchInput other = small_input(2);
  start({});
  const SearchState fresh = search_on(*seat(other).screen, other);
  search_on(*seat(small).screen, small);
  const emulator::Counters before = emulator::counters();
  ASSERT_GT(before.plans, 0);
  EXPECT_TRUE(search_on(*seat(other).screen, other) == fresh);
  EXPECT_EQ(emulator::counters().plans, before.plans);
  EXPECT_EQ(emulator::counters().allocations, before.allocations);
}

TEST_F(SharedCards, TwoSearchesOnACardShareItsPlansAndAThirdWaits) {
  start({});
  EXPECT_EQ(cards->searches_at_once(), 2);
  const SearchState alone = search_on(*seat(small).screen, small);
  const std::uint64_t plans = emulator::counters().plans;
  const Seat first = seat(small);
  const Seat second = seat(small);
  EXPECT_TRUE(has_to_wait(small));
  auto beside = std::async(std::launch::async, [&] { return search_on(*second.screen, small); });
  EXPECT_TRUE(search_on(*first.screen, small) == alone);
  EXPECT_TRUE(beside.get() == alone);
  EXPECT_EQ(emulator::counters().plans, plans);
}

TEST_F(SharedCards, ASecondSearchWaitsRatherThanTakeSmallerPasses) {
  const SearchInput large = large_input();
  for (const auto& [memory_mb, waits] : {std::pair{1024U, true}, {2048U, false}}) {
    start({.cards = {{0, memory_mb}}});
    const Seat first = seat(large);
    EXPECT_EQ(has_to_wait(large), waits) << memory_mb;
  }
}

TEST_F(SharedCards, ASmallWorkunitGivesBackTheMemoryOfALargeOne) {
  const SearchInput large = large_input();
  WorkunitHeader header = large.plan.header;
  add_chirps(header, 4);
  const SearchInput smaller = noise_input(header);
  start({});
  seat(large);
  const std::uint64_t kept = emulator::counters().device_bytes;
  seat(smaller);
  EXPECT_LT(emulator::counters().device_bytes, kept / 4);
}

TEST_F(SharedCards, SearchesGoToTheLeastBusyCardThatCanTakeThemAndTheFastestFirst) {
  start({.cards = {{35, 1024}, {0, 1024}, {200, 4}, {200, 1024}}});
  std::vector<Seat> seats;
  std::vector<int> devices(4);
  for (int& device : devices) device = *seats.emplace_back(seat(small)).use.device;
  EXPECT_EQ(devices, (std::vector{1, 3, 1, 3}));
  seats.clear();

  start({.cards = {{0, 1024}, {99, 1024}}});
  if (usable_cuda_devices().size() == 2) {
    EXPECT_EQ(seat(small).use.device, 1);
  }
}

TEST_F(SharedCards, WithoutAllDevicesARunKeepsToOneCard) {
  start({.cards = {{}, {}}}, false);
  EXPECT_EQ(cards->searches_at_once(), 2);
  Seat first = seat(small);
  EXPECT_EQ(seat(small).use.device, 0);
  first.screen.reset();
  EXPECT_FALSE(cards->report(first.use, {Cause::lost, "gone"}).can_go_on);
  EXPECT_EQ(cards->searches_at_once(), 0);
}

TEST_F(SharedCards, ACardThatFailsOneSearchFailsTheOtherAndIsNewsOnce) {
  start({.cards = {{}, {}}});
  Seat first = seat(small);
  const Seat elsewhere = seat(small);
  Seat beside = seat(small);
  ASSERT_EQ(beside.use.device, first.use.device);
  const ScreenFailure failure(Cause::miscalculating, "wrong");
  first.screen.reset();
  const Setback setback = cards->report(first.use, failure);
  EXPECT_TRUE(setback.can_go_on);
  EXPECT_TRUE(setback.news.starts_with("device 0")) << setback.news;

  EXPECT_THROW(search_on(*beside.screen, small), ScreenFailure);
  beside.screen.reset();
  EXPECT_EQ(cards->report(beside.use, failure).news, "");
  EXPECT_EQ(seat(small).use.device, 1);
  EXPECT_EQ(cards->searches_at_once(), 2);
}

TEST_F(SharedCards, ASearchThatRunsOutOfMemoryTriesAgainAloneBeforeItGivesUp) {
  start({});
  Seat first = seat(small);
  Seat second = seat(small);
  const ScreenFailure failure(Cause::out_of_memory, "full");
  second.screen.reset();
  EXPECT_TRUE(cards->report(second.use, failure).can_go_on);
  first.screen.reset();
  second.screen = cards->make_screen(small, control, second.use);
  EXPECT_TRUE(has_to_wait(small));
  second.screen.reset();
  EXPECT_FALSE(cards->report(second.use, failure).can_go_on);
  EXPECT_FALSE(has_to_wait(small));
}

}  // namespace
}  // namespace starsieve::gpu
