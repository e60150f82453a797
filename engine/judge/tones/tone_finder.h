// The judge's part in the search for tones, before and after the screen's. docs/tones.md has the
// method. It uses only the arithmetic that every host rounds alike, and no function of libm's.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/base/search_state.h"
#include "engine/judge/tones/description.h"
#include "engine/judge/tones/loud_tones.h"
#include "engine/screen/tone_screen.h"

namespace starsieve::tones {

struct ToneReport {
  std::vector<Signal> signals;  // the tones, highest first, and then the blanks
  std::optional<Signal> best;   // it may be under the threshold, or a neighbour's
};

class ToneFinder {
 public:
  // Takes out the loud tones and the bursts. `header` and `control` outlive it.
  ToneFinder(const WorkunitHeader& header, std::span<const Sample> samples,
             const RunControl& control);

  const ToneInput& input() const { return input_; }
  const Fft& fft() const { return plane_.fft; }
  // If so, the loud tones alone have reached the limit, and no fainter ones are to be sought.
  bool is_crowded() const { return found_.crowded; }

  // Measures the tones that the peaks of the full search show, and ends its work.
  ToneReport finish(std::span<const TrackSum> peaks, bool peaks_are_missing);

 private:
  Line line_of(const TrackSum& peak) const;
  std::optional<Piece> take_out_faint(const TrackSum& peak, double least_energy);
  void take_out_faint_tones(std::span<const TrackSum> peaks);
  ToneReport describe_tones() const;

  const RunControl& control_;
  ToneInput input_;
  Plane plane_;
  Describer describer_;
  LoudTones found_;
  std::vector<Signal> blanks_;
};

}  // namespace starsieve::tones
