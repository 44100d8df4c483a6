// The command line.
#ifndef CLI_OPTIONS_H
#define CLI_OPTIONS_H

#include <stdbool.h>

typedef struct word_list {
    const char **words;
    int count;
} word_list;

// Each pointer is null if the option was not given.
typedef struct options {
    const char **operands;
    int operand_count;
    word_list tensors, keep;
    const char *output, *format, *scale, *device;
    bool weights, svg, help;
} options;

// Parses the words after a command's name, which is argv[0]. `accepted` has a letter for each
// option that the command takes: see OPTIONS. Call free_options() whether or not it works.
bool parse_options(options *result, int argc, char **argv, const char *accepted);
void free_options(options *parsed);

#endif
