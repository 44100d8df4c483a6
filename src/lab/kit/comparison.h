// A result beside the right one, and the parts of the kit that look into them.
#ifndef LAB_KIT_COMPARISON_H
#define LAB_KIT_COMPARISON_H

#include "record.h"

// Who has stored an element.
enum { LAB_STORED = 1, LAB_BY_FIRST_BLOCK = 2, LAB_BY_FIRST_WARP = 4 };

typedef struct {
    int64_t actual, expected;
    bool is_wrong;
    uint8_t stored;
} lab_element;

typedef struct {
    lab_element *elements;
    size_t count, wrong_count;
    lab_type type;
    bool is_number;  // A function's result, which never lay in memory that held junk.
    uint64_t blocks; // of the kernel that stored them, or 0
    int threads;
} lab_comparison;

// shown.c: the inputs of the current case.

void lab_forget_inputs(void);
void lab_forget_feeds(void);
int lab_input_count(void);
lab_type lab_input_type(int input);
// The elements of an input that go into element `output` of `outputs`.
void lab_find_fed(lab_fed *fed, int input, size_t output, size_t outputs);
// Puts those of every input in the record.
void lab_record_fed(size_t output, size_t outputs);
// Keeps the part of an array that starts with the warp of elements around `focus`.
void lab_keep(lab_array *kept, const char *name, const void *elements, size_t count, lab_type type,
              size_t focus);

// shapes.c and traits.c add to the record's clues.

void lab_fit_shapes(const lab_comparison *result);
bool lab_wants_right_results(void);
void lab_tally_traits(const lab_comparison *result, const char *call);

// What only a kernel's check has. device.c sets it.
typedef struct {
    void (*release)(void);
    void (*finish)(void);
    // If `array` was fetched from the simulator, fills in who stored each element.
    void (*find_stores)(lab_comparison *result, const void *array);
    // Puts the story of one of those elements in the record.
    void (*blame)(const void *array, size_t index, lab_type type);
    void (*list_spending)(char *text, size_t room, const char *what);
} lab_device_calls;
extern const lab_device_calls *lab_device;

// Told as each case begins. alone.c sets it.
extern void (*lab_on_case)(void);

#endif
