#include "cuda/card_screen.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "cuda/finders.h"
#include "cuda/mailbox.h"
#include "cuda/passes.h"
#include "cuda/reply.h"
#include "cuda/sizing.h"
#include "cuda/spectrum_maker.h"

namespace starsieve::gpu {
namespace {

std::size_t free_device_bytes() {
  std::size_t free = 0;
  std::size_t total = 0;
  check(cudaMemGetInfo(&free, &total), "asking for the free memory");
  return free;
}

// All the work goes down one stream, so one set of buffers serves every pass of both batches.
class CardScreen final : public Screen {
 public:
  // The card is open.
  CardScreen(const SearchInput& input, const RunControl& control, const CudaOptions& options,
             const Card& card)
      : plan_(input.plan),
        control_(control),
        card_(card),
        sizing_(plan_, card, options.launch_ms),
        pass_steps_(sizing_.pass_steps(free_device_bytes())),
        clock_(options.time_stages),
        transforms_(cufft_, pass_steps_, input.flat.size(), stream_.get()),
        spectrum_maker_(input, pass_steps_, stream_.get()),
        finders_(plan_, sizing_, pass_steps_, stream_.get()) {}

  // Queued work still uses the buffers.
  ~CardScreen() override {
    cudaSetDevice(card_.number);
    cudaStreamSynchronize(stream_.get());
  }

  std::string name() const override { return fmt::format("cuda ({})", card_.label()); }
  bool wants_probes() const override { return true; }
  // The first batch is judged before the second is sent, which then has bars worth the name.
  std::size_t depth() const override { return collected_ == 0 ? 1 : mailboxes_.size(); }
  std::size_t batch_end(std::size_t first_step) const override {
    return sizing_.batch_end(first_step);
  }
  std::vector<StageTime> stage_times() const override { return clock_.times(); }

  void submit(const Batch& batch) override {
    take_card();
    const Bars bars = with_known_bars(batch.bars);
    const BatchPlan work = plan_passes(plan_, batch, pass_steps_);
    Mailbox& mailbox = mailboxes_[submitted_++ % mailboxes_.size()];
    mailbox.send(work.jobs, stream_.get());
    for (const PassPlan& planned : work.passes) {
      control_.pass();
      Pass pass = pass_of(planned);
      mailbox.address(pass, planned.first_job);
      float2* spectra = spectrum_maker_.make(pass, transforms_, clock_);
      finders_.run(pass, planned.folds, bars, spectra, transforms_, clock_);
    }
    clock_.end_batch();
    mailbox.ask_for_reply(stream_.get());
  }

  std::vector<Candidate> collect() override {
    control_.pass();
    take_card();
    const Reply reply = mailboxes_[collected_++ % mailboxes_.size()].receive(idle_stream_.get());
    clock_.add_oldest_batch();
    return read_reply(plan_, reply, reached_);
  }

 private:
  // The current card is a property of the calling thread.
  void take_card() const { check(cudaSetDevice(card_.number), "choosing the card"); }

  Bars with_known_bars(Bars bars) const {
    bars.spike = std::max(bars.spike, reached_.spike);
    bars.autocorr = std::max(bars.autocorr, reached_.autocorr);
    bars.pulse = std::max(bars.pulse, reached_.pulse);
    return bars;
  }

  Pass pass_of(const PassPlan& planned) const {
    Pass pass = {};
    pass.steps = planned.steps;
    pass.log2_length = std::countr_zero(static_cast<unsigned>(planned.length));
    pass.spectra = plan_.of_length(planned.length).spectra;
    pass.probed = planned.probed;
    pass.spectrum_means = spectrum_maker_.spectrum_means(pass.log2_length);
    pass.stream = stream_.get();
    return pass;
  }

  const SearchPlan& plan_;
  const RunControl& control_;
  const Card card_;
  const CufftLibrary cufft_;
  const Stream stream_ = make_stream();
  const Stream idle_stream_ = make_stream();
  const Sizing sizing_;
  const int pass_steps_;
  StageClock clock_;
  Transforms transforms_;
  SpectrumMaker spectrum_maker_;
  Finders finders_;
  std::array<Mailbox, 2> mailboxes_;
  std::size_t submitted_ = 0;
  std::size_t collected_ = 0;
  Bars reached_;  // by rows of the batches collected so far
};

}  // namespace

std::unique_ptr<Screen> make_card_screen(const SearchInput& input, const RunControl& control,
                                         const CudaOptions& options, const Card& card) {
  open_card(card);
  return std::make_unique<CardScreen>(input, control, options, card);
}

}  // namespace starsieve::gpu
