// Under AddressSanitizer, a plain kernel that overruns an array after a fibre switch is caught.
#include <bitlane/kernel.h>

static __global__ void overrun(volatile int *global, bool locally) {
    volatile int local[4] = {0};
    volatile int *volatile const array = locally ? local : global;
    __syncthreads();
    array[threadIdx.x] = 1;
}

int main(int argc, char **argv) {
    int *global = nullptr;
    cudaMalloc(&global, 4 * sizeof *global);
    return BL_LAUNCH(overrun, 1, 5, nullptr, global, argc > 1 && strcmp(argv[1], "local") == 0);
}
