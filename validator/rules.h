// When two signals match.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "client/data/signal.h"

namespace starsieve {

// `classic` is the SETI@home server's rules. `strict` closes their holes, and accepts nothing more.
enum class Rules : std::uint8_t { strict, classic };

struct Criterion {
  enum class Scale : std::uint8_t { absolute, relative, exact };

  std::string_view name;
  double Signal::*member = nullptr;  // null for fft_len
  Scale scale = Scale::relative;
  double tolerance = 0.01;
  bool classic = true;  // whether the server's rules have it; it counts toward Q regardless

  bool binds(Rules rules) const { return classic || rules == Rules::strict; }

  // The difference as a share of the tolerance. A NaN gives 0, as it does on the server; strict
  // rules refuse one before it gets here.
  double share(double a, double b) const {
    if (a == b) return 0;
    if (scale == Scale::exact) return 2;
    const double unit = scale == Scale::relative ? std::max(std::abs(a), std::abs(b)) : 1;
    const double share = std::abs(a - b) / (unit * tolerance);
    return std::isnan(share) ? 0 : share;
  }
};

std::span<const Criterion> criteria_of(Kind kind);

// A signal's values, in the order of its kind's criteria.
inline constexpr std::size_t kMostCriteria = 11;
using Point = std::array<double, kMostCriteria>;

Point point_of(const Signal& signal);

// The value of the criterion called `name`, which the kind has to have.
double value_named(Kind kind, const Point& point, std::string_view name);

struct Likeness {
  bool match = true;
  double worst = 0;  // the largest share of any criterion
};

inline Likeness likeness(std::span<const Criterion> criteria, Rules rules, const Point& a,
                         const Point& b) {
  Likeness found;
  for (std::size_t i = 0; i < criteria.size() && found.match; ++i) {
    const double share = criteria[i].share(a[i], b[i]);
    found.match = share <= 1 || !criteria[i].binds(rules);
    found.worst = std::max(found.worst, share);
  }
  return found;
}

}  // namespace starsieve
