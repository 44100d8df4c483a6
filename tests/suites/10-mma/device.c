#include "launchers.h"

#include "10-mma/kernels.h"
#include "expect.h"
#include "model_mma.h"
#include "vectors.h"

/* Any GPU gives an H100's integers. The simulator also gives its floats, to the bit. */
Test(mma, recorded_products) {
    table t;
    for (table_open(&t, "mma.txt"); table_next(&t);) {
        const int bits = table_int(&t), seed = table_int(&t);
        lane_fragments operands[2][32];
        uint32_t results[2][32 * RESULT_WORDS] = {{0}}, recorded[32 * RESULT_WORDS];
        cr_assert_eq(table_bytes(&t, (uint8_t *)recorded, sizeof recorded), sizeof recorded);
        for (int warp = 0; warp < 2; warp++)
            model_random_fragments(operands[warp], bits, (uint64_t)seed);
        expect_launch(multiply_tiles(&results[0][0], operands, 2, bits));
        for (int warp = 0; warp < 2 && (bits == 8 || is_simulated()); warp++)
            EXPECT_BYTES(results[warp], recorded, sizeof recorded, "%d bits, seed %d", bits, seed);
    }
    cr_assert_eq(t.rows, 3 * (size_t)MMA_MIXES);
}

Test(mma, shuffles_stand_in_before_sm_75) {
    for (uint64_t seed = 0; seed < MMA_MIXES; seed++) {
        lane_fragments operands[32];
        both_ways results[32] = {0};
        model_random_fragments(operands, 16, seed);
        expect_launch(run_both_ways(results, operands));
        const model_product want = model_mma(operands, 16);
        for (int lane = 0; lane < 32; lane++) {
            const both_ways *const own = &results[lane];
            EXPECT_BYTES(own->integers[1], own->integers[0], 16, "bytes, in lane %d", lane);
            EXPECT_BYTES(own->straight[1], own->straight[0], 16, "rows, in lane %d", lane);
            EXPECT_BYTES(own->transposed[1], own->transposed[0], 16, "columns, in lane %d", lane);
            for (int i = 0; i < 4; i++) {
                const model_place at = model_c_place(lane, i);
                if (!model_allows(&want, at, own->floats[1][i]))
                    EXPECT_REAL(own->floats[1][i], want.sums[at.row][at.col], "halves, in lane %d",
                                lane);
            }
        }
    }
}
