// What an answer may not say: forbidden names and operators, and too many operators.
#ifndef LAB_RULES_H
#define LAB_RULES_H

#include "course.h"

typedef struct {
    const char *message; // NULL if no rule is broken
    const char *rule;    // the same for all answers that break this rule
} broken_rule;

broken_rule check_rules(const exercise *task, const char *source);

// The lines of the preprocessor's output that came from the file `name`, each at its own number.
char *own_lines(const char *preprocessed, const char *name);

#endif
