// The inline primitives need no library. This is valid C, C++ and CUDA.
#ifdef SINGLE_HEADER
#include "bitlane.h"
#else
#include <bitlane/bitlane.h>
#endif

int main(void) {
    uint8_t storage[3] = {0, 0, 0};
    const bl_ref second = bl_ref_at(storage, 1, bl_int(6)); // It straddles two bytes.
    bl_ref_set(second, bl_round_f32(-2.5f));                // Ties go to even.
    return bl_ref_get(second) == -2 && storage[0] == 0x80 && storage[1] == 0x0F ? 0 : 1;
}
