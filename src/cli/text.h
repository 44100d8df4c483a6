// Short pieces of text for messages and tables. They come back by value, so a call can sit in
// printf's arguments: printf("%s", size_text(n).text).
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include "failure.h"

#include <stdint.h>

typedef struct phrase {
    char text[1024];
} phrase;

// Adds to a phrase. What does not fit is cut, and the phrase then ends in "...".
PRINTF_LIKE(2) void append(phrase *to, const char *format, ...);

bool is_utf8(const char *text, size_t size);

// Someone else's text made safe for a terminal. Control characters are shown as \xNN, and so is all
// but ASCII in a text that is not UTF-8.
phrase printable(const char *text);
phrase printable_bytes(const char *text, size_t size);

// A size in decimal units, such as "90.9 MB".
phrase size_text(uint64_t bytes);

// A number in the fewest digits that give the same float, or the same double, back.
phrase float_text(float value);
phrase double_text(double value);

// Whether `text` ends in `suffix`, in either case.
bool ends_with(const char *text, const char *suffix);

// Whether `text` matches one of a list of shell patterns, which ends with null.
bool matches_any(const char *text, const char *const *patterns);

// "s" unless `count` is 1.
const char *plural(uint64_t count);

#endif
