#include "engine/cpu/group_spectra.h"

#include "engine/synth/tone.h"
#include "tests/engine/cpu/judged.h"
#include "tests/engine/cpu/rig.h"
#include "tests/engine/cpu/targets.h"
#include "tests/engine/small_header.h"

namespace starsieve::cpu {
namespace {

// The last whole group of one length's steps, in noise with a tone at the rate of its first. The
// tone lasts throughout, unless one spectrum is named.
struct Group {
  Group(const WorkunitHeader& header, int length, int side, double tone, int only_t = -1)
      : plan(header),
        run(make_rate_runs(plan)[side]),
        shape(plan.of_length(length)),
        group(
            make_rate_groups(plan, run.steps, run.steps.size(), most_bend_in_group(shape)).back()),
        rig(header, samples_with(tone, only_t), {}) {}

  std::vector<Sample> samples_with(double tone, int only_t) const {
    const WorkunitHeader& header = plan.header;
    std::vector<Sample> samples = synth::make_noise(header.nsamples, 1);
    const int first = std::max(only_t, 0) * shape.length;
    synth::add_tone({header.sample_rate, 10, plan.chirp_rate(plan.schedule.steps[group.steps[0]])},
                    std::sqrt(tone / shape.length),
                    std::span(samples).subspan(first, only_t < 0 ? samples.size() : shape.length),
                    first);
    return samples;
  }

  double unit() const { return rig.tables.rows(shape.length).usual / kPowerUnit; }

