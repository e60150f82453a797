// The host's side of the CUDA screen, on made-up machines: diagnosis, faults, and what it asks for.
#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <string>

#include "cuda/card_screen.h"
#include "cuda/kernels/pass.h"
#include "cuda/runtime/devices.h"
#include "cuda/runtime/stage_clock.h"
#include "engine/screen/candidates.h"
#include "engine/screen/probes.h"
#include "tests/cuda/harness.h"
#include "tests/emulator/emulator.h"

namespace starsieve::gpu {
namespace {

using emulator::Fault;
using Cause = ScreenFailure::Cause;

class MadeUpMachine : public testing::Test {
 protected:
  void SetUp() override { emulator::reset(); }
  void TearDown() override { emulator::reset(); }

  static WorkunitHeader small_header() {
    WorkunitHeader header = unchirped(synth::Motion::drifting, 4096, 16 + 64 + 512);
    add_chirps(header, 12);
    return header;
  }

  // Of a whole search, from choosing the card on.
  std::optional<ScreenFailure> failure_on(const emulator::Machine& machine) {
    emulator::reset(machine);
    try {
      search = {};
      search.run(small, *make_cuda_screen(small, control, options));
    } catch (const ScreenFailure& failure) {
      return failure;
    }
    return std::nullopt;
  }

  // What makes one batch fail as miscalculated, or nothing.
  std::string complaint_about(const SearchInput& input, const Batch& batch,
                              const emulator::Machine& machine) {
    emulator::reset(machine);
    try {
      const auto screen = make_cuda_screen(input, control, options);
      screen->submit(batch);
      screen->collect();
    } catch (const ScreenFailure& failure) {
      EXPECT_EQ(failure.cause, Cause::miscalculating);
      return failure.what();
    }
    return "";
  }

  // Sends every batch, as a search would, to kernels that do nothing.
  emulator::Counters count(const SearchInput& input, emulator::Card card) {
    emulator::reset({.cards = {card}, .skip_bodies = true});
    const auto screen = make_cuda_screen(input, control, options);
    for (std::size_t first = 0; first < input.plan.schedule.steps.size();) {
      const std::size_t end = screen->batch_end(first);
      screen->submit(
          {first, end, whole_schedule(input).bars, choose_probes(input.plan, first, end)});
      screen->collect();
      first = end;
    }
    return emulator::counters();
  }

