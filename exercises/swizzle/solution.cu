// The banks hold eight pieces side by side. A row here is an odd multiple of four pieces, so the
// same piece of eight rows falls in only two places, and takes four turns. Neighbouring rows are
// already apart. It is the four pairs of rows that must differ, so the pair's number is the key.
// An xor with it only reorders each four pieces of a row, so the copy has no conflicts either.
//
// A column of B is laid out as a row of A is. Words 0 and 2 of A are thus the B of the first eight
// vectors, and words 1 and 3 that of the rest, and one load serves both sides.

#include "given.h"

#include <bitlane/kernel.h>

// Where a row keeps a piece.
BL_DEVICE unsigned place_of(unsigned row, unsigned piece) {
    return piece ^ (row / 2 % 4);
}

__global__ void compare_kernel(int32_t *dots, const int8_t *vectors) {
    __shared__ uint4 tile[VECTORS][PIECES];
    const unsigned lane = threadIdx.x;
    for (unsigned i = lane; i < VECTORS * PIECES; i += BL_WARP_SIZE) {
        const unsigned row = i / PIECES, piece = i % PIECES;
        tile[row][place_of(row, piece)] = ((const uint4 *)vectors)[i];
    }
    __syncwarp();

    int32_t sums[2][4] = {{0}};
    for (unsigned first = 0; first < PIECES; first += 2) {
        const unsigned row = lane % 16, piece = first + lane / 16;
        uint32_t a[4];
        bl_ldmatrix(a, 4, &tile[row][place_of(row, piece)]);
        for (unsigned half = 0; half < 2; half++) {
            const uint32_t b[2] = {a[half], a[half + 2]};
            bl_mma_i8(sums[half], a, b, sums[half]);
        }
    }
    for (int half = 0; half < 2; half++)
        for (int i = 0; i < 4; i++) {
            const bl_mma_element element = bl_mma_c_element((int)lane, i);
            dots[VECTORS * element.row + 8 * half + element.col] = sums[half][i];
        }
}

bl_status compare(int32_t *dots, const int8_t *vectors) {
    return BL_LAUNCH(compare_kernel, 1, BL_WARP_SIZE, NULL, dots, vectors);
}
