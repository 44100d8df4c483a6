#include "weights.h"

#include "example.h"

#include <bitlane/fixed.h>
#include <math.h>

static uint16_t encoded[WEIGHTS];
static float decoded[WEIGHTS];

static int32_t next_16_bits(uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return (int32_t)(*state >> 48);
}

const float *example_weights(bool outliers) {
    static float weights[2][WEIGHTS];
    uint64_t state = 1;
    for (int i = 0; i < WEIGHTS; i++) {
        // Twelve uniform values add up to a bell whose standard deviation is the range of one.
        int32_t sum = -6 * 65535;
        for (int j = 0; j < 12; j++)
            sum += next_16_bits(&state);
        weights[outliers][i] = (float)(outliers && i % 500 == 250 ? 10 * sum : sum) / (50 * 65536);
    }
    return weights[outliers];
}

const void *example_encoded(const float *values, size_t n, bl_format format) {
    void *bytes = example_memory(NULL, bl_encoded_size(n, format));
    EXPECT(bl_encode(bytes, values, n, format) == BL_OK);
    return bytes;
}

double error_percent(const float *actual, const float *exact, size_t n) {
    double error = 0;
    double size = 0;
    for (size_t i = 0; i < n; i++) {
        const double difference = (double)actual[i] - exact[i];
        error += difference * difference;
        size += (double)exact[i] * exact[i];
    }
    return 100 * sqrt(error / size);
}

double block_error(const float *weights, bl_format format) {
    EXPECT(bl_encode(encoded, weights, WEIGHTS, format) == BL_OK);
    EXPECT(bl_decode(decoded, encoded, WEIGHTS, format) == BL_OK);
    return error_percent(decoded, weights, WEIGHTS);
}

double integer_error(const float *weights, bl_format format, size_t group) {
    const float top = (float)bl_int_range(bl_describe(format)->bits).max;
    for (size_t at = 0; at < WEIGHTS; at += group) {
        float largest;
        EXPECT(bl_absmax_f32(&largest, weights + at, group) == BL_OK);
        EXPECT(bl_to_fixed(encoded, weights + at, group, format, top / largest) == BL_OK);
        EXPECT(bl_from_fixed(decoded + at, encoded, group, format, largest / top) == BL_OK);
    }
    return error_percent(decoded, weights, WEIGHTS);
}
