#include <fmt/core.h>

#include <cmath>

#include "validator/output.h"

namespace starsieve {
namespace {

std::string describe_signal(char side, const SignalGroup& group, std::uint32_t signal) {
  std::string text = fmt::format("{} #{} {}:", side, group.origins[signal].number, group.name());
  for (const std::string_view field : kIdentifyingFields) {
    const double value = value_named(group.kind, group.points[signal], field);
    text += fmt::format(" {}={:.{}g}", field, value, field == "freq" || field == "time" ? 14 : 8);
  }
  return text;
}

std::string describe_threshold(const ThresholdMargin& threshold) {
  const double above = 100 * (static_cast<double>(threshold.value) / threshold.threshold - 1);
  return fmt::format("{} {} is {:.3g}% {} its threshold of {}", threshold.name(), threshold.value,
                     std::abs(above), above < 0 ? "below" : "above", threshold.threshold);
}

void print_unmatched(OutputFile& out, const PairReport& report, const Unmatched& unmatched) {
  const auto [group, other_group, failed] = explain(report, unmatched);
  const char side = "AB"[unmatched.side];
  const char other_side = "BA"[unmatched.side];
  out.write(fmt::format("\nUnmatched   : {}\n", describe_signal(side, group, unmatched.signal)));
  out.write(fmt::format("  nearest   : {}\n",
                        unmatched.nearest
                            ? describe_signal(other_side, other_group, *unmatched.nearest)
                            : fmt::format("none; {} has no {}", other_side, group.name())));
  for (const FailedField& field : failed) {
    out.write(fmt::format(
        "  failed    : {} {:.14g} against {:.14g}{}\n", field.name, field.value,
        field.nearest_value,
        field.share > 0 ? fmt::format(", {:.3g} times the tolerance", field.share) : ""));
  }
  if (unmatched.nearest && failed.empty()) {
    out.write("  failed    : no field, but that signal is already the match of another\n");
  }
  const ThresholdMargin& threshold = group.origins[unmatched.signal].threshold;
  if (threshold.quantity != ThresholdMargin::Quantity::unknown) {
    out.write(fmt::format("  threshold : {}\n", describe_threshold(threshold)));
  }
}

std::string verdict_line(const Comparison& comparison) {
  if (comparison.q) return fmt::format("Strongly similar,  Q= {:.2f}%", *comparison.q);
  return comparison.verdict == Similarity::weakly_similar ? "Weakly similar." : "Different.";
}

std::string reason_for(const QuorumMember& member) {
  if (!member.comparison) return member.refusal;
  const std::optional<double>& q = member.comparison->q;
  return fmt::format("{}{}", name_of(member.comparison->verdict),
                     q ? fmt::format(", Q= {:.2f}%", *q) : "");
}

}  // namespace

void print_text(OutputFile& out, const PairReport& report) {
  const Comparison& comparison = report.comparison;
  out.write(fmt::format("Result      : {}\n", verdict_line(comparison)));
  if (comparison.verdict != Similarity::strongly_similar) {
    for (const std::size_t side : {0, 1}) {
      const LoadedResult& result = *report.results[side];
      out.write(fmt::format("{}           : {} of {} signals matched, in {}\n", "AB"[side],
                            comparison.matched[side], result.count, result.path));
    }
  }
  for (const std::string& note : notes_on(report)) out.write("Note        : " + note + "\n");
  for (const Unmatched& unmatched : comparison.unmatched) print_unmatched(out, report, unmatched);
  const std::size_t unlisted = report.results[0]->count + report.results[1]->count -
                               comparison.matched[0] - comparison.matched[1] -
                               comparison.unmatched.size();
  if (unlisted > 0) out.write(fmt::format("\n... and {} more unmatched signals\n", unlisted));
}

void print_text(OutputFile& out, const Quorum& quorum) {
  for (std::size_t i = 0; i < quorum.members.size(); ++i) {
    const QuorumMember& member = quorum.members[i];
    const std::string reason = i == quorum.canonical ? "canonical" : reason_for(member);
    out.write(fmt::format("{:<12}: {}{}\n", name_of(member.standing), member.path,
                          reason.empty() ? "" : " (" + reason + ")"));
  }
  if (!quorum.canonical) out.write("No two results agree strongly: the workunit needs one more.\n");
}

}  // namespace starsieve
