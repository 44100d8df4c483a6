// A peer's library is loaded when the benchmark runs, so that building needs neither it nor its
// headers.
#ifndef BITLANE_BENCH_GPU_LIBRARY_H
#define BITLANE_BENCH_GPU_LIBRARY_H

#include "harness.h"

#include <dlfcn.h>

// Calls one of its functions. The arguments must have exactly the parameters' types.
template <typename Result, typename... Arguments>
Result call_in(void *library, const char *name, Arguments... arguments) {
    void *const function = dlsym(library, name);
    require(function != nullptr, dlerror());
    return ((Result(*)(Arguments...))function)(arguments...);
}

#endif
