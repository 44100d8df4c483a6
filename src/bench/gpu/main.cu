// Times the kernels beside cudaMemcpy, CUB, cuBLAS, ggml and their own simpler steps: all of the
// groups, or those that the arguments name.
#include "harness.h"
#include "results.h"

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>

// BITLANE_BENCH_SEED, or 1.
static unsigned chosen_seed(void) {
    const char *const text = getenv("BITLANE_BENCH_SEED");
    unsigned seed = 1;
    if (text && *text) {
        const std::from_chars_result read = std::from_chars(text, text + strlen(text), seed);
        require(read.ec == std::errc() && *read.ptr == '\0',
                "BITLANE_BENCH_SEED must be a whole number from 0 to 4294967295");
    }
    return seed;
}

int main(int argc, char **argv) {
    const std::set<std::string> all = {"chapters", "misaligned", "shapes", "matmul"};
    const std::set<std::string> named =
        argc > 1 ? std::set<std::string>(argv + 1, argv + argc) : all;
    for (const std::string &name : named)
        if (!all.count(name)) {
            fprintf(stderr, "usage: %s [chapters] [misaligned] [shapes] [matmul]\n", argv[0]);
            return 2;
        }
    const unsigned seed = chosen_seed();
    if (!open_gpu())
        return 0;
    // These three share groups in the results file, where a run replaces a whole group.
    if (named.count("chapters")) {
        bench_streams();
        bench_registers();
        bench_matvec();
    }
    if (named.count("misaligned"))
        bench_misaligned();
    if (named.count("shapes"))
        bench_shapes(seed);
    if (named.count("matmul"))
        bench_matmul();
    return bench_save();
}
