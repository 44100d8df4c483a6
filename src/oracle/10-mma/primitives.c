#include <bitlane/mma.h>

#include "expect.h"
#include "model_mma.h"

/* `tile` is "a", "b" or "c", and `bits` is what follows the other arguments of its functions. */
static void check_both_ways(const char *tile, const char *bits, int lane, int index, model_place at,
                            bl_mma_element element, bl_mma_holder holder) {
    EXPECT_INT(element.row, at.row, "bl_mma_%s_element(%d, %d%s).row", tile, lane, index, bits);
    EXPECT_INT(element.col, at.col, "bl_mma_%s_element(%d, %d%s).col", tile, lane, index, bits);
    EXPECT_INT(holder.lane, lane, "bl_mma_%s_holder(%d, %d%s).lane", tile, at.row, at.col, bits);
    EXPECT_INT(holder.index, index, "bl_mma_%s_holder(%d, %d%s).index", tile, at.row, at.col, bits);
}

Test(mma, elements_of_a) {
    for (int bits = 8; bits <= 16; bits += 8)
        for (int lane = 0; lane < 32; lane++)
            for (int i = 0; i < 128 / bits; i++) {
                const model_place at = model_a_place(lane, i, bits);
                check_both_ways("a", bits == 8 ? ", 8" : ", 16", lane, i, at,
                                bl_mma_a_element(lane, i, bits),
                                bl_mma_a_holder(at.row, at.col, bits));
            }
}

Test(mma, elements_of_b) {
    for (int bits = 8; bits <= 16; bits += 8)
        for (int lane = 0; lane < 32; lane++)
            for (int i = 0; i < 64 / bits; i++) {
                const model_place at = model_b_place(lane, i, bits);
                check_both_ways("b", bits == 8 ? ", 8" : ", 16", lane, i, at,
                                bl_mma_b_element(lane, i, bits),
                                bl_mma_b_holder(at.row, at.col, bits));
            }
}

Test(mma, elements_of_c) {
    for (int lane = 0; lane < 32; lane++)
        for (int i = 0; i < 4; i++) {
            const model_place at = model_c_place(lane, i);
            check_both_ways("c", "", lane, i, at, bl_mma_c_element(lane, i),
                            bl_mma_c_holder(at.row, at.col));
        }
}
