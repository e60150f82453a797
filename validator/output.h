// What the validator prints. Both forms stream, since a list can run to a million entries.
#pragma once

#include "formats/output_file.h"
#include "validator/explanation.h"
#include "validator/quorum.h"

namespace starsieve {

void print_text(OutputFile& out, const PairReport& report);
void print_text(OutputFile& out, const Quorum& quorum);

void print_json(OutputFile& out, const PairReport& report);
void print_json(OutputFile& out, const Quorum& quorum, Rules rules);
// `status` is "ok" for a result that passed --check, and "unusable" or "failed" with a message.
void print_json_status(OutputFile& out, std::string_view status, std::string_view message);

constexpr std::string_view name_of(Standing standing) {
  return standing == Standing::valid     ? "valid"
         : standing == Standing::invalid ? "invalid"
                                         : "inconclusive";
}

constexpr std::string_view name_of(Similarity verdict) {
  return verdict == Similarity::strongly_similar ? "strongly similar"
         : verdict == Similarity::weakly_similar ? "weakly similar"
                                                 : "different";
}

}  // namespace starsieve
