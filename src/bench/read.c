// The least that any operation must do: read its input. This loop is compiled for this very CPU.
#include "harness.h"

static volatile uint64_t seen;

// One core reads faster from several places at once, but how many is best depends on the CPU.
void bare_read(const void *src, size_t bytes, size_t places) {
    typedef uint64_t half_line __attribute__((vector_size(32), may_alias));
    const half_line *const halves = src;
    const size_t lines = (bytes / 64 / places - 1) | 1; // Odd, to spread the places over the cache.
    half_line all = {0};
    for (size_t line = 0; line < lines; line++)
        for (size_t at = line; at < places * lines; at += lines)
            all |= halves[2 * at] | halves[2 * at + 1];
    seen = all[0] | all[1] | all[2] | all[3];
}
