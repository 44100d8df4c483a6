// The student's own files, in answers/. Only reset_answer() ever replaces one, and it keeps a copy.
#ifndef LAB_ANSWERS_H
#define LAB_ANSWERS_H

#include "build.h"

enum { MAX_ANSWER_BYTES = 1 << 20 };

typedef enum { NOT_STARTED, STARTED, PASSED } progress;

char *answer_path(const exercise *task);
char *shown_path(const char *path);       // relative, if it is under the current folder
void create_answer(const exercise *task); // from the starter, unless there is one
// Returns the path of the backup, or NULL if there was nothing to keep.
char *reset_answer(const exercise *task);

// A file as the student saved it, made fit for the compiler. What cannot be becomes an #error.
char *answer_text(const char *bytes, size_t size);
// The answer and the headers that it needs. A file that is missing reads as its starter.
attempt current_attempt(course all, const exercise *task);

progress progress_of(const attempt *try);
void record_pass(const attempt *try);
size_t hints_taken(const exercise *task);
void record_hints(const exercise *task, size_t count);
const exercise *last_checked(course all); // or the first
void record_checked(const exercise *task);

#endif
