// What the formats are, and what the status codes mean.
#include <bitlane/status.h>
#include <core/formats.h>
#include <core/sizes.h>

const bl_format_info *bl_describe(bl_format format) {
    return (unsigned)format < FORMAT_COUNT ? &format_rows[format].info : NULL;
}

size_t bl_encoded_size(size_t n, bl_format format) {
    const bl_format_info *const info = bl_describe(format);
    if (!info || n % (size_t)info->block_elements != 0)
        return 0;
    // format_bytes() reports overflow as SIZE_MAX, which only a format of bytes can really reach.
    const size_t size = format_bytes(n, info);
    return size == SIZE_MAX && !(info->bits == 8 && info->block_bytes == 0) ? 0 : size;
}

const char *bl_status_text(bl_status status) {
    switch (status) {
    case BL_OK: return "success";
    case BL_ERROR_NULL: return "a pointer is null";
    case BL_ERROR_WIDTH: return "the field's width is not 1 to 8 bits";
    case BL_ERROR_FORMAT: return "the format is unknown, or not one that this function takes";
    case BL_ERROR_BLOCKS: return "the length is not a whole number of blocks or groups";
    case BL_ERROR_OVERFLOW: return "the array's size in bytes overflows";
    case BL_ERROR_OVERLAP: return "the destination overlaps a source";
    case BL_ERROR_SCALE: return "the gain, step or scale is not finite, or would divide by zero";
    case BL_ERROR_ZERO_POINT: return "the zero point lies outside the format's range";
    case BL_ERROR_ALIGNMENT: return "a typed pointer or the workspace is misaligned";
    case BL_ERROR_NO_DEVICE: return "there is no CUDA driver, or no GPU that can run the kernels";
    case BL_ERROR_LAUNCH: return "the kernel's launch was refused, or the kernel was stopped";
    }
    return "unknown status";
}
