// Many threads and one packed array: the lost update, and what each cure costs.
#include <bitlane/kernel.h>
#include <bitlane/sim.h>
#include <example.h>

//! [racy]
static __global__ void store_racy(uint8_t *packed) {
    const int i = (int)threadIdx.x;
    bl_ref_set(bl_ref_at(packed, i, bl_uint(4)), i + 1);
}
//! [racy]

//! [atomic]
static __global__ void store_atomic(uint8_t *packed) {
    const int i = (int)threadIdx.x;
    bl_ref_set_atomic(bl_ref_at(packed, i, bl_uint(4)), i + 1);
}
//! [atomic]

int main() {
    auto *packed = (uint8_t *)example_memory(nullptr, 4);
    example_part("racy");
    EXPECT(BL_LAUNCH(store_racy, 1, 8, nullptr, packed) == BL_ERROR_LAUNCH);
    EXPECT(bl_sim_last_fault() == BL_SIM_LOST_UPDATE);
    fputs(bl_sim_diagnosis(), stdout);
    example_part("atomic");
    EXPECT(BL_LAUNCH(store_atomic, 1, 8, nullptr, packed) == BL_OK);
    print_bytes("atomic:", packed, 4);
    return 0;
}
