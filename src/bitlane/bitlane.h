/**
 * @file
 * @brief All the inline primitives, and the array functions for the CPU.
 *
 * A kernel includes `<bitlane/kernel.h>`; the array functions for the GPU are in
 * `<bitlane/cuda.h>`.
 */
#ifndef BITLANE_BITLANE_H
#define BITLANE_BITLANE_H

#include <bitlane/array.h>
#include <bitlane/blocks.h>
#include <bitlane/fixed.h>
#include <bitlane/half.h>
#include <bitlane/lyse.h>
#include <bitlane/mxfp4.h>
#include <bitlane/narrow.h>
#include <bitlane/nvfp4.h>
#include <bitlane/packed.h>
#include <bitlane/round.h>
#include <bitlane/shuffle.h>
#include <bitlane/subbyte.h>
#include <bitlane/vector.h>

#endif
