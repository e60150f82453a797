// A quantiser that treats I and Q alike turns tones at a, b and c from the centre into tones at
// l·a + m·b + n·c, where l + m + n leaves 1 when divided by 4: -3a, 5a, 2a - b, -2a - b, a + b - c.
#include "sources/survey/distortion.h"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <span>

namespace starsieve::survey {
namespace {

// A quantiser bends only a tone that rivals the noise of its whole band.
constexpr double kBendingShare = 0.01;
// Bounds on the work.
constexpr std::size_t kMostBent = 3;
constexpr std::size_t kMostMixed = 16;
constexpr int kHighestHarmonic = 63;
constexpr int kHighestOfSecond = 15;
constexpr double kFaintestProduct = 0.05;  // snr
// Tones in even steps of frequency and drift lie on each other's products. So unless the receiver
// is seen to be overloaded, only products of low order count, and only if they are very faint.
constexpr int kMildOrder = 3;
constexpr double kMildShare = 1e-3;
// An offset, or unequal gains of I and Q, gives every other sum too, but fainter.
constexpr double kLopsidedShare = 0.01;
constexpr double kMostChance = 0.02;  // that a real tone lies on one of the products tried for it

struct Term {
  int times;
  const Detection* tone;
};

class Products {
 public:
  Products(const Sampling& sampling, bool overloaded)
      : sampling_(sampling), overloaded_(overloaded) {}

  // A real tone, which is no louder than those before it.
  void add_parent(const Detection& tone) {
    const bool bent = tone.snr >= kBendingShare * sampling_.rate && bent_.size() < kMostBent;
    if ((!bent && bent_.empty()) || parents_++ >= kMostMixed) return;
    for (std::size_t i = 0; i < bent_.size(); ++i) {
      add_pairs(*bent_[i], tone, bent ? kHighestOfSecond : 1);
      for (std::size_t j = 0; j < i; ++j) {
        for (const auto& [l, m] : {std::pair(1, 1), {1, -1}, {-1, 1}, {-1, -1}}) {
          add({{-l * m, &tone}, {l, bent_[i]}, {m, bent_[j]}});
        }
      }
    }
    if (bent) add_harmonics(*bent_.emplace_back(&tone));
    std::ranges::stable_sort(products_, {}, &Product::order);
  }

  // The simplest product that the tone is, unless so many run parallel to it that one was bound to.
  const Ghost* explain(const Detection& tone) const {
    double chance = 0;
    for (const auto& [order, ghost] : products_) {
      if (tone.snr > ghost.most_snr) continue;
      if (is_ghost(tone, ghost)) return &ghost;
      const double reach = reach_of(tone, ghost);
      const double parting = std::abs(tone.line.drift - ghost.line.drift) * tone.duration();
      if (!tone.drift_measured || parting <= 2 * reach) chance += 2 * reach / sampling_.rate;
      if (chance > kMostChance) break;
    }
    return nullptr;
  }

 private:
  struct Product {
    int order;
    Ghost ghost;
  };

  void add_harmonics(const Detection& tone) {
    for (int times = -kHighestHarmonic; times <= kHighestHarmonic; ++times) {
      if (times != 0 && times != 1) add({{times, &tone}});
    }
  }

  void add_pairs(const Detection& louder, const Detection& tone, int highest) {
    for (int n = -highest; n <= highest; ++n) {
      for (int m = -kHighestHarmonic; m <= kHighestHarmonic; ++m) {
        if (n != 0 && m != 0) add({{n, &tone}, {m, &louder}});
      }
    }
  }

  // Noise that is stronger than a tone smooths the quantiser, and the high orders most.
  double smoothing(const Detection& tone, int order) const {
    return std::pow(std::min(2 * tone.snr / sampling_.rate, 1.0), order);
  }

  // The first term is the faintest. Its n-th harmonic has 1 / n² of it if only the sign is kept.
  void add(std::initializer_list<Term> terms) {
    constexpr double kSpare = 2;
    const auto [n, faintest] = *terms.begin();
    const bool harmonic = terms.size() == 1;
    int order = std::abs(n);
    int sum = n;
    Ghost ghost =
        multiple_of(*faintest, sampling_, n, harmonic ? "a harmonic" : "an intermodulation product",
                    kSpare * faintest->snr / (n * n) * smoothing(*faintest, order - 1));
    for (const auto& [times, tone] : std::span(terms).subspan(1)) {
      order += std::abs(times);
      sum += times;
      ghost.line.freq += times * (tone->line.freq_at(ghost.line.time) - sampling_.centre);
      ghost.line.drift += times * tone->line.drift;
      ghost.blur += std::abs(times) * blur_of(*tone);
      ghost.most_snr *= smoothing(*tone, std::abs(times));
    }
    const bool symmetric = (sum & 3) == 1;
    if (!overloaded_ && !(symmetric && harmonic)) {
      ghost.most_snr *= order <= kMildOrder && (symmetric || harmonic) ? kMildShare : 0;
    } else if (!symmetric) {
      ghost.most_snr *= kLopsidedShare;
    }
    if (ghost.most_snr >= kFaintestProduct) products_.push_back({order, ghost});
  }

  Sampling sampling_;
  bool overloaded_;
  std::size_t parents_ = 0;
  Tones bent_;
  std::vector<Product> products_;
};

bool shows_overload(const Tones& tones, const Sampling& sampling) {
  const Detection& loudest = *tones.front();
  return std::ranges::any_of(std::array{-3, 5}, [&](int times) {
    const Ghost harmonic = multiple_of(loudest, sampling, times, "", loudest.snr / 2);
    return std::ranges::any_of(tones, [&](auto* tone) { return is_ghost(*tone, harmonic); });
  });
}

}  // namespace

std::vector<std::pair<const Detection*, Ghost>> find_distortion(const Tones& tones,
                                                                const Sampling& sampling,
                                                                bool coarse) {
  std::vector<std::pair<const Detection*, Ghost>> found;
  Products products(sampling, coarse || shows_overload(tones, sampling));
  for (const Detection* tone : tones) {
    if (const Ghost* ghost = products.explain(*tone)) {
      found.emplace_back(tone, *ghost);
    } else {
      products.add_parent(*tone);
    }
  }
  return found;
}

}  // namespace starsieve::survey
