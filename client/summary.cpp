#include "client/summary.h"

#include <fmt/core.h>

#include "formats/text.h"

namespace starsieve {
namespace {

bool was_sought(Kind kind, const SearchState& state) {
  if (is_from_tone_finder(kind)) return state.tones.finished;
  return !state.tones.finished || state.next_step > 0 || state.overflowed;
}

}  // namespace

std::string summary_table(const Job& job, const SearchState& state, double seconds) {
  std::string text = fmt::format("{:<9}{:>9}", "signal", "reported");
  if (!state.overflowed) {
    text += fmt::format("{:>14}{:>18}{:>14}{:>12}", "best: power", "frequency (MHz)",
                        "drift (Hz/s)", "FFT length");
  }
  for (const Kind kind : kAllKinds) {
    if (!was_sought(kind, state)) continue;
    text += fmt::format("\n{:<9}{:>9}", name_of(kind), state.reported[kind]);
    if (state.overflowed || !state.best[kind]) continue;
    const Signal& best = state.best[kind]->signal;
    text += fmt::format("{:>14.2f}{:>18.6f}{:>14.4f}{:>12}", best.peak_power, best.freq / 1e6,
                        best.chirp_rate, best.fft_len);
  }
  if (state.overflowed) {
    text += fmt::format(
        "\nOverflow: the search ended at its limit of {} signals. Interference is the usual cause;"
        "\n--set max_signals=N raises the limit.",
        state.reported_total());
  }
  return text + fmt::format("\nWrote {} in {:.1f} s\n", printable(job.result.string()), seconds);
}

std::string summary_heading() {
  std::string text;
  for (const Kind kind : kKinds) text += fmt::format("{:>9}", name_of(kind));
  return text + "  seconds  result\n";
}

std::string summary_row(const Job& job, const SearchState& state, double seconds) {
  std::string text;
  for (const Kind kind : kKinds) text += fmt::format("{:>9}", state.reported[kind]);
  text += fmt::format("{:>9.1f}  {}", seconds, printable(job.result.string()));
  if (state.tones.finished) text += fmt::format(" (tones: {})", state.reported[Kind::tone]);
  return text + (state.overflowed ? " (overflow)\n" : "\n");
}

}  // namespace starsieve
