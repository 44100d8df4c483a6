// One call of the kernel's table look-up, stage by stage.
#include <example.h>
#include <formats/e2m1.h>

enum { CODES = 0x2F95, SIGNS = 0x8888, STAGES = 3 };

// Codes that all have the sign bit find nothing, which leaves the other call's answer.
static __global__ void look_up(uint32_t *words) {
    words[0] = e2m1_lookup(CODES, SIGNS);
    words[1] = e2m1_lookup(SIGNS, CODES ^ SIGNS);
    words[2] = e2m1_lookup(CODES, CODES ^ SIGNS);
}

int main() {
    auto *const words = (uint32_t *)example_memory(nullptr, STAGES * sizeof(uint32_t));
    EXPECT(BL_LAUNCH(look_up, 1, 1, nullptr, words) == BL_OK);
    EXPECT(words[0] == 0x0E000012 && words[1] == 0x00000B00 && words[2] == 0x0E000B12);

    static draw_figure figure;
    draw_begin(&figure, "The codes 5 and 2 find 18 and 14 among the positive values, and the codes "
                        "9 and f find 11 and 0 among the negative ones. Less 12, those are 6, -1, "
                        "-12 and 2.");
    draw_row *row = draw_boxes(&figure, 4, 0, "codes");
    for (int i = 0; i < 4; i++)
        draw_box(row, i, "%x", CODES >> 4 * i & 0xF);
    const char *const labels[STAGES] = {"positive", "negative", "sum"};
    for (int stage = 0; stage < STAGES; stage++) {
        row = draw_boxes(&figure, 4, 0, "%s", labels[stage]);
        for (int i = 0; i < 4; i++) {
            const int sign = CODES >> (4 * i + 3) & 1;
            draw_box(row, i, "%u", words[stage] >> 8 * i & 0xFF);
            if (stage == sign || stage == STAGES - 1)
                draw_field(row, i, 1, sign ? DRAW_ORANGE : DRAW_BLUE, "%s", "");
        }
    }
    example_figure("lookup", &figure);
    return 0;
}
