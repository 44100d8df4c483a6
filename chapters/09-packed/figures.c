/* The chapter's diagrams of words, truth tables and tiles. */
#include <bitlane/bitlane.h>
#include <example.h>

/* The weights 3, -2, 5, 0, -8, 7, 1 and -5, each with 8 added, from the low end. */
static const uint32_t WEIGHTS = 0x39F08D6B;

static draw_figure figure;

static float half_of(uint32_t pair, int half) {
    return bl_f16_to_f32((uint16_t)(pair >> 16 * half));
}

static void three_readings(void) {
    const uint32_t word = bl_f16x2_from_f32(3, -2.5f);
    EXPECT(word == 0xC1004200);
    draw_begin(&figure, "The word C1004200 as a pair of f16, which are 3 and -2.5, as four signed "
                        "bytes, and as eight nibbles.");
    draw_row *row = draw_bits(&figure, word, 32, "two f16");
    for (int i = 0; i < 2; i++)
        draw_field(row, 16 * i, 16, draw_nth_colour(i), "%g", half_of(word, i));
    row = draw_bits(&figure, word, 32, "four int8");
    for (int i = 0; i < 4; i++)
        draw_field(row, 8 * i, 8, draw_nth_colour(i % 2), "%d", bl_sign_extend(word >> 8 * i, 8));
    row = draw_bits(&figure, word, 32, "eight nibbles");
    for (int i = 0; i < 8; i++)
        draw_field(row, 4 * i, 4, draw_nth_colour(i % 2), "%u", word >> 4 * i & 15);
    example_figure("readings", &figure);
}

static void magic(void) {
    draw_begin(&figure, "1024 as an f16 has a mantissa of zero. With the nibble 11 in its last "
                        "four bits it is 1035, and with that in the next four it is 1200.");
    const uint32_t mantissas[] = {0, 11, 11 << 4};
    for (int i = 0; i < 3; i++) {
        const uint32_t bits = BL_MAGIC_F16_BITS | mantissas[i];
        draw_row *row = draw_bits(&figure, bits, 16, "0x%04X", bits);
        if (i == 0)
            draw_float_fields(row, 5, 10);
        else
            draw_field(row, 4 * (i - 1), 4, DRAW_GREEN, "11");
        draw_note(row, "= %g", half_of(bits, 0));
        EXPECT(half_of(bits, 0) == (float)(1024 + mantissas[i]));
    }
    example_figure("magic", &figure);
}

static void first_pair(void) {
    const uint32_t marked = bl_select_bits(0x000F000F, WEIGHTS, BL_MAGIC_F16_BITS * 0x10001);
    uint32_t pairs[4];
    bl_u4_to_f16x2(pairs, WEIGHTS, 8);
    EXPECT(half_of(pairs[0], 0) == 3 && half_of(pairs[0], 1) == -8);
    draw_begin(&figure, "Nibbles 0 and 4 of a word are 11 and 0. Under the magic number they are "
                        "1035 and 1024, and less 1032 they are 3 and -8.");
    draw_row *row = draw_bits(&figure, WEIGHTS, 32, "the nibbles");
    for (int i = 0; i < 8; i++)
        draw_field(row, 4 * i, 4, i % 4 ? DRAW_GREY : draw_nth_colour(i / 4), "%u",
                   WEIGHTS >> 4 * i & 15);
    draw_row *const between = draw_bits(&figure, marked, 32, "with 1024");
    row = draw_bits(&figure, pairs[0], 32, "less 1032");
    for (int i = 0; i < 2; i++) {
        draw_field(between, 16 * i, 16, draw_nth_colour(i), "%g", half_of(marked, i));
        draw_mark(between, 16 * i, 4);
        draw_field(row, 16 * i, 16, draw_nth_colour(i), "%g", half_of(pairs[0], i));
    }
    example_figure("pair", &figure);
}

/* Each nibble of `word` is its own element's number, so the results show where each went. */
static void draw_order(uint32_t word, const char *label) {
    uint32_t pairs[4];
    bl_u4_to_f16x2(pairs, word, 0);
    draw_row *const stored = draw_boxes(&figure, 8, 4, "%s", label);
    draw_row *const converted = draw_boxes(&figure, 8, 2, "its pairs");
    for (int i = 0; i < 8; i++) {
        draw_box(stored, i, "w%u", word >> 4 * i & 15);
        draw_field(stored, i, 1, draw_nth_colour(i % 4), "%s", "");
        draw_box(converted, i, "w%g", half_of(pairs[i / 2], i % 2));
        draw_field(converted, i, 1, draw_nth_colour(i / 2), "%s", "");
    }
}

static void interleaving(void) {
    EXPECT(bl_interleave_nibbles(0x76543210) == 0x75316420);
    draw_begin(&figure, "Stored in order, eight weights come out as 0, 4, 1, 5, 2, 6, 3, 7. Stored "
                        "as 0, 2, 4, 6, 1, 3, 5, 7, they come out in order.");
    draw_order(0x76543210, "in order");
    draw_order(bl_interleave_nibbles(0x76543210), "interleaved");
    example_figure("interleave", &figure);
}

