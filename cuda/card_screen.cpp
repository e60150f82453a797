#include "cuda/card_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "cuda/plan/passes.h"
#include "cuda/plan/reply.h"
#include "cuda/plan/sizing.h"
#include "cuda/stages/finder_stage.h"
#include "cuda/stages/interpolation_stage.h"
#include "cuda/stages/ladder_stage.h"
#include "cuda/stages/spectrum_stage.h"

namespace starsieve::gpu {
namespace {

// All the work goes down one stream, so one set of buffers serves every pass of both batches.
class CardScreen final : public Screen {
 public:
  CardScreen(const SearchInput& input, const RunControl& control, const CudaOptions& options,
             std::shared_ptr<Workspace> workspace)
      : plan_(input.plan),
        control_(control),
        workspace_(std::move(workspace)),
        sizing_(plan_, workspace_->card(), options.launch_ms),
        pass_steps_(sizing_.pass_steps(free_device_bytes() + workspace_->memory().bytes())),
        clock_(options.time_stages),
        transforms_(*workspace_, pass_steps_, input.flat.size()),
        spectrum_stage_(input, pass_steps_, *workspace_),
        finder_stage_(plan_, sizing_, pass_steps_, *workspace_),
        ladder_planner_(input, pass_steps_),
        ladder_stage_(plan_, ladder_planner_, spectrum_stage_, *workspace_),
        sharing_planner_(input, sizing_, pass_steps_),
        interpolation_stage_(input, sharing_planner_, spectrum_stage_, *workspace_),
        flights_{{{workspace_->batch_buffers()[0]}, {workspace_->batch_buffers()[1]}}} {}

  ~CardScreen() override { workspace_->finish(); }

  std::string name() const override { return fmt::format("cuda ({})", workspace_->card().label()); }
  bool wants_probes() const override { return true; }
  // The first batch is judged before the second is sent, which then has bars worth the name.
  std::size_t depth() const override { return collected_ == 0 ? 1 : flights_.size(); }
  std::size_t batch_end(std::size_t first_step) const override {
    return sizing_.batch_end(first_step, ladder_planner_.lengths());
  }
  std::vector<StageTime> stage_times() const override { return clock_.times(); }

  void submit(const Batch& batch) override {
    workspace_->enter();
    Flight& flight = flights_[submitted_++ % flights_.size()];
    Batch known = batch;
    flight.bars = known.bars = with_known_bars(batch.bars);
    RoughWork rough;
    const LadderPlan ladder = ladder_planner_.plan(known, rough);
    const std::vector<SharePlan> shares = sharing_planner_.plan(known, rough);
    const BatchPlan work = plan_passes(plan_, batch, rough.jobs, pass_steps_);
    flight.suspect_lists = rough.others.lists;
    flight.probe_climb = ladder.probe;
    flight.buffers.send(work.jobs, ladder.steps, workspace_->stream());

    const auto probes = std::find_if(work.passes.begin(), work.passes.end(),
                                     [](const PassPlan& pass) { return pass.probed; });
    queue_passes({work.passes.begin(), probes}, flight);
    for (const ClimbPlan& climb : ladder.climbs) queue_climb(climb, flight);
    for (const SharePlan& share : shares) queue_share(share, flight);
    queue_recheck(rough.leaders, true, flight);
    queue_recheck(rough.others, false, flight);
    if (ladder.probe) {
      queue_passes({&ladder.probe->pass, 1}, flight);
      queue_climb(*ladder.probe, flight);
    }
    queue_passes({probes, work.passes.end()}, flight);
    clock_.end_batch();
    flight.buffers.ask_for_reply(workspace_->stream());
  }

  std::vector<Candidate> collect() override {
    control_.pass();
    workspace_->enter();
    Flight& flight = flights_[collected_++ % flights_.size()];
    const Reply reply = flight.buffers.receive(workspace_->idle_stream());
    clock_.add_oldest_batch();
    std::vector<Candidate> candidates = read_reply(plan_, reply, reached_);
    for (const StepOutcome& outcome : reply.outcomes) {
      if (outcome.taken_job != 0) clock_.count(Stage::suspects, 1);
    }
    if (flight.probe_climb) {
      const int job = flight.probe_climb->pass.first_job;
      check_probe_climb(reply.jobs[job], reply.outcomes[job]);
    }
    flight.bars = with_known_bars(flight.bars);
    const std::vector<std::uint32_t> left =
        steps_left_to_recheck(reply, flight.suspect_lists, flight.bars);
    if (!left.empty()) take_safe_path(left, flight, candidates);
    return candidates;
  }

 private:
  // A batch on its way.
  struct Flight {
    BatchBuffers& buffers;
    Bars bars{};
    std::vector<SuspectList> suspect_lists{};
    std::optional<ClimbPlan> probe_climb{};
  };

