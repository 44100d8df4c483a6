// How a scaled copy's loop goes along its array, and finds the scale of each element.
#ifndef BITLANE_CPU_AVX2_WALK_H
#define BITLANE_CPU_AVX2_WALK_H

#include "../route.h"
#include "lanes.h"

#include <bitlane/vector.h>
#include <core/scaled.h>

#include <math.h>

// Follows the groups along an array. So these loops go from end to end, by no other route.
typedef struct walk {
    const float *next; // The next group's scale.
    size_t group;
    size_t left;   // The elements before that group starts,
    __m256 factor; // and what they are multiplied by.
} walk;

BL_HOT void take_scale(walk *w, bool invert) {
    const float scale = *w->next++;
    // A decoder makes no NaN but plain ones, which round_to_halves() can take as they are.
    w->factor = _mm256_set1_ps(invert ? scale_inverse(scale) : scale == scale ? scale : NAN);
}

BL_HOT walk start_walk(const bl_task *task, bool invert) {
    const size_t group = task->scale_group, first = task->first;
    walk w = {.next = task->scales + first / group, .group = group, .left = group - first % group};
    take_scale(&w, invert);
    return w;
}

BL_HOT void pass_finished_group(walk *w, bool invert) {
    if (__builtin_expect(w->left == 0, 0)) {
        take_scale(w, invert);
        w->left = w->group;
    }
}

BL_HOT bl_route route_of(const bl_task *task, size_t span) {
    bl_route route = plain_route(task, span);
    const bool pays = task->dst_group >= task->src_group || task->fetching.spare_the_reads;
    route.past_cache = task->streaming && pays && bl_is_aligned(task->dst, 16);
    return route;
}

#endif
