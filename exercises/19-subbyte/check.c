#include <bitlane/subbyte.h>

#include <lab/kit/lab.h>

// All 32 fields, the simplest first.
static bl_field nth_field(int i) {
    static const int widths[] = {4, 1, 2, 8, 3, 5, 6, 7};
    return (bl_field){widths[i % 8], i / 8 % 2, i / 16};
}

static lab_type type_of(bl_field field) {
    return (lab_type){field.bits, field.is_signed ? LAB_SIGNED : LAB_UNSIGNED, field.msb_first};
}

static const char *order_of(bl_field field) {
    return field.msb_first ? "most significant first" : "least significant first";
}

Test(basics, 1_sizes_and_signs) {
    for (int bits = 1; bits <= 8; bits++)
        for (size_t i = 0; i < 200; i++) {
            const size_t n = i < 40 ? i : (size_t)lab_pattern(i - 40, 64);
            lab_case("bl_packed_size(%zu, bl_uint(%d))", n, bits);
            lab_expect_int((int64_t)bl_packed_size(n, bl_uint(bits)),
                           (int64_t)(((unsigned __int128)n * (unsigned)bits + 7) / 8), LAB_U8);
        }
    for (int bits = 1; bits <= 8; bits++)
        for (uint32_t raw = 0; raw < 512; raw++) {
            lab_case("bl_sign_extend(0x%x, %d)", raw, bits);
            lab_expect_int(bl_sign_extend(raw, bits), lab_get(&raw, 0, lab_int(bits)), LAB_I8);
        }
}

Test(basics, 2_moves) {
    static const uint8_t bytes[64];
    for (int i = 0; i < 8; i++)
        for (int step = 0; step < 40; step++) {
            const bl_const_ref from = {bytes + 32, 0, nth_field(i)};
            const int offset = step % 2 ? (step + 1) / 2 : -step / 2;
            const int target = 32 * 8 + offset * from.field.bits;
            lab_case("bl_const_ref_add({byte 32, bit 0, %d bits}, %d)", from.field.bits, offset);
            const bl_const_ref to = bl_const_ref_add(from, offset);
            lab_expect("{byte, bit}", (int[]){(int)(to.byte - bytes), to.bit},
                       (int[]){target / 8, target % 8}, 2, LAB_I32);
            lab_case("bl_const_ref_distance over %d elements of %d bits", offset, from.field.bits);
            lab_expect_int(bl_const_ref_distance(from, to), offset, LAB_I8);
        }
}

Test(basics, 3_gets) {
    uint8_t bytes[8];
    for (int f = 0; f < 32; f++)
        for (int i = 0; i < 8; i++) {
            const bl_field field = nth_field(f);
            lab_random_bytes(bytes, sizeof bytes);
            lab_case("bl_const_ref_get(element %d), %d bits, %s", i, field.bits, order_of(field));
            const void *array = lab_input("array", bytes, (size_t)i + 1, type_of(field));
            lab_expect_int(bl_const_ref_get(bl_const_ref_at(array, i, field)),
                           lab_get(bytes, (size_t)i, type_of(field)), type_of(field));
        }
}

Test(basics, 4_sets) {
    uint8_t bytes[8];
    for (int f = 0; f < 32; f++)
        for (int i = 0; i < 8; i++) {
            const bl_field field = nth_field(f);
            lab_random_bytes(bytes, sizeof bytes);
            const int value = (int)lab_get(bytes, (size_t)(i + 1) % 8, type_of(field));
            lab_case("bl_ref_set(element %d, %d), %d bits, %s", i, value, field.bits,
                     order_of(field));
            void *array = lab_input("before", bytes, 8, type_of(field));
            bl_ref_set(bl_ref_at(array, i, field), value);
            lab_put(bytes, (size_t)i, type_of(field), value);
            lab_expect("array", array, bytes, 8, type_of(field));
        }
}
