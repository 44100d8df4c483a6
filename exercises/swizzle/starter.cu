// Feed a tensor core from shared memory, with no conflicts
//
// To find near copies among 16 vectors of PARAM_WIDTH signed bytes, we want the dot product of
// every two. Write that of vectors i and j to dots[16 * i + j].
//
// The one warp already copies the vectors to shared memory, in pieces of 16 bytes. Get the
// fragments from there with bl_ldmatrix(), and multiply them with bl_mma_i8().
//
// Then cure the bank conflicts. Each of a load's matrices is eight pieces, which take one turn if
// no two share a bank. There is no room to pad the rows, so change where a piece is kept.
//
// Budget: 1 ldmatrix and 2 mma for each 32 bytes of a vector, no turn lost to a bank conflict, and
// no more shared memory than the vectors fill.

#include "given.h"

#include <bitlane/kernel.h>

__global__ void compare_kernel(int32_t *dots, const int8_t *vectors) {
    __shared__ uint4 tile[VECTORS][PIECES];
    const unsigned lane = threadIdx.x;
    for (unsigned i = lane; i < VECTORS * PIECES; i += BL_WARP_SIZE) {
        const unsigned row = i / PIECES, piece = i % PIECES;
        tile[row][piece] = ((const uint4 *)vectors)[i];
    }
    // TODO
}

bl_status compare(int32_t *dots, const int8_t *vectors) {
    return BL_LAUNCH(compare_kernel, 1, BL_WARP_SIZE, NULL, dots, vectors);
}
