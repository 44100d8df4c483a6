#include "vectors.h"

#include "numbers.h"

#include <criterion/criterion.h>
#include <stdlib.h>

void table_open(table *t, const char *name) {
    const char *const folder = getenv("BITLANE_VECTORS");
    snprintf(t->line, sizeof t->line, "%s/%s", folder ? folder : VECTORS_FOLDER, name);
    t->file = fopen(t->line, "r");
    t->rows = 0;
    cr_assert(t->file, "cannot open %s", t->line);
}

bool table_next(table *t) {
    while (fgets(t->line, sizeof t->line, t->file)) {
        if (t->line[0] != '#') {
            t->cursor = t->line;
            t->rows++;
            return true;
        }
    }
    fclose(t->file);
    return false;
}

const char *table_word(table *t) {
    char *const word = t->cursor;
    const size_t length = strcspn(word, " ,\n");
    cr_assert(length > 0, "row %zu is too short", t->rows);
    t->cursor += word[length] ? length + 1 : length;
    word[length] = '\0';
    return word;
}

static long long parse(const char *word, int base) {
    char *end = NULL;
    const long long number = strtoll(word, &end, base);
    cr_assert(*end == '\0', "\"%s\" is no number", word);
    return number;
}

int table_int(table *t) {
    return (int)parse(table_word(t), 10);
}

uint32_t table_hex(table *t) {
    return (uint32_t)parse(table_word(t), 16);
}

float table_float(table *t) {
    return float_of(table_hex(t));
}

size_t table_bytes(table *t, uint8_t *bytes, size_t capacity) {
    const char *const word = table_word(t);
    const size_t size = strlen(word) / 2;
    cr_assert(size <= capacity, "row %zu holds %zu bytes", t->rows, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)parse((char[]){word[2 * i], word[2 * i + 1], '\0'}, 16);
    return size;
}
