// Screens a group of neighbouring rates for spikes and in its series, from one waterfall.
#pragma once

#include "engine/cpu/float_spectra.h"
#include "engine/cpu/group_spectra.h"
#include "engine/cpu/strip_screen.h"

namespace starsieve::cpu {

class SharedWaterfall {
 public:
  SharedWaterfall(const Context& context, HalfBinSpectrum& spectrum, FloatSpectra& floats,
                  StripScreen& strips)
      : context_(context), spectra_(context, spectrum), floats_(floats), strips_(strips) {}

  // Returns false if the data are too unlike noise. The steps have then to be screened another way.
  bool screen(const RateGroup& group);

 private:
  void set_spike_bars(int length);
  void screen_tile(const GroupSpectra::Subgroup& subgroup, const SeriesGates* gates, int first_bin);
  void list_spikes(std::uint32_t step);

  Context context_;
  GroupSpectra spectra_;
  FloatSpectra& floats_;
  StripScreen& strips_;

  std::vector<int> spike_bars_;  // for each spectrum
  int lowest_spike_bar_ = 0;
  std::vector<std::pair<std::uint32_t, int>> suspects_;  // step, spectrum
};

}  // namespace starsieve::cpu
