// The parts of `bitlane explain`, one for each kind of format.
#ifndef CLI_EXPLAIN_H
#define CLI_EXPLAIN_H

#include "number.h"
#include "story.h"

#include <bitlane/format.h>

// What values are explained as: one of the library's formats, or one that only explain takes.
typedef struct subject {
    bl_format_info info;
    bl_format format; // Unset for f32, f64 and the extra integers.
    float scale;
} subject;

// Each of these tells of one value, and returns its bits.
uint64_t explain_integer(story *told, const subject *as, number value);
uint64_t explain_float(story *told, const subject *as, number value);

// Tells of up to one block of values.
bool explain_block(story *told, const subject *as, const number *values, int count);

// The steps before encoding: the value becomes a float, and is divided by the scale.
float explain_input(story *told, const subject *as, number value);

// The last step: what the stored value stands for, and how far that is from what was asked.
void explain_result(story *told, const subject *as, number asked, double stored);

#endif
