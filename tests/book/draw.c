/* Figures as text and as SVG. */
#include <criterion/criterion.h>
#include <draw/draw.h>
#include <limits.h>
#include <stdlib.h>

static draw_figure figure;
static char drawn[1 << 19];

static FILE *capture(void) {
    memset(drawn, 0, sizeof drawn);
    FILE *out = fmemopen(drawn, sizeof drawn - 1, "w");
    cr_assert_not_null(out);
    return out;
}

static const char *text(bool colour) {
    FILE *out = capture();
    draw_text(out, &figure, colour);
    fclose(out);
    return drawn;
}

static const char *svg(void) {
    FILE *out = capture();
    const char *problem = draw_svg(out, &figure);
    fclose(out);
    if (problem && strstr(problem, "install Graphviz"))
        cr_skip_test("%s", problem);
    cr_assert_null(problem, "%s", problem);
    return drawn;
}

Test(draw, a_float_shows_bit_numbers_bytes_and_fields) {
    draw_begin(&figure, "1.5");
    draw_row *row = draw_bits(&figure, 0x3FC00000, 32, "x");
    draw_float_fields(row, 8, 23);
    draw_note(row, "= 1.5");
    cr_assert_str_eq(text(false),
                     "     31    24 23    16 15     8 7      0\n"
                     "  x  00111111 11000000 00000000 00000000  = 1.5\n"
                     "     s[   e   ][        mantissa       ]  s: sign, e: exponent\n");
}

Test(draw, neighbouring_names_stay_apart) {
    draw_begin(&figure, "e4m3");
    draw_float_fields(draw_bits(&figure, 0x2A, 8, "x"), 4, 3);
    cr_assert_not_null(strstr(text(false), " s[   e  ][  m ]  s: sign, e: exponent"), "%s", drawn);
    draw_float_fields(draw_bits(&figure, 0, 4, "e2m1"), 2, 1);
    draw_bits(&figure, 0, 32, "a wide row");
    cr_assert_not_null(strstr(text(false), " seem  s: sign, e: exponent, m: "), "%s", drawn);
}

Test(draw, differences_are_marked) {
    draw_begin(&figure, "two bytes");
    const draw_row *expected = draw_bits(&figure, 0xE3, 8, "expected");
    draw_mark_differences(draw_bits(&figure, 0x62, 8, "actual"), expected);
    cr_assert_str_eq(text(false), "             7 6 5 4 3 2 1 0\n"
                                  "  expected   1 1 1 0 0 0 1 1\n"
                                  "  actual     0 1 1 0 0 0 1 0\n"
                                  "             ^             ^\n");
}

Test(draw, elements_cover_their_bits_at_every_width_and_order) {
    const uint8_t bytes[8] = {0};
    for (int bits = 1; bits <= 8; bits++)
        for (int high_first = 0; high_first < 2; high_first++) {
            draw_begin(&figure, "eight elements");
            draw_row *row = draw_memory(&figure, bytes, (size_t)bits, "packed");
            draw_elements(row, 8, high_first ? bl_msb_first(bl_int(bits)) : bl_int(bits));
            for (int at = 0; at < 8 * bits; at++) {
                const int cell = high_first ? at / 8 * 8 + 7 - at % 8 : at;
                cr_assert_eq(row->fields[row->cells[cell].field].colour,
                             draw_nth_colour(at / bits));
            }
        }
}

Test(draw, what_does_not_fit_is_dropped_and_the_drawing_says_so) {
    const uint8_t bytes[200] = {0};
    draw_begin(&figure, "too much");
    for (int i = 0; i < 2 * DRAW_MAX_ROWS; i++) {
        draw_row *row = draw_memory(&figure, bytes, sizeof bytes, "%0200d", i);
        draw_elements(row, INT_MAX, bl_int(1));
        draw_field(row, INT_MIN, INT_MAX, DRAW_BLUE, "outside");
        draw_mark(row, INT_MAX, INT_MAX);
        draw_box(row, -1, "outside");
    }
    cr_assert_not_null(strstr(text(false), "more than fits"));
}

Test(draw, a_label_cannot_send_codes_to_the_terminal) {
    draw_begin(&figure, "codes");
    draw_bits(&figure, 1, 1, "a\033[2J\xC2\x9B\xFF\n\xC3\xA9");
    cr_assert_not_null(strstr(text(false), "a?[2J????\xC3\xA9"), "%s", drawn);
    cr_assert_null(strchr(drawn, '\033'));
    cr_assert_not_null(strchr(text(true), '\033'));
}

Test(draw, text_stays_text_in_svg) {
    const char *const awkward = "<b>\"]\\N &x;";
    draw_begin(&figure, "%s", awkward);
    draw_row *row = draw_boxes(&figure, 3, 0, "%s", awkward);
    draw_box(row, 0, " ");
    draw_mark(row, 0, 2);
    draw_bits(&figure, 0, 0, "%s", "");
    cr_assert_not_null(strstr(svg(), "<title>&#60;b&#62;&#34;&#93;\\N &#38;x;</title>"));
    cr_assert_not_null(strstr(drawn, "&lt;b&gt;&quot;]\\N &amp;"));
    cr_assert_null(strstr(drawn, "<b>"));
    cr_assert_null(strstr(drawn, "&x;"));
}

Test(draw, without_graphviz_it_names_the_cause_and_writes_nothing) {
    setenv("PATH", "/nonexistent", 1);
    draw_begin(&figure, "empty");
    FILE *out = capture();
    const char *problem = draw_svg(out, &figure);
    fclose(out);
    cr_assert(problem && strstr(problem, "Graphviz"));
    cr_assert_str_empty(drawn);
}
