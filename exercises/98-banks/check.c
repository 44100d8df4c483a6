#include "given.h"

#include <lab/kit/lab.h>

#include <stdbool.h>

enum { ROWS = 64, MOST_COLUMNS = 32, TOGETHER = 8 };

static void check_places(uint32_t columns) {
    uint32_t owners[ROWS * MOST_COLUMNS] = {0}; // each one more than a vector's number
    for (uint32_t i = 0; i < ROWS * columns; i++) {
        lab_case("place(%u, %u, %u)", i / columns, i % columns, columns);
        const uint32_t at = place(i / columns, i % columns, columns);
        const bool is_inside = at < ROWS * columns;
        lab_require(is_inside, "It is %u, but the tile ends at place %u.", at, ROWS * columns - 1);
        if (!is_inside)
            continue;
        const uint32_t other = owners[at] - 1;
        lab_require(!owners[at], "It is %u, which is taken by row %u, column %u.", at,
                    other / columns, other % columns);
        owners[at] = i + 1;
    }
}

// The vectors from number `first` on, `step` apart.
static void check_turns(uint32_t first, uint32_t step, uint32_t columns) {
    uint32_t places[TOGETHER];
    int wanted[TOGETHER] = {0}, turns = 0;
    lab_case("with %u columns, eight %s from row %u, column %u", columns,
             step == 1 ? "stores" : "loads", first / columns, first % columns);
    for (uint32_t lane = 0; lane < TOGETHER; lane++) {
        const uint32_t i = first + lane * step;
        places[lane] = place(i / columns, i % columns, columns);
        const int sharing = ++wanted[places[lane] % TOGETHER];
        turns = sharing > turns ? sharing : turns;
    }
    lab_show("places", places, TOGETHER, LAB_U32);
    lab_require(turns == 1, "They take %d turns, since that many places are equal modulo 8.",
                turns);
}

static void check_layout(uint32_t columns) {
    check_places(columns);
    for (uint32_t first = 0; first < ROWS * columns; first += TOGETHER)
        check_turns(first, 1, columns);
    for (uint32_t row = 0; row < ROWS; row += TOGETHER)
        for (uint32_t column = 0; column < columns; column++)
            check_turns(columns * row + column, columns, columns);
}

Test(banks, 1_lays_out_rows_of_128_bytes) {
    check_layout(8);
}

Test(banks, 2_lays_out_wider_rows) {
    check_layout(16);
    check_layout(32);
}

Test(banks, 3_lays_out_narrower_rows) {
    for (uint32_t columns = 4; columns >= 1; columns /= 2)
        check_layout(columns);
}
