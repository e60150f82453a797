// The units in which headers and results give times and positions.
#pragma once

namespace starsieve {

inline constexpr double kSecondsPerDay = 86400;
inline constexpr double kDegreesPerHour = 15;  // of right ascension
inline constexpr double kJulianDayOf1970 = 2440587.5;

// `seconds` are those of UTC since 1970, without leap seconds.
constexpr double julian_day(double seconds) { return kJulianDayOf1970 + seconds / kSecondsPerDay; }
constexpr double from_julian_day(double day) { return (day - kJulianDayOf1970) * kSecondsPerDay; }

}  // namespace starsieve
