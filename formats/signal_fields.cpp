#include "formats/signal_fields.h"

#include <initializer_list>
#include <vector>

namespace starsieve {
namespace {

std::vector<SignalField> list_fields(Kind kind) {
  std::vector<SignalField> fields;
  const auto add = [&](std::initializer_list<SignalField> more) {
    for (const SignalField& field : more) fields.push_back(field);
  };
  if (is_from_tone_finder(kind)) {
    add({{"time", &Signal::time},
         {"freq", &Signal::freq},
         {"detection_freq", &Signal::detection_freq},
         {"chirp_rate", &Signal::chirp_rate},
         {"fft_len", nullptr, &Signal::fft_len},
         {"start", &Signal::start},
         {"duration", &Signal::duration},
         {"width", &Signal::width},
         {"snr", &Signal::snr}});
  }
  if (kind == Kind::blank) {
    add({{"share", &Signal::share}, {"cause", nullptr, &Signal::cause}});
    return fields;
  }
  if (kind == Kind::tone) {
    add({{"freq_error", &Signal::freq_error},
         {"drift_error", &Signal::drift_error},
         {"snr_error", &Signal::snr_error},
         {"drift_resolved", nullptr, &Signal::drift_resolved},
         {"curvature", &Signal::curvature},
         {"peak_power", &Signal::peak_power},
         {"mean_power", &Signal::mean_power},
         {"thresh", &Signal::thresh},
         {"ra", &Signal::ra},
         {"decl", &Signal::decl}});
    return fields;
  }
  add({{"peak_power", &Signal::peak_power},
       {"mean_power", &Signal::mean_power},
       {"time", &Signal::time},
       {"ra", &Signal::ra},
       {"decl", &Signal::decl},
       {"q_pix"}});
  if (kind == Kind::autocorr) add({{"delay", &Signal::delay}});
  add({{"freq", &Signal::freq},
       {"detection_freq", &Signal::detection_freq},
       {"barycentric_freq"},
       {"fft_len", nullptr, &Signal::fft_len},
       {"chirp_rate", &Signal::chirp_rate},
       {"rfi_checked"},
       {"rfi_found"},
       {"reserved"}});
  if (kind == Kind::gaussian) {
    add({{"sigma", &Signal::sigma},
         {"chisqr", &Signal::chisqr},
         {"null_chisqr", &Signal::null_chisqr},
         {"score"},
         {"max_power", &Signal::max_power}});
  }
  if (kind == Kind::pulse || kind == Kind::triplet) add({{"period", &Signal::period}});
  if (kind == Kind::pulse) {
    add({{"snr", &Signal::snr},
         {"thresh", &Signal::thresh},
         {"score"},
         {"len_prof", nullptr, &Signal::len_prof}});
  }
  return fields;
}

}  // namespace

std::span<const SignalField> signal_fields(Kind kind) {
  static const auto fields = [] {
    PerKind<std::vector<SignalField>> lists;
    for (const Kind each : kAllKinds) lists[each] = list_fields(each);
    return lists;
  }();
  return fields[kind];
}

}  // namespace starsieve
