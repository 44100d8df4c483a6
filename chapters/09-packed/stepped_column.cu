// One column of a tile, for a stepper: all in one bank, and then swizzled over all 32.
#include <assert.h>
#include <bitlane/kernel.h>
#include <stdio.h>

__global__ void column(int *sums) {
    __shared__ int plain[32 * 32];
    __shared__ int swizzled[32 * 32];
    const int row = threadIdx.x;
    const int index = 32 * row + 2;
    plain[index] = row;
    swizzled[bl_swizzle(index, 5, 0, 5)] = row;
    sums[row] = plain[index] + swizzled[32 * row + (2 ^ row)];
}

int main() {
    int *sums;
    cudaMallocManaged(&sums, 32 * sizeof(int));
    column<<<1, 32>>>(sums);
    cudaDeviceSynchronize();

    for (int row = 0; row < 32; row++)
        assert(sums[row] == 2 * row);
    puts("As expected.");
}
