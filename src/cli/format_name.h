// The names that people give to formats.
#ifndef CLI_FORMAT_NAME_H
#define CLI_FORMAT_NAME_H

#include "text.h"

#include <bitlane/format.h>

// Our spelling of a typed name, if we have one: "INT4" gives "i4", and "torch.float16" gives "f16".
phrase canonical_name(const char *typed);

// Finds the library's format with exactly this name.
bool find_format(bl_format *format, const char *name);

// Finds the library's format for a typed name, or fails with the choices.
bool parse_format(bl_format *format, const char *typed);

// Fails because `typed` names no single format. `others` lists choices beyond the library's.
bool fail_unknown_format(const char *typed, const char *others);

// The names of the library's formats of one kind, with spaces between them.
phrase format_names(bl_kind kind);

#endif
