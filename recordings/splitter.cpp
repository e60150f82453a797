#include "recordings/splitter.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/production.h"
#include "formats/samples.h"
#include "recordings/read/file_source.h"
#include "recordings/run_cutter.h"

namespace starsieve {
namespace {

template <typename Action>
auto naming_recording(const std::filesystem::path& path, Action action) {
  try {
    return action();
  } catch (const UnreadableRecording&) {
    throw;
  } catch (const InputError& error) {
    throw InputError((path == "-" ? "standard input" : path.string()) + ": " + error.what());
  }
}

}  // namespace

class Splitter::Job {
 public:
  Job(const std::filesystem::path& given, SplitOptions given_options)
      : path(given),
        options(std::move(given_options)),
        recording(open_recording(given, options.flags)),
        plan(recording, options) {
    check_memory();
    if (plan.outline().workunits == 0) refuse_as_too_short(plan.outline().seconds.value_or(0));
    if (options.depth && plan.bits() < 16) {
      recording.warnings.emplace_back(
          "with fewer than 16 bits, a loud carrier has harmonics that will be found as tones");
    }
  }

  std::vector<std::string> run(const std::filesystem::path& scratch,
                               const SplitHandlers& handlers) {
    SplitContext context{recording, options, plan, handlers, scratch};
    for (int first = plan.coarse_channels().first; first < plan.coarse_channels().end;
         first += coarse_at_once()) {
      pass(context, {first, first + coarse_at_once()});
    }
    if (context.taken + context.unwanted == 0) refuse_as_empty(context);
    if (short_runs_ > 0) {
      warnings_.push_back(fmt::format("{} capture(s) shorter than {:.3g} s are left out",
                                      short_runs_, shortest_seconds()));
    }
    if (context.silent > 0) {
      warnings_.push_back(
          fmt::format("{} workunit(s) are left out, since the recording holds only zeros there",
                      context.silent));
    }
    return warnings_;
  }

  const std::filesystem::path path;
  SplitOptions options;
  Recording recording;
  const SplitPlan plan;

 private:
  int coarse_at_once() const { return recording.read_apart ? 1 : plan.coarse_channels().size(); }
  double shortest_seconds() const { return kFewestSamples / plan.outline().channel_rate; }

  void check_memory() const {
    constexpr std::int64_t kMostChannels = 100'000;  // of about 5 kB each
    const std::int64_t channels =
        std::int64_t{coarse_at_once()} * recording.polarisations * plan.tiling().channels().count;
    if (channels <= kMostChannels) return;
    throw InputError(fmt::format(
        "it would take {} channels at once, and the limit is {}{}", channels, kMostChannels,
        coarse_at_once() > 1 ? ": choose fewer coarse channels with --band" : ""));
  }

  [[noreturn]] void refuse_as_too_short(double seconds) const {
    throw InputError(
        fmt::format("the recording is too short: it holds {:.3g} s, and a workunit needs {:.3g} s "
                    "without a break",
                    seconds, shortest_seconds()));
  }

  [[noreturn]] void refuse_as_empty(const SplitContext& context) const {
    if (context.silent > 0) {
      throw InputError(
          "the recording holds no signal at all: its samples are all zero, or all the same" +
          (warnings_.empty() ? ". Was the receiver on, and is the format right?"
                             : ", and " + warnings_.front()));
    }
    if (!warnings_.empty()) throw InputError("it gives no workunit: " + warnings_.front());
    refuse_as_too_short(seconds_read_);
  }

  // Once through the recording.
  void pass(SplitContext& context, IndexRange coarse) {
    const double rate = plan.tiling().channels().input_rate;
    RunReader reader(recording, coarse);
    std::int64_t stretches = 0;
    seconds_read_ = 0;
    short_runs_ = 0;
    for (std::size_t index = 0; std::optional<Run> run = reader.next_run(); ++index) {
      if (const auto& runs = plan.runs(); runs && index < runs->size()) {
        run->samples = (*runs)[index].samples;
      }
      RunCutter(context, coarse, *run, stretches).cut(reader, [&] {
        show_progress(context, coarse, seconds_read_ + reader.position() / rate);
      });
      const std::int64_t count =
          plan.tiling().stretches(plan.tiling().frames_of(reader.position()));
      stretches += count;
      short_runs_ += count == 0 ? 1 : 0;
      seconds_read_ += reader.position() / rate;
    }
    show_progress(context, coarse, seconds_read_);
    for (const std::string& warning : reader.warnings()) {
      if (std::find(warnings_.begin(), warnings_.end(), warning) != warnings_.end()) continue;
      warnings_.push_back(warning);
    }
  }

  void show_progress(const SplitContext& context, IndexRange coarse, double seconds) const {
    const std::optional<double> whole = plan.outline().seconds;
    if (!whole) return context.handlers.progress(seconds, std::nullopt);
    const IndexRange all = plan.coarse_channels();
    const double done = coarse.first - all.first + coarse.size() * std::min(seconds / *whole, 1.0);
    context.handlers.progress(seconds, done / all.size());
  }

  std::vector<std::string> warnings_;
  double seconds_read_ = 0;
  std::int64_t short_runs_ = 0;
};

Workunit SplitWorkunit::unpack() const {
  const auto bits = static_cast<int>(header.wu_bits_per_sample);
  return {header, header_xml, unpack_samples(packed, header.samples_held(), bits), {}};
}

Splitter::Splitter(const std::filesystem::path& path, const SplitOptions& options)
    : job_(naming_recording(path, [&] { return std::make_unique<Job>(path, options); })) {}

Splitter::Splitter(Splitter&&) noexcept = default;
Splitter& Splitter::operator=(Splitter&&) noexcept = default;
Splitter::~Splitter() = default;

const Recording& Splitter::recording() const { return job_->recording; }

const SplitOutline& Splitter::outline() const { return job_->plan.outline(); }

void Splitter::set_false_alarms(double false_alarms) { job_->options.false_alarms = false_alarms; }

std::vector<std::string> Splitter::run(const std::filesystem::path& scratch,
                                       const SplitHandlers& handlers) {
  return naming_recording(job_->path, [&] { return job_->run(scratch, handlers); });
}

}  // namespace starsieve
