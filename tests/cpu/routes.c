// The driver walks an array that is too large for the cache by another route, and writes it
// through a buffer. Real arrays of that size are too slow to try at every length and alignment, so
// this program stands in for run.c, and sends small ones down every route.
#include "operations.h"

#include <core/sizes.h>
#include <cpu/path.h>

#include <criterion/criterion.h>
#include <math.h>

enum { MOST_GROUPS = 1304, MARGIN = 128, ROOM = MOST_GROUPS * BL_GROUP * 8 + 2 * MARGIN };
enum { UNTOUCHED = 0xA5 };
// A product takes eight blocks a step: rows that end in the middle of one, and rows that do not.
enum { RAGGED_BLOCKS = 11, WHOLE_BLOCKS = 16, COLS_ROOM = WHOLE_BLOCKS * LONGEST_BLOCK };

static int runs; // To stream in, or 0 for a walk in cache.
static const bl_path *only_path;

void bl_run(bl_task *task) {
    task->streaming = runs > 0;
    task->fetching.runs = (uint16_t)runs;
    bl_drive(only_path ? only_path : bl_chosen_path(), task);
}

static _Alignas(64) union {
    uint8_t bytes[ROOM];
    float floats[ROOM / sizeof(float)];
    double doubles[ROOM / sizeof(double)];
} src, dst, expected;
static uint32_t randoms[MOST_GROUPS * BL_GROUP];
static bl_q8_0 vector[COLS_ROOM / BL_BLOCK];

// Scatters the values that make a fast loop hand a group to a careful one.
static void add_awkward_floats(void) {
    static const float awkward[] = {NAN, -NAN, INFINITY, -INFINITY, 3e9f, -3e9f, 1e7f, -1024};
    for (size_t group = 0; group < MOST_GROUPS; group++) {
        float *const x = &src.floats[group * BL_GROUP];
        const uint32_t choice = random_bits() % 32;
        if (choice < 8) {
            x[random_bits() % BL_GROUP] = awkward[choice];
        } else if (choice < 11) { // A tie for the block's extreme.
            x[random_bits() % BL_GROUP] = 5;
            x[random_bits() % BL_GROUP] = -5;
        } else if (choice < 13) {
            for (size_t i = 0; i < BL_GROUP; i++)
                x[i] *= choice == 11 ? 0 : 1e-38f;
        }
    }
}

static void check(const operation *op, size_t n, size_t cols, size_t offset) {
    job work = {op, expected.bytes, src.bytes, n, randoms, vector, cols, 0, NULL};
    const size_t size = output_size(&work);
    memset(expected.bytes, 0, size);
    op->model(&work);

    uint8_t untouched[MARGIN];
    memset(untouched, UNTOUCHED, MARGIN);
    uint8_t *const start = dst.bytes + MARGIN + offset;
    work.dst = start;
    for (runs = 0; runs <= BL_MOST_RUNS; runs += 2) {
        memset(start - MARGIN, UNTOUCHED, size + 2 * MARGIN);
        op->library(&work);
        const bool is_right = memcmp(start, expected.bytes, size) == 0;
        const bool stayed_inside = memcmp(start - MARGIN, untouched, MARGIN) == 0 &&
                                   memcmp(start + size, untouched, MARGIN) == 0;
        if (!is_right || !stayed_inside)
            cr_assert_fail("%s of %zu elements at offset %zu, in %d runs: %s", op->name, n, offset,
                           runs, is_right ? "wrote outside the array" : "wrong result");
    }
    runs = 0; // Making the next input calls the library too.
}

// The least random number that rounds `x` away from zero, or UINT32_MAX if none does.
static uint32_t turning_point(float x, bl_narrow narrow) {
    const uint32_t down = bl_narrow_encode_stochastic(x, narrow, 0);
    uint32_t last_down = 0;
    for (uint32_t bit = UINT32_C(1) << 31; bit != 0; bit >>= 1)
        if (bl_narrow_encode_stochastic(x, narrow, last_down | bit) == down)
            last_down |= bit;
    return last_down + (last_down < UINT32_MAX);
}

