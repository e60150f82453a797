// How a band is cut into channels.
//
//   |<------------------ input_rate ------------------>|
//   | own part 0 | own part 1 |   ...   | own part n-1 |
//            |<--- rate() --->|
//
// A channel is a little wider than its own part, so the filter's slopes lie in its neighbours' and
// every frequency passes through some channel at full strength.
#pragma once

namespace starsieve {

struct Channels {
  // Each as near to 10 kHz wide as a quick transform allows.
  explicit Channels(double sample_rate);
  // As few as can be, each at most `widest` Hz wide, whose filter is flat and lets no alias in for
  // `margin` Hz beyond their own part. The margin has to be less than a quarter of `widest`.
  Channels(double sample_rate, double widest, double margin);

  // The filter goes from flat to -80 dB within so many spacings, half to each side of an edge.
  static constexpr double kSlopeWidth = 0.08;

  double rate() const { return input_rate / decimation; }  // Hz
  double spacing() const { return input_rate / count; }    // Hz
  // Hz, from the centre of the band to the centre of a channel.
  double offset(int channel) const { return (channel - (count - 1) / 2.0) * spacing(); }

  double input_rate;
  int count = 1;
  int decimation = 1;  // input samples to each of a channel's
};

}  // namespace starsieve
