// The regularised upper incomplete gamma function Q(a, x): the chance that noise sums to above x.
#pragma once

namespace starsieve {

// ln Q(a, x), for a > 0. It stays accurate where Q is far below the smallest double.
double log_gamma_q(double a, double x);

// The derivative of ln Q(a, x) by x, given its value there.
double log_gamma_q_slope(double a, double x, double log_q);

}  // namespace starsieve
