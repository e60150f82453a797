// When two signals match.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/base/signal.h"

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

  double allowed(double a, double b) const {
    return scale == Scale::relative ? tolerance * std::max(std::abs(a), std::abs(b)) : tolerance;
  }

  // A NaN passes, as it does on the server; strict rules refuse one before it gets here.
  bool fails(double a, double b) const { return std::abs(a - b) > allowed(a, b); }

  // The difference as a share of the tolerance.
  double share(double a, double b) const {
    if (a == b) return 0;
    const double share = scale == Scale::exact ? 2 : std::abs(a - b) / allowed(a, b);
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
    found.match = !criteria[i].fails(a[i], b[i]) || !criteria[i].binds(rules);
    found.worst = std::max(found.worst, criteria[i].share(a[i], b[i]));
  }
  return found;
}

}  // namespace starsieve