  void queue_passes(std::span<const PassPlan> passes, const Flight& flight) {
    for (const PassPlan& planned : passes) {
      control_.pass();
      const Pass pass = pass_of(planned, flight);
      float2* spectra = spectrum_stage_.make(pass, transforms_, clock_);
      finder_stage_.run(pass, planned.folds, flight.bars, spectra, transforms_, clock_);
    }
  }

  void queue_share(const SharePlan& share, const Flight& flight) {
    control_.pass();
    Pass pass = pass_of(share.pass, flight);
    pass.error = sharing_planner_.errors().at(pass.length());
    interpolation_stage_.make(pass, share, flight.bars.spike, finder_stage_.power(), transforms_,
                              clock_);
    finder_stage_.search_series(pass, share.pass.folds, flight.bars, spectrum_stage_.room(),
                                clock_);
  }

  void queue_recheck(const RecheckRound& round, bool leaders_only, const Flight& flight) {
    if (round.lists.empty()) return;
    SuspectTask task = {static_cast<int>(round.lists.size()),
                        {},
                        leaders_only,
                        {flight.bars.spike, flight.bars.autocorr},
                        flight.buffers.jobs_on_card()};
    std::copy(round.lists.begin(), round.lists.end(), task.lists);
    Pass batch = {};
    batch.stream = workspace_->stream();
    flight.buffers.address(batch, 0);
    clock_.run(Stage::suspects, batch,
               [&] { check(launch_choose_suspects(batch, task), "choosing suspects"); });
    queue_passes(round.passes, flight);
  }

  void queue_climb(const ClimbPlan& climb, const Flight& flight) {
    control_.pass();
    ladder_stage_.climb(pass_of(climb.pass, flight), climb.rungs,
                        flight.buffers.ladder_steps_on_card() + climb.pass.first_job, flight.bars,
                        transforms_, clock_);
  }

  // More suspects than spare jobs cost this second wait. It is rare unless data are unlike noise.
  void take_safe_path(std::span<const std::uint32_t> steps, Flight& flight,
                      std::vector<Candidate>& candidates) {
    clock_.count(Stage::safe_path, steps.size());
    const BatchPlan work = plan_passes(plan_, steps, pass_steps_);
    flight.buffers.send(work.jobs, {}, workspace_->stream());
    queue_passes(work.passes, flight);
    flight.buffers.ask_for_reply(workspace_->stream());
    const Reply reply = flight.buffers.receive(workspace_->idle_stream());
    clock_.add_latest_stages();
    const std::vector<Candidate> more = read_reply(plan_, reply, reached_);
    if (std::ranges::max(reply.outcomes.back().probe_measures) == 0) {
      throw ScreenFailure(ScreenFailure::Cause::miscalculating, "it found nothing in a probe");
    }
    candidates.insert(candidates.end(), more.begin(), more.end());
  }

  Bars with_known_bars(Bars bars) const {
    bars.spike = std::max(bars.spike, reached_.spike);
    bars.autocorr = std::max(bars.autocorr, reached_.autocorr);
    bars.pulse = std::max(bars.pulse, reached_.pulse);
    return bars;
  }

  Pass pass_of(const PassPlan& planned, const Flight& flight) const {
    Pass pass = {};
    pass.steps = planned.steps;
    pass.log2_length = std::countr_zero(static_cast<unsigned>(planned.length));
    pass.spectra = plan_.of_length(planned.length).spectra;
    pass.probed = planned.probed;
    pass.spectrum_means = spectrum_stage_.spectrum_means(pass.log2_length);
    pass.stream = workspace_->stream();
    flight.buffers.address(pass, planned.first_job);
    return pass;
  }

  const SearchPlan& plan_;
  const RunControl& control_;
  const std::shared_ptr<Workspace> workspace_;
  const Sizing sizing_;
  const int pass_steps_;
  StageClock clock_;
  Transforms transforms_;
  SpectrumStage spectrum_stage_;
  FinderStage finder_stage_;
  const LadderPlanner ladder_planner_;
  LadderStage ladder_stage_;
  const SharingPlanner sharing_planner_;
  InterpolationStage interpolation_stage_;
  std::array<Flight, 2> flights_;
  std::size_t submitted_ = 0;
  std::size_t collected_ = 0;
  Bars reached_;  // by rows of the batches collected so far
};

}  // namespace

std::unique_ptr<Screen> make_card_screen(const SearchInput& input, const RunControl& control,
                                         const CudaOptions& options,
                                         std::shared_ptr<Workspace> workspace) {
  workspace->enter();
  return std::make_unique<CardScreen>(input, control, options, std::move(workspace));
}

}  // namespace starsieve::gpu
