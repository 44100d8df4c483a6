// Floats to stored bits and back, in any format, with any scale, on either device.
#ifndef CLI_CODEC_H
#define CLI_CODEC_H

#include "model.h"

typedef enum device { DEVICE_CPU, DEVICE_GPU } device;

// `scratch` has room for n floats.
bool encode(device on, void *dst, const float *src, float *scratch, size_t n, coding how);
bool decode(device on, float *dst, const void *src, size_t n, coding how);

// The largest value that a format holds before scaling.
float largest_value(bl_format format);

// The scale at which `magnitude` becomes the format's largest value.
float fitting_scale(bl_format format, float magnitude);

// Reads the value of --scale, a positive float.
bool parse_scale(float *scale, const char *text);

// Fails if the format takes no scale from outside.
bool takes_scale(const bl_format_info *format);

#endif
