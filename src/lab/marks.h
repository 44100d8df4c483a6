// Marks, written as CSV, as JSON and as Gradescope's results.
#ifndef LAB_MARKS_H
#define LAB_MARKS_H

#include "submission.h"

enum { FULL_MARKS = 1000 }; // for each exercise, in hundredths of a point

typedef struct {
    int score;
    const char *output; // for the student
} mark;

typedef struct {
    course chosen;
    const char *seed;
    submission *submissions;
    size_t count;
    mark *marks; // a row of chosen.count for each submission
} gradebook;

void write_csv(FILE *out, const gradebook *book);
void write_json(FILE *out, const gradebook *book);
void write_gradescope(const char *path, const gradebook *book); // of the first submission

#endif
