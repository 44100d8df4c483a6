// Numbers as people type and paste them.
#ifndef CLI_NUMBER_H
#define CLI_NUMBER_H

#include <stdbool.h>
#include <stdint.h>

typedef struct number {
    double value;
    float single;    // The text rounded straight to a float, which (float)value may not be.
    bool is_pattern; // Hex or binary digits with no sign, point or exponent: they spell out bits.
    uint64_t bits;   // Those bits.
} number;

// Reads 2.5, -3, 1e-3, 1.5f, 1_000, 0xFF, 0b1010, 0x1.8p1, inf, nan and the like.
bool parse_number(number *result, const char *text);

// Copies pasted text to `plain` in ASCII and lower case, without spaces around it. False if that
// needs more than `size` bytes.
bool plain_text(char *plain, int size, const char *text);

#endif
