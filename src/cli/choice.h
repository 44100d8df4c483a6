// The tensors that --tensor and --keep pick out of a file.
#ifndef CLI_CHOICE_H
#define CLI_CHOICE_H

#include "input.h"
#include "options.h"

// `marks` has a flag for each of the file's tensors.

// Marks the tensors with these names, or all if there are no names. Fails if one is not there.
bool mark_named(bool *marks, const input *file, word_list names);

typedef struct misses {
    phrase patterns; // Those that match no tensor, in quotes.
    phrase guess;    // One that does match, and may be what the first of them meant; or "".
} misses;

// Marks the tensors that these patterns match, and lists the patterns that match none. A pattern is
// a tensor's name; or else has a shell's wildcards, and must match all of a name; or else is any
// part of a name.
bool mark_matching(bool *marks, misses *missed, const input *file, word_list patterns);

#endif
