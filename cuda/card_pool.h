// Shares the cards out among the searches of a run. docs/cuda.md has the rules.
#pragma once

#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>

#include "cuda/cuda_screen.h"
#include "cuda/runtime/workspace.h"

namespace starsieve::gpu {

class CardPool final : public Cards, public std::enable_shared_from_this<CardPool> {
 public:
  explicit CardPool(const CudaOptions& options);

  std::size_t searches_at_once() override;
  std::unique_ptr<Screen> make_screen(const SearchInput& input, const RunControl& control,
                                      CardUse& use) override;
  std::unique_ptr<ToneScreen> make_tone_screen(const ToneInput& input, const RunControl& control,
                                               CardUse& use) override;
  Setback report(CardUse& use, const ScreenFailure& failure) override;

 private:
  // Makes a screen, which keeps the workspace for as long as it lives. May throw ScreenFailure.
  using SetUp = std::function<void(std::shared_ptr<Workspace>)>;
  // Whether so many free bytes let a search have passes of their full size.
  using HasRoom = std::function<bool(const Card&, std::size_t)>;

  struct Member {
    Card card;
    std::shared_ptr<OpenCard> open{};  // from its first use
    std::vector<std::unique_ptr<Workspace>> idle{};
    int searches = 0;  // now
    int ever_taken = 0;
    // A search is finding out how much memory is free, or needs it all.
    bool setting_up = false;
    bool taken_whole = false;
    std::string retired_for{};  // empty while it may be used
  };

  void start();
  void set_up_on_a_card(const HasRoom& has_room, const RunControl& control, CardUse& use,
                        const SetUp& set_up);
  Member& take_a_card(const RunControl& control, CardUse& use);
  std::shared_ptr<Workspace> lend_workspace(Member& member, const HasRoom& has_room, CardUse& use);
  void give_back(Member& member, std::unique_ptr<Workspace> workspace);
  void end_set_up(Member& member);

  // These need the lock.
  std::vector<Member*> members_for(const CardUse& use);
  bool learn_from(const ScreenFailure& failure, Member& member, CardUse& use);
  std::string explain_refusal(const CardUse& use) const;

  const CudaOptions options_;
  const bool spreads_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::vector<Member> members_;  // in the order of choice; none comes or goes after the start
  const std::shared_future<void> started_;  // last, since destroying it waits for start()
};

}  // namespace starsieve::gpu
