// One tile from shared memory to its product, for a stepper. The rows are not padded.
#include <assert.h>
#include <bitlane/kernel.h>
#include <stdio.h>

__global__ void tile(int2 *d, const int4 *a, const int4 *b) {
    __shared__ int4 rows[16][2], columns[8][2];
    const int lane = threadIdx.x;
    rows[lane / 2][lane % 2] = a[lane];
    if (lane < 16)
        columns[lane / 2][lane % 2] = b[lane];
    __syncwarp();
    uint32_t own_a[4], own_b[2];
    bl_ldmatrix(own_a, 4, &rows[lane % 16][lane / 16]);
    bl_ldmatrix(own_b, 2, &columns[lane % 8][lane / 8 % 2]);
    int32_t sums[4] = {0, 0, 0, 0};
    bl_mma_i8(sums, own_a, own_b, sums);
    d[lane] = make_int2(sums[0], sums[1]);
    d[lane + 32] = make_int2(sums[2], sums[3]);
}

int main() {
    int8_t *a, *b;
    int *d;
    cudaMallocManaged(&a, 16 * 32);
    cudaMallocManaged(&b, 8 * 32);
    cudaMallocManaged(&d, 16 * 8 * sizeof *d);
    // In hexadecimal, a byte of A is its row and then its word. Column j of B picks out word j.
    for (int i = 0; i < 16 * 32; i++)
        a[i] = (int8_t)(i / 32 * 16 + i % 32 / 4);
    for (int i = 0; i < 8 * 32; i++)
        b[i] = i % 32 == i / 32 * 4;
    tile<<<1, 32>>>((int2 *)d, (int4 *)a, (int4 *)b);
    cudaDeviceSynchronize();

    for (int i = 0; i < 16 * 8; i++)
        assert(d[i] == a[4 * i]);
    puts("As expected.");
}
