/* Arrays too large for the quick run. */
#include "checks.h"

/* Where a 32-bit index or bit offset would wrap. */
Test(huge, past_four_billion_elements) {
    check_huge((call){PACK, .field = bl_int(4)});
    check_huge((call){UNPACK, .field = bl_msb_first(bl_int(3))});
    check_huge((call){.op = COPY});
    check_huge((call){TO_FIXED, .format = BL_I4, .scale = 3});
    check_huge((call){ENCODE, .format = BL_Q4_0});
    check_huge((call){.op = ABSMAX_F32});
    check_huge((call){MATVEC, .row = 4096, .format = BL_Q8_0});
    check_huge((call){ENCODE_SCALED, .row = WHOLE_ARRAY, .format = BL_I4, .type = BL_REAL_BF16});
    if (backend == GPU) { // Milliseconds there, and many seconds on a CPU.
        check_huge((call){COPY_STRUCTS, .row = 16});
        check_huge((call){FROM_FIXED, .format = BL_I8, .scale = 3});
        check_huge((call){.op = SUM_F32});
        check_huge((call){DECODE, .format = BL_Q8_0});
        check_huge((call){ENCODE, .format = BL_E2M3});
        check_huge((call){DECODE, .format = BL_F16});
        check_huge((call){ENCODE_SCALED, .row = 128, .format = BL_E4M3, .type = BL_REAL_BF16});
        check_huge((call){DECODE_SCALED, .row = 128, .format = BL_I8, .type = BL_REAL_F16});
        check_huge((call){DECODE_SCALED, .row = WHOLE_ARRAY, .format = BL_E2M3});
    }
}

/* Past the cache the CPU streams its stores, and a GPU's threads may each take several turns. */
static void check_past_the_cache(call c) {
    if (!is_product(c))
        check_moving(c, 35000000);
}

Test(huge, larger_than_the_cache) {
    for_each_function_and_format(check_past_the_cache);
    for (int bits = 1; bits <= 8; bits++) {
        check_past_the_cache((call){PACK, .field = {bits, false, bits % 2 == 0}});
        check_past_the_cache((call){UNPACK, .field = {bits, true, bits % 2 != 0}});
    }
}
