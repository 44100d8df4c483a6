#include "kernels.h"

#include "expect.h"
#include "model_mma.h"

enum { WARPS = 10 * MMA_MIXES };

static void check_products(int bits) {
    static lane_fragments operands[WARPS][32];
    static uint32_t results[WARPS][32][RESULT_WORDS];
    for (uint64_t warp = 0; warp < WARPS; warp++)
        model_random_fragments(operands[warp], bits, warp);
    expect_launch(multiply_tiles(&results[0][0][0], operands, WARPS, bits));

    for (int warp = 0; warp < WARPS; warp++) {
        const model_product want = model_mma(operands[warp], bits);
        for (int lane = 0; lane < 32; lane++)
            for (int i = 0; i < 4; i++) {
                const model_place at = model_c_place(lane, i);
                const double exact = want.sums[at.row][at.col];
                const uint32_t got = results[warp][lane][i];
                if (bits == 8)
                    EXPECT_INT((int32_t)got, (int32_t)(uint32_t)(int64_t)exact,
                               "bl_mma_i8 of tile %d: d[%d] of lane %d", warp, i, lane);
                else if (!model_allows(&want, at, float_of(got)))
                    EXPECT_REAL(float_of(got), exact,
                                "bl_mma_f16 of tile %d, to within its bound: d[%d] of lane %d",
                                warp, i, lane);
            }
    }
}

Test(mma, product_of_bytes) {
    check_products(8);
}

Test(mma, product_of_halves) {
    check_products(16);
}

static void check_load(int count, bool transposed, uint64_t seed) {
    uint16_t rows[SHARED_ROWS][8];
    int picks[32];
    uint32_t results[32][RESULT_WORDS];
    random_bytes(rows, sizeof rows, &seed);
    for (int lane = 0; lane < 32; lane++)
        picks[lane] = random_int(&seed, 0, SHARED_ROWS - 1);
    memset(results, 0xA5, sizeof results);
    expect_launch(load_matrices(&results[0][0], rows, picks, count, transposed));

    for (int lane = 0; lane < 32; lane++)
        for (int matrix = 0; matrix < RESULT_WORDS; matrix++) {
            const int *const own = &picks[8 * matrix], group = lane / 4, pair = lane % 4 * 2;
            const uint32_t low = transposed ? rows[own[pair]][group] : rows[own[group]][pair];
            const uint32_t high =
                transposed ? rows[own[pair + 1]][group] : rows[own[group]][pair + 1];
            EXPECT_HEX(results[lane][matrix], matrix < count ? high << 16 | low : 0xA5A5A5A5,
                       "bl_ldmatrix%s of %d matrices, over a5s: word %d of lane %d",
                       transposed ? "_transposed" : "", count, matrix, lane);
        }
}

Test(mma, ldmatrix) {
    for (uint64_t seed = 0; seed < 24; seed++)
        check_load(1 << seed % 3, seed % 2, seed);
}
