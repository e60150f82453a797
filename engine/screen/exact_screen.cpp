#include "engine/screen/exact_screen.h"

#include "engine/screen/candidates.h"

namespace starsieve {
namespace {

class ExactScreen : public Screen {
 public:
  ExactScreen(const SearchPlan& plan, std::size_t threads) : plan_(plan), threads_(threads) {}

  std::string name() const override { return "exact"; }
  std::size_t batch_end(std::size_t first_step) const override { return first_step + 8 * threads_; }
  void submit(const Batch& batch) override { batch_ = batch; }
  std::vector<Candidate> collect() override { return every_row(plan_, batch_); }

 private:
  const SearchPlan& plan_;
  std::size_t threads_;
  Batch batch_;
};

}  // namespace

std::unique_ptr<Screen> make_exact_screen(const SearchInput& input, std::size_t threads) {
  return std::make_unique<ExactScreen>(input.plan, threads);
}

}  // namespace starsieve
