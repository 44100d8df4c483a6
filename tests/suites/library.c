/* What only libbitlane has: its choice of path, its threads, and its descriptions. */
#include "checks.h"
#include "expect.h"

#include <stdlib.h>

Test(library, takes_the_cpu_path_that_is_asked_for) {
    const char *const asked = getenv("BITLANE_CPU");
    if (!asked)
        cr_skip_test("BITLANE_CPU is not set");
    cr_assert_str_eq(bl_cpu_path(), asked);
}

/* Each test is a new process, so this is the library's first call. */
Test(library, takes_the_widest_cpu_path_by_default) {
    cr_assert_eq(unsetenv("BITLANE_CPU"), 0);
    bool has_simd = false;
#ifdef __x86_64__
    has_simd = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#endif
    cr_assert_eq(strcmp(bl_cpu_path(), "portable") != 0, has_simd, "it took %s", bl_cpu_path());
}

Test(library, every_format_has_an_oracle) {
    for (bl_format format = 0; bl_describe(format); format++)
        cr_expect(has_oracle(format),
                  "%s is only compared with its own reference functions: give it a model in "
                  "src/oracle/ and a row in tests/support/formats.c",
                  bl_describe(format)->name);
}

Test(library, describes_formats) {
    for (bl_format format = 0; (int)format < FORMAT_COUNT; format++) {
        const bl_format_info *const got = bl_describe(format);
        const bl_format_info want = *facts_of(format);
        cr_assert(got && strcmp(got->name, want.name) == 0 && got->kind == want.kind &&
                      got->bits == want.bits && got->is_signed == want.is_signed &&
                      got->block_elements == want.block_elements &&
                      got->block_bytes == want.block_bytes,
                  "the description of %s is wrong", want.name);

        for (size_t n = 0; n <= 2 * LONGEST_BLOCK; n++) {
            const size_t size = size_of((call){ENCODE, n, .format = format}, DST);
            EXPECT_INT(bl_encoded_size(n, format), n % (size_t)want.block_elements ? 0 : size,
                       "bl_encoded_size(%zu, %s)", n, want.name);
        }
    }
    EXPECT_INT(bl_encoded_size(((size_t)1 << 31) + 2, BL_I4), 1073741825, "2^31 + 2 of int4");
    EXPECT_HEX(bl_encoded_size((size_t)1 << 62, BL_E2M3), (size_t)3 << 60, "2^62 of e2m3");
    EXPECT_INT(bl_encoded_size(((size_t)1 << 63) + 1, BL_F16), 0, "2^63 + 1 of f16");
    EXPECT_INT(bl_encoded_size(SIZE_MAX - 31, BL_Q8_0), 0, "2^64 - 32 of q8_0");
    cr_assert(!bl_describe((bl_format)FORMAT_COUNT) && !bl_describe((bl_format)-1));
    EXPECT_INT(bl_encoded_size(32, (bl_format)FORMAT_COUNT), 0, "an unknown format");
}

/* The last is no status at all, and needs a sentence of its own too. */
Test(library, explains_each_status_differently) {
    for (int a = BL_OK; a <= BL_ERROR_LAUNCH + 1; a++) {
        const char *const text = bl_status_text((bl_status)a);
        cr_assert(text && *text, "status %d has no text", a);
        for (int b = BL_OK; b < a; b++)
            cr_assert_str_neq(text, bl_status_text((bl_status)b));
    }
    cr_assert_not_null(bl_status_text((bl_status)-1));
}

/* Threads start at 8 MiB read and written, and streaming stores past 32 MiB. */
Test(library, threads_and_streaming) {
    for (operation op = PACK; op < OPERATION_COUNT; op++)
        if (op != COPY_STRUCTS && op != MATMUL)
            check_moving(typical_call(op), 9000000);
    check_seeded((call){MATMUL, 4003, 256, .format = BL_Q8_0, .batch = 33});
    // Threads must not share a byte, though groups do.
    check_moving((call){ENCODE_SCALED, .row = 33, .format = BL_E2M3}, 9000000);
    check_seeded((call){ENCODE_SCALED, 2 * 2100001, 2100001, .format = BL_I4});
    check_moving((call){UNPACK, .field = bl_msb_first(bl_int(3))}, 9000000);
    check_moving((call){ENCODE, .format = BL_E2M3}, 9000000);
    check_moving((call){.op = COPY}, 35000000);
    check_moving((call){.op = ABSMAX_F64}, 35000000);
}
