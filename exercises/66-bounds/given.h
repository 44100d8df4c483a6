#include <bitlane/status.h>

enum { AXES = PARAM_AXES };

typedef struct point {
    float at[AXES];
} point;

typedef struct box {
    point low, high;
} box;

BL_API bl_status bound_points(box *boxes, const point *points, size_t n);
