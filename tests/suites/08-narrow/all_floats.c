#include "against_cuda.h"

#include "expect.h"
#include "model_narrow.h"

/* CUDA rounds to e8m0 only toward zero or upward, so that format has nothing to match. */
Test(huge, all_floats_encode_as_in_cuda) {
    for (bl_format format = BL_F16; format <= BL_E2M1; format++) {
        const narrow_model *const m = narrow_model_of(format);
        for (int saturate = 0; saturate <= 1; saturate++) {
            agreement a;
            expect_launch(compare_all_floats(&a, format, m->bits, saturate));
            cr_expect(a.agreeing == UINT64_C(1) << 32,
                      "%s, %ssaturating: only %llu floats agree. For %a (0x%08x), CUDA gives 0x%x, "
                      "the array function 0x%x and the inline one 0x%x",
                      m->name, saturate ? "" : "non-", a.agreeing, float_of(a.example.input),
                      a.example.input, a.example.by_cuda, a.example.by_array, a.example.by_inline);
        }
    }
}
