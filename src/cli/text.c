#include "text.h"

#include <float.h>
#include <fnmatch.h>
#include <jansson.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

void append(phrase *to, const char *format, ...) {
    const size_t used = strlen(to->text);
    const size_t room = sizeof to->text - used;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(to->text + used, room, format, arguments);
    va_end(arguments);
    if (length < 0 || (size_t)length < room)
        return;
    size_t cut = sizeof to->text - sizeof "...";
    while (cut > 0 && continues_character(to->text[cut]))
        cut--;
    memset(to->text + cut, '.', sizeof to->text - 1 - cut);
}

bool is_utf8(const char *text, size_t size) {
    json_t *checked = json_stringn(text, size);
    const bool is_valid = checked;
    json_decref(checked);
    return is_valid;
}

phrase printable_bytes(const char *text, size_t size) {
    phrase result = {""};
    const unsigned char *bytes = (const unsigned char *)text;
    const bool is_valid = is_utf8(text, size);
    for (size_t i = 0; i < size && i < sizeof result.text; i++) {
        const bool is_c1_control = is_valid && bytes[i] == 0xC2 && bytes[i + 1] < 0xA0;
        if (is_c1_control)
            i++;
        if (is_c1_control || bytes[i] < ' ' || bytes[i] == 0x7F || (bytes[i] > 0x7F && !is_valid))
            append(&result, "\\x%02x", bytes[i]);
        else
            append(&result, "%c", bytes[i]);
    }
    return result;
}

phrase printable(const char *text) {
    return printable_bytes(text, strlen(text));
}

phrase size_text(uint64_t bytes) {
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB", "PB", "EB"};
    double size = (double)bytes;
    int unit = 0;
    while (size >= 999.95) {
        size /= 1000;
        unit++;
    }
    phrase result = {""};
    append(&result, "%.*f %s", unit ? 1 : 0, size, units[unit]);
    return result;
}

static phrase shortest_text(double value, bool is_float) {
    phrase result = {""};
    if (isnan(value))
        return (phrase){"NaN"};
    if (value == trunc(value) && fabs(value) < 1e16) {
        append(&result, "%.0f", value);
        return result;
    }
    for (int digits = 1; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(result.text, sizeof result.text, "%.*g", digits, value);
        if ((is_float ? strtof(result.text, NULL) : strtod(result.text, NULL)) == value)
            break;
    }
    return result;
}

phrase float_text(float value) {
    return shortest_text(value, true);
}

phrase double_text(double value) {
    return shortest_text(value, false);
}

bool ends_with(const char *text, const char *suffix) {
    const size_t length = strlen(text);
    return length >= strlen(suffix) && strcasecmp(text + length - strlen(suffix), suffix) == 0;
}

bool matches_any(const char *text, const char *const *patterns) {
    for (; *patterns; patterns++)
        if (fnmatch(*patterns, text, 0) == 0)
            return true;
    return false;
}

const char *plural(uint64_t count) {
    return count == 1 ? "" : "s";
}
