#include <bitlane/cuda.h>
#include <criterion/criterion.h>

/* This program runs only where there is a GPU or the simulator. no_gpu.c has the other case. */
Test(contracts, the_device_is_available) {
    cr_assert_eq(bl_cuda_available(), BL_OK);
}
