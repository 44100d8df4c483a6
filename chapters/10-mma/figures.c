/* The chapter's diagrams. */
#include <bitlane/blocks.h>
#include <bitlane/mma.h>
#include <bitlane/packed.h>
#include <example.h>
#include <plot.h>

static draw_figure figure;

static void shapes(void) {
    enum { STEP = 8, DEPTH = 128, LEFT = DEPTH + 16, TOP = 16, ROW = 5, COL = 2 };
    plot p = plot_begin("shapes", "A is 16 rows of 32 weights, and B is 8 vectors of 32 values, "
                                  "standing as columns. Row 5 of A and column 2 of B meet in one "
                                  "of the 128 elements of D.");
    for (int row = 0; row < 16; row++) {
        const double y = -STEP * row;
        plot_line(&p, 0, y, DEPTH, y, row == ROW ? DRAW_BLUE : DRAW_GREY, 6);
        for (int col = 0; col < 8; col++)
            plot_line(&p, LEFT + STEP * col - 3, y, LEFT + STEP * col + 3, y,
                      row == ROW && col == COL ? DRAW_GREEN : DRAW_GREY, 6);
    }
    for (int col = 0; col < 8; col++)
        plot_line(&p, LEFT + STEP * col, TOP, LEFT + STEP * col, TOP + DEPTH,
                  col == COL ? DRAW_ORANGE : DRAW_GREY, 6);
    plot_text(&p, 64, -140, "A: 16 rows of 32");
    plot_text(&p, LEFT + 28, -140, "D: 16 by 8");
    plot_text(&p, LEFT + 28, TOP + DEPTH + 14, "B: 8 columns of 32");
    plot_end(&p);
}

/* Writes the holder's lane in a box, in the colour of its register, which the last row names. */
static void draw_holder(draw_row *row, int cell, bl_mma_holder holder, int per_word) {
    draw_box(row, cell, "%d", holder.lane);
    draw_field(row, cell, 1, draw_nth_colour(holder.index / per_word), "%s", "");
    if (holder.lane == 6)
        draw_mark(row, cell, 1);
}

static void fragment_a(void) {
    draw_begin(&figure, "A as 16 rows of 8 words. In each quarter, lanes 0 to 31 hold the words in "
                        "reading order. The top left is a[0], the bottom left a[1], the top right "
                        "a[2] and the bottom right a[3].");
    for (int r = 0; r < 16; r++) {
        draw_row *const row = draw_boxes(&figure, 8, 4, "row %d", r);
        for (int word = 0; word < 8; word++) {
            const bl_mma_holder holder = bl_mma_a_holder(r, 4 * word, 8);
            const bl_mma_holder of_halves = bl_mma_a_holder(r, 2 * word, 16);
            EXPECT(holder.lane == r % 8 * 4 + word % 4 && holder.lane == of_halves.lane);
            EXPECT(holder.index / 4 == of_halves.index / 2);
            draw_holder(row, word, holder, 4);
        }
        for (int word = 0; r % 8 == 7 && word < 8; word += 4) {
            const int held_in = bl_mma_a_holder(r, 4 * word, 8).index / 4;
            draw_field(row, word, 4, draw_nth_colour(held_in), "a[%d]", held_in);
        }
    }
    example_figure("a", &figure);
}

static void fragment_b(void) {
    draw_begin(&figure,
               "B as 8 columns of 8 words. Lanes 0 to 3 hold column 0, lanes 4 to 7 column "
               "1, and so on. The top half is b[0], and the bottom half b[1].");
    for (int word = 0; word < 8; word++) {
        draw_row *const row = draw_boxes(&figure, 8, 0, "word %d", word);
        for (int col = 0; col < 8; col++) {
            const bl_mma_holder holder = bl_mma_b_holder(4 * word, col, 8);
            EXPECT(holder.lane == bl_mma_a_holder(col, 4 * word, 8).lane);
            draw_holder(row, col, holder, 4);
        }
        if (word % 4 == 3)
            draw_field(row, 0, 8, draw_nth_colour(word / 4), "b[%d]", word / 4);
    }
    example_figure("b", &figure);
}

