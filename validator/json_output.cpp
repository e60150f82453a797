#include <fmt/core.h>

#include <cmath>

#include "formats/text.h"
#include "validator/output.h"

namespace starsieve {
namespace {

constexpr std::string_view kJsonOpening = R"({"format": 1)";

template <typename Real>
std::string json_number(Real value) {
  return std::isfinite(value) ? fmt::format("{}", value) : "null";
}

std::string json_q(const Comparison& comparison) {
  return comparison.q ? json_number(*comparison.q) : "null";
}

std::string json_rules(Rules rules) {
  return json_string(rules == Rules::strict ? "strict" : "classic");
}

// Adds an item to a list whose bracket has been written.
void add_item(std::string& list, const std::string& item) {
  list += list.ends_with('[') ? item : ", " + item;
}

std::string json_signal(const SignalGroup& group, std::uint32_t signal) {
  std::string json = fmt::format(R"({{"number": {})", group.origins[signal].number);
  for (const std::string_view field : kIdentifyingFields) {
    json += fmt::format(R"(, "{}": {})", field,
                        json_number(value_named(group.kind, group.points[signal], field)));
  }
  return json + '}';
}

std::string json_threshold(const ThresholdMargin& threshold) {
  if (threshold.quantity == ThresholdMargin::Quantity::unknown) return "null";
  return fmt::format(R"({{"quantity": "{}", "value": {}, "threshold": {}, "margin": {}}})",
                     threshold.name(), json_number(threshold.value),
                     json_number(threshold.threshold), json_number(threshold.margin()));
}

std::string json_unmatched(const PairReport& report, const Unmatched& unmatched) {
  const auto [group, other_group, failed] = explain(report, unmatched);
  std::string fields = "[";
  for (const FailedField& field : failed) {
    add_item(fields,
             fmt::format(R"({{"field": "{}", "value": {}, "nearest": {}, "tolerances": {}}})",
                         field.name, json_number(field.value), json_number(field.nearest_value),
                         field.share > 0 ? json_number(field.share) : "null"));
  }
  return fmt::format(
      R"({{"result": {}, "kind": "{}", "signal": {}, "nearest": {}, "failed": {}], "threshold": {}}})",
      unmatched.side, group.name(), json_signal(group, unmatched.signal),
      unmatched.nearest ? json_signal(other_group, *unmatched.nearest) : "null", fields,
      json_threshold(group.origins[unmatched.signal].threshold));
}

}  // namespace

void print_json(OutputFile& out, const PairReport& report) {
  const Comparison& comparison = report.comparison;
  std::string results = "[";
  for (const std::size_t side : {0, 1}) {
    const LoadedResult& result = *report.results[side];
    add_item(results, fmt::format(R"({{"path": {}, "signals": {}, "matched": {}, "overflow": {}}})",
                                  json_string(result.path), result.count, comparison.matched[side],
                                  result.info.overflowed));
  }
  std::string notes = "[";
  for (const std::string& note : notes_on(report)) add_item(notes, json_string(note));
  out.write(fmt::format(R"({}, "status": "ok", "rules": {}, "verdict": "{}", "q": {},)",
                        kJsonOpening, json_rules(report.rules), name_of(comparison.verdict),
                        json_q(comparison)));
  out.write(
      fmt::format("\n \"results\": {}],\n \"notes\": {}],\n \"unmatched\": [", results, notes));
  for (const Unmatched& unmatched : comparison.unmatched) {
    out.write(&unmatched == comparison.unmatched.data() ? "\n  " : ",\n  ");
    out.write(json_unmatched(report, unmatched));
  }
  out.write("]}\n");
}

void print_json(OutputFile& out, const Quorum& quorum, Rules rules) {
  out.write(
      fmt::format(R"({}, "status": "ok", "rules": {}, "canonical": {}, "results": [)", kJsonOpening,
                  json_rules(rules),
                  quorum.canonical ? json_string(quorum.members[*quorum.canonical].path) : "null"));
  for (std::size_t i = 0; i < quorum.members.size(); ++i) {
    const QuorumMember& member = quorum.members[i];
    const std::optional<Comparison>& comparison = member.comparison;
    out.write(i == 0 ? "\n " : ",\n ");
    out.write(fmt::format(
        R"({{"path": {}, "standing": "{}", "canonical": {}, "verdict": {}, "q": {}, "refusal": {}}})",
        json_string(member.path), name_of(member.standing), i == quorum.canonical,
        comparison ? json_string(name_of(comparison->verdict)) : "null",
        comparison ? json_q(*comparison) : "null",
        member.refusal.empty() ? "null" : json_string(member.refusal)));
  }
  out.write("]}\n");
}

void print_json_status(OutputFile& out, std::string_view status, std::string_view message) {
  out.write(fmt::format("{}, \"status\": \"{}\", \"message\": {}}}\n", kJsonOpening, status,
                        json_string(message)));
}

}  // namespace starsieve
