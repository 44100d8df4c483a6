// Build the library's block formats
//
// This is <bitlane/blocks.h> with its core taken out. Write the eight functions marked TODO. Your
// header then replaces ours, first under a few small tests that draw what went wrong, and then
// under the library's own suite.
//
// The bytes must be ggml's exactly, so each rounding matters. Multiply and add with bl_mul_f32()
// and bl_add_f32(), which no compiler fuses, and heed the rules for NaN at the top of the header.
// bl_block_scale_for() is left in, and deals with steps that are too large or too small.
//
// Keep this file: the next lab runs on it.
