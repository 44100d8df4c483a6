// What a running check tells the runner. It is a mapped file, so it survives a crash or a kill.
#ifndef LAB_KIT_RECORD_H
#define LAB_KIT_RECORD_H

#include "type.h"

#define LAB_RECORD_VARIABLE "BITLANE_LAB_RECORD"

enum { LAB_MAX_INPUTS = 4, LAB_KEPT_BYTES = 4096 };

// Part of an array: the bytes from element `first` on, as many as fit.
typedef struct {
    char name[32];
    lab_type type;
    size_t count, first;
    uint8_t bytes[LAB_KEPT_BYTES];
} lab_array;

typedef enum { LAB_NO_PICTURE, LAB_NUMBER, LAB_ELEMENTS, LAB_LANES } lab_picture;

typedef struct {
    int tests, passed;
    bool returned; // the running test came to its end
    bool complete; // Criterion came to its end

    // Until something fails, these follow the run. Then they stay as they are.
    char test[128];
    char call[256];
    char note[512]; // from the simulator
    int input_count;
    lab_array inputs[LAB_MAX_INPUTS];

    bool failed;
    char message[4096];
    lab_picture picture;
    lab_array expected, actual;
    size_t wrong_index, wrong_count;
    int signal;       // that ended the test, or 0
    bool exited;      // the test ended by exit()
    long output_size; // how much had been printed by then

    // A hash of all that went wrong in the first test that failed.
    uint64_t fingerprint;
    bool sealed; // that test is over
} lab_record;

// For the kit's own files.
lab_record *lab_shared_record(void);
void lab_mix(const void *bytes, size_t size);
bool lab_first_failure(void);
void lab_release_memory(void);
void lab_check_memory(void);
extern void (*lab_release_device)(void);

#endif
