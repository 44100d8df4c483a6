/* With no driver, or with every GPU hidden, each call says so and writes nothing. */
#include "backend.h"

#include <bitlane/cuda.h>
#include <criterion/criterion.h>
#include <stdlib.h>

Test(contracts, no_gpu) {
    cr_assert_eq(setenv("CUDA_VISIBLE_DEVICES", "-1", 1), 0);
    cr_assert_eq(bl_cuda_available(), BL_ERROR_NO_DEVICE);

    static uint64_t memory[ROLE_COUNT + 1][BL_CUDA_WORKSPACE_SIZE / 8];
    static uint64_t canaries[ROLE_COUNT + 1][BL_CUDA_WORKSPACE_SIZE / 8];
    memset(memory, CANARY, sizeof memory);
    memset(canaries, CANARY, sizeof canaries);
    const pointers p = {{(uint8_t *)memory[DST], (uint8_t *)memory[SRC], (uint8_t *)memory[EXTRA]},
                        .workspace = memory[ROLE_COUNT]};
    for (operation op = PACK; op < OPERATION_COUNT; op++) {
        const call c = typical_call(op);
        const bl_status status = backend_call(&c, &p);
        cr_assert_eq(status, BL_ERROR_NO_DEVICE, "%s gave status %d", describe(c), status);
    }
    cr_assert(memcmp(memory, canaries, sizeof memory) == 0, "a call wrote something");
}
