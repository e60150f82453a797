#include "cuda/card_pool.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <utility>

#include "cuda/card_screen.h"
#include "cuda/card_tone_screen.h"
#include "cuda/plan/sizing.h"
#include "cuda/plan/tone_sizing.h"
#include "cuda/runtime/devices.h"
#include "engine/base/threads.h"

namespace starsieve::gpu {
namespace {

using Cause = ScreenFailure::Cause;

// One fills the gaps that the other's set-up and judging leave. A third would find none.
constexpr int kSearchesOnACard = 2;

std::string with_remedy(const Card& card, const ScreenFailure& failure) {
  const char* remedy = failure.cause == Cause::unavailable ? ""
                       : failure.cause == Cause::out_of_memory
                           ? ". Close other programs that use the card"
                           : ". Check nvidia-smi and the system log";
  return fmt::format("{}: {}{}", card.label(), failure.what(), remedy);
}

}  // namespace

CardPool::CardPool(const CudaOptions& options)
    : options_(options),
      spreads_(options.all_devices && !options.device),
      started_(start_async([this] { start(); })) {}

void CardPool::start() {
  const std::vector<Card> cards = find_cards();
  for (const Card& card : cards) {
    if (options_.device.value_or(card.number) == card.number) members_.push_back({card});
  }
  if (members_.empty()) {
    throw ScreenFailure(Cause::unavailable,
                        fmt::format("there is no device {}: this host has {}, numbered from 0. "
                                    "--list-devices shows them",
                                    options_.device.value_or(0), cards.size()));
  }
  if (spreads_) {
    std::stable_sort(members_.begin(), members_.end(), [](const Member& a, const Member& b) {
      return a.card.bytes_per_second > b.card.bytes_per_second;
    });
  }
  // The other cards are opened by the searches that take them, side by side.
  Member& first = members_.front();
  try {
    first.open = std::make_shared<OpenCard>(first.card);
  } catch (const ScreenFailure& failure) {
    first.retired_for = with_remedy(first.card, failure);
  }
}

std::size_t CardPool::searches_at_once() {
  started_.wait();
  const std::lock_guard lock(mutex_);
  return kSearchesOnACard * members_for({}).size();
}

std::unique_ptr<Screen> CardPool::make_screen(const SearchInput& input, const RunControl& control,
                                              CardUse& use) {
  std::unique_ptr<Screen> screen;
  const auto has_room = [&](const Card& card, std::size_t free_bytes) {
    return Sizing(input.plan, card, options_.launch_ms).has_room(free_bytes);
  };
  set_up_on_a_card(has_room, control, use, [&](std::shared_ptr<Workspace> workspace) {
    screen = make_card_screen(input, control, options_, std::move(workspace));
  });
  return screen;
}

std::unique_ptr<ToneScreen> CardPool::make_tone_screen(const ToneInput& input,
                                                       const RunControl& control, CardUse& use) {
  std::unique_ptr<ToneScreen> screen;
  const auto has_room = [&](const Card& card, std::size_t free_bytes) {
    return ToneSizing(input.plan, card, options_.launch_ms).has_room(free_bytes);
  };
  set_up_on_a_card(has_room, control, use, [&](std::shared_ptr<Workspace> workspace) {
    screen = make_card_tone_screen(input, control, options_, std::move(workspace));
  });
  return screen;
}

void CardPool::set_up_on_a_card(const HasRoom& has_room, const RunControl& control, CardUse& use,
                                const SetUp& set_up) {
  started_.get();
  for (bool done = false; !done;) {
    Member& member = take_a_card(control, use);
    const std::shared_ptr<void> turn(nullptr, [&](void*) { end_set_up(member); });
    try {
      if (const std::shared_ptr<Workspace> workspace = lend_workspace(member, has_room, use)) {
        set_up(workspace);
        done = true;
      }
    } catch (const ScreenFailure& failure) {
      const std::lock_guard lock(mutex_);
      // A card that cannot be opened is passed over in silence, but one that stops is news.
      if (failure.cause == Cause::lost && (spreads_ || member.ever_taken > 1)) throw;
      learn_from(failure, member, use);
    }
  }
}

CardPool::Member& CardPool::take_a_card(const RunControl& control, CardUse& use) {
  use.device.reset();
  for (;; control.pass()) {
    std::unique_lock lock(mutex_);
    std::vector<Member*> members = members_for(use);
    if (members.empty()) throw ScreenFailure(Cause::unavailable, explain_refusal(use));
    std::erase_if(members, [&](const Member* member) {
      const int most = use.needed_whole.contains(member->card.number) ? 1 : kSearchesOnACard;
      return member->setting_up || member->taken_whole || member->searches >= most;
    });
    if (members.empty()) {
      changed_.wait_for(lock, std::chrono::milliseconds(50));
      continue;
    }
    Member& member = **std::min_element(
        members.begin(), members.end(),
        [](const Member* a, const Member* b) { return a->searches < b->searches; });
    member.setting_up = true;
    ++member.ever_taken;
    use.device = member.card.number;
    return member;
  }
}

// Null if the search has to wait for a card of its own. Smaller passes would cost more than a
// second search gains.
std::shared_ptr<Workspace> CardPool::lend_workspace(Member& member, const HasRoom& has_room,
                                                    CardUse& use) {
  std::unique_lock lock(mutex_);
  if (!member.open) {
    lock.unlock();
    auto open = std::make_shared<OpenCard>(member.card);
    lock.lock();
    member.open = std::move(open);
  }
  member.open->enter();

  const std::size_t kept = member.idle.empty() ? 0 : member.idle.back()->memory().bytes();
  const bool roomy = has_room(member.card, free_device_bytes() + kept);
  if (!roomy && member.searches > 0) {
    use.needed_whole.insert(member.card.number);
    return nullptr;
  }
  std::unique_ptr<Workspace> workspace;
  if (member.idle.empty()) {
    workspace = std::make_unique<Workspace>(member.open);
  } else {
    workspace = std::move(member.idle.back());
    member.idle.pop_back();
  }
  member.taken_whole = !roomy || use.needed_whole.contains(member.card.number);
  if (member.taken_whole) member.idle.clear();
  ++member.searches;
  lock.unlock();
  return {workspace.release(), [pool = shared_from_this(), &member](Workspace* lent) {
            pool->give_back(member, std::unique_ptr<Workspace>(lent));
          }};
}

void CardPool::give_back(Member& member, std::unique_ptr<Workspace> workspace) {
  const std::lock_guard lock(mutex_);
  if (member.retired_for.empty()) member.idle.push_back(std::move(workspace));
  --member.searches;
  member.taken_whole = false;
  changed_.notify_all();
}

void CardPool::end_set_up(Member& member) {
  const std::lock_guard lock(mutex_);
  member.setting_up = false;
  changed_.notify_all();
}

Setback CardPool::report(CardUse& use, const ScreenFailure& failure) {
  if (!use.device) return {};
  const std::lock_guard lock(mutex_);
  Member& member = *std::find_if(members_.begin(), members_.end(), [&](const Member& candidate) {
    return candidate.card.number == use.device;
  });
  const bool known = !member.retired_for.empty();
  if (learn_from(failure, member, use)) return {true, ""};
  // Without --device all, a run that has begun on one card takes no other.
  for (Member& other : members_) {
    if (!spreads_ && other.retired_for.empty()) other.retired_for = member.retired_for;
  }
  return {spreads_ && !members_for(use).empty(),
          known ? "" : fmt::format("{}: {}", member.card.label(), failure.what())};
}

// Those that the search may take.
std::vector<CardPool::Member*> CardPool::members_for(const CardUse& use) {
  std::vector<Member*> members;
  for (Member& member : members_) {
    if (!member.retired_for.empty() || use.too_small.contains(member.card.number)) continue;
    if (spreads_ || members.empty()) members.push_back(&member);
  }
  return members;
}

// Returns whether the same card is worth another try: other searches may have held its memory.
bool CardPool::learn_from(const ScreenFailure& failure, Member& member, CardUse& use) {
  member.idle.clear();
  changed_.notify_all();
  if (failure.cause != Cause::out_of_memory) {
    if (member.retired_for.empty()) member.retired_for = with_remedy(member.card, failure);
    if (member.open) member.open->retire(failure);
    return false;
  }
  if (member.ever_taken > 1 && use.needed_whole.insert(member.card.number).second) return true;
  use.too_small[member.card.number] = with_remedy(member.card, failure);
  return false;
}

std::string CardPool::explain_refusal(const CardUse& use) const {
  std::string reasons;
  for (const Member& member : members_) {
    const std::string& reason =
        member.retired_for.empty() ? use.too_small.at(member.card.number) : member.retired_for;
    if (!reasons.ends_with(reason)) reasons += (reasons.empty() ? "" : "; ") + reason;
  }
  return reasons;
}

}  // namespace starsieve::gpu
