// The strongest detection that is still free leads a new group, and takes all that it explains.
// Nothing is chained through weaker members, so two sources that cross stay two.
#include "sources/grouping.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numeric>

#include "sources/group_verdict.h"
#include "sources/neighbours.h"
#include "sources/track.h"

namespace starsieve::sources {
namespace {

using Indices = std::vector<std::uint32_t>;

constexpr std::uint32_t kFree = std::numeric_limits<std::uint32_t>::max();
// Following a source across the recording costs passes over all that is free. After this many
// sources, or this many tests, a leader takes only its neighbours.
constexpr std::size_t kFollowedSources = 2000;
constexpr std::size_t kFollowingTests = 50'000'000;
constexpr int kMostPasses = 12;
constexpr double kDelayBlurSamples = 2.5;

class Grouper {
 public:
  Grouper(std::span<const Hit> all, const Observation& observation, bool overflowed)
      : all_(all), observation_(observation) {
    for (const Hit& hit : all) {
      if (overflowed && hit.kind != Kind::tone) {
        stopped_at_ = std::max(stopped_at_.value_or(0), std::abs(hit.rate));
      }
    }
    result_.group_of.assign(all.size(), kFree);
    result_.by_strength.resize(all.size());
    std::iota(result_.by_strength.begin(), result_.by_strength.end(), 0);
    std::stable_sort(result_.by_strength.begin(), result_.by_strength.end(),
                     [&](auto a, auto b) { return all[a].strength > all[b].strength; });
  }

  Grouping run(std::span<const ToneGroup> tones) && {
    Indices echoes, others;  // in the result's order, which is kind to the cache
    for (std::uint32_t index = 0; index < all_.size(); ++index) {
      if (all_[index].kind != Kind::tone) (is_echo(index) ? echoes : others).push_back(index);
    }
    for (const ToneGroup& source : tones) follow_tone(source, others, echoes);
    follow_strongest(others, echoes);
    group_by_delay(echoes);
    group_with_neighbours(others);
    put_in_rank_order();
    return std::move(result_);
  }

 private:
  // The tone finder has measured the source, and the five others see it at many wrong rates.
  void follow_tone(const ToneGroup& source, Indices& free, Indices& echoes) {
    members_.clear();
    for (const std::uint32_t index : source.members) take(index);
    const Track track(*members_.front(), observation_.sample_rate);
    const auto joins = [&](auto index) { return track.explains(all_[index]) && take(index); };
    if (tests_ < kFollowingTests) {
      tests_ += free.size() + echoes.size();
      std::erase_if(free, joins);
      std::erase_if(echoes, joins);
    }
    give_verdict(close(track), source);
  }

  // An autocorrelation has no frequency of its own, so it leads only where no source explains it.
  void group_by_delay(const Indices& echoes) {
    std::multimap<double, std::uint32_t> free;
    for (const std::uint32_t index : echoes) free.emplace(all_[index].repeat, index);
    const double blur = kDelayBlurSamples / observation_.sample_rate;
    for (const std::uint32_t leader : result_.by_strength) {
      if (!is_echo(leader) || !open(leader)) continue;
      const auto first = free.lower_bound(all_[leader].repeat - blur);
      const auto last = free.upper_bound(all_[leader].repeat + blur);
      std::for_each(first, last, [&](const auto& entry) { take(entry.second); });
      free.erase(first, last);
      close(Track(all_[leader], observation_.sample_rate));
    }
  }

  void follow_strongest(Indices& free, Indices& echoes) {
    for (const std::uint32_t leader : result_.by_strength) {
      if (result_.groups.size() >= kFollowedSources || tests_ >= kFollowingTests) break;
      if (is_echo(leader) || !open(leader)) continue;
      Track track(all_[leader], observation_.sample_rate);
      std::erase(free, leader);
      const auto joins = [&](auto index) { return track.explains(all_[index]) && take(index); };
      for (int pass = 0; pass < kMostPasses; ++pass) {
        tests_ += free.size();
        if (std::erase_if(free, joins) == 0 || !track.learn_from(members_)) break;
      }
      tests_ += echoes.size();
      std::erase_if(echoes, joins);
      close(track);
    }
  }

  void group_with_neighbours(const Indices& free) {
    const Neighbours neighbours(all_, free, observation_.duration);
    for (const std::uint32_t leader : result_.by_strength) {
      if (!open(leader)) continue;
      const Track track(all_[leader], observation_.sample_rate);
      for (const std::uint32_t index : neighbours.of(all_[leader])) {
        if (result_.group_of[index] == kFree && track.explains(all_[index])) take(index);
      }
      close(track);
    }
  }

  bool is_echo(std::uint32_t index) const { return all_[index].kind == Kind::autocorr; }

  bool open(std::uint32_t leader) {
    members_.clear();
    return take(leader);
  }

  bool take(std::uint32_t index) {
    if (result_.group_of[index] != kFree) return false;
    result_.group_of[index] = result_.groups.size();
    members_.push_back(&all_[index]);
    return true;
  }

  Group& close(const Track& track) {
    const Hit& leader = *members_.front();
    Group group{.leader = static_cast<std::uint32_t>(&leader - all_.data()),
                .strength = leader.strength,
                .drift = track.fitted() ? track.rate() : leader.rate,
                .freq = track.freq_at(leader.time),
                .first_time = leader.time,
                .last_time = leader.time};
    for (const Hit* member : members_) {
      ++group.counts[member->kind];
      const double half = member->kind == Kind::tone ? member->span / 2 : 0;
      group.first_time = std::min(group.first_time, member->time - half);
      group.last_time = std::max(group.last_time, member->time + half);
    }
    if (leader.kind != Kind::tone) give_verdict(group, members_, track, stopped_at_);
    return result_.groups.emplace_back(std::move(group));
  }

  void put_in_rank_order() {
    std::vector<Group>& groups = result_.groups;
    std::stable_sort(groups.begin(), groups.end(), ranks_above);
    Indices rank_of(groups.size());
    for (std::uint32_t rank = 0; rank < groups.size(); ++rank) {
      rank_of[result_.group_of[groups[rank].leader]] = rank;
    }
    for (std::uint32_t& group : result_.group_of) group = rank_of[group];
  }

  std::span<const Hit> all_;
  const Observation& observation_;
  std::optional<double> stopped_at_;  // Hz/s: the rate at which the result overflowed
  std::size_t tests_ = 0;
  Grouping result_;
  std::vector<const Hit*> members_;  // of the open group; its leader first
};

}  // namespace

Grouping group_detections(std::span<const Hit> hits, std::span<const ToneGroup> tones,
                          const Observation& observation, bool overflowed) {
  return Grouper(hits, observation, overflowed).run(tones);
}

}  // namespace starsieve::sources
