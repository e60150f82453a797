// What every program does before anything else.
#pragma once

namespace starsieve {

// The first call of main. After it, on every system:
//  - the arguments are UTF-8, as std::filesystem::path takes and gives them, with wildcards
//  expanded;
//  - the standard streams pass bytes unchanged, and a terminal shows them as UTF-8;
//  - writing past a limit on the size of files is an error like any other, and no fatal signal.
void start_program(int& argc, char**& argv);

}  // namespace starsieve
