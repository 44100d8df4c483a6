// The chapter's questions. The book folds away what each prints.
#include <bitlane/kernel.h>
#include <example.h>

static void holder() {
    //! [holder]
    const bl_mma_holder holder = bl_mma_c_holder(11, 5);
    printf("lane %d, d[%d]\n", holder.lane, holder.index);
    //! [holder]
    EXPECT(holder.lane == 14 && holder.index == 3);
}

static __global__ void sums(int32_t *results) {
    //! [sums]
    const uint32_t a[4] = {(uint32_t)bl_lane(), 0xFF, 0, 0};
    const uint32_t b[2] = {0x01010101, 0x01010101};
    int32_t d[4] = {0, 0, 0, 0};
    bl_mma_i8(d, a, b, d);
    if (bl_lane() == 5)
        printf("%d %d\n", d[0], d[2]);
    //! [sums]
    results[bl_lane()] = 100 * d[0] + d[2];
}

static __global__ void rows(int32_t *results) {
    //! [rows]
    __shared__ __align__(16) uint32_t numbers[32];
    numbers[bl_lane()] = (uint32_t)bl_lane();
    __syncwarp();
    uint32_t word;
    bl_ldmatrix(&word, 1, &numbers[28 - 4 * (bl_lane() % 8)]);
    if (bl_lane() == 6)
        printf("%u\n", word);
    //! [rows]
    results[bl_lane()] = (int32_t)word;
}

int main() {
    int32_t *const results = (int32_t *)example_memory(nullptr, BL_WARP_SIZE * sizeof *results);
    example_part("holder");
    holder();
    example_part("sums");
    EXPECT(BL_LAUNCH(sums, 1, BL_WARP_SIZE, nullptr, results) == BL_OK);
    EXPECT(cudaDeviceSynchronize() == cudaSuccess && results[5] == 100 * 22 - 4);
    example_part("rows");
    EXPECT(BL_LAUNCH(rows, 1, BL_WARP_SIZE, nullptr, results) == BL_OK);
    EXPECT(cudaDeviceSynchronize() == cudaSuccess && results[6] == 26);
    return 0;
}
