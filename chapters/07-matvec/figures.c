/* The chapter's bit diagrams. */
#include <bitlane/blocks.h>
#include <example.h>

static draw_figure figure;

static void halves(void) {
    const float x = 0.1f;
    const uint16_t f16 = bl_f16_from_f32(x);
    const uint16_t bf16 = bl_bf16_from_f32(x);
    EXPECT(f16 == 0x2E66 && bf16 == 0x3DCD);
    draw_begin(&figure, "0.1 as a float, with 8 bits of exponent and 23 of mantissa; as an f16, "
                        "with 5 and 10; and as a bf16, with 8 and 7.");
    draw_row *row = draw_bits(&figure, bl_f32_bits(x), 32, "f32");
    draw_float_fields(row, 8, 23);
    draw_note(row, "= %.9f", x);
    row = draw_bits(&figure, f16, 16, "f16");
    draw_float_fields(row, 5, 10);
    draw_note(row, "= %.9f", bl_f16_to_f32(f16));
    row = draw_bits(&figure, bf16, 16, "bf16");
    draw_float_fields(row, 8, 7);
    draw_note(row, "= %.9f", bl_bf16_to_f32(bf16));
    example_figure("halves", &figure);
}

static void block(void) {
    const float x[BL_BLOCK] = {[0] = -2, [1] = 0.8f, [16] = 1.3f};
    bl_q4_0 q4;
    float back[BL_BLOCK];
    bl_q4_0_encode(&q4, x);
    bl_q4_0_decode(back, &q4);
    EXPECT(memcmp(&q4, "\x00\x34\xd0\x8b\x88", 5) == 0 && back[1] == 0.75f && back[16] == 1.25f);
    draw_begin(&figure, "A Q4_0 block is 00 34, the scale 0.25, then d0, 8b, and 88 fourteen "
                        "times. Its third byte holds elements 0 and 16, and its fourth 1 and 17.");
    draw_row *row = draw_hex(&figure, &q4, sizeof q4, "the block");
    draw_field(row, 0, 2, DRAW_ORANGE, "scale");
    draw_field(row, 2, 16, DRAW_BLUE, "32 nibbles");
    row = draw_memory(&figure, &q4, 4, "its first bytes");
    draw_field(row, 0, 16, DRAW_ORANGE, "%g as an f16", bl_block_step(q4.scale));
    for (int j = 0; j < 2; j++) {
        draw_field(row, 16 + 8 * j, 4, DRAW_BLUE, "w[%d]", j);
        draw_field(row, 20 + 8 * j, 4, DRAW_GREEN, "w[%d]", j + 16);
    }
    example_figure("block", &figure);
}

static void draw_nibbles(const char *label, uint32_t word, int low_first, int high_first) {
    draw_row *row = draw_bits(&figure, word, 32, "%s", label);
    for (int j = 0; j < 4; j++) {
        draw_field(row, 8 * j, 4, low_first ? DRAW_GREEN : DRAW_BLUE, "w[%d]", low_first + j);
        if (high_first)
            draw_field(row, 8 * j + 4, 4, DRAW_GREEN, "w[%d]", high_first + j);
    }
}

static void nibbles(void) {
    const float w[BL_BLOCK] = {-8, 3, -1, 6, [16] = 5, -4, 2, 7};
    bl_q4_0 q4;
    uint32_t word;
    bl_q4_0_encode(&q4, w);
    bl_lyse(&word, q4.q, sizeof word);
    EXPECT((word & 0x0F0F0F0F) == 0x0E070B00 && (word >> 4 & 0x0F0F0F0F) == 0x0F0A040D);
    draw_begin(&figure, "One word of a Q4_0 block. A mask leaves weights 0 to 3, a byte each. A "
                        "shift and a mask leave weights 16 to 19.");
    draw_nibbles("word", word, 0, 16);
    draw_nibbles("mask", word & 0x0F0F0F0F, 0, 0);
    draw_nibbles("shift and mask", word >> 4 & 0x0F0F0F0F, 16, 0);
    example_figure("nibbles", &figure);
}

int main(void) {
    halves();
    block();
    nibbles();
    return 0;
}
