// Finds the answers in whatever a student handed in. Nothing is unpacked to disk, and no other file
// of the submission is ever used.
#ifndef LAB_SUBMISSION_H
#define LAB_SUBMISSION_H

#include "course.h"

typedef struct {
    const char *text;  // NULL if it is missing
    const char *path;  // in the submission
    int rank;          // how surely this is the file that the student meant
    const char *rival; // the path of a different file of the same rank
} found_answer;

typedef struct {
    const char *path;
    found_answer *answers; // one for each exercise
    list notes;            // for the instructor
} submission;

// From a folder, an archive or a single answer.
submission read_submission(const char *path, course all);

#endif
