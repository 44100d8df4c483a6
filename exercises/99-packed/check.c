#include <bitlane/packed.h>

#include <lab/kit/lab.h>

#include "model_packed.h"

static void expect_parts(const char *name, uint32_t actual, uint32_t expected, int bits) {
    lab_expect(name, &actual, &expected, (size_t)(32 / bits), lab_hex(bits));
}

Test(basics, 1_permutes_and_looks_up) {
    const uint32_t low = 0xB3229100, high = 0x77E655C4;
    const uint32_t table[4] = {0xA3A2A1A0, 0xA7A6A5A4, 0xABAAA9A8, 0xAFAEADAC};
    for (uint32_t i = 0; i < 16 * 8; i++) {
        const uint32_t selector = i % 16 << i / 16 * 4;
        lab_case("bl_permute_bytes(0x%08x, 0x%08x, 0x%04x)", low, high, selector);
        expect_parts("bytes", bl_permute_bytes(low, high, selector),
                     model_permute(low, high, selector), 8);
    }
    for (uint32_t i = 0; i < 16 * 8; i++) {
        const uint32_t indices = i % 16 << i / 16 * 4;
        lab_case("bl_lookup_nibbles(table, 0x%04x)", indices);
        lab_show("table", table, 16, LAB_BYTES);
        expect_parts("bytes", bl_lookup_nibbles(table, indices), model_lookup(table, indices), 8);
    }
    lab_case("bl_interleave_nibbles(0x76543210)");
    expect_parts("nibbles", bl_interleave_nibbles(0x76543210), 0x75316420, 4);
    lab_case("bl_deinterleave_nibbles(0x75316420)");
    expect_parts("nibbles", bl_deinterleave_nibbles(0x75316420), 0x76543210, 4);
}

Test(basics, 2_follows_a_truth_table) {
    for (uint32_t table = 0; table < 256; table++) {
        lab_case("bl_logic3(0xf0f0f0f0, 0xcccccccc, 0xaaaaaaaa, 0x%02x)", table);
        lab_expect_int(bl_logic3(0xF0F0F0F0, 0xCCCCCCCC, 0xAAAAAAAA, table), table * 0x01010101,
                       lab_hex(32));
    }
}

static void check_halves(void (*convert)(uint32_t *, uint32_t, int), const char *name, int bits,
                         bl_format format) {
    static const uint32_t words[] = {0x76543210, 0xFEDCBA98};
    const int count = 32 / bits;
    for (int zero_point = 0; zero_point <= 1 << bits; zero_point += 1 << (bits - 1))
        for (size_t w = 0; w < 2; w++) {
            lab_case("%s(pairs, 0x%08x, %d)", name, words[w], zero_point);
            uint32_t *pairs = lab_output((size_t)count / 2, lab_hex(32));
            convert(pairs, words[w], zero_point);
            float halves[8], expected[8];
            for (int i = 0; i < count; i++) {
                const uint32_t right =
                    model_integer_pair(format, words[w], bits, i / 2, zero_point);
                halves[i] = model_pair_value(format, pairs[i / 2], i % 2);
                expected[i] = model_pair_value(format, right, i % 2);
            }
            lab_expect("halves", halves, expected, (size_t)count, LAB_F32);
        }
}

Test(basics, 3_makes_halves) {
    check_halves(bl_u4_to_f16x2, "bl_u4_to_f16x2", 4, BL_F16);
    check_halves(bl_u4_to_bf16x2, "bl_u4_to_bf16x2", 4, BL_BF16);
    check_halves(bl_u8_to_f16x2, "bl_u8_to_f16x2", 8, BL_F16);
}
