// What a running check tells the runner. It is a mapped file, so it survives a crash or a kill.
#ifndef LAB_KIT_RECORD_H
#define LAB_KIT_RECORD_H

#include "clues.h"
#include "type.h"

#define LAB_RECORD_VARIABLE "BITLANE_LAB_RECORD"
#define LAB_RERUN_VARIABLE "BITLANE_LAB_RERUN" // set for the second run, which has other junk

enum { LAB_MAX_INPUTS = 4, LAB_KEPT_BYTES = 4096, LAB_MAX_FED = 512 };

// Part of an array: the bytes from element `first` on, as many as fit.
typedef struct {
    char name[32];
    lab_type type;
    size_t count, first;
    uint8_t bytes[LAB_KEPT_BYTES];
} lab_array;

// The elements of one input that went into a result. Only the first LAB_MAX_FED are listed.
typedef struct {
    size_t count;
    size_t index[LAB_MAX_FED];
    int64_t value[LAB_MAX_FED];
} lab_fed;

// A thread of a kernel, with its block and itself numbered x fastest.
typedef struct {
    bool is_known;
    uint64_t block;
    int number;
} lab_thread;

typedef enum { LAB_NO_PICTURE, LAB_NUMBER, LAB_ELEMENTS, LAB_LANES } lab_picture;

typedef struct {
    int tests, passed;
    bool returned;      // the running test came to its end
    bool complete;      // Criterion came to its end
    bool is_endless;    // so the tests that remain are not worth their time
    size_t cases_begun; // in the running test

    // Until something fails, these follow the run. Then they stay as they are.
    char suite[128], test[128];
    char call[256];
    char note[512]; // from the simulator
    int input_count;
    lab_array inputs[LAB_MAX_INPUTS];

    bool failed;
    char message[4096];
    char spending[2048]; // the lines that went over a budget
    bool is_over_budget;
    lab_picture picture;
    lab_array expected, actual;
    lab_fed fed[LAB_MAX_INPUTS];
    size_t wrong_index, wrong_count;
    bool is_unwritten; // the wrong element
    lab_thread culprit;
    char story[512];  // who stored the wrong element, or where a crash went
    int signal;       // that ended the test, or 0
    bool exited;      // the test ended by exit()
    long output_size; // how much had been printed by then

    // Hashes of what went wrong: at the start of the first test that failed, and in all tests.
    uint64_t fingerprint, evidence;
    bool sealed; // the first takes no more
    lab_clues clues;
} lab_record;

// For the kit's own files.
lab_record *lab_shared_record(void);
// Adds to both hashes, or only to the evidence.
void lab_mix(const void *bytes, size_t size);
void lab_add_evidence(const void *bytes, size_t size);
bool lab_first_failure(void);
bool lab_test_has_failed(void);
void lab_trim_output(void);
void lab_release_memory(void);
void lab_check_memory(void);

static inline uint64_t lab_hash(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001B3U;
    return hash;
}

#endif
