#include "validator/quorum.h"

#include "formats/naming_errors.h"
#include "validator/plausibility.h"

namespace starsieve {
namespace {

using Loaded = std::vector<std::optional<LoadedResult>>;

std::string foreignness(const LoadedResult& a, const LoadedResult& b, Rules rules) {
  return rules == Rules::strict ? workunit_difference(a.info, b.info) : "";
}

// The first pair is the one that is complete first, so later arrivals never change the answer.
std::optional<std::size_t> find_canonical(const Loaded& results, Rules rules) {
  for (std::size_t later = 1; later < results.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const auto& a = results[earlier];
      const auto& b = results[later];
      if (a && b && foreignness(*a, *b, rules).empty() &&
          compare(*a, *b, rules, Detail::verdict).verdict == Similarity::strongly_similar) {
        return earlier;
      }
    }
  }
  return std::nullopt;
}

void judge_member(const LoadedResult& result, const LoadedResult& canonical, Rules rules,
                  QuorumMember& member) {
  member.standing = Standing::invalid;
  if (const std::string difference = foreignness(result, canonical, rules); !difference.empty()) {
    member.refusal = "of a different workunit: " + difference;
    return;
  }
  member.comparison = compare(canonical, result, rules, Detail::verdict);
  if (member.comparison->verdict != Similarity::different) member.standing = Standing::valid;
}

}  // namespace

LoadedResult load_for_server(const std::string& path, Rules rules) {
  LoadedResult result = load_result(path, rules);
  naming_errors(path, [&] { check_version(result.info); });
  return result;
}

Quorum decide_quorum(const std::vector<std::string>& paths, Rules rules) {
  Quorum quorum;
  Loaded results;
  for (const std::string& path : paths) {
    QuorumMember& member = quorum.members.emplace_back();
    member.path = printable(path);
    try {
      results.emplace_back(load_for_server(path, rules));
    } catch (const UnreadableFile&) {
      throw;
    } catch (const InputError& error) {
      results.emplace_back();
      member.standing = Standing::invalid;
      member.refusal = std::string(error.what()).substr(member.path.size() + 2);
    }
  }
  quorum.canonical = find_canonical(results, rules);
  if (!quorum.canonical) return quorum;

  const auto& canonical = results[*quorum.canonical];
  quorum.members[*quorum.canonical].standing = Standing::valid;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const auto& result = results[i];
    if (result && canonical && i != quorum.canonical) {
      judge_member(*result, *canonical, rules, quorum.members[i]);
    }
  }
  return quorum;
}

}  // namespace starsieve
