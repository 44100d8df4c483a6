#include "format_name.h"

#include "number.h"

#include <ctype.h>
#include <string.h>

typedef struct renaming {
    const char *from, *to;
} renaming;

// All names here are squeezed: see squeeze().
static const renaming ALIASES[] = {
    {"half", "f16"},    {"float", "f32"},    {"single", "f32"},  {"double", "f64"},
    {"short", "i16"},   {"ushort", "u16"},   {"int", "i32"},     {"uint", "u32"},
    {"byte", "u8"},     {"uchar", "u8"},     {"q4", "q40"},      {"q8", "q80"},
    {"f4", "e2m1"},     {"e4m3fn", "e4m3"},  {"e2m3fn", "e2m3"}, {"e3m2fn", "e3m2"},
    {"e2m1fn", "e2m1"}, {"e8m0fnu", "e8m0"}, {"ue8m0", "e8m0"},  {"e5m10", "f16"},
    {"e8m7", "bf16"},   {"mxf4", "mxfp4"},
};

// Ways to spell what comes before a width.
static const renaming PREFIXES[] = {
    {"int", "i"}, {"s", "i"},      {"uint", "u"},    {"float", "f"},
    {"fp", "f"},  {"binary", "f"}, {"bfloat", "bf"},
};

static const renaming AMBIGUOUS[] = {{"f8", "e4m3 or e5m2"}, {"f6", "e2m3 or e3m2"}};

// A name in lower case, without a module (torch.), C's _t, or the separators that people vary.
static phrase squeeze(const char *typed) {
    phrase plain;
    phrase result = {""};
    if (!plain_text(plain.text, sizeof plain.text, typed))
        return result;
    if (ends_with(plain.text, "_t"))
        plain.text[strlen(plain.text) - 2] = '\0';
    const char *dot = strrchr(plain.text, '.');
    for (const char *c = dot && isalpha((unsigned char)dot[1]) ? dot : plain.text; *c; c++)
        if (!strchr("_-. ", *c))
            append(&result, "%c", *c);
    return result;
}

static phrase with_short_prefix(phrase name) {
    for (size_t i = 0; i < sizeof PREFIXES / sizeof *PREFIXES; i++) {
        const size_t length = strlen(PREFIXES[i].from);
        if (strncmp(name.text, PREFIXES[i].from, length) == 0 &&
            isdigit((unsigned char)name.text[length])) {
            phrase result = {""};
            append(&result, "%s%s", PREFIXES[i].to, name.text + length);
            return result;
        }
    }
    return name;
}

phrase canonical_name(const char *typed) {
    const phrase squeezed = with_short_prefix(squeeze(typed));
    const char *name = squeezed.text;
    int stated_bits = 0; // As the 8 in f8e4m3.
    if (name[0] == 'f' && isdigit((unsigned char)name[1]) && name[2] == 'e') {
        stated_bits = name[1] - '0';
        name += 2;
    }
    for (size_t i = 0; i < sizeof ALIASES / sizeof *ALIASES; i++)
        if (strcmp(name, ALIASES[i].from) == 0)
            name = ALIASES[i].to;
    for (bl_format format = 0; bl_describe(format); format++) {
        const bl_format_info *info = bl_describe(format);
        if (strcmp(name, squeeze(info->name).text) == 0)
            return printable(!stated_bits || stated_bits == info->bits ? info->name
                                                                       : squeezed.text);
    }
    return printable(name);
}

bool find_format(bl_format *format, const char *name) {
    for (*format = 0; bl_describe(*format); (*format)++)
        if (strcmp(name, bl_describe(*format)->name) == 0)
            return true;
    return false;
}

bool parse_format(bl_format *format, const char *typed) {
    return find_format(format, canonical_name(typed).text) || fail_unknown_format(typed, "");
}

bool fail_unknown_format(const char *typed, const char *others) {
    for (size_t i = 0; i < sizeof AMBIGUOUS / sizeof *AMBIGUOUS; i++)
        if (strcmp(canonical_name(typed).text, AMBIGUOUS[i].from) == 0)
            return FAIL("'%s' could be %s; say which", printable(typed).text, AMBIGUOUS[i].to);
    return FAIL("'%s' is not a format that this command takes; choose from %s %s %s%s",
                printable(typed).text, format_names(BL_KIND_INTEGER).text,
                format_names(BL_KIND_BLOCK).text, format_names(BL_KIND_FLOAT).text, others);
}

phrase format_names(bl_kind kind) {
    phrase names = {""};
    for (bl_format format = 0; bl_describe(format); format++)
        if (bl_describe(format)->kind == kind)
            append(&names, "%s%s", names.text[0] ? " " : "", bl_describe(format)->name);
    return names;
}
