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

  double rate() const { return input_rate / decimation; }  // Hz
  double spacing() const { return input_rate / count; }    // Hz
  // Hz, from the centre of the band to the centre of a channel.
  double offset(int channel) const { return (channel - (count - 1) / 2.0) * spacing(); }

  double input_rate;
  int count = 1;
  int decimation = 1;  // input samples to each of a channel's
};

}  // namespace starsieve
