// Strings and lists for a short-lived process: nothing is freed, and running out of memory is
// fatal.
#ifndef LAB_TEXT_H
#define LAB_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

// A growing list of strings. `items` ends with NULL, so it can serve as a command line.
typedef struct {
    const char **items;
    size_t count;
} list;

// Text that is written through a stream.
typedef struct {
    FILE *out;
    char *bytes;
    size_t size;
} writer;

// Prints the message and exits with status 2.
_Noreturn void die(const char *pattern, ...) PRINTF_LIKE(1);

void *allocate(size_t size); // zeroed
// Returns `items` with room for one more, zeroed. It must have grown by this function alone.
void *grow(void *items, size_t count, size_t item_size);

char *format(const char *pattern, ...) PRINTF_LIKE(1);
char *slice(const char *begin, const char *end);
char *trim(const char *text);
char *replace(const char *text, const char *old, const char *replacement);
bool same(const char *a, const char *b);
bool starts_with(const char *text, const char *prefix);
bool ends_with(const char *text, const char *suffix);
// Drops a byte order mark and turns CRLF into LF.
char *plain_lines(const char *text);
// Replaces control characters and broken UTF-8 with '?', for text that a student's program made.
char *printable(const char *text);
uint64_t hash_text(uint64_t hash, const char *text);

void add(list *to, const char *item);
void add_all(list *to, const char *const *items); // up to NULL
bool contains(list haystack, const char *item);
list split(const char *text, const char *separators); // without empty pieces
list lines_of(const char *text);                      // with empty lines

writer *start_writing(void);
char *finish_writing(writer *text);
void put_indented(FILE *out, const char *text, int indent);

#endif
