#include "engine/base/program.h"

#include <csignal>

namespace starsieve {

void start_program(int& /*argc*/, char**& /*argv*/) { std::signal(SIGXFSZ, SIG_IGN); }

}  // namespace starsieve