// The quick loop drops the low bits of each random number, and must see when they matter. Only one
// element of a group is that close, so that no other can send the group to the careful loop.
Test(routes, stochastic_rounding_turns_at_the_exact_random_number) {
    for (size_t i = 0; operation_at(i); i++) {
        const operation *const op = operation_at(i);
        if (!op->uses_random)
            continue;
        const bl_narrow narrow = bl_narrow_format(op->format);
        fill_input(src.bytes, MOST_GROUPS * BL_GROUP / GROUP, op);
        for (size_t j = 0; j < MOST_GROUPS * BL_GROUP; j++)
            randoms[j] = random_bits();
        for (size_t group = 0; group < MOST_GROUPS; group++) {
            const size_t at = group * BL_GROUP + random_bits() % BL_GROUP;
            // From far below the format's least normal value to a little above it.
            src.floats[at] = ldexpf(src.floats[at], 4 - narrow.bias - (int)(random_bits() % 40));
            randoms[at] = turning_point(src.floats[at], narrow) - (uint32_t)(group % 2);
        }
        check(op, MOST_GROUPS * BL_GROUP, 0, 0);
    }
}

Test(routes, all_match_the_model_at_every_offset_in_a_cache_line) {
    for (size_t i = 0; i < MOST_GROUPS * BL_GROUP; i++)
        randoms[i] = random_bits();
    fill_input(vector, COLS_ROOM / GROUP, operation_named("q8_0 product"));
    for (size_t i = 0; operation_at(i); i++) {
        const operation *const op = operation_at(i);
        fill_input(src.bytes, MOST_GROUPS * BL_GROUP / GROUP, op);
        if (op->input == INPUT_FLOATS)
            add_awkward_floats();
        const bool is_typed = op->dst_group == 0 || op->dst_group >= GROUP * sizeof(float);
        const size_t alignment = !is_typed ? 1 : op->dst_group == GROUP * sizeof(float) ? 4 : 8;
        const bool is_product = op->input == INPUT_MATRIX;
        const bl_format_info *const info = bl_describe(op->format);
        const size_t ragged = RAGGED_BLOCKS * format_group(info);
        const size_t whole = WHOLE_BLOCKS * format_group(info);
        const size_t multiple = is_product ? ragged : (size_t)info->block_elements;
        for (size_t offset = 0; offset < 64; offset += alignment) {
            // Mostly short runs, and a few that fill the buffer more than once in any format.
            const size_t most = offset % 24 == 0 ? MOST_GROUPS * BL_GROUP : 64 * BL_GROUP;
            const size_t n = most - random_bits() % (64 * BL_GROUP);
            check(op, n / multiple * multiple, ragged, offset);
        }
        for (size_t rows = 1; is_product && rows < 40 && rows * whole < MOST_GROUPS * BL_GROUP;
             rows++)
            check(op, rows * whole, whole, 0);
    }
}

// These are what a new format gets. Most formats here have faster loops, which hide them.
Test(routes, the_generic_loops_match_the_model_in_every_format) {
    static bl_path generic;
    memcpy(generic.generic, bl_portable_path.generic, sizeof generic.generic);
    only_path = &generic;
    for (size_t i = 0; i < COLS_ROOM; i++)
        randoms[i] = random_bits();
    fill_input(vector, COLS_ROOM / GROUP, operation_named("q8_0 product"));
    for (size_t i = 0; operation_at(i); i++) {
        fill_input(src.bytes, COLS_ROOM / GROUP, operation_at(i));
        if (operation_at(i)->input == INPUT_FLOATS)
            add_awkward_floats();
        check(operation_at(i), COLS_ROOM, 2 * GROUP, 0);
    }
}
