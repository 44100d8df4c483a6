// The formats that have fast products. Any other block format gets the generic kernel.
#ifndef BITLANE_KERNELS_FORMATS_ALL_H
#define BITLANE_KERNELS_FORMATS_ALL_H

#include "mxfp4.h"
#include "nvfp4.h"
#include "q4_0.h"
#include "q8_0.h"

// Calls `use` with a null pointer to the format's block type. False if the format is not here.
template <typename Use> static bool with_block_type(bl_format format, Use use) {
    switch (format) {
    case BL_Q4_0: return use((const bl_q4_0 *)nullptr);
    case BL_Q8_0: return use((const bl_q8_0 *)nullptr);
    case BL_MXFP4: return use((const bl_mxfp4 *)nullptr);
    case BL_NVFP4: return use((const bl_nvfp4 *)nullptr);
    default: return false;
    }
}

#endif
