/*
 * What the suites know of each format, apart from the library's own list. Until a new format has a
 * row in formats.c, every back end is held to its reference functions instead.
 */
#ifndef TESTS_FORMATS_H
#define TESTS_FORMATS_H

#include "model_narrow.h"

#include <core/formats.h>

bool has_oracle(bl_format format);

const bl_format_info *facts_of(bl_format format);

/* An element of an integer or narrow float format, as model_get() and model_set() take it. */
bl_field field_of(bl_format format);

/* The model of a narrow float. */
narrow_model narrow_of(bl_format format);

/* The largest finite value of either. */
float largest_of(bl_format format);

/* The elements in a block, and the fewest columns that a matrix of such blocks can have. */
size_t block_length(bl_format format);
size_t fewest_columns(bl_format format);

void expected_block(uint8_t *block, const float *x, bl_format format);
void expected_values(float *x, const uint8_t *block, bl_format format);

/* Values led by this one get a scale of 1, so multiples of a quarter include their ties. */
double peak_of(bl_format format);

/* Makes a block of random bytes fit for a product, by bringing its scales near 1. */
void tame_block(uint8_t *block, bl_format format, uint64_t *seed);

typedef enum odd_scale { LEAST, GREATEST, IRREGULAR, NOT_A_NUMBER, INFINITE } odd_scale;

/* Gives a block such a scale, if the format has one. */
void set_scale(uint8_t *block, bl_format format, odd_scale which);

/* Sets every byte of a block but its scales. */
void set_elements(uint8_t *block, bl_format format, int byte);

#endif
