// Each word of the payload is the top of one aligned word and the bottom of the next. Side by side
// in 64 bits, the later one higher, they need one shift: a funnel shift.
//
// An aligned payload is the case to watch. Its last word has no next one to read. And the form
// with two 32-bit shifts, low >> s | high << (32 - s), would shift by 32, which is undefined.

#include "given.h"

void strip_header(uint32_t *payload, const uint32_t *frame, size_t header, size_t n) {
    const uint32_t *const first = frame + header / 4;
    const size_t shift = header % 4 * 8;
    for (size_t i = 0; i < n; i++) {
        const uint64_t low = first[i];
        const uint64_t high = shift ? first[i + 1] : 0;
        payload[i] = (uint32_t)((high << 32 | low) >> shift);
    }
}
