/* Fragments and their product, from the formulas in NVIDIA's PTX ISA. It uses none of the library.
 */
#ifndef BITLANE_ORACLE_MODEL_MMA_H
#define BITLANE_ORACLE_MODEL_MMA_H

#include "numbers.h"

typedef struct model_place {
    int row, col;
} model_place;

/* PTX numbers a lane by its group of four, and its thread in that group. */

static inline model_place model_a_place(int lane, int i, int bits) {
    const int group = lane >> 2, thread = lane & 3;
    if (bits == 8)
        return (model_place){i < 4 || (i >= 8 && i < 12) ? group : group + 8,
                             thread * 4 + (i & 3) + (i >= 8 ? 16 : 0)};
    return (model_place){i < 2 || i == 4 || i == 5 ? group : group + 8,
                         thread * 2 + (i & 1) + (i >= 4 ? 8 : 0)};
}

static inline model_place model_b_place(int lane, int i, int bits) {
    const int group = lane >> 2, thread = lane & 3;
    if (bits == 8)
        return (model_place){thread * 4 + (i & 3) + (i >= 4 ? 16 : 0), group};
    return (model_place){thread * 2 + (i & 1) + (i >= 2 ? 8 : 0), group};
}

static inline model_place model_c_place(int lane, int i) {
    const int group = lane >> 2, thread = lane & 3;
    return (model_place){i < 2 ? group : group + 8, thread * 2 + (i & 1)};
}

/* One lane's operands. `c` has the bits of integers or of floats. */
typedef struct lane_fragments {
    uint32_t a[4], b[2], c[4];
} lane_fragments;

static inline double model_half(int code) {
    const int field = code >> 10 & 31, fraction = code & 1023;
    const double magnitude = field == 31 ? (fraction ? NAN : INFINITY)
                             : field     ? ldexp(1024 + fraction, field - 25)
                                         : ldexp(fraction, -24);
    return code & 0x8000 ? -magnitude : magnitude;
}

static inline double model_fragment_value(const uint32_t *words, int i, int bits) {
    if (bits == 16)
        return model_half((int)(words[i / 2] >> i % 2 * 16 & 0xFFFF));
    const int byte = (int)(words[i / 4] >> i % 4 * 8 & 0xFF);
    return byte < 128 ? byte : byte - 256;
}

/* A B + C in doubles, and the magnitudes by which bl_mma_f16() bounds its error. */
typedef struct model_product {
    double sums[16][8], magnitudes[16][8];
} model_product;

static inline double model_at_least(double x, double least) {
    return x == 0 ? 0 : fmax(fabs(x), least);
}

static inline model_product model_mma(const lane_fragments warp[32], int bits) {
    double a[16][32], b[32][8];
    model_product d;
    for (int lane = 0; lane < 32; lane++) {
        for (int i = 0; i < 128 / bits; i++) {
            const model_place at = model_a_place(lane, i, bits);
            a[at.row][at.col] = model_fragment_value(warp[lane].a, i, bits);
        }
        for (int i = 0; i < 64 / bits; i++) {
            const model_place at = model_b_place(lane, i, bits);
            b[at.row][at.col] = model_fragment_value(warp[lane].b, i, bits);
        }
        for (int i = 0; i < 4; i++) {
            const model_place at = model_c_place(lane, i);
            const uint32_t c = warp[lane].c[i];
            d.sums[at.row][at.col] = bits == 8 ? (double)(int32_t)c : (double)float_of(c);
            d.magnitudes[at.row][at.col] = model_at_least(d.sums[at.row][at.col], 0x1p-126);
        }
    }
    for (int row = 0; row < 16; row++)
        for (int col = 0; col < 8; col++)
            for (int k = 0; k < 256 / bits; k++) {
                d.sums[row][col] += a[row][k] * b[k][col];
                d.magnitudes[row][col] +=
                    model_at_least(a[row][k], 0x1p-14) * model_at_least(b[k][col], 0x1p-14);
            }
    return d;
}

/* Whether bl_mma_f16() may give `result` for this element. */
static inline bool model_allows(const model_product *d, model_place at, float result) {
    const double exact = d->sums[at.row][at.col];
    return isfinite(exact) ? fabs(result - exact) <= 0x1p-19 * d->magnitudes[at.row][at.col]
                           : same_double(result, exact);
}

/* Seeded operands. A seed's remainder by MMA_MIXES picks what they are like. */

enum { MMA_MIXES = 6 };

static inline uint32_t model_random_half(uint64_t *state, uint64_t mix) {
    const uint32_t bits = random_u32(state) & 0x83FF;
    const int dice = random_int(state, 0, 99);
    switch (mix) {
    case 0: return bits | (uint32_t)random_int(state, 13, 16) << 10; /* near 1 */
    case 1: return bits | (uint32_t)random_int(state, 0, 30) << 10;  /* any finite size */
    case 2: return dice < 70 ? bits & 0x8000 : bits | (uint32_t)random_int(state, 0, 30) << 10;
    case 3: return (bits & 0x8000) | (bits & 1023) >> dice % 12;    /* subnormal */
    case 4: return (bits & 0x8001) | (dice < 50 ? 0x3C00 : 0x3BFE); /* sums that cancel */
    default: return dice < 2 ? (bits & 0x8000) | 0x7C00 | (dice == 0 && bits & 2) : bits | 0x3C00;
    }
}

static inline uint32_t model_random_addend(uint64_t *state, uint64_t mix) {
    if (mix == MMA_MIXES - 1 || random_int(state, 0, 7) == 0)
        return bits_of(random_special(state));
    const int spread = mix == 0 ? 4 : 30, middle = mix == 3 ? -40 : 0;
    const int exponent = middle + random_int(state, -spread, spread);
    return bits_of((float)ldexp(random_unit(state), exponent));
}

static inline void model_random_fragments(lane_fragments warp[32], int bits, uint64_t seed) {
    const uint64_t mix = seed % MMA_MIXES;
    random_bytes(warp, 32 * sizeof *warp, &seed);
    for (lane_fragments *lane = warp; lane < warp + 32; lane++) {
        for (int i = 0; i < 6; i++) {
            uint32_t *const word = i < 4 ? &lane->a[i] : &lane->b[i - 4];
            if (bits == 16) {
                *word = model_random_half(&seed, mix);
                *word |= model_random_half(&seed, mix) << 16;
            } else if (mix < 2) { /* the largest products, of each sign */
                *word = mix == 1 && i >= 4 ? 0x7F7F7F7F : 0x80808080;
            }
        }
        for (int i = 0; i < 4; i++)
            if (bits == 16)
                lane->c[i] = model_random_addend(&seed, mix);
            else if (mix < 3) /* near enough to either end to wrap */
                lane->c[i] = 0x80000000 + (uint32_t)random_int(&seed, -600000, 600000);
    }
}

#endif
