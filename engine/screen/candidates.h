// Putting a screen's list of candidates in order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/plan/plan.h"
#include "engine/screen/screen.h"

namespace starsieve {

// Throws ScreenFailure for a row that the batch does not have, or a NaN.
void refuse_impossible(const SearchPlan& plan, const Batch& batch,
                       std::span<const Candidate> candidates);

// Sorts by id, and makes one candidate of all that name the same row.
void sort_and_merge(std::vector<Candidate>& candidates);

std::vector<std::span<const Candidate>> split_by_step(std::span<const Candidate> sorted);

std::uint64_t count_rows(const SearchPlan& plan, std::span<const Candidate> candidates);

// A candidate for every row of each kind that the steps seek.
std::vector<Candidate> every_row(const SearchPlan& plan, const Batch& batch);

}  // namespace starsieve
