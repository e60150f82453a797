#include "client/recorder.h"

#include <fmt/core.h>

#include <utility>

#include "engine/plan/work.h"

namespace starsieve {

Recorder::Recorder(const Job& job, const LoadedWorkunit& workunit, JobListener& listener,
                   RunStats& stats)
    : job_(job), listener_(listener), stats_(stats), result_(job.result, workunit.header_xml) {
  if (job.checkpoint.empty()) return;
  checkpoint_.emplace(job.checkpoint, workunit.key);
  restore(workunit.input.plan);
}

void Recorder::restore(const SearchPlan& plan) {
  const Stopwatch watch;
  try {
    if (auto saved = checkpoint_->restore([&](const Signal& signal) { result_.add(signal); })) {
      state_ = std::move(*saved);
      listener_.on_restart(ProgressScale(plan).fraction_done(state_));
    }
  } catch (const UnusableCheckpoint& reason) {
    listener_.on_warning(fmt::format("the checkpoint {} {}; starting again from the beginning",
                                     job_.checkpoint.string(), reason.what()));
  }
  stats_.checkpoint_seconds += watch.seconds();
}

void Recorder::add_batch(std::span<const Signal> reported, const SearchState& state) {
  stats_.steps += state.next_step - state_.next_step;
  // Should adding fail half-way, the signals held and the state would not belong together.
  unsaved_ = false;
  if (checkpoint_) checkpoint_->add(reported);
  state_ = state;
  unsaved_ = checkpoint_.has_value();

  const Stopwatch watch;
  for (const Signal& signal : reported) result_.add(signal);
  stats_.write_seconds += watch.seconds();

  if (checkpoint_ && save_is_due()) save();
}

bool Recorder::save_is_due() {
  if (checkpoint_->is_full()) return true;
  return job_.checkpoint_seconds ? since_save_.seconds() >= *job_.checkpoint_seconds
                                 : listener_.wants_checkpoint();
}

void Recorder::save() {
  if (!std::exchange(unsaved_, false)) return;
  const Stopwatch watch;
  checkpoint_->save(state_);
  stats_.checkpoint_seconds += watch.seconds();
  since_save_.lap();
  listener_.on_checkpoint();
}

void Recorder::finish() {
  save();  // so that a result that cannot be written costs no work
  const Stopwatch watch;
  result_.finish(state_);
  stats_.write_seconds += watch.seconds();
  if (checkpoint_ && !job_.keep_checkpoint) checkpoint_->remove();
}

}  // namespace starsieve
