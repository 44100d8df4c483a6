#include "expect.h"

#include <draw/lanes.h>

#include <criterion/criterion.h>
#include <stdlib.h>

// Three lanes shuffle down, so the last reads a lane that takes no part.
static const bl_sim_event EVENTS[] = {
    {BL_SIM_SHUFFLE_DOWN, 0x7, 4, 1, .source = {1, 2, 3}, .word = {10, 20, (uint32_t)-30}},
    {BL_SIM_LOAD, 0xF, 8, 0, .offset = {72, 0, 72, 24}}};

static char drawing[1 << 15];

static FILE *open_drawing(void) {
    return fmemopen(drawing, sizeof drawing, "w");
}

Test(drawing, text) {
    FILE *const out = open_drawing();
    draw_trace_text(out, &(draw_trace){EVENTS, 2, 4, DRAW_INTEGERS}, false);
    fclose(out);
    cr_assert_str_eq(
        drawing,
        "shuffle down 1, in groups of 4\n"
        "  lane      0    1    2    3\n"
        "  offers   10   20  -30    .\n"
        "  reads     1    2   3?    .\n"
        "  gets     20  -30 junk    .\n"
        "\n"
        "load of 8 bytes a lane: 2 sectors, 24 of 64 bytes used\n"
        "  byte     0 [               1               .               .               3]\n"
        "  byte    64 [               .              0+               .               .]\n");
}

Test(drawing, text_fits_a_terminal) {
    bl_sim_event events[2] = {{BL_SIM_SHUFFLE_XOR, UINT32_MAX, 32, 0, .word = {0x80000000}},
                              {BL_SIM_STORE, UINT32_MAX, 1, 0, .offset = {99990}}};
    for (draw_words words = DRAW_NO_WORDS; words <= DRAW_HEX_WORDS; words++) {
        FILE *const out = open_drawing();
        draw_trace_text(out, &(draw_trace){events, 2, 0, words}, false);
        fclose(out);
        for (const char *line = drawing; *line; line = strchr(line, '\n') + 1)
            cr_assert_leq(strcspn(line, "\n"), 80, "%s", drawing);
    }
}

Test(drawing, graphviz_has_an_arrow_for_each_read) {
    FILE *const out = open_drawing();
    draw_trace_dot(out, &(draw_trace){EVENTS, 2, 4, DRAW_NO_WORDS});
    fclose(out);
    // The lanes are nodes 2 to 5 above the arrows, and 7 to 10 below.
    expect_text(drawing, "n3:s -> n7:n");
    expect_text(drawing, "n4:s -> n8:n");
    expect_text(strstr(drawing, "n5:s -> n9:n"), "dashed");
    cr_assert_null(strstr(drawing, "-> n10"));
    expect_text(drawing, "label=\"byte 64");
    expect_text(drawing, "label=\"0+\"");
}
