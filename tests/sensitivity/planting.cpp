#include "tests/sensitivity/planting.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "engine/plan/search_input.h"
#include "engine/synth/tone.h"
#include "formats/workunit.h"
#include "tests/sensitivity/shapes.h"

namespace starsieve::sensitivity {
namespace {

class Planter {
 public:
  Planter(const Scene& scene, const Stretch& stretch)
      : scene_(scene),
        stretch_(stretch),
        plan_(stretch.plan),
        length_(plan_.of_length(scene.length)),
        bin_width_(plan_.header.sample_rate / scene.length),
        random_(~scene.seed),
        samples_(scene.noise.empty() ? synth::make_noise(plan_.header.nsamples, scene.seed)
                                     : read_workunit(scene.noise).samples) {
    if (std::ssize(samples_) != plan_.header.nsamples) {
      throw std::invalid_argument(scene.noise + " is not of production size");
    }
    if (!scene.noise.empty()) level_baseline();
    if (scene.place == Place::uneven_noise) add_dropouts_and_bursts();
  }

  Planting plant() {
    for (int round = 0; round < scene_.rounds; ++round) {
      const std::vector<std::uint32_t> steps = stretch_.hard_steps(scene_, round, random_);
      if (scene_.place == Place::beside_tone && scene_.kind != Kind::autocorr) add_tones(steps);
      for (int number = 0; number < scene_.count; ++number) plant_one(steps[number], round, number);
    }
    top_up();
    return {std::move(samples_),
            {injected_.begin(), injected_.end()},
            {watched_.begin(), watched_.end()}};
  }

 private:
  // After this the search's own flattening hardly moves a signal's power.
  void level_baseline() {
    const SearchInput input(plan_.header, samples_);
    const double scale = 1 / std::sqrt(input.mean_power);
    for (std::size_t n = 0; n < samples_.size(); ++n) {
      samples_[n] = Sample(std::complex(input.flat.re[n], input.flat.im[n]) * scale);
    }
  }

  // Flattening evens out whole chunks, so these are shorter than one.
  void add_dropouts_and_bursts() {
    for (int number = 0; number < 16; ++number) {
      const std::int64_t count = std::int64_t{256} << random_.below(7);
      const std::int64_t first = random_.below(std::ssize(samples_) - count);
      const float gain = number % 4 == 0 ? 1.7F : 0.05F;
      for (Sample& sample : std::span(samples_).subspan(first, count)) sample *= gain;
    }
    level_baseline();
  }

  // For these two kinds, top_up() would cost more than planting more of them.
  bool is_topped_up() const {
    return scene_.kind != Kind::autocorr && scene_.kind != Kind::gaussian;
  }

  double rate_of(std::uint32_t step) const { return plan_.chirp_rate(plan_.schedule.steps[step]); }
  int bin_at(double offset) const {
    return static_cast<int>(std::lround(offset / bin_width_)) & (scene_.length - 1);
  }
  double either_sign() { return random_.below(2) == 0 ? 1 : -1; }
  double offset_of(double bin) const { return std::remainder(bin, scene_.length) * bin_width_; }

  // A series gets a neighbour that drifts with it. In a spectrum such a tone would itself be the
  // spike, so there it does not drift, and dechirping smears it over many bins.
  void add_tones(const std::vector<std::uint32_t>& steps) {
    const bool smeared = is_found_in_spectra(scene_.kind);
    for (const std::uint32_t step : std::set(steps.begin(), steps.end())) {
      const synth::Tone tone{plan_.header.sample_rate, offset_of(hard_bin(scene_, random_)),
                             smeared ? 0 : static_cast<float>(rate_of(step))};
      const double bins = smeared ? scene_.rate / (bin_width_ * bin_width_) : 1;
      synth::add_tone(tone, std::sqrt(scene_.tone * std::max(bins, 1.0) / scene_.length), samples_);
      tones_.push_back(tone);
      if (smeared && tones_.size() == 4) break;
    }
    level_baseline();
  }

  int choose_bin(const synth::Injection& injection) {
    if (tones_.empty()) return hard_bin(scene_, random_);
    const auto own = std::find_if(tones_.begin(), tones_.end(), [&](const synth::Tone& tone) {
      return tone.drift == static_cast<float>(injection.drift);
    });
    const synth::Tone& tone =
        own == tones_.end() ? tones_[random_.below(std::ssize(tones_))] : *own;
    const double distance = std::ceil(random_.uniform(0, 8));
    const double bins_away = either_sign() * distance;
    return bin_at(tone.offset + (tone.drift - injection.drift) * injection.time.value_or(0) +
                  bins_away * bin_width_);
  }