  const SearchInput small = noise_input(small_header());
  RunControl control;
  CudaOptions options;
  Search search;
};

bool mentions(const std::string& text, const std::string& words) {
  return text.find(words) != std::string::npos;
}

TEST(Targets, MachineCodeStaysInItsGenerationAndPtxGoesOn) {
  const std::vector<int> native = {61, 80, 90};
  const std::vector<int> ptx = {90};
  for (const auto& [card, code] : {std::pair{60, Code::none},
                                   {61, Code::native},
                                   {75, Code::none},
                                   {89, Code::native},
                                   {90, Code::native},
                                   {120, Code::ptx}}) {
    EXPECT_EQ(code_for(card, native, ptx), code) << card;
  }
}

TEST_F(MadeUpMachine, NamesTheCauseAndTheRemedyAtTheStart) {
  const std::tuple<emulator::Machine, const char*, const char*> cases[] = {
      {{.fault = Fault::no_driver}, "no NVIDIA driver", "install a driver"},
      {{.driver_version = 11040},
       "supports CUDA 11.4, but this program was built with CUDA 1",
       "Update the driver"},
      {{.cards = {}}, "sees no card", "CUDA_VISIBLE_DEVICES"},
      {{.fault = Fault::unsupported}, "is sm_35, but this program has", "--with-cuda-arch=35"},
      {{.fault = Fault::no_cufft}, "cuFFT cannot be loaded", "beside the program"},
      {{.fault = Fault::busy}, "busy", "--device"},
      {{.cards = {{.memory_mb = 4}}}, "out of memory", "Close other programs"}};
  for (const auto& [machine, cause, remedy] : cases) {
    const auto failure = failure_on(machine);
    ASSERT_TRUE(failure) << cause;
    EXPECT_EQ(failure->cause, Cause::unavailable) << failure->what();
    EXPECT_PRED2(mentions, failure->what(), cause);
    EXPECT_PRED2(mentions, failure->what(), remedy);
    EXPECT_EQ(emulator::counters().device_bytes, 0);
  }
}

TEST_F(MadeUpMachine, TakesTheCardThatIsNamedOrElseTheFirstUsable) {
  emulator::reset({.cards = {{.capability = 35}, {}, {.capability = 200}}});
  EXPECT_PRED2(mentions, make_cuda_screen(small, control, {})->name(), "device 1");
  EXPECT_PRED2(mentions, make_cuda_screen(small, control, {.device = 2})->name(), "device 2");
  EXPECT_THROW(make_cuda_screen(small, control, {.device = 0}), ScreenFailure);
  EXPECT_THROW(make_cuda_screen(small, control, {.device = 3}), ScreenFailure);

  const std::string list = describe_cuda_devices();
  EXPECT_LT(list.find("Device 0"), list.find("runs nothing")) << list;
  EXPECT_LT(list.find("runs nothing"), list.find("Device 1")) << list;
  EXPECT_PRED2(mentions, list.substr(list.find("Device 2")), "runs PTX");
}

TEST_F(MadeUpMachine, AFaultAtAnyLaunchIsNamedAndSpoilsNothing) {
  ASSERT_FALSE(failure_on({}));
  const Search sound = search;
  const std::uint64_t launches = emulator::counters().launches;
  ASSERT_GT(sound.stats.batches, 1);
  for (const auto& [fault, cause] : {std::pair{Fault::wrong_peaks, Cause::miscalculating},
                                     {Fault::nan, Cause::miscalculating},
                                     {Fault::zeros, Cause::miscalculating},
                                     {Fault::nothing, Cause::miscalculating},
                                     {Fault::out_of_memory, Cause::out_of_memory},
                                     {Fault::lost, Cause::lost}}) {
    // The last few launches include no transform, which is where some of the faults strike.
    for (std::uint64_t launch = 1; launch + 6 < launches; launch += 7) {
      SCOPED_TRACE(testing::Message() << "fault " << static_cast<int>(fault) << " at " << launch);
      const auto failure = failure_on({.fault = fault, .fault_from_launch = launch});
      ASSERT_TRUE(failure);
      EXPECT_EQ(failure->cause, cause) << failure->what();
      emulator::reset();
      search.run(small, *make_cuda_screen(small, control, options));
      EXPECT_TRUE(search.state == sound.state && search.signals == sound.signals);
    }
  }
}

TEST_F(MadeUpMachine, AWrongTransformFailsItsBatchWithoutAnyProbe) {
  for (const Fault fault : {Fault::wrong_peaks, Fault::nan, Fault::zeros}) {
    emulator::reset({.fault = fault});
    const auto screen = make_cuda_screen(small, control, options);
    screen->submit({0, 1, {}, {}});
    EXPECT_THROW(screen->collect(), ScreenFailure);
  }
}

// The batch has no probes for the judge, and the faults strike the ladder's own kernels alone.
TEST_F(MadeUpMachine, AFaultOnTheLadderFailsItsBatch) {
  const SearchInput input = noise_input(climbing_header(48));
  Batch batch = whole_schedule(input);
  batch.first_step = 2;
  const auto run = [&](const emulator::Machine& machine) {
    emulator::reset(machine);
    const auto screen = make_cuda_screen(input, control, options);
    const std::uint64_t waits = emulator::counters().waits;
    screen->submit(batch);
    screen->collect();
    EXPECT_EQ(emulator::counters().waits, waits + 1);
  };
  run({});
  // The probe's climb comes last: seven launches, of which the second and fifth are transforms.
  const std::uint64_t launches = emulator::counters().launches;
  for (const Fault fault : {Fault::wrong_peaks, Fault::nan, Fault::zeros, Fault::nothing}) {
    for (const int from_the_end : {5, 2}) {
      EXPECT_THROW(run({.fault = fault, .fault_from_launch = launches - from_the_end}),
                   ScreenFailure)
          << "fault " << static_cast<int>(fault) << ", " << from_the_end << " from the end";
    }
  }
  EXPECT_THROW(run({.fault = Fault::nothing, .fault_from_launch = launches}), ScreenFailure);
}

TEST_F(MadeUpMachine, AFaultOnASharedWaterfallFailsItsBatch) {
  const SearchInput input = noise_input(sharing_header(synth::Motion::tracking, 12));
  Batch batch = whole_schedule(input);
  batch.first_step = 1;
  EXPECT_EQ(complaint_about(input, batch, {}), "");
  for (const Fault fault : {Fault::wrong_peaks, Fault::nan, Fault::zeros}) {
    EXPECT_PRED2(mentions, complaint_about(input, batch, {.fault = fault}),
                 "did not keep the power");
  }
  EXPECT_PRED2(mentions, complaint_about(input, batch, {.idle_kernel = "interpolate_powers"}),
               "interpolation differed");
}

// The probe's own fold, in single precision, does not use shared memory and is right.
TEST_F(MadeUpMachine, AFaultInTheSieveFailsAProbe) {
  for (const int length : {16, 64, 256}) {
    const SearchInput input = noise_input(unchirped(synth::Motion::tracking, 8192, length));
    Batch batch = whole_schedule(input);
    batch.probes = {{0, 5, Kind::pulse}};
    EXPECT_EQ(complaint_about(input, batch, {}), "");
    EXPECT_PRED2(mentions, complaint_about(input, batch, {.fault = Fault::blank_shared}), "sieve");
  }
}

TEST_F(MadeUpMachine, TheOrderOfBlocksChangesNothing) {
  ASSERT_FALSE(failure_on({.seed = 1}));
  const Search first = search;
  ASSERT_FALSE(failure_on({.seed = 2}));
  EXPECT_TRUE(search.state == first.state);
}

TEST_F(MadeUpMachine, SubmittingDoesNotWaitAndCollectingBlocksOnce) {
  options.time_stages = true;
  const auto screen = make_cuda_screen(small, control, options);
  const std::uint64_t before = emulator::counters().waits;
  screen->submit({0, 10, {.gaussian_fitted = true}, {}});
  screen->submit({10, 20, {.gaussian_fitted = true}, {}});
  EXPECT_EQ(emulator::counters().waits, before);
  screen->collect();
  screen->collect();
  EXPECT_EQ(emulator::counters().waits, before + 2);
  EXPECT_EQ(emulator::counters().spinning_waits, 0);
  EXPECT_EQ(screen->stage_times().size(), kStages);
  for (const emulator::LaunchCount& launch : emulator::counters().by_kernel) {
    EXPECT_FALSE(launch.range.empty()) << launch.kernel << " has no NVTX range";
  }
}

TEST_F(MadeUpMachine, StopsWhenAsked) {
  const auto screen = make_cuda_screen(small, control, options);
  control.request_stop();
  EXPECT_THROW(screen->submit({0, 10, {}, {}}), Interrupted);
  EXPECT_EQ(emulator::counters().launches, 0);
}

TEST_F(MadeUpMachine, AFullListLosesNoRow) {
  constexpr int kSpectra = kMostNominations + 1000;
  WorkunitHeader header = unchirped(synth::Motion::tracking, 2 * kSpectra, 2);
  header.analysis.spike_thresh = 1e-9;
  header.analysis.pulse_fft_max = header.analysis.triplet_max = 0;
  const SearchInput input = noise_input(header);
  const auto screen = make_cuda_screen(input, control, options);
  screen->submit({0, 1, {}, {}});
  const std::vector<Candidate> candidates = screen->collect();
  EXPECT_EQ(candidates.size(), kMostNominations + 1);
  EXPECT_EQ(candidates.front().id, (RowId{0, kEveryRow, Kind::spike}));
}

TEST_F(MadeUpMachine, ALongerLaunchTimeGivesFewerFoldingLaunches) {
  const SearchInput input = noise_input(unchirped(synth::Motion::tracking, 1 << 18, 32));
  const auto launches = [&](double launch_ms) {
    options.launch_ms = launch_ms;
    return count(input, {}).launches;
  };
  EXPECT_GT(launches(0.01), launches(20) + 5);
}

// The header is that of an Arecibo production workunit in all that shapes the schedule.
TEST_F(MadeUpMachine, AProductionScheduleStaysWithinItsCounts) {
  WorkunitHeader header = synth::make_header(synth::Motion::drifting);
  header.true_angle_range = 0.43810791488726;
  header.beam_width = 0.0500000007;
  header.center = 1419531250;
  const SearchInput input = noise_input(header);
  ASSERT_EQ(input.plan.schedule.steps.size(), 193473);

  for (const emulator::Card card : {emulator::Card{0, 1024}, {200, 1024}, {90, 81920}}) {
    emulator::reset({.cards = {card}});
    if (usable_cuda_devices().empty()) continue;  // the build has no code for an H100
    const emulator::Counters counted = count(input, card);
    EXPECT_LE(counted.waits, 3000);
    EXPECT_EQ(counted.spinning_waits, 0);
    EXPECT_LE(counted.launches, 100'000);
    EXPECT_LE(counted.bytes_to_host, 100'000'000);
    EXPECT_LE(counted.peak_device_bytes, 0.8 * (card.memory_mb << 20));
    std::uint64_t long_launches = 0;
    for (const emulator::LaunchCount& launch : counted.by_kernel) {
      if (std::stoi(launch.range.substr(launch.range.rfind(' '))) < 32768) continue;
      long_launches += launch.launches;
      EXPECT_GE(launch.threads_each, 100'000) << launch.kernel << " in " << launch.range;
    }
    EXPECT_GT(long_launches, 0);
    for (const char* range : {"coarse autocorrelations 131072", "interpolation 16384"}) {
      EXPECT_TRUE(std::ranges::any_of(counted.by_kernel, [&](const auto& launch) {
        return launch.range == range;
      })) << range;
    }
    RecordProperty(
        std::to_string(card.capability) + "_" + std::to_string(card.memory_mb),
        (testing::Message() << counted.waits << " waits, " << counted.launches << " launches, "
                            << counted.plans << " plans, " << counted.bytes_to_host
                            << " bytes back, " << counted.peak_device_bytes << " bytes held")
            .GetString());
  }
}

}  // namespace
}  // namespace starsieve::gpu
