// A stack to switch to, with the sanitizers kept informed.
#pragma once

#include <boost/context/detail/fcontext.hpp>
#include <cstddef>
#include <optional>

#include "tests/emulator/runtime/mapping.h"
#include "tests/emulator/runtime/sanitizers.h"

namespace starsieve::emulator {

// Boost's own fiber class tells the sanitizers only if Boost itself was built for them.
class Fiber {
 public:
  // Stands for the calling thread's own stack.
  Fiber() : tsan_fiber_(with_tsan() ? __tsan_get_current_fiber() : nullptr) {}

  // `entry` never returns, and starts by calling arrive().
  Fiber(std::size_t bytes, void (*entry)(boost::context::detail::transfer_t))
      : stack_(std::in_place, bytes, 4096, Mapping::Fill::zeros),
        context_(boost::context::detail::make_fcontext(stack_->data() + bytes, bytes, entry)),
        bottom_(stack_->data()),
        bytes_(bytes),
        tsan_fiber_(with_tsan() ? __tsan_create_fiber(0) : nullptr) {}

  // Called on the running fiber. It returns when another switches back.
  void switch_to(Fiber& next) {
    constexpr unsigned kOrdersNothing = 1;
    void* fake_stack = nullptr;
    if (with_asan()) __sanitizer_start_switch_fiber(&fake_stack, next.bottom_, next.bytes_);
    if (with_tsan()) __tsan_switch_to_fiber(next.tsan_fiber_, kOrdersNothing);
    arrive(boost::context::detail::jump_fcontext(next.context_, this), fake_stack);
  }

  static void arrive(boost::context::detail::transfer_t transfer, void* fake_stack = nullptr) {
    Fiber& previous = *static_cast<Fiber*>(transfer.data);
    previous.context_ = transfer.fctx;
    if (with_asan()) {
      __sanitizer_finish_switch_fiber(fake_stack, &previous.bottom_, &previous.bytes_);
    }
  }

 private:
  std::optional<Mapping> stack_;
  boost::context::detail::fcontext_t context_ = nullptr;
  const void* bottom_ = nullptr;
  std::size_t bytes_ = 0;
  void* tsan_fiber_;
};

}  // namespace starsieve::emulator
