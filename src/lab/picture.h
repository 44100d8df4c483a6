// Draws the case that failed: its inputs, and expected over actual with the difference marked.
#ifndef LAB_PICTURE_H
#define LAB_PICTURE_H

#include "kit/record.h"

#include <stdio.h>

void draw_case(FILE *out, const lab_record *record, bool colour);

#endif
