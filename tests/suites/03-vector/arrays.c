#include "trial.h"

/* Past 300 too, so that even the widest unrolled loop runs with every pair of misalignments. */
Test(vector, every_length) {
    check_every_length((call){COPY, .n = 300});
    if (backend != SIMULATOR)
        check_every_length((call){COPY, .n = 4200});
}

Test(vector, long_arrays) {
    check_long((call){.op = COPY});
}

/* The GPU's stages follow an array's place in a 32-byte sector. Each call has more than a tile. */
Test(vector, every_place_in_a_sector) {
    const call calls[] = {
        {COPY, .n = 17001},
        {PACK, 17001, .field = bl_int(3)},
        {UNPACK, 17001, .field = bl_int(7)},
        {TO_FIXED, 4301, .format = BL_I4, .scale = 3},
        {FROM_FIXED, 4301, .format = BL_I16, .scale = 3},
        {ENCODE, 4288, .format = BL_NVFP4},
        {DECODE, 4288, .format = BL_NVFP4},
        {DECODE, 4288, .format = BL_Q4_0},
        {ENCODE_SCALED, 131 * 129, 129, .format = BL_E2M3, .type = BL_REAL_BF16},
    };
    for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
        const call c = calls[i];
        const arrays a = seeded_arrays(c);
        for (size_t place = 0; place < 32; place += backend == SIMULATOR ? 5 : 1) {
            const size_t other = (place * 7 + 16) % 32;
            run_trial(c, a,
                      (placement){.offset = {other - other % alignment_of(c, DST),
                                             place - place % alignment_of(c, SRC)}});
        }
        free_arrays(a);
    }
}
