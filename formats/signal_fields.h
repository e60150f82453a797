// The numbers of each kind of signal, in the order in which a result lists them.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/base/signal.h"

namespace starsieve {

// With neither member, it is one that is always 0.
struct SignalField {
  std::string_view name;
  double Signal::*real = nullptr;
  std::int64_t Signal::*whole = nullptr;

  double of(const Signal& signal) const {
    return real != nullptr    ? signal.*real
           : whole != nullptr ? static_cast<double>(signal.*whole)
                              : 0;
  }
};

std::span<const SignalField> signal_fields(Kind kind);

}  // namespace starsieve
