// No instruction stores two bits, so a write is a read, a change and a write of the whole byte: a
// mask clears the old base, and an OR drops the new one into the hole.
//
// Filling from the top changes only the shift, which counts down from 6 and not up from 0.

#include "given.h"

#include <string.h>

void set_base(uint8_t *genome, size_t i, char base) {
    const char *const letters = "PARAM_CODES";
    const int code = (int)(strchr(letters, base) - letters);
    const int shift = 6 - (int)(i % 4) * 2;
    genome[i / 4] = (uint8_t)((genome[i / 4] & ~(3 << shift)) | code << shift);
}
