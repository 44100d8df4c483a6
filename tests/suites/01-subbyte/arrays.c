#include "checks.h"
#include "model_stream.h"
#include "vectors.h"

static void check_both_ways(bl_field field, size_t n, const void *values, const void *packed) {
    check_output((call){PACK, n, .field = field}, values, NULL, packed);
    check_output((call){UNPACK, n, .field = field}, packed, NULL, values);
}

static void check_recorded_rows(void) {
    table t;
    for (table_open(&t, "pack.txt"); table_next(&t);) {
        bl_field field;
        field.bits = table_int(&t);
        field.is_signed = table_int(&t);
        field.msb_first = strcmp(table_word(&t), "msb") == 0;
        const size_t n = (size_t)table_int(&t);
        uint8_t values[256];
        uint8_t packed[256];
        cr_assert_leq(n, sizeof values);
        for (size_t i = 0; i < n; i++)
            values[i] = (uint8_t)table_int(&t);
        cr_assert_eq(table_bytes(&t, packed, sizeof packed), bl_packed_size(n, field));
        check_both_ways(field, n, values, packed);
    }
    cr_assert_eq(t.rows, 480);
}

Test(subbyte, known_answers) {
    // An odd count keeps its tail, and leaves no junk in the spare bits.
    check_both_ways(bl_int(4), 3, (int8_t[]){3, -2, 5}, "\xe3\x05");
    // A negative low nibble does not smear into the high one.
    check_both_ways(bl_int(4), 2, (int8_t[]){2, -3}, "\xd2");
    check_both_ways(bl_int(4), 2, (int8_t[]){-3, 2}, "\x2d");
    check_both_ways(bl_int(6), 6, (int8_t[]){1, 2, 3, 4, 5, -3}, "\x81\x30\x10\x45\x0f");
    check_recorded_rows();
}

Test(subbyte, every_length) {
    for (int i = 0; i < FIELD_COUNT; i++) {
        check_every_length((call){PACK, 300, .field = nth_field(i)});
        check_every_length((call){UNPACK, 300, .field = nth_field(i)});
    }
}

Test(subbyte, long_arrays) {
    for (int i = 0; i < FIELD_COUNT; i++) {
        check_long((call){PACK, .field = nth_field(i)});
        check_long((call){UNPACK, .field = nth_field(i)});
    }
}
