/* The launcher of a kernel that uses bl_group_reduce(). It takes host arrays, indexed by lane. */
#ifndef BITLANE_ORACLE_PACKED_KERNELS_H
#define BITLANE_ORACLE_PACKED_KERNELS_H

#include <bitlane/base.h>

/* One warp adds up its 32 `values`, in groups of `width`. Lanes outside `mask` keep their own. */
BL_API const char *sum_groups(uint64_t *values, unsigned mask, int width);

#endif
