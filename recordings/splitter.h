// Cuts a recording into workunits, which it hands over one by one:
//
//   samples → filter bank → spool → requantiser → a workunit for each channel and stretch
//
// The spool holds one stretch of one coarse channel, on the disk. Neither it nor the memory grows
// with the recording's length.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/workunit.h"
#include "recordings/split_options.h"

namespace starsieve {

struct SplitWorkunit {
  // What read_workunit would make of its file.
  Workunit unpack() const;

  WorkunitHeader header;
  std::string header_xml;
  std::string packed;  // see pack_samples
};

// What is known before any sample is read.
struct SplitOutline {
  std::string name;         // the recording's, fit for a file's
  double start = 0;         // see iso_time.h
  Band band;                // that the workunits answer for
  Telescope telescope;      // the recording's, with the options laid over it
  double channel_rate = 0;  // Hz
  // A pipe has none of these.
  std::optional<double> seconds;
  std::optional<std::int64_t> workunits;  // with those that turn out to be silent
  std::optional<std::int64_t> samples;    // the sum of their nsamples: a measure of the work
};

struct SplitHandlers {
  // Gets a header, whose name is the same in every run and differs from all others. It may be asked
  // more than once. What a file holds before the first wanted workunit is not even read.
  std::function<bool(const WorkunitHeader&)> wanted = [](const WorkunitHeader&) { return true; };
  // Each has the same bytes, whichever others were wanted.
  std::function<void(SplitWorkunit&&)> take{};
  // In place of `take`, where the recording holds only zeros.
  std::function<void(const WorkunitHeader&)> silent = [](const WorkunitHeader&) {};
  // Called often. The fraction of the recording that has been read is unknown on a pipe.
  std::function<void(double seconds_read, std::optional<double> fraction)> progress =
      [](double, std::optional<double>) {};
};

// What is wrong with the recording or the options is an InputError that starts with the path.
class Splitter {
 public:
  // "-" is standard input. Make it before any thread is started: see InputInterrupt.
  Splitter(const std::filesystem::path& path, const SplitOptions& options);
  Splitter(Splitter&&) noexcept;
  Splitter& operator=(Splitter&&) noexcept;
  ~Splitter();

  // Its notes and warnings are for the user.
  const Recording& recording() const;
  const SplitOutline& outline() const;
  // In place of the options', for a recording that is one of several.
  void set_false_alarms(double false_alarms);

  // Call it once. The handlers run on this thread, and stop it by throwing. The spool is a nameless
  // file in `scratch`, which has to exist. Returns the warnings that came up on the way.
  std::vector<std::string> run(const std::filesystem::path& scratch, const SplitHandlers& handlers);

 private:
  class Job;
  std::unique_ptr<Job> job_;
};

}  // namespace starsieve
