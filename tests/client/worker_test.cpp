#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "client/slot_resources.h"
#include "formats/checkpoint.h"
#include "tools/common/backends.h"
#include "tools/common/console.h"

namespace starsieve {
namespace {

// Every member differs, so that one that is dropped or swapped shows.
Signal numbered_signal(int number) {
  const double n = number + 1.0 / 3;
  return {kKinds[number % kKinds.size()],
          n,
          n + 1,
          n + 2,
          n + 3,
          n + 4,
          n + 5,
          n + 6,
          -n,
          8 << 20,
          n + 7,
          n + 8,
          n + 9,
          n + 10,
          n + 11,
          n + 12,
          n + 13,
          n + 14,
          37,
          std::vector<std::uint8_t>(number % 3, 200)};
}

class CheckpointTest : public testing::Test {
 protected:
  CheckpointTest() {
    std::string pattern = testing::TempDir() + "checkpoint-XXXXXX";
    folder_ = mkdtemp(pattern.data());
    path_ = folder_ / "state.sah";
    workunit_.header_xml = "<workunit_header/>";
    workunit_.samples.assign(5000, {1, -1});
  }
  ~CheckpointTest() override { std::filesystem::remove_all(folder_); }

  Checkpoint open() const { return {path_, CheckpointKey(workunit_, 100)}; }

  void save_more(Checkpoint& checkpoint, int count) {
    for (int i = 0; i < count; ++i) {
      const Signal& signal = signals_.emplace_back(numbered_signal(signals_.size()));
      ++state_.reported[signal.kind];
      state_.best[signal.kind] = BestSignal{signal, -1.1F};
      checkpoint.add({&signal, 1});
    }
    ++state_.next_step;
    checkpoint.save(state_);
  }

  // The run ends, and gives up the file, after these saves.
  void run_saving(Checkpoint checkpoint, std::initializer_list<int> counts) {
    for (const int count : counts) save_more(checkpoint, count);
  }

  Checkpoint expect_restores(const SearchState& state, const std::vector<Signal>& signals) const {
    Checkpoint checkpoint = open();
    std::vector<Signal> restored;
    EXPECT_TRUE(checkpoint.restore([&](const Signal& s) { restored.push_back(s); }) == state);
    EXPECT_TRUE(restored == signals);
    return checkpoint;
  }

  std::string refusal() const {
    try {
      open().restore([](const Signal&) { ADD_FAILURE() << "a signal was passed on"; });
      return "";
    } catch (const UnusableCheckpoint& error) {
      return error.what();
    }
  }

  std::string contents() const {
    std::ifstream file(path_, std::ios::binary);
    return {std::istreambuf_iterator<char>(file), {}};
  }
  void overwrite(const std::string& bytes) const {
    std::filesystem::remove(path_);  // truncating would have ext4 write to the disk each time
    std::ofstream(path_, std::ios::binary) << bytes;
  }

