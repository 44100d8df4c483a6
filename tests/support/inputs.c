/* Seeded inputs. Each run of 32 has a character of its own, to reach both fast and slow paths. */
#include "trial.h"

#include "model_fixed.h"
#include "model_narrow.h"

enum { RUN = 32 };

typedef enum character {
    IN_RANGE,
    SOME_TOO_LARGE,
    TIES,
    ONE_SPECIAL,
    ANY_MAGNITUDE,
    ANY_BITS,
    ALL_SPECIAL,
    CHARACTER_COUNT
} character;

/* The input that an integer format's call maps to 1. */
static double integer_step(call c) {
    const bl_field field = field_of(c.format);
    switch (c.op) {
    case TO_FIXED: return 1 / (double)c.scale;
    case TO_FIXED_F64: return 1 / c.scale_f64;
    case QUANTIZE_LINEAR: return c.scale;
    default: return 1.0 / model_max(field.bits, field.is_signed);
    }
}

/* A value within the format's range, or with `tie` one halfway between two of its values. */
static double ordinary_value(call c, size_t i, bool tie, uint64_t *seed) {
    const bl_format_info *const facts = facts_of(c.format);
    const double unit = random_unit(seed);
    if (facts->kind == BL_KIND_INTEGER) {
        const double q = unit * model_max(facts->bits, facts->is_signed);
        return (tie ? floor(q) + 0.5 : q) * integer_step(c);
    }
    if (facts->kind == BL_KIND_BLOCK) {
        const double peak = peak_of(c.format);
        return !tie ? unit : i % (RUN / 2) == 7 ? peak : rint(unit * peak * 4) / 4;
    }
    const narrow_model narrow = narrow_of(c.format), *const m = &narrow;
    const uint32_t code = random_u32(seed) % m->largest;
    const double low = model_narrow_magnitude(m, code);
    const double high = model_narrow_magnitude(m, code + 1);
    const double magnitude = low + (high - low) * (tie ? 0.5 : fabs(unit));
    return facts->is_signed ? copysign(magnitude, unit) : magnitude;
}

static void fill_reals(call c, void *array, uint64_t *seed) {
    const bool wide = content_of(c, SRC) == DOUBLES;
    character kind = IN_RANGE;
    int exponent = 0;
    size_t special = 0;
    for (size_t i = 0; i < c.n; i++) {
        if (i % RUN == 0) {
            kind = (character)((i / RUN + i / RUN / CHARACTER_COUNT) % CHARACTER_COUNT);
            exponent = random_int(seed, -152, 128);
            special = i + random_u32(seed) % RUN;
        }
        double x = ordinary_value(c, i, kind == TIES, seed);
        if (kind == SOME_TOO_LARGE)
            x *= 3;
        else if (kind == ANY_MAGNITUDE)
            x = ldexp(random_unit(seed), exponent);
        else if (kind == ALL_SPECIAL || (kind == ONE_SPECIAL && i == special))
            x = random_special(seed);

        if (kind == ANY_BITS)
            random_bytes((uint8_t *)array + i * (wide ? 8 : 4), wide ? 8 : 4, seed);
        else if (wide)
            ((double *)array)[i] = x;
        else
            ((float *)array)[i] = (float)x;
    }
}

/*
 * Each group has a character and a size of its own, and its largest value at any place. Ties need a
 * scale that is a power of two. A long group is mostly ordinary, or one huge value would zero it.
 */
