// Times as text and as calendar dates. A time is in seconds of UTC since 1970, without leap
// seconds.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/base/units.h"

namespace starsieve {

// Nothing if there is no such moment.
std::optional<double> from_calendar(int year, int month, int day, int hour, int minute,
                                    double second);

// ISO 8601, as in 2026-03-01T21:30:00.25Z. Without an offset such as +01:00, it is UTC. Throws
// InputError, whose message starts with `name`.
double read_time(std::string_view name, std::string_view text);

// The same, to the millisecond.
std::string format_time(double seconds);

}  // namespace starsieve
