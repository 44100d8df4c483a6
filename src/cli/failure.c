#include "failure.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local char message[FAILURE_SIZE];

void set_failure(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
}

void prefix_failure(const char *format, ...) {
    char where[FAILURE_SIZE];
    char cause[FAILURE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(where, sizeof where, format, arguments);
    va_end(arguments);
    memcpy(cause, message, sizeof cause);
    set_failure("%s: %s", where, cause);
}

const char *failure_text(void) {
    return message;
}

bool library_ok(bl_status status) {
    return status == BL_OK || FAIL("%s", bl_status_text(status));
}

static void *checked(void *memory) {
    if (!memory) {
        fputs("bitlane: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return memory;
}

void *allocate(size_t count, size_t size) {
    return checked(calloc(count ? count : 1, size));
}

void *allocate_bytes(size_t size) {
    return checked(malloc(size ? size : 1));
}
