// The inverse of the small matrices that least-squares taps come from.
#pragma once

#include <vector>

namespace starsieve {

// Of a positive definite matrix, row by row, which needs no pivoting.
inline std::vector<double> inverse_of(std::vector<double> matrix, int size) {
  for (int pivot = 0; pivot < size; ++pivot) {
    double* pivot_row = &matrix[pivot * size];
    const double scale = 1 / pivot_row[pivot];
    pivot_row[pivot] = 1;
    for (int j = 0; j < size; ++j) pivot_row[j] *= scale;
    for (int i = 0; i < size; ++i) {
      if (i == pivot) continue;
      const double factor = matrix[i * size + pivot];
      matrix[i * size + pivot] = 0;
      for (int j = 0; j < size; ++j) matrix[i * size + j] -= factor * pivot_row[j];
    }
  }
  return matrix;
}

}  // namespace starsieve
