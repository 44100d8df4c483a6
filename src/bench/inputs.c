// Seeded inputs for the catalogue's operations.
#include "operations.h"

#include <core/scaled.h>

#include <stdio.h>
#include <stdlib.h>

uint32_t random_bits(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u; // Knuth's MMIX generator.
    return (uint32_t)(state >> 32);
}

// A sum of four uniform values is close enough to a bell curve. Its deviation is about 1.
static double bell(void) {
    double sum = 0;
    for (int i = 0; i < 4; i++)
        sum += random_bits() * 0x1p-32 - 0.5;
    return sum * 1.75;
}

// Encodes a bell curve that is stretched to reach `peak`, in every run of values with one scale.
static void fill_to_peak(uint8_t *group, bl_format format, float peak) {
    float x[GROUP];
    for (size_t i = 0; i < GROUP; i++)
        x[i] = i % 16 == 0 ? (random_bits() >> 31 ? peak : -peak) : (float)bell() * peak / 3.5f;
    bl_encode(group, x, GROUP, format);
}

static bool holds_whole_halves(const uint8_t *group, bl_format format) {
    float x[GROUP];
    bl_decode(x, group, GROUP, format);
    for (size_t i = 0; i < GROUP; i++)
        if (2 * x[i] != (float)bl_round_f32(2 * x[i]))
            return false;
    return true;
}

// Looks for the least peak that gives the format a round scale.
static void fill_matrix(uint8_t *group, bl_format format) {
    static int peaks[FORMAT_COUNT];
    for (int peak = peaks[format] ? peaks[format] : 4; peak <= 1024; peak++) {
        fill_to_peak(group, format, (float)peak);
        peaks[format] = peak;
        if (holds_whole_halves(group, format))
            return;
    }
    fprintf(stderr, "bench: no product in %s is exact\n", bl_describe(format)->name);
    exit(EXIT_FAILURE);
}

static void fill_codes(uint8_t *group, bl_format format) {
    float x[GROUP];
    for (size_t i = 0; i < GROUP; i++)
        x[i] = (float)bell();
    bl_encode(group, x, GROUP, format);
}

static void fill_group(void *group, const operation *op) {
    const bool is_whole = op->input == INPUT_WHOLE_FLOATS || op->input == INPUT_WHOLE_DOUBLES;
    switch (op->input) {
    case INPUT_BYTES:
    case INPUT_BITS:
        for (size_t i = 0; i < op->src_group; i++)
            ((uint8_t *)group)[i] = (uint8_t)(random_bits() >> (op->input == INPUT_BITS ? 31 : 24));
        break;
    case INPUT_FLOATS:
    case INPUT_WHOLE_FLOATS:
        for (size_t i = 0; i < GROUP; i++)
            ((float *)group)[i] = (float)(is_whole ? bl_round_f64(bell()) : bell());
        break;
    case INPUT_DOUBLES:
    case INPUT_WHOLE_DOUBLES:
        for (size_t i = 0; i < GROUP; i++)
            ((double *)group)[i] = is_whole ? bl_round_f64(bell()) : bell();
        break;
    case INPUT_REALS:
        for (size_t i = 0; i < GROUP; i++)
            store_real(group, op->type, i, (float)bell());
        break;
    case INPUT_CODES: fill_codes(group, op->format); break;
    case INPUT_MATRIX: fill_matrix(group, op->format); break;
    }
}

void fill_input(void *src, size_t groups, const operation *op) {
    for (size_t i = 0; i < groups; i++)
        fill_group((uint8_t *)src + i * op->src_group, op);
}