  std::filesystem::path folder_;
  std::filesystem::path path_;
  Workunit workunit_;
  SearchState state_;
  std::vector<Signal> signals_;
};

TEST_F(CheckpointTest, AppearsOnlyWithTheFirstSave) {
  EXPECT_FALSE(open().restore([](const Signal&) {}));
  EXPECT_TRUE(std::filesystem::is_empty(folder_));
}

TEST_F(CheckpointTest, GivesBackEverythingOverSeveralRuns) {
  run_saving(open(), {3, 0});
  Checkpoint second = expect_restores(state_, signals_);
  state_.gaussian_fitted = state_.overflowed = true;
  run_saving(std::move(second), {9});
  expect_restores(state_, signals_);
}

TEST_F(CheckpointTest, ASaveThatWasCutOffLeavesTheOneBefore) {
  run_saving(open(), {3});
  const std::string before = contents();
  const auto [state, signals] = std::pair(state_, signals_);
  run_saving(expect_restores(state, signals), {9});
  const std::string entry = contents().substr(before.size());

  for (const std::size_t written : {std::size_t{1}, entry.size() / 2, entry.size()}) {
    overwrite(before + entry.substr(0, written));
    Checkpoint second = expect_restores(state, signals);
    state_ = state;
    signals_ = signals;
    run_saving(std::move(second), {1});
    expect_restores(state_, signals_);
  }
}

TEST_F(CheckpointTest, RefusesEveryTruncationAndEveryChangedByte) {
  run_saving(open(), {1, 0});
  const std::string whole = contents();
  for (std::size_t at = 0; at < whole.size(); ++at) {
    overwrite(whole.substr(0, at));
    ASSERT_NE(refusal(), "") << "cut at " << at;
    std::string changed = whole;
    changed[at] ^= static_cast<char>(1 << at % 8);
    overwrite(changed);
    ASSERT_NE(refusal(), "") << "changed at " << at;
  }
}

TEST_F(CheckpointTest, IsTiedToSettingsAndSamples) {
  run_saving(open(), {1});
  workunit_.header_xml += "\n";
  EXPECT_EQ(refusal(), "was made with other settings");
  workunit_.samples.back() = {1, 1};
  EXPECT_EQ(refusal(), "belongs to another workunit");
}

TEST_F(CheckpointTest, ASaveWritesNoMoreAfterManySignals) {
  constexpr std::size_t kHead = 72;
  Checkpoint checkpoint = open();
  const auto growth = [&] {
    const std::string before = contents().substr(kHead);
    save_more(checkpoint, 15);
    const std::string after = contents().substr(kHead);
    EXPECT_TRUE(after.starts_with(before));
    return after.size() - before.size();
  };
  save_more(checkpoint, 15);
  const std::size_t early = growth();
  save_more(checkpoint, 15000);
  EXPECT_EQ(growth(), early);
}

TEST(Backends, FollowTheTableOfFailures) {
  using Cause = ScreenFailure::Cause;
  for (const Cause cause :
       {Cause::unavailable, Cause::lost, Cause::out_of_memory, Cause::miscalculating}) {
    const auto takes_cpu = [&](Fallback fallback) {
      Backends backends({Backend::cuda, fallback, {}});
      const bool taken = backends.successor(Backend::cuda, {cause, ""}) == Backend::cpu;
      EXPECT_EQ(backends.first() == Backend::cpu, taken && cause != Cause::out_of_memory);
      return taken;
    };
    EXPECT_TRUE(takes_cpu(Fallback::always));
    EXPECT_FALSE(takes_cpu(Fallback::never));
    EXPECT_EQ(takes_cpu(Fallback::if_miscalculating), cause == Cause::miscalculating);
  }
}

TEST(SlotResources, TheAssignedGpuWinsOverTheFlag) {
  BackendOptions flags;
  flags.cuda.device = 1;
  const BackendOptions chosen = backend_in_slot(flags, {true, false, true, "NVIDIA", 3, 0.25});
  EXPECT_EQ(chosen.first, Backend::cuda);
  EXPECT_EQ(chosen.cuda.device, 3);
  EXPECT_EQ(chosen.fallback, Fallback::if_miscalculating);
  EXPECT_EQ(backend_in_slot(flags, {true, false, true, "NVIDIA", {}, 0.25}).cuda.device, 1);
}

TEST(SlotResources, ATaskWithNoNvidiaGpuTakesNone) {
  const BackendOptions insistent{Backend::cuda, Fallback::never, {.device = 0}};
  EXPECT_EQ(backend_in_slot(insistent, {true, false, true, "", {}, 1}).first, Backend::cpu);
  EXPECT_EQ(backend_in_slot(insistent, {true, false, true, "ATI", 0, 1}).first, Backend::cpu);
}

TEST(SlotResources, UnderBenchMtOnlyTheFlagGivesAGpu) {
  const boinc::Assignment bench{false, false, true, "", {}, 0};
  BackendOptions flags;
  EXPECT_EQ(backend_in_slot(flags, bench).first, Backend::cpu);
  flags.cuda.device = 0;
  EXPECT_EQ(backend_in_slot(flags, bench).first, Backend::cuda);
}

TEST(SlotResources, ThreadsComeFromTheFlagThenTheAssignment) {
  Options options;
  EXPECT_EQ(threads_in_slot(options, {true, false, true, "", {}, 0.25}), 1U);
  EXPECT_EQ(threads_in_slot(options, {true, false, true, "", {}, 3.5}), 3U);
  options.threads = 5;
  EXPECT_EQ(threads_in_slot(options, {true, false, true, "", {}, 3.5}), 5U);
}

TEST(Progress, TimeLeftComesFromThisRunAlone) {
  EXPECT_EQ(format_progress(0.5, 0.1, 30, "", 42), "[#####-----]  50.0%  2 min 30 s left");
  EXPECT_EQ(format_progress(0.5, 0, 30, "1 of 2 done", 44), " 50.0%  1 of 2 done");
  for (std::size_t columns = 1; columns < 100; ++columns) {
    EXPECT_LT(format_progress(1e-6, 1e-6, 1e4, "1000 of 20000 done", columns).size(), columns);
  }
}

}  // namespace
}  // namespace starsieve
