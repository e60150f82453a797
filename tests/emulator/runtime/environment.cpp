#include "tests/emulator/runtime/environment.h"

#include <charconv>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

#include "tests/emulator/device/launch.h"

namespace starsieve::emulator {
namespace {

constexpr std::pair<std::string_view, Fault> kFaultNames[] = {
    {"none", Fault::none},
    {"wrong_peaks", Fault::wrong_peaks},
    {"nan", Fault::nan},
    {"zeros", Fault::zeros},
    {"nothing", Fault::nothing},
    {"blank_shared", Fault::blank_shared},
    {"out_of_memory", Fault::out_of_memory},
    {"lost", Fault::lost},
    {"busy", Fault::busy},
    {"no_driver", Fault::no_driver},
    {"old_driver", Fault::old_driver},
    {"unsupported", Fault::unsupported},
    {"no_cufft", Fault::no_cufft}};

std::string_view variable(const std::string& name) {
  const char* value = std::getenv(("STARSIEVE_EMULATOR_" + name).c_str());
  return value == nullptr ? "" : value;
}

[[noreturn]] void refuse(std::string_view text, const char* wanted) {
  die("'%s' in a STARSIEVE_EMULATOR_ variable is not %s", std::string(text).c_str(), wanted);
}

// Returns what comes before the separator, and leaves the rest.
std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view head = text.substr(0, text.find(separator));
  text.remove_prefix(head.size() < text.size() ? head.size() + 1 : head.size());
  return head;
}

template <typename Number>
void read_number(std::string_view text, Number& number) {
  if (text.empty()) return;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  if (error != std::errc() || end != text.end()) refuse(text, "a number");
}

std::vector<Card> parse_cards(std::string_view text) {
  std::vector<Card> cards;
  while (!text.empty() && text != "none") {
    std::string_view card = take_until(text, ',');
    read_number(take_until(card, ':'), cards.emplace_back().capability);
    read_number(card, cards.back().memory_mb);
  }
  return cards;
}

Fault parse_fault(std::string_view text) {
  for (const auto& [name, fault] : kFaultNames) {
    if (name == text) return fault;
  }
  refuse(text, "a fault");
}

}  // namespace

Machine machine_from_environment() {
  Machine machine;
  if (const auto cards = variable("CARDS"); !cards.empty()) machine.cards = parse_cards(cards);
  if (auto fault = variable("FAULT"); !fault.empty()) {
    machine.fault = parse_fault(take_until(fault, '@'));
    read_number(fault, machine.fault_from_launch);
  }
  if (const auto card = variable("FAULTY_CARD"); !card.empty())
    read_number(card, machine.faulty_card.emplace());
  read_number(variable("DRIVER"), machine.driver_version);
  read_number(variable("SEED"), machine.seed);
  int skip = 0;
  read_number(variable("SKIP_BODIES"), skip);
  machine.skip_bodies = skip != 0;
  return machine;
}

void write_counters_if_asked(const Counters& counters) {
  const std::string path(variable("COUNTERS"));
  if (path.empty()) return;
  std::FILE* file = std::fopen(path.c_str(), "w");
  if (file == nullptr) die("cannot write %s", path.c_str());
  const std::pair<const char*, std::uint64_t> totals[] = {
      {"launches", counters.launches},
      {"transforms", counters.transforms},
      {"plans", counters.plans},
      {"allocations", counters.allocations},
      {"threads", counters.threads},
      {"waits", counters.waits},
      {"spinning_waits", counters.spinning_waits},
      {"bytes_to_device", counters.bytes_to_device},
      {"bytes_to_host", counters.bytes_to_host},
      {"device_bytes", counters.device_bytes},
      {"peak_device_bytes", counters.peak_device_bytes}};
  std::fputs("{\n", file);
  for (const auto& [name, total] : totals)
    std::fprintf(file, " \"%s\": %" PRIu64 ",\n", name, total);
  std::fputs(" \"launches_by_card\": {", file);
  const char* separator = "";
  for (const auto& [card, launches] : counters.launches_by_card) {
    std::fprintf(file, "%s\"%d\": %" PRIu64, std::exchange(separator, ", "), card, launches);
  }
  std::fputs("},\n \"by_kernel\": [", file);
  separator = "\n";
  for (const LaunchCount& count : counters.by_kernel) {
    std::fprintf(file,
                 R"(%s  {"kernel": "%s", "range": "%s", "threads_each": %)" PRIu64
                 R"(, "launches": %)" PRIu64 "}",
                 std::exchange(separator, ",\n"), count.kernel.c_str(), count.range.c_str(),
                 count.threads_each, count.launches);
  }
  std::fputs("]\n}\n", file);
  if (std::fclose(file) != 0) die("cannot write %s", path.c_str());
}

}  // namespace starsieve::emulator
