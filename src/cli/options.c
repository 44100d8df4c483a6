#include "options.h"

#include "text.h"

#include <ctype.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const struct option OPTIONS[] = {
    {"output", required_argument, NULL, 'o'},
    {"format", required_argument, NULL, 'f'},
    {"as", required_argument, NULL, 'f'},
    {"scale", required_argument, NULL, 's'},
    {"tensor", required_argument, NULL, 't'},
    {"weights", no_argument, NULL, 'w'},
    {"keep", required_argument, NULL, 'k'},
    {"device", required_argument, NULL, 'd'},
    {"svg", no_argument, NULL, 'v'},
    {"help", no_argument, NULL, 'h'},
    {NULL, 0, NULL, 0},
};

// Negative numbers, such as -2, -.5, -inf and -nan, are not options.
static bool is_option(const char *word) {
    return word[0] == '-' && (word[1] == '-' || isalpha((unsigned char)word[1])) &&
           strncasecmp(word, "-inf", 4) != 0 && strncasecmp(word, "-nan", 4) != 0;
}

// Whether a word that came where a value belongs is an option, as after `--keep $UNSET`.
static bool is_long_option(const char *word) {
    for (const struct option *each = OPTIONS; each->name; each++)
        if (strncmp(word, "--", 2) == 0 && strcmp(word + 2, each->name) == 0)
            return true;
    return false;
}

static void store(options *result, int letter, const char *value) {
    switch (letter) {
    case 'o': result->output = value; break;
    case 'f': result->format = value; break;
    case 's': result->scale = value; break;
    case 'd': result->device = value; break;
    case 't': result->tensors.words[result->tensors.count++] = value; break;
    case 'k': result->keep.words[result->keep.count++] = value; break;
    case 'w': result->weights = true; break;
    case 'v': result->svg = true; break;
    default: result->help = true; break;
    }
}

bool parse_options(options *result, int argc, char **argv, const char *accepted) {
    *result = (options){.operands = allocate((size_t)argc, sizeof *result->operands),
                        .tensors.words = allocate((size_t)argc, sizeof *result->tensors.words),
                        .keep.words = allocate((size_t)argc, sizeof *result->keep.words)};
    bool options_ended = false;
    while (optind < argc) {
        const char *word = argv[optind];
        if (options_ended || !is_option(word)) {
            result->operands[result->operand_count++] = word;
            optind++;
            continue;
        }
        optarg = NULL;
        const int letter = getopt_long(argc, argv, "+:o:h", OPTIONS, NULL);
        if (letter == -1) // The word was "--".
            options_ended = true;
        else if (letter == ':' || (optarg && optarg == argv[optind - 1] && is_long_option(optarg)))
            return FAIL("%s needs a value", printable(word).text);
        else if (letter != 'h' && !strchr(accepted, letter))
            return FAIL("%s has no option %s; see 'bitlane %s --help'", argv[0],
                        printable(word).text, argv[0]);
        else
            store(result, letter, optarg);
    }
    return true;
}

void free_options(options *parsed) {
    free(parsed->operands);
    free(parsed->tensors.words);
    free(parsed->keep.words);
}
