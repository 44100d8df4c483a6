// This chapter's kernels for the lookup page.
#include <example.h>

/* Recipe: Multiply two tiles of int8 on a tensor core
 * Valid: one whole warp. `a` is 16 rows of 32 bytes, and `b` is 8 columns of 32 bytes, each column
 * in one piece. `d` gets 16 rows of 8, and is 8-byte aligned.
 * CUDA: PTX's `mma.sync.aligned.m16n8k32.row.col.s32.s8.s8.s32`.
 * See: mma-tile */
//! [mma-int8]
#include <bitlane/kernel.h>

__global__ void multiply_bytes(int32_t *d, const uint32_t *a, const uint32_t *b) {
    const int group = bl_lane() / 4, t = bl_lane() % 4;
    const uint32_t *const upper = &a[8 * group], *const lower = &a[8 * (group + 8)];
    const uint32_t own_a[4] = {upper[t], lower[t], upper[t + 4], lower[t + 4]};
    const uint32_t own_b[2] = {b[8 * group + t], b[8 * group + t + 4]};
    int32_t sums[4] = {0, 0, 0, 0};
    bl_mma_i8(sums, own_a, own_b, sums);
    for (int i = 0; i < 4; i += 2) { // A lane's results come in pairs, side by side.
        const bl_mma_element at = bl_mma_c_element(bl_lane(), i);
        bl_vector_store(&d[8 * at.row + at.col], &sums[i], 2 * sizeof *d);
    }
}
//! [mma-int8]

/* Recipe: Load f16 fragments from shared memory with ldmatrix
 * Valid: one whole warp. `a` is 16 by 16 and `b` is 16 by 8, both in rows, and 16-byte aligned.
 * CUDA: PTX's `ldmatrix.sync.aligned.m8n8.x4` and `.x2.trans`, then `mma.sync.aligned.m16n8k16`.
 * See: mma-ldmatrix */
//! [mma-ldmatrix]
#include <bitlane/kernel.h>

__global__ void multiply_halves(float *d, const bl_vec128 *a, const bl_vec128 *b) {
    __shared__ bl_vec128 a_rows[16][2 + 1], b_rows[16]; // The spare vector avoids bank conflicts.
    const int lane = bl_lane();
    a_rows[lane / 2][lane % 2] = a[lane];
    if (lane < 16)
        b_rows[lane] = b[lane];
    __syncwarp();

    uint32_t own_a[4], own_b[2];
    bl_ldmatrix(own_a, 4, &a_rows[lane % 16][lane / 16]);
    bl_ldmatrix_transposed(own_b, 2, &b_rows[lane % 16]);
    float sums[4] = {0, 0, 0, 0};
    bl_mma_f16(sums, own_a, own_b, sums);
    for (int i = 0; i < 4; i++) {
        const bl_mma_element at = bl_mma_c_element(lane, i);
        d[8 * at.row + at.col] = sums[i];
    }
}
//! [mma-ldmatrix]

/* Recipe: Repack 4-bit weights so that a word is an f16 fragment, as Marlin does
 * Valid: a tile of 16 by 16 codes from 0 to 15, which stand for -8 to 7. No scale is applied.
 * See: mma-halves */
//! [mma-repack]
#include <bitlane/kernel.h>

// Once, on the host.
void repack(uint32_t words[32], const uint8_t codes[16][16]) {
    for (int lane = 0; lane < 32; lane++) {
        uint32_t word = 0;
        for (int i = 0; i < 8; i++) {
            const bl_mma_element at = bl_mma_a_element(lane, i, 16);
            word |= (uint32_t)codes[at.row][at.col] << 4 * i;
        }
        words[lane] = bl_interleave_nibbles(word);
    }
}

// In the kernel: one coalesced load, and the tile is ready.
__device__ void add_tile(float sums[4], const uint32_t words[32], const uint32_t b[2]) {
    uint32_t a[4];
    bl_u4_to_f16x2(a, words[bl_lane()], 8);
    bl_mma_f16(sums, a, b, sums);
}
//! [mma-repack]

static __global__ void multiply_repacked(float *d, const uint32_t *words, const uint16_t *b) {
    uint32_t own_b[2] = {0, 0};
    for (int i = 0; i < 4; i++) {
        const bl_mma_element at = bl_mma_b_element(bl_lane(), i, 16);
        own_b[i / 2] |= (uint32_t)b[8 * at.row + at.col] << 16 * (i % 2);
    }
    float sums[4] = {0, 0, 0, 0};
    add_tile(sums, words, own_b);
    for (int i = 0; i < 4; i++) {
        const bl_mma_element at = bl_mma_c_element(bl_lane(), i);
        d[8 * at.row + at.col] = sums[i];
    }
}

// Small integers, so that every sum is exact.
static int a_at(int row, int k) {
    return (row * row + 5 * k + row * k) % 16 - 8;
}

static int b_at(int k, int col) {
    return (k * k + 7 * col + 3 * k * col) % 61 - 30;
}

template <typename T> static void expect_product(bl_status status, T *d, int depth) {
    EXPECT(status == BL_OK);
    for (int i = 0; i < 128; i++) {
        int sum = 0;
        for (int k = 0; k < depth; k++)
            sum += a_at(i / 8, k) * b_at(k, i % 8);
        EXPECT(d[i] == (T)sum);
        d[i] = 0;
    }
}

int main() {
    int8_t a_bytes[16][32], b_bytes[8][32];
    uint16_t a_halves[16][16], b_halves[16][8];
    uint8_t codes[16][16];
    for (int i = 0; i < 16; i++)
        for (int k = 0; k < 32; k++) {
            a_bytes[i][k] = (int8_t)a_at(i, k);
            b_bytes[i % 8][k] = (int8_t)b_at(k, i % 8);
            a_halves[i][k % 16] = bl_f16_from_f32((float)a_at(i, k % 16));
            b_halves[k % 16][i % 8] = bl_f16_from_f32((float)b_at(k % 16, i % 8));
            codes[i][k % 16] = (uint8_t)(a_at(i, k % 16) + 8);
        }
    auto *const sums = (int32_t *)example_memory(nullptr, 512);
    auto *const reals = (float *)example_memory(nullptr, 512);
    auto *const words = (uint32_t *)example_memory(nullptr, 128);
    void *const a = example_memory(a_halves, 512), *const b = example_memory(b_halves, 256);
    expect_product(BL_LAUNCH(multiply_bytes, 1, 32, nullptr, sums,
                             (uint32_t *)example_memory(a_bytes, 512),
                             (uint32_t *)example_memory(b_bytes, 256)),
                   sums, 32);
    expect_product(
        BL_LAUNCH(multiply_halves, 1, 32, nullptr, reals, (bl_vec128 *)a, (bl_vec128 *)b), reals,
        16);
    repack(words, codes);
    expect_product(BL_LAUNCH(multiply_repacked, 1, 32, nullptr, reals, words, (uint16_t *)b), reals,
                   16);
    return 0;
}
