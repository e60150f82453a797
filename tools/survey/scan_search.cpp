#include "tools/survey/scan_search.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "engine/plan/tone_plan.h"
#include "sources/spelling.h"
#include "sources/survey/findings.h"

namespace starsieve::survey {
namespace {

constexpr double kSavingShare = 0.02;  // of the time, at most
constexpr std::size_t kPendingForCards = 16;

std::uint64_t hash_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

}  // namespace

ScanSearch::ScanSearch(const Context& context, Input& input, std::int64_t number, Scan& scan,
                       std::vector<Look>& looks)
    : context_(context),
      input_(input),
      number_(number),
      scan_(scan),
      looks_(looks),
      progress_path_(context.options.output / ".progress" /
                     fmt::format("{:016x}", hash_of(input.identity))) {}

void ScanSearch::run() {
  resume();
  if (bookmark_.finished && !input_.is_pipe()) return;
  try {
    split();
  } catch (...) {
    context_.workers.abandon();
    if (bookmark_.workunits.size() > resumed_) save();
    throw;
  }
  bookmark_.finished = true;
  save();
}

void ScanSearch::resume() {
  std::filesystem::create_directories(progress_path_.parent_path());
  if (!load_progress(progress_path_, input_.identity, number_, scan_, bookmark_)) return;
  resumed_ = bookmark_.workunits.size();
  sums_started_ = scan_.totals.sums;
  context_.meter.skip(static_cast<double>(scan_.totals.samples));
  if (input_.is_pipe()) return;  // which may turn out to hold something else
  context_.console.note(bookmark_.finished ? fmt::format("{}: searched already", scan_.name)
                                           : fmt::format("{}: going on after {}", scan_.name,
                                                         sources::counted(resumed_, "workunit")));
}

void ScanSearch::split() {
  std::vector<std::uint64_t> done = bookmark_.workunits;
  std::ranges::sort(done);
  const auto wanted = [&](const WorkunitHeader& header) {
    return input_.is_pipe() || !std::ranges::binary_search(done, hash_of(header.name));
  };
  const auto progress = [&](double seconds_read, std::optional<double> /*fraction*/) {
    context_.workers.control.pass();
    commit_until(pending_.size());
    context_.meter.set_label(fmt::format("{:.30}, {:.0f} s read", scan_.name, seconds_read));
  };

  Splitter splitter =
      input_.pipe ? std::move(*input_.pipe) : Splitter(input_.path, context_.options.split);
  const std::vector<std::string> warnings =
      splitter.run(context_.options.output,
                   {.wanted = wanted,
                    .take = [&](SplitWorkunit&& workunit) { take(std::move(workunit)); },
                    .silent =
                        [&](const WorkunitHeader& header) {
                          if (wanted(header)) take_silence(header);
                        },
                    .progress = progress});
  commit_until(0);
  if (input_.is_pipe() && replayed_ < resumed_) refuse_other_stream();
  for (const std::string& warning : warnings) {
    context_.console.warn(scan_.name + ": " + warning);
    if (std::ranges::count(scan_.warnings, warning) == 0) scan_.warnings.push_back(warning);
  }
}

void ScanSearch::take(SplitWorkunit&& workunit) {
  context_.workers.control.pass();
  if (workunit.header.analysis.tone_fft_len == 0) {
    throw InputError("tone_fft_len is 0, and a survey is a search for tones");
  }
  const std::uint64_t hash =
      hash_of(workunit.header.name) ^ (input_.is_pipe() ? hash_of(workunit.packed) : 0);
  if (is_replayed(hash)) return look_at(workunit, static_cast<std::int64_t>(replayed_) - 1);

  set_threshold(workunit.header);
  const auto shared = std::make_shared<const SplitWorkunit>(std::move(workunit));
  const std::int64_t started = scan_.totals.workunits + std::ssize(pending_);
  const std::size_t threads = context_.options.threads;
  const std::size_t left = input_.outline.workunits
                               ? std::max<std::int64_t>(*input_.outline.workunits - started, 1)
                               : threads + kPendingForCards;
  auto signals = context_.workers.start(
      left, [this, shared](std::size_t share) { return search_workunit(*shared, share); });
  pending_.push_back(
      {shared->header, hash, std::move(signals), input_.is_pipe() ? shared : nullptr});
  commit_until(2 * threads + kPendingForCards);
}

void ScanSearch::take_silence(const WorkunitHeader& header) {
  const std::uint64_t hash = hash_of(header.name);
  if (is_replayed(hash)) return;
  std::promise<std::vector<Signal>> signals;
  signals.set_value({blank_for_silence(header)});
  set_threshold(pending_.emplace_back(Pending{header, hash, signals.get_future(), nullptr}).header);
  context_.meter.add(static_cast<double>(header.nsamples));
}

// A pipe has no mark to know it by but its samples, so those are compared as they come again.
bool ScanSearch::is_replayed(std::uint64_t hash) {
  if (!input_.is_pipe() || replayed_ == resumed_) return false;
  if (hash == bookmark_.workunits[replayed_]) {
    if (replayed_++ == 0) {
      context_.console.note(fmt::format("{}: passing over {} already searched", scan_.name,
                                        sources::counted(resumed_, "workunit")));
    }
    return true;
  }
  if (replayed_ > 0) refuse_other_stream();
  input_.scan.name = scan_.name;
  scan_ = input_.scan;
  bookmark_ = {};
  resumed_ = 0;
  sums_started_ = 0;
  return false;
}

void ScanSearch::refuse_other_stream() {
  std::filesystem::remove(progress_path_);
  throw InputError(scan_.name +
                   ": the pipe starts as it did in an earlier run, and then differs; that run's "
                   "progress is now dropped, so give the command again");
}

// The survey's false alarms are shared among all its sums, which are at least those so far.
void ScanSearch::set_threshold(WorkunitHeader& header) {
  const double sums = TonePlan(header).sums();
  sums_started_ += sums;
  header.analysis.tone_false_alarms = std::clamp<double>(
      context_.options.split.false_alarms * sums / sums_started_, kListedFalseAlarms, kMostTones);
}

std::vector<Signal> ScanSearch::search_workunit(const SplitWorkunit& workunit,
                                                std::size_t threads) const {
  const auto samples = static_cast<double>(workunit.header.nsamples);
  double counted = 0;
  const auto count_up_to = [&](double fraction) {
    context_.meter.add((fraction - std::exchange(counted, fraction)) * samples);
  };
  SearchOptions options = context_.workers.backends.search_options(
      [this](const std::string& message) { context_.console.note(message); });
  options.threads = threads;
  options.control = &context_.workers.control;
  options.on_progress = count_up_to;
  std::vector<Signal> signals = search(workunit.header, workunit.unpack().samples, options).signals;
  count_up_to(1);
  return signals;
}

// Takes the findings that are ready, and waits for more while too many are pending.
void ScanSearch::commit_until(std::size_t most_pending) {
  const auto is_ready = [](const Pending& next) {
    return next.signals.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  };
  while (!pending_.empty() && (pending_.size() > most_pending || is_ready(pending_.front()))) {
    Pending next = std::move(pending_.front());
    pending_.pop_front();
    add_findings(scan_, number_, next.header, next.signals.get());
    bookmark_.workunits.push_back(next.hash);
    if (next.kept) look_at(*next.kept, scan_.totals.workunits - 1);
    const double pause =
        std::max(context_.options.checkpoint_seconds, saving_seconds_ / kSavingShare);
    if (since_saved_.seconds() >= pause) save();
  }
}

void ScanSearch::look_at(const SplitWorkunit& workunit, std::int64_t place) {
  plan_own_looks(looks_, scan_, place, context_.options.waterfalls);
  const std::vector<Look*> due = claim_looks(looks_, scan_, workunit.header);
  if (!due.empty()) looker_.take(due, scan_, workunit.header, workunit.unpack().samples);
}

void ScanSearch::save() {
  since_saved_.lap();
  save_progress(progress_path_, input_.identity, scan_, bookmark_);
  saving_seconds_ = since_saved_.lap();
}

}  // namespace starsieve::survey
