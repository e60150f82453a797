// The indexed comparison against the plainest possible one, on crowded random results.
#include "validator/comparison.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <random>

namespace starsieve {
namespace {

// Within a few tolerances of one another, in the first `varied` fields.
LoadedResult crowd(std::mt19937& random, std::size_t count, unsigned varied, double tolerances,
                   bool with_nans) {
  LoadedResult result;
  for (std::size_t i = 0; i < count; ++i) {
    const auto off = [&](unsigned field) {
      if (with_nans && random() % 50 == 0) return std::numeric_limits<double>::quiet_NaN();
      return field < varied ? tolerances * static_cast<double>(random() % 1000) / 1000 : 0;
    };
    Signal signal;
    signal.kind = Kind::triplet;
    signal.fft_len = varied > 3 ? 8 << random() % 2 : 8;
    signal.freq = 1.42e9 + 0.01 * off(0);
    signal.peak_power = 10 + 0.1 * off(1);
    signal.period = 1 + 0.01 * off(2);
    signal.time = 2460000 + off(3) / 86400;
    result.add(signal, false);
  }
  return result;
}

// The difference of each pair that matches, and infinity for the others.
using Table = std::vector<std::vector<double>>;
constexpr double kNoMatch = std::numeric_limits<double>::infinity();

Table table_of(const LoadedResult& a, const LoadedResult& b, Rules rules) {
  constexpr auto kGroup = static_cast<std::size_t>(Kind::triplet);
  Table table;
  for (const Point& x : a.groups[kGroup].points) {
    table.emplace_back();
    for (const Point& y : b.groups[kGroup].points) {
      const Likeness found = likeness(criteria_of(Kind::triplet), rules, x, y);
      table.back().push_back(found.match ? found.worst : kNoMatch);
    }
  }
  return table;
}

bool find_path(const Table& table, int row, std::vector<int>& row_of, std::vector<char>& seen) {
  for (std::size_t column = 0; column < row_of.size(); ++column) {
    if (table[row][column] == kNoMatch || seen[column] != 0) continue;
    seen[column] = 1;
    if (row_of[column] < 0 || find_path(table, row_of[column], row_of, seen)) {
      row_of[column] = row;
      return true;
    }
  }
  return false;
}

// Kuhn's algorithm.
std::size_t largest_matching(const Table& table) {
  std::vector<int> row_of(table[0].size(), -1);
  std::size_t size = 0;
  for (int row = 0; row < std::ssize(table); ++row) {
    std::vector<char> seen(row_of.size());
    size += find_path(table, row, row_of, seen) ? 1 : 0;
  }
  return size;
}

std::size_t rows_with_a_match(const Table& table, double& worst) {
  std::size_t count = 0;
  for (const std::vector<double>& row : table) {
    const double closest = *std::min_element(row.begin(), row.end());
    count += closest == kNoMatch ? 0 : 1;
    worst = std::max(worst, closest);
  }
  return count;
}

void check_against_brute_force(Rules rules) {
  std::mt19937 random(7);
  std::array<int, 3> verdicts{};
  for (unsigned trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const std::size_t count = 1 + random() % 90;
    const unsigned varied = 1 + trial % 4;
    const double tolerances = 1 + static_cast<double>(random() % 24) / varied;
    const bool nans = rules == Rules::classic && trial % 5 == 0;
    const LoadedResult a = crowd(random, count, varied, tolerances, nans);
    const LoadedResult b = crowd(random, count + trial % 3 / 2, varied, tolerances, nans);

    const Table table = table_of(a, b, rules);
    double worst = 0;
    std::array matched = {rows_with_a_match(table, worst),
                          rows_with_a_match(table_of(b, a, rules), worst)};
    if (rules == Rules::strict) matched.fill(largest_matching(table));

    const Comparison comparison = compare(a, b, rules, Detail::unmatched);
    ASSERT_EQ(comparison.matched, matched);
    ++verdicts[static_cast<std::size_t>(comparison.verdict)];
    if (comparison.verdict == Similarity::strongly_similar) {
      ASSERT_EQ(comparison.q, 100 * (1 - worst));
    } else if (comparison.verdict == Similarity::weakly_similar) {
      ASSERT_EQ(comparison.unmatched.size(), a.count + b.count - matched[0] - matched[1]);
    }
  }
  for (const int count : verdicts) EXPECT_GT(count, 10);
}

TEST(Comparison, FindsALargestMatchingAndTheExactQ) { check_against_brute_force(Rules::strict); }

TEST(Comparison, FollowsTheClassicRulesExactly) { check_against_brute_force(Rules::classic); }

// The twins are the wrong pairs, and only one path through every signal mends them.
TEST(Comparison, FollowsAChainTooLongForRecursion) {
  LoadedResult a;
  LoadedResult b;
  for (int i = 0; i < 100'000; ++i) {
    Signal signal;
    signal.freq = 0.008 * i;
    a.add(signal, false);
    signal.freq += 0.008;
    b.add(signal, false);
  }
  const Comparison comparison = compare(a, b, Rules::strict, Detail::verdict);
  EXPECT_EQ(comparison.verdict, Similarity::strongly_similar);
  EXPECT_NEAR(comparison.q.value_or(0), 20, 1e-6);
}

}  // namespace
}  // namespace starsieve