static void fill_group(call c, void *array, size_t first, uint64_t *seed) {
    const size_t group = group_of(c), peak_at = random_u64(seed) % group;
    const character kind = (character)(random_u32(seed) % CHARACTER_COUNT);
    const bool is_long = group > 4096;
    const int exponent = kind != ANY_MAGNITUDE || is_long ? random_int(seed, -6, 0)
                         : c.type == BL_REAL_F16          ? random_int(seed, -26, 15)
                                                          : random_int(seed, -152, 127);
    const double peak = kind == TIES ? largest_of(c.format) : 1.5 + random_unit(seed) / 4;
    const call plain = {TO_FIXED, .format = c.format, .scale = 1};
    for (size_t i = 0; i < group; i++) {
        double x = kind == TIES ? ordinary_value(plain, i, true, seed) : random_unit(seed);
        x = ldexp(i == peak_at ? copysign(peak, x) : x, exponent);
        if (kind == SOME_TOO_LARGE && random_u32(seed) % 16 == 0)
            x = random_u32(seed) % 3 ? copysign(INFINITY, x) : NAN;
        else if (!is_long && (kind == ALL_SPECIAL || (kind == ONE_SPECIAL && i == peak_at)))
            x = random_special(seed);
        if (kind == ANY_BITS && !is_long)
            random_bytes((uint8_t *)array + (first + i) * width_of(c, SRC), width_of(c, SRC), seed);
        else
            model_set_real(array, first + i, c.type, (float)x);
    }
}

/* Mostly such as an encoder writes, but a decoder takes any float. */
static void fill_scales(call c, float *scales, uint64_t *seed) {
    for (size_t i = 0; i < size_of(c, EXTRA) / sizeof *scales; i++) {
        const int kind = i == 0 ? 3 : random_int(seed, 0, 7);
        scales[i] = kind == 0   ? random_special(seed)
                    : kind == 1 ? float_of(random_u32(seed))
                    : kind == 2 ? ldexpf(1.5F, random_int(seed, -30, 16))
                                : (float)(2 + random_unit(seed)) / largest_of(c.format);
    }
}

/*
 * Terms of sums are whole numbers small enough that every order of adding them is exact, yet need
 * more than a float when they are doubles. For absmax they grow, so that the last ones matter.
 */
static void fill_terms(call c, void *array, uint64_t *seed) {
    for (size_t i = 0; i < c.n; i++) {
        const double sign = random_int(seed, 0, 1) ? 1 : -1;
        const double whole = sign * random_int(seed, 1, 7);
        const double growing = i % 11 == 5 ? NAN : sign * ((double)i + 1 + random_unit(seed));
        switch (c.op) {
        case SUM_F32: ((float *)array)[i] = (float)whole; break;
        case SUM_F64: ((double *)array)[i] = whole * 0x1p25 + sign; break;
        case ABSMAX_F32: ((float *)array)[i] = (float)growing; break;
        case ABSMAX_F64: ((double *)array)[i] = growing; break;
        case ABSMAX_I64:
            ((int64_t *)array)[i] = (int64_t)sign * (int64_t)(i << 31 | random_u32(seed));
            break;
        default: break; // Any bits will do for a sum that wraps.
        }
    }
}

void *seeded_input(call c, role r) {
    uint64_t seed = (uint64_t)c.op << 48 | (uint64_t)c.format << 40 | (uint64_t)r << 32;
    seed ^= (uint64_t)c.type << 36 ^ c.row;
    const size_t size = size_of(c, r);
    void *const array = allocate(size);
    if (c.op != SUM_I64 && is_reduction(c) && r == SRC)
        fill_terms(c, array, &seed);
    else if (content_of(c, r) == FLOATS || content_of(c, r) == DOUBLES)
        fill_reals(c, array, &seed);
    else if (content_of(c, r) == REALS)
        for (size_t first = 0; first < c.n; first += group_of(c))
            fill_group(c, array, first, &seed);
    else if (content_of(c, r) == SCALES)
        fill_scales(c, array, &seed);
    else
        random_bytes(array, size, &seed);
    const bl_format format = r == SRC ? c.format : BL_Q8_0;
    for (size_t at = 0; is_product(c) && at < size; at += (size_t)facts_of(format)->block_bytes)
        tame_block((uint8_t *)array + at, format, &seed);
    return array;
}
