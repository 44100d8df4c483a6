#include "number.h"

#include "text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

// The exact decimal form of any double is shorter than this.
enum { MAX_NUMBER_LENGTH = 1200 };

// What word processors and web pages put in place of ASCII.
static const struct {
    const char *typeset, *ascii;
} LOOKALIKES[] = {
    {"\u2212", "-"},   // minus sign
    {"\u2013", "-"},   // en dash
    {"\u00A0", " "},   // no-break space
    {"\u202F", " "},   // narrow no-break space
    {"\u200B", ""},    // zero-width space
    {"\uFEFF", ""},    // byte-order mark
    {"\u221E", "inf"}, // infinity
};

// Consumes one character of `*text`, and returns its ASCII form, for which `own` may be the room.
static const char *take_character(const char **text, char own[2]) {
    for (size_t i = 0; i < sizeof LOOKALIKES / sizeof *LOOKALIKES; i++) {
        const size_t length = strlen(LOOKALIKES[i].typeset);
        if (strncmp(*text, LOOKALIKES[i].typeset, length) == 0) {
            *text += length;
            return LOOKALIKES[i].ascii;
        }
    }
    own[0] = (char)tolower((unsigned char)*(*text)++);
    own[1] = '\0';
    return own;
}

bool plain_text(char *plain, int size, const char *text) {
    int length = 0;
    while (*text) {
        char own[2];
        for (const char *c = take_character(&text, own); *c; c++) {
            if (length == size - 1)
                return false;
            if (length > 0 || !isspace((unsigned char)*c))
                plain[length++] = *c;
        }
    }
    while (length > 0 && isspace((unsigned char)plain[length - 1]))
        length--;
    plain[length] = '\0';
    return true;
}

// Drops the _ of 1_000 and the ' of 0xFFFF'0000, and the comma after an item of a pasted list.
static void drop_separators(char *text) {
    char *end = text;
    for (const char *c = text; *c; c++) {
        const bool in_digits =
            end > text && isxdigit((unsigned char)end[-1]) && isxdigit((unsigned char)c[1]);
        const bool groups_digits = in_digits && (*c == '_' || *c == '\'');
        const bool ends_item = *c == ',' && c[1] == '\0';
        if (!groups_digits && !ends_item)
            *end++ = *c;
    }
    *end = '\0';
}

// Whether `rest` is nothing, or the suffix of a C literal such as 1.5f or 0xFFu.
static bool is_suffix(const char *rest) {
    static const char *const suffixes[] = {"", "f", "u", "l", "ul", "ll", "ull"};
    for (size_t i = 0; i < sizeof suffixes / sizeof *suffixes; i++)
        if (strcmp(rest, suffixes[i]) == 0)
            return true;
    return false;
}

static bool parse_digits(number *result, const char *digits, int base) {
    const size_t count = strspn(digits, base == 2 ? "01" : "0123456789abcdef");
    if (count == 0 || !is_suffix(digits + count))
        return FAIL("%s", base == 2 ? "0b must be followed by binary digits, 0 and 1"
                                    : "0x must be followed by hex digits, 0 to 9 and a to f");
    errno = 0;
    result->bits = strtoull(digits, NULL, base);
    if (errno == ERANGE)
        return FAIL("it has more than 64 bits");
    result->value = (double)result->bits;
    result->single = (float)result->bits;
    return true;
}

static bool parse_real(number *result, const char *text) {
    char *rest = NULL;
    errno = 0;
    result->value = strtod(text, &rest);
    if (rest == text || strchr("+- \t\n\v\f\r", *text) || !is_suffix(rest))
        return FAIL("it is not a number; write one like 2.5, -3, 1e-3, 0x7F, 0b101, inf or nan");
    if (errno == ERANGE && isinf(result->value))
        return FAIL("it is too large even for a double; for infinity, write inf");
    result->single = strtof(text, NULL);
    return true;
}

static bool parse_plain(number *result, char *text) {
    drop_separators(text);
    if (*text == '\0')
        return FAIL("it is empty, where a number should be");
    if (strchr(text, ','))
        return FAIL("a comma is ambiguous; write 1.5 for a fraction, 1500 or 1_500 for thousands, "
                    "and spaces between values");

    const bool is_negative = *text == '-';
    const bool has_sign = is_negative || *text == '+';
    text += has_sign;
    const bool is_binary = strncmp(text, "0b", 2) == 0;
    const bool is_hex = strncmp(text, "0x", 2) == 0 && !strpbrk(text, ".p");
    if (is_binary || is_hex ? !parse_digits(result, text + 2, is_binary ? 2 : 16)
                            : !parse_real(result, text))
        return false;
    result->is_pattern = (is_binary || is_hex) && !has_sign;
    if (is_negative) {
        result->value = -result->value;
        result->single = -result->single;
    }
    return true;
}

bool parse_number(number *result, const char *text) {
    char plain[MAX_NUMBER_LENGTH + 1];
    *result = (number){0};
    if (!plain_text(plain, sizeof plain, text))
        return FAIL("a number may have at most %d characters", MAX_NUMBER_LENGTH);
    return parse_plain(result, plain) || FAIL_IN("cannot read '%s'", printable(text).text);
}