static void fragment_d(void) {
    static const int shown[] = {0, 1, 2, 7, 8, 9, 15};
    draw_begin(&figure,
               "Seven of the 16 rows of D. Each lane holds two neighbours in one of the top "
               "8 rows, as d[0] and d[1], and the two that lie 8 rows below them, as d[2] "
               "and d[3].");
    for (size_t i = 0; i < sizeof shown / sizeof *shown; i++) {
        draw_row *const row = draw_boxes(&figure, 8, 2, "row %d", shown[i]);
        for (int col = 0; col < 8; col++) {
            const bl_mma_holder holder = bl_mma_c_holder(shown[i], col);
            draw_holder(row, col, holder, 1);
            if (shown[i] % 8 == 7)
                draw_field(row, col, 1, draw_nth_colour(holder.index), "d[%d]", holder.index);
        }
    }
    example_figure("d", &figure);
}

static void block(void) {
    draw_begin(&figure, "The four words of nibbles of a Q4_0 block in row 1 go to lanes 4 to 7. "
                        "Word 2 has weights 8 to 11 in its low nibbles, which are lane 6's a[0], "
                        "and weights 24 to 27 in its high nibbles, which are its a[2].");
    draw_row *const words = draw_boxes(&figure, 4, 1, "row 1's block");
    draw_row *const low = draw_boxes(&figure, 4, 1, "low nibbles");
    draw_row *const high = draw_boxes(&figure, 4, 1, "high nibbles");
    for (int t = 0; t < 4; t++) {
        const bl_mma_holder first = bl_mma_a_holder(1, 4 * t, 8);
        const bl_mma_holder second = bl_mma_a_holder(1, 4 * t + BL_BLOCK / 2, 8);
        EXPECT(first.lane == second.lane && first.index == 0 && second.index == 8);
        draw_box(words, t, "lane %d", first.lane);
        draw_box(low, t, "%d-%d", 4 * t, 4 * t + 3);
        draw_box(high, t, "%d-%d", 4 * t + 16, 4 * t + 19);
    }
    draw_field(low, 0, 4, draw_nth_colour(0), "the weights in a[0]");
    draw_field(high, 0, 4, draw_nth_colour(2), "the weights in a[2]");
    example_figure("block", &figure);
}

/* Draws which of a matrix's 8 rows lie in each four banks. Returns the most that share them. */
static int draw_banks(const char *label, uint32_t pitch, bool is_swizzled) {
    draw_row *const row = draw_boxes(&figure, 8, 0, "%s", label);
    int most = 0;
    for (int cell = 0; cell < 8; cell++) {
        uint32_t first = 0, last = 0;
        int count = 0;
        for (uint32_t r = 0; r < 8; r++) {
            const uint32_t at = is_swizzled ? bl_swizzle(r * pitch, 3, 4, 3) : r * pitch;
            if ((int)(at / 16 % 8) == cell) {
                first = count++ ? first : r;
                last = r;
            }
        }
        if (count == 1)
            draw_box(row, cell, "%u", first);
        if (count > 1)
            draw_box(row, cell, count == 2 ? "%u,%u" : "%u-%u", first, last);
        if (count > 0)
            draw_field(row, cell, 1, count > 1 ? DRAW_ORANGE : DRAW_BLUE, "%s", "");
        most = count > most ? count : most;
    }
    draw_note(row, "%d turn%s", most, most == 1 ? "" : "s");
    return most;
}

static void banks(void) {
    draw_begin(&figure,
               "Eight rows that are 32 bytes apart fall in pairs on the same banks, and at "
               "128 bytes all eight do. At 48 bytes, or at 128 with a swizzle, each has "
               "four banks to itself.");
    EXPECT(draw_banks("32 apart", 32, false) == 2);
    EXPECT(draw_banks("128 apart", 128, false) == 8);
    EXPECT(draw_banks("48 apart", 48, false) == 1);
    EXPECT(draw_banks("128, swizzled", 128, true) == 1);
    example_figure("banks", &figure);
}

int main(void) {
    shapes();
    fragment_a();
    fragment_b();
    fragment_d();
    block();
    banks();
    return 0;
}