static void truth_table(void) {
    const uint32_t rows[] = {BL_LOGIC_A, BL_LOGIC_B, BL_LOGIC_C,
                             bl_select_bits(BL_LOGIC_A, BL_LOGIC_B, BL_LOGIC_C)};
    const char *const labels[] = {"a", "b", "c", "a ? b : c"};
    EXPECT(rows[3] == 0xCA);
    draw_begin(&figure, "The bytes F0, CC and AA hold all eight cases of three bits. Taking b "
                        "where a is 1, and c where it is 0, gives CA.");
    for (int i = 0; i < 4; i++) {
        draw_row *const row = draw_bits(&figure, rows[i], 8, "%s", labels[i]);
        if (i == 1 || i == 3)
            draw_field(row, 4, 4, DRAW_BLUE, "%s", "");
        if (i >= 2)
            draw_field(row, 0, 4, DRAW_ORANGE, "%s", "");
        draw_note(row, "0x%02X", rows[i]);
    }
    example_figure("truth", &figure);
}

static void widening(void) {
    const uint32_t code = 0xD;
    const uint32_t lined_up = code >> 3 << 15 | (code & 7) << 9;
    const uint32_t half = bl_narrow_pair_to_f16x2(code, bl_narrow_format(BL_E2M1)) & 0xFFFF;
    EXPECT(half_of(half, 0) == -3 && half_of(lined_up, 0) * 0x1p14f == -3);
    draw_begin(&figure, "The e2m1 code 1101 is -3. With its bits lined up with an f16's, it is -3 "
                        "times 2 to the -14th, and one multiplication makes it -3.");
    draw_row *row = draw_bits(&figure, code, 4, "e2m1");
    draw_field(row, 3, 1, DRAW_PURPLE, "%s", "");
    draw_field(row, 1, 2, DRAW_ORANGE, "%s", "");
    draw_field(row, 0, 1, DRAW_BLUE, "%s", "");
    draw_note(row, "= %g", bl_narrow_decode(code, bl_narrow_format(BL_E2M1)));
    row = draw_bits(&figure, lined_up, 16, "lined up");
    draw_float_fields(row, 5, 10);
    draw_mark(row, 15, 1);
    draw_mark(row, 9, 3);
    draw_note(row, "= %g × 2^-14", half_of(lined_up, 0) * 0x1p14f);
    row = draw_bits(&figure, half, 16, "× 2^14");
    draw_float_fields(row, 5, 10);
    draw_note(row, "= %g", half_of(half, 0));
    example_figure("widen", &figure);
}

static void swizzled_tile(void) {
    enum { SIDE = 8, WATCHED = 2 };
    draw_begin(&figure, "A swizzled tile of 8 by 8. Row r keeps column c in place c xor r, so the "
                        "eight elements of column 2 are in eight different places.");
    uint32_t places = 0;
    for (uint32_t r = 0; r < SIDE; r++) {
        draw_row *const row = draw_boxes(&figure, SIDE, 0, "row %u", r);
        for (uint32_t column = 0; column < SIDE; column++)
            draw_box(row, (int)(bl_swizzle(SIDE * r + column, 3, 0, 3) % SIDE), "%u", column);
        const uint32_t place = bl_swizzle(SIDE * r + WATCHED, 3, 0, 3) % SIDE;
        draw_field(row, (int)place, 1, DRAW_BLUE, "%s", "");
        draw_mark(row, (int)place, 1);
        places |= 1u << place;
    }
    EXPECT(places == 0xFF);
    example_figure("tile", &figure);
}

static void swizzled_offset(void) {
    const uint32_t offset = 128 * 6 + 16 * 3 + 9;
    const uint32_t offsets[] = {offset, bl_swizzle(offset, 3, 4, 3)};
    EXPECT(offsets[1] == 128 * 6 + 16 * 5 + 9);
    draw_begin(&figure, "A byte's offset has three bits for the row, three for the vector and four "
                        "for the byte in it. In row 6, vector 3 is kept in place 5.");
    for (int i = 0; i < 2; i++) {
        draw_row *const row = draw_bits(&figure, offsets[i], 10, i ? "swizzled" : "offset");
        draw_field(row, 7, 3, DRAW_ORANGE, "row %u", offsets[i] >> 7);
        draw_field(row, 4, 3, DRAW_BLUE, i ? "place %u" : "vector %u", offsets[i] >> 4 & 7);
        draw_field(row, 0, 4, DRAW_GREY, "byte %u", offsets[i] & 15);
    }
    example_figure("offset", &figure);
}

int main(void) {
    three_readings();
    magic();
    first_pair();
    interleaving();
    truth_table();
    widening();
    swizzled_tile();
    swizzled_offset();
    return 0;
}
