#include <bitlane/narrow.h>

#include <lab/kit/lab.h>

#include <math.h>

// The formats with no infinity, the smallest first.
static const struct {
    const char *name;
    bl_format format;
    uint32_t largest;
} formats[] = {{"e2m1", BL_E2M1, 0x7},
               {"e2m3", BL_E2M3, 0x1F},
               {"e3m2", BL_E3M2, 0x1F},
               {"e4m3", BL_E4M3, 0x7E}};

static float value_of(uint32_t code, bl_narrow format) {
    const uint32_t steps = 1U << format.mantissa_bits;
    const int e = (int)(code / steps);
    const float f = (float)(code % steps) / (float)steps;
    return e ? ldexpf(1 + f, e - format.bias) : ldexpf(f, 1 - format.bias);
}

Test(basics, 1_decodes) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        const bl_narrow format = bl_narrow_format(formats[i].format);
        lab_case("bl_narrow_max_code(%s)", formats[i].name);
        lab_expect_int(bl_narrow_max_code(format), formats[i].largest, LAB_BYTES);
        for (uint32_t code = 0; code <= formats[i].largest; code++) {
            lab_case("bl_narrow_decode(0x%x, %s)", code, formats[i].name);
            lab_expect_f32(bl_narrow_decode(code, format), value_of(code, format));
        }
    }
}

Test(basics, 2_locates_and_rounds) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++) {
        const bl_narrow format = bl_narrow_format(formats[i].format);
        for (uint32_t quarters = 0; quarters < 4 * formats[i].largest; quarters++) {
            const uint32_t code = quarters / 4;
            const float low = value_of(code, format);
            const float x = low + (value_of(code + 1, format) - low) * (float)(quarters % 4) / 4;
            lab_case("bl_internal_locate(%g, %s)", x, formats[i].name);
            const bl_internal_position at = bl_internal_locate(x, format);
            lab_expect("{code, fraction, is_odd}", (uint32_t[]){at.code, at.fraction, at.is_odd},
                       (uint32_t[]){code, quarters % 4 << 30, code % 2}, 3, lab_hex(32));
            lab_case("bl_narrow_encode(%g, %s)", x, formats[i].name);
            lab_expect_int(bl_narrow_encode(x, format), lrint(quarters / 4.0), LAB_BYTES);
        }
    }
}
