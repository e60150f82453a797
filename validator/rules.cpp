#include "validator/rules.h"

#include <stdexcept>
#include <string>
#include <vector>

#include "engine/base/units.h"

namespace starsieve {
namespace {

std::vector<Criterion> list_criteria(Kind kind) {
  using enum Criterion::Scale;
  constexpr double kSecond = 1.0 / kSecondsPerDay;
  std::vector<Criterion> list = {
      {"freq", &Signal::freq, absolute, 0.01},
      {"chirp_rate", &Signal::chirp_rate, absolute, 0.01},
      {"time", &Signal::time, absolute, kSecond},
      {"fft_len", nullptr, exact, 0},
      {"peak_power", &Signal::peak_power, relative, 0.01, kind == Kind::gaussian},
      {"ra", &Signal::ra, absolute, 0.00066},
      {"decl", &Signal::decl, absolute, 0.01},
  };
  switch (kind) {
    case Kind::spike:
      break;
    case Kind::autocorr:
      list.push_back({"delay", &Signal::delay});
      break;
    case Kind::gaussian:
      list.push_back({"mean_power", &Signal::mean_power});
      list.push_back({"sigma", &Signal::sigma});
      list.push_back({"chisqr", &Signal::chisqr});
      break;
    case Kind::pulse:
      list.push_back({"mean_power", &Signal::mean_power});
      list.push_back({"snr", &Signal::snr});
      list.push_back({"thresh", &Signal::thresh});
      list.push_back({"period", &Signal::period, absolute, 0.01});
      break;
    case Kind::triplet:
      list.push_back({"mean_power", &Signal::mean_power});
      list.push_back({"period", &Signal::period});
      break;
    case Kind::tone:
      list.push_back({"snr", &Signal::snr});
      list.push_back({"drift_error", &Signal::drift_error});
      list.push_back({"duration", &Signal::duration});
      list.push_back({"width", &Signal::width});
      break;
    case Kind::blank:
      list.push_back({"duration", &Signal::duration});
      list.push_back({"width", &Signal::width});
      list.push_back({"share", &Signal::share});
      break;
  }
  return list;
}

}  // namespace

std::span<const Criterion> criteria_of(Kind kind) {
  static const auto criteria = [] {
    PerKind<std::vector<Criterion>> lists;
    for (const Kind each : kAllKinds) lists[each] = list_criteria(each);
    return lists;
  }();
  return criteria[kind];
}

Point point_of(const Signal& signal) {
  Point point{};
  std::size_t i = 0;
  for (const Criterion& criterion : criteria_of(signal.kind)) {
    point[i++] = criterion.member != nullptr ? signal.*criterion.member
                                             : static_cast<double>(signal.fft_len);
  }
  return point;
}

double value_named(Kind kind, const Point& point, std::string_view name) {
  const std::span<const Criterion> criteria = criteria_of(kind);
  for (std::size_t i = 0; i < criteria.size(); ++i) {
    if (criteria[i].name == name) return point[i];
  }
  throw std::logic_error("no criterion " + std::string(name));
}

}  // namespace starsieve
