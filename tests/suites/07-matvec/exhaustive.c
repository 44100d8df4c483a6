#include <bitlane/half.h>

#include "expect.h"
#include "model_narrow.h"

Test(matvec, every_half_and_its_boundaries) {
    const narrow_model *const f16 = narrow_model_of(BL_F16);
    const narrow_model *const bf16 = narrow_model_of(BL_BF16);
    for (uint32_t code = 0; code <= UINT16_MAX; code++) {
        EXPECT_REAL(bl_f16_to_f32((uint16_t)code), model_narrow_decode(f16, code),
                    "bl_f16_to_f32(0x%04x)", code);
        EXPECT_REAL(bl_bf16_to_f32((uint16_t)code), model_narrow_decode(bf16, code),
                    "bl_bf16_to_f32(0x%04x)", code);
        for (size_t which = 0; code <= INT16_MAX && which < MODEL_BOUNDARIES; which++) {
            const float x = model_narrow_boundary(f16, code, which);
            const float y = model_narrow_boundary(bf16, code, which);
            EXPECT_HEX(bl_f16_from_f32(x), model_narrow_encode(f16, x, false),
                       "bl_f16_from_f32(%a)", x);
            EXPECT_HEX(bl_bf16_from_f32(y), model_narrow_encode(bf16, y, false),
                       "bl_bf16_from_f32(%a)", y);
        }
    }
}
