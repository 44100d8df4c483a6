/* The chapter's mistakes, each beside its cure. */
#include <bitlane/bitlane.h>
#include <example.h>

static float element(const uint32_t *pairs, int i) {
    return bl_f16_to_f32((uint16_t)(pairs[i / 2] >> i % 2 * 16));
}

static void print_halves(const char *label, const uint32_t *pairs) {
    printf("%-12s", label);
    for (int i = 0; i < 8; i++)
        printf("%3g", element(pairs, i));
    putchar('\n');
}

static void print_int8(const char *label, uint32_t word) {
    printf("%-8s", label);
    for (int i = 0; i < 4; i++)
        printf("%3d", bl_sign_extend(word >> 8 * i, 8));
    putchar('\n');
}

static void borrow(void) {
    example_part("borrow");
    //! [borrow]
    const uint32_t bytes = 0x080D060B; // 11, 6, 13 and 8
    const uint32_t wrong = bytes - 0x08080808;
    const uint32_t right = ((bytes | 0x80808080) - 0x08080808) ^ 0x80808080;
    //! [borrow]
    print_int8("wrong:", wrong);
    print_int8("right:", right);
    EXPECT(wrong == 0x0004FE03 && right == 0x0005FE03);
}

static void order_and_sign(void) {
    example_part("order");
    //! [order]
    const uint32_t word = 0xB17805E3; // 3, -2, 5, 0, -8, 7, 1 and -5, as chapter 1 packs them
    uint32_t as_it_is[4], flipped[4], interleaved[4];
    bl_u4_to_f16x2(as_it_is, word, 8);
    bl_u4_to_f16x2(flipped, word ^ 0x88888888, 8);
    bl_u4_to_f16x2(interleaved, bl_interleave_nibbles(word ^ 0x88888888), 8);
    //! [order]
    print_halves("as_it_is:", as_it_is);
    print_halves("flipped:", flipped);
    print_halves("interleaved:", interleaved);
    EXPECT(element(as_it_is, 0) == -5 && element(flipped, 0) == 3 && element(flipped, 1) == -8);
    for (int i = 0; i < 8; i++)
        EXPECT(element(interleaved, i) == (float)bl_sign_extend(word >> 4 * i, 4));
}

static float to_f16(float x) {
    return bl_f16_to_f32(bl_f16_from_f32(x));
}

static void folded_scale(void) {
    example_part("folded");
    printf("weight   in two steps   folded\n");
    for (int nibble = 7; nibble <= 9; nibble++) {
        //! [folded]
        const float scale = to_f16(0.01f), marked = (float)(1024 + nibble);
        const float in_two_steps = to_f16((marked - 1032) * scale);
        const float folded = to_f16(marked * scale - to_f16(1032 * scale));
        //! [folded]
        printf("%6d %14.4f %8.4f\n", nibble - 8, in_two_steps, folded);
        EXPECT(in_two_steps == (float)(nibble - 8) * scale);
        EXPECT(bl_abs_f32(folded - in_two_steps) > scale / 6);
    }
}

static void byte_in_bf16(void) {
    example_part("bf16");
    for (uint16_t byte = 126; byte <= 130; byte++) {
        //! [bf16]
        const float value = bl_bf16_to_f32((uint16_t)(BL_MAGIC_BF16_BITS | byte)) - 128;
        //! [bf16]
        printf("%u gives %g\n", byte, value);
        EXPECT((value == byte) == (byte <= 128));
    }
}

static void selector(void) {
    example_part("selector");
    //! [selector]
    const uint32_t low = 0x13121110, high = 0x17161514, indices = 0x9A21;
    const uint32_t raw = bl_permute_bytes(low, high, indices);
    const uint32_t masked = bl_permute_bytes(low, high, indices & 0x7777);
    //! [selector]
    printf("raw:    0x%08x\nmasked: 0x%08x\n", raw, masked);
    EXPECT(raw == 0x00001211 && masked == 0x11121211);
}

int main(void) {
    borrow();
    order_and_sign();
    folded_scale();
    byte_in_bf16();
    selector();
    return 0;
}
