// Counting in bits makes every width the same problem. Side by side in a word, the later ones
// higher, the bytes that the pixel touches show it as one run of bits. What remains is the shift
// and mask of the first exercise.
//
// One wide load would be shorter, but for the last pixel it would read past the end of the row.
// Fast decoders do that all the same, and make it safe by padding their buffers.

#include "given.h"

enum { BITS = PARAM_BITS };

unsigned pixel_at(const uint8_t *row, size_t i) {
    const size_t start = i * BITS;
    const size_t first = start / 8;
    const size_t last = (start + BITS - 1) / 8;
    uint32_t window = 0;
    for (size_t byte = first; byte <= last; byte++)
        window |= (uint32_t)row[byte] << (byte - first) * 8;
    return window >> start % 8 & ((1U << BITS) - 1);
}
