#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <system_error>

#include "formats/output_file.h"
#include "formats/text.h"
#include "recordings/sample_reader.h"
#include "recordings/splitter.h"
#include "tools/wu/commands.h"

namespace starsieve::wu {
namespace {

// Keeps the channels whose own part meets the band, and whose centre is a frequency on the sky.
SplitRun run_from(const Capture& capture, const Recording& recording,
                  const std::optional<Band>& band) {
  SplitRun run{Channels(recording.sample_rate.value_or(0))};
  run.frequency = capture.frequency.value_or(0);
  run.time = capture.time.value_or(0);
  run.elapsed = run.time - recording.captures.front().time.value_or(0);
  const auto is_kept = [&](int channel) {
    const double centre = run.frequency + run.channels.offset(channel);
    const double reach = run.channels.spacing() / 2;
    return centre >= 1 && (!band || (centre + reach > band->low && centre - reach <= band->high));
  };
  while (run.first_channel < run.channels.count && !is_kept(run.first_channel)) ++run.first_channel;
  run.end_channel = run.first_channel;
  while (run.end_channel < run.channels.count && is_kept(run.end_channel)) ++run.end_channel;
  return run;
}

// Finds what is wrong with the options before the recording, which may be a pipe, is used up.
void check_split(const SplitOptions& options, const Recording& recording,
                 const WorkunitFolder& folder) {
  for (const Capture& capture : recording.captures) {
    const SplitRun run = run_from(capture, recording, options.band);
    if (run.first_channel == run.end_channel) continue;
    folder.check(run.stretch(run.first_channel, 0, kProductionSamples));
    return;
  }
  const double centre = recording.captures.front().frequency.value_or(0);
  const double reach = recording.sample_rate.value_or(0) / 2;
  throw InputError(fmt::format(
      "the recording covers {:.0f} to {:.0f} Hz: {}", centre - reach, centre + reach,
      options.band ? "--band is outside that" : "give its frequency on the sky with --frequency"));
}

void make_folder(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) throw OutputError(fmt::format("cannot make the folder {}: {}", path, error.message()));
}

class SplitJob {
 public:
  SplitJob(const SplitOptions& options, const Recording& recording, Console& console)
      : options_(options),
        recording_(recording),
        console_(console),
        channels_(recording.sample_rate.value_or(0)),
        reader_(recording),
        folder_(options, recording) {}

  void run() {
    check_split(options_, recording_, folder_);
    make_folder(options_.output);
    while (const Capture* capture = reader_.next_capture()) {
      if (!capture->continues) begin_run(*capture);
      for (auto samples = reader_.read(); !samples.empty(); samples = reader_.read()) take(samples);
    }
    end_run();
    report();
  }

 private:
  void begin_run(const Capture& capture) {
    end_run();
    const SplitRun run = run_from(capture, recording_, options_.band);
    below_zero_ = below_zero_ || (!options_.band && run.first_channel > 0);
    if (run.first_channel == run.end_channel) return;
    splitter_.emplace(run, options_, folder_, [this] { show_progress(); });
  }

  void end_run() {
    if (splitter_ && !splitter_->finish()) ++short_runs_;
    splitter_.reset();
  }

  void take(std::span<Sample> samples) {
    if (options_.swap_iq) {
      for (Sample& sample : samples) sample = {sample.imag(), sample.real()};
    }
    if (splitter_) splitter_->push(samples);
    show_progress();
  }

  double seconds_read() const { return reader_.samples_read() / channels_.input_rate; }

  void show_progress() {
    const std::string status =
        fmt::format("{:.1f} s read, {} workunits", seconds_read(), folder_.workunits());
    if (const std::optional<double> done = reader_.fraction_read()) {
      console_.progress(*done, *done, status);
    } else {
      console_.status(status);
    }
  }

  void report() {
    console_.end_progress();
    for (const std::string& warning : reader_.warnings()) console_.warn(warning);
    const double shortest = kFewestSamples / channels_.rate();
    if (folder_.workunits() == 0) {
      throw InputError(
          fmt::format("the recording is too short: it holds {:.3g} s, and a workunit "
                      "needs {:.3g} s without a break",
                      seconds_read(), shortest));
    }
    if (short_runs_ > 0) {
      console_.warn(
          fmt::format("{} capture(s) shorter than {:.3g} s are left out", short_runs_, shortest));
    }
    if (below_zero_) console_.warn("channels below 0 Hz are left out; is --frequency right?");
    fmt::print("Wrote {} workunit(s) to {}: {:.1f} s in {} stretch(es), channels {:.1f} Hz wide.\n",
               folder_.workunits(), printable(options_.output), seconds_read(), folder_.stretches(),
               channels_.rate());
  }

  const SplitOptions& options_;
  const Recording& recording_;
  Console& console_;
  Channels channels_;
  SampleReader reader_;
  WorkunitFolder folder_;
  std::optional<Splitter> splitter_;  // absent in a capture that has no channel to keep
  int short_runs_ = 0;
  bool below_zero_ = false;
};

}  // namespace

void run_split(const SplitOptions& options, Console& console) {
  try {
    const Recording recording = open_recording(options.recording, options.flags);
    SplitJob(options, recording, console).run();
  } catch (const InputError& error) {
    const std::string name = options.recording == "-" ? "standard input" : options.recording;
    const std::string message = error.what();
    if (message.starts_with("cannot read")) throw;
    throw InputError(name + ": " + message);
  }
}

}  // namespace starsieve::wu
