/* Array cases that Q4_0 and Q8_0 in chapter 7 share with MXFP4 in chapter 8. */
#ifndef TESTS_BLOCKS_CASES_H
#define TESTS_BLOCKS_CASES_H

#include "checks.h"

/* Every row of a table of blocks encodes and decodes as recorded, and as the oracle says. */
void check_recorded_blocks(bl_format format, const char *name, size_t rows);

/* Blocks of every magnitude, and with every special value in every place. */
void check_extreme_blocks(bl_format format);

void check_every_length_of_blocks(bl_format format);
void check_long_blocks(bl_format format);

#endif
