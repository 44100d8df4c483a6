// The exercises, as read from their folders. docs/instructors.md describes the format.
#ifndef LAB_COURSE_H
#define LAB_COURSE_H

#include "text.h"

// A plausible wrong answer, as edits of the solution.
typedef struct {
    const char *diagnosis;
    const char *section;
    list old, replacement;
    list shows;           // what its report must contain
    uint64_t fingerprint; // how it fails; a handout has this in place of the edits
} mistake;

typedef struct {
    const char *name; // the folder's, such as 11-nibbles: chapter 1, exercise 1
    const char *folder;
    int chapter, place;
    const char *title, *kind, *section;
    int minutes;
    list hints;
    mistake *mistakes;
    size_t mistake_count;

    list forbidden;
    int operators; // the most allowed, or 0
    list flags;    // more for the compiler

    const char *header; // in a chapter lab: the library header that the answer replaces,
    list functions;     // and the functions in it that the student writes
    list with;          // other labs' headers that are also the student's
    list sources;       // the project's own tests and kernels, built on those headers

    list variants; // of the parameters, each as "NAME=VALUE ..."
    size_t variant;

    // With the parameters filled in. A handout has no solution, and a lab may have no check.
    const char *answer_name; // such as 11-nibbles.c
    const char *manifest, *starter, *solution, *check;
} exercise;

typedef struct {
    exercise *items;
    size_t count;
} course;

// All exercises in order, with the parameters for `seed`, or the first ones if that is NULL.
course load_course(const char *seed);
exercise load_exercise(const char *name, size_t variant);
const char *exercises_folder(void);

// By folder name, short name or number: 11-nibbles, nibbles, 11, 1.1, or the answer's path.
const exercise *find_exercise(course all, const char *name);
// The chapter lab whose answer replaces `header`, or NULL.
const exercise *find_lab(course all, const char *header);
// Chapters as in "1-3,6".
course choose_chapters(course all, const char *chapters);

// A file of the exercise's folder with the parameters and given.h filled in, or NULL.
char *exercise_file(const exercise *task, const char *name);
char *library_header(const char *name);
const char *extension(const exercise *task);
const char *short_name(const exercise *task);
char *wrong_answer(const exercise *task, const mistake *wrong);

#endif
