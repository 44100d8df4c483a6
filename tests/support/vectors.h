/* Reads the tables in tests/vectors, or in the folder that BITLANE_VECTORS names. */
#ifndef TESTS_VECTORS_H
#define TESTS_VECTORS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef struct table {
    FILE *file;
    size_t rows; /* read so far */
    char line[4096];
    char *cursor;
} table;

void table_open(table *t, const char *name);

/* Moves to the next row. At the end it closes the file and returns false. */
bool table_next(table *t);

/* Each takes the row's next cell. Spaces and commas divide cells. */
const char *table_word(table *t);
int table_int(table *t);
uint32_t table_hex(table *t);
float table_float(table *t);

/* Returns how many bytes the cell held. */
size_t table_bytes(table *t, uint8_t *bytes, size_t capacity);

#endif