  double choose_power(std::uint32_t step, int round, const synth::Injection& injection) {
    if (scene_.place == Place::contest) {
      return (0.66 + 0.27 * round / scene_.rounds) * synth::threshold_power(plan_, injection);
    }
    // The margins are narrow, so where the power can be held to it, half lie within 0.6 %.
    const double excess = 0.025 * std::pow(random_.uniform(), is_topped_up() ? 2 : 1);
    return (1 + excess) * threshold_of(plan_, step, injection, samples_);
  }

  // An echo has no bin, so a spike in its spectrum stands for the tone, or marks the band's edge.
  void accompany(const synth::Injection& echo, int t) {
    const bool at_edge = scene_.place == Place::band_edge;
    if (!at_edge && scene_.place != Place::beside_tone) return;
    // Between two rungs, spectrum t moves by 4t + 2 bins.
    const auto distance =
        static_cast<double>(1 + random_.below(at_edge ? 4 * t + 2 : scene_.length / 2));
    synth::inject(plan_,
                  {.kind = Kind::spike,
                   .power = at_edge ? random_.uniform(10, 22) : scene_.tone,
                   .fft_len = scene_.length,
                   .offset = offset_of(either_sign() * distance),
                   .drift = echo.drift,
                   .time = echo.time},
                  samples_);
  }

  void plant_one(std::uint32_t step, int round, int number) {
    const bool in_spectrum = is_found_in_spectra(scene_.kind);
    const auto t = static_cast<int>(length_.has_series() || scene_.count < 2 * length_.spectra
                                        ? random_.below(length_.spectra)
                                        : number / 2 % length_.spectra);
    synth::Injection injection{.kind = scene_.kind,
                               .fft_len = scene_.length,
                               .drift = rate_of(step),
                               .time = (t + 0.5) / bin_width_};
    const int bin = choose_bin(injection);
    const RowId id{step, static_cast<std::uint32_t>(in_spectrum ? t : bin), scene_.kind};
    if (bin == 0 || injected_.contains(id)) return;

    const double aside = scene_.aside * random_.uniform(0.7, 1);
    injection.offset = offset_of(bin + either_sign() * aside);
    choose_shape(plan_, scene_, number, random_, injection);
    injection.power = choose_power(step, round, injection);
    if (injection.power == 0) return;
    if (scene_.kind == Kind::autocorr) accompany(injection, t);
    planted_.push_back({injection, choose_burst(scene_, random_)});
    inject(plan_, planted_.back(), samples_);
    injected_.insert(id);
    watch_around(id, synth::place(plan_, injection));
  }

  // Flattening and the other signals have moved each power by a per cent or two. Injecting it again
  // adds only what is lacking.
  void top_up() {
    if (!is_topped_up()) return;
    level_baseline();
    for (const Shape& shape : planted_) inject(plan_, shape, samples_);
  }

  void watch_around(const RowId& id, const synth::Injection& placed) {
    for (int away = -scene_.reach; away <= scene_.reach; ++away) {
      const std::uint32_t step = id.step + 2 * away;
      if (step < stretch_.first_step || step >= plan_.schedule.steps.size()) continue;
      if (!plan_.seeks(plan_.schedule.steps[step], id.kind)) continue;
      if (is_found_in_spectra(id.kind)) {
        watched_.insert({step, id.row, id.kind});
        continue;
      }
      const double seen_at =
          placed.offset + (placed.drift - rate_of(step)) * placed.time.value_or(0);
      for (const double aside : {-0.5, 0.0, 0.5}) {
        const auto bin = static_cast<std::uint32_t>(bin_at(seen_at + aside * bin_width_));
        if (bin != 0 && (aside == 0 || away != 0)) watched_.insert({step, bin, id.kind});
      }
    }
  }

  const Scene& scene_;
  const Stretch& stretch_;
  const SearchPlan& plan_;
  const LengthPlan& length_;
  const double bin_width_;  // Hz
  synth::Random random_;
  std::vector<Sample> samples_;
  std::vector<synth::Tone> tones_;
  std::vector<Shape> planted_;
  std::set<RowId> injected_;
  std::set<RowId> watched_;
};

}  // namespace

Planting plant(const Scene& scene, const Stretch& stretch) {
  return Planter(scene, stretch).plant();
}

}  // namespace starsieve::sensitivity