  const SearchPlan plan;
  const RateRun run;
  const LengthPlan& shape;
  const RateGroup group;
  Rig rig;
  HalfBinSpectrum spectrum{rig.context};
  GroupSpectra spectra{rig.context, spectrum};
};

WorkunitHeader with_sums(int length, int rates) {
  WorkunitHeader header = small_header(synth::Motion::drifting, 33000, length);
  add_rates(header, length, rates);
  return header;
}

// As at the longest length of a tracking workunit that has series.
WorkunitHeader with_triplets_alone(int length) {
  WorkunitHeader header = small_header(synth::Motion::tracking, 32 * length, length);
  header.analysis.pulse_fft_max = 0;
  add_rates(header, length, 54);
  return header;
}

// Checks that each interpolated power is within its margins, and adds its error as a share of them.
void compare_with_judge(Group& group, const GroupSpectra::Subgroup& subgroup, std::size_t index,
                        Moments& shares) {
  GroupSpectra& spectra = group.spectra;
  const PowerError error = subgroup.errors[index];
  std::vector<std::vector<double>> judged(group.shape.spectra);
  for (int t = 0; t < group.shape.spectra; ++t) {
    judged[t] = judged_spectrum(group.rig.input, subgroup.steps[index], t);
  }
  for (int bin = 0; bin < group.shape.length; ++bin) {
    const int within = bin % spectra.tile_bins();
    if (within == 0) {
      ASSERT_TRUE(spectra.bend_tile(subgroup, bin));
      spectra.interpolate(subgroup, index);
    }
    const std::uint16_t* series = spectra.strip(within / kStripLanes) + bin % kStripLanes;
    for (int t = 0; t < group.shape.spectra; ++t) {
      const auto truth = static_cast<float>(judged[t][bin] / group.unit());
      const float measured = series[t * kStripLanes];
      const float least = error.least_measured(truth, 1);
      if (measured < least || truth > error.most_true(measured, 1) ||
          truth < error.least_true(measured, 1)) {
        FAIL() << measured << " for " << truth << " in bin " << bin << " of spectrum " << t;
      }
      if (truth > kPowerUnit) shares.add((measured - truth) / (truth - least));
    }
  }
}

void expect_six_sigmas_at_the_edges(Group& group, const std::string& name) {
  on_each_target([&] {
    ASSERT_TRUE(group.spectra.transform(group.group));
    const auto& subgroups = group.spectra.subgroups();
    Moments shares;
    compare_with_judge(group, subgroups.front(), 0, shares);
    compare_with_judge(group, subgroups.back(), subgroups.back().steps.size() - 1, shares);
    expect_six_sigmas(on_target(name), 1, shares);
    // Here the bend is right, and the margin is at its narrowest.
    const GroupSpectra::Subgroup& middle = subgroups[subgroups.size() / 2];
    shares = {};
    compare_with_judge(group, middle, middle.steps.size() / 2, shares);
    expect_six_sigmas(on_target(name + ", in the middle"), 1, shares);
  });
}

TEST(GroupSpectra, InterpolateWithinSixSigmasAtTheEdgesOfAGroup) {
  for (const auto& [length, tone] : {std::pair{256, 0}, {2048, 0}, {16384, 0}, {512, 15}}) {
    Group group(with_sums(length, 3000), length, length / 2048 % 2, tone);
    expect_six_sigmas_at_the_edges(group, fmt::format("length {}, tone {}", length, tone));
  }
}

TEST(GroupSpectra, InterpolateWithinSixSigmasOfTheLargerErrorThatTripletsBear) {
  for (const int tone : {0, 15}) {
    Group group(with_triplets_alone(512), 512, 1, tone);
    expect_six_sigmas_at_the_edges(group, fmt::format("tone {}", tone));
    EXPECT_GT(group.group.steps.size(), 24U);
    EXPECT_EQ(group.spectra.subgroups().front().steps.size(), tone == 0 ? 3U : 2U);
  }
}

// Over a subgroup, the last spectra move round the whole band.
TEST(GroupSpectra, InterpolateSeriesThatAreFarLongerThanTheBandIsWide) {
  WorkunitHeader header = small_header(synth::Motion::tracking, 8192 * 256, 256);
  header.analysis.chirp_resolution = 30;
  add_rates(header, 256, 6);
  Group group(header, 256, 0, 0);
  ASSERT_TRUE(group.spectra.transform(group.group));
  const GroupSpectra::Subgroup& subgroup = group.spectra.subgroups().front();
  EXPECT_GT(std::ranges::max(subgroup.parts, {}, &RowPart::count).count, 512);
  Moments shares;
  compare_with_judge(group, subgroup, subgroup.steps.size() - 1, shares);
  expect_six_sigmas("power", 1, shares);
}

// At the edge of a group, a tone is stronger than in the group's own waterfall.
TEST(GroupSpectra, SayIfAToneOutgrowsAByteOnlyOnceItIsBent) {
  constexpr int kLength = 512;
  int refused_late = 0;
  for (int t = 0; t < 32; ++t) {
    Group group(with_triplets_alone(kLength), kLength, 0, 90, t);
    if (!group.spectra.transform(group.group)) continue;
    const GroupSpectra::Subgroup& subgroup = group.spectra.subgroups().front();
    bool fits = true;
    for (int bin = 0; bin < kLength; bin += group.spectra.tile_bins()) {
      fits = fits && group.spectra.bend_tile(subgroup, bin);
    }
    Moments shares;
    if (fits) compare_with_judge(group, subgroup, 0, shares);
    refused_late += fits ? 0 : 1;
  }
  EXPECT_GT(refused_late, 0);
}

TEST(GroupSpectra, RefineASeriesAlikeWhateverWasRefinedBefore) {
  Group group(with_sums(512, 300), 512, 0, 0);
  const auto refined = [&](std::uint32_t step) {
    std::vector<float> series(group.shape.spectra);
    group.spectra.refine(step, 77, series.data());
    return series;
  };
  const std::span<const std::uint32_t> steps = group.group.steps;
  ASSERT_TRUE(group.spectra.transform(group.group));
  const std::vector<float> first = refined(steps.back());
  EXPECT_NE(refined(steps.front()), first);
  EXPECT_EQ(refined(steps.back()), first);
  ASSERT_TRUE(group.spectra.transform({steps.last(1), group.rig.context.quadratic(steps.back())}));
  const std::vector<float> from_its_own_rate = refined(steps.back());
  for (std::size_t t = 0; t < first.size(); ++t)
    EXPECT_NEAR(std::sqrt(from_its_own_rate[t]), std::sqrt(first[t]), 1) << t;
}

TEST(GroupSpectra, RefineASeriesWithinSixSigmasOfItsSmallerError) {
  constexpr int kLength = 512;
  for (const WorkunitHeader& header : {with_sums(kLength, 300), with_triplets_alone(kLength)}) {
    Group group(header, kLength, 0, 0);
    ASSERT_TRUE(group.spectra.transform(group.group));
    const std::uint32_t step = group.group.steps.back();
    std::vector series(kLength, std::vector<float>(group.shape.spectra));
    PowerError error;
    for (int bin = 0; bin < kLength; ++bin)
      error = group.spectra.refine(step, bin, series[bin].data());
    if (group.shape.gaussians) {
      EXPECT_LT(error.amplitude, 0.6 * group.spectra.error().amplitude);
    }
    Moments shares;
    for (int t = 0; t < group.shape.spectra; ++t) {
      const std::vector<double> judged = judged_spectrum(group.rig.input, step, t);
      for (int bin = 0; bin < kLength; ++bin) {
        const float measured = series[bin][t];
        shares.add((judged[bin] / group.unit() - measured) /
                   (error.most_true(measured, 1) - measured));
      }
    }
    expect_six_sigmas(group.shape.gaussians ? "with sums" : "with triplets alone", 1, shares);
  }
}

}  // namespace
}  // namespace starsieve::cpu
