// Build the library's fixed-point copies
//
// This is <bitlane/fixed.h> with its core taken out. Write the twelve functions marked TODO; the
// comment above each is its contract. Your header then replaces ours, first under a few small
// tests that draw what went wrong, and then under the library's own suite.
//
// Round and multiply with chapter 4's functions, not the maths library's, so that a GPU gets the
// same bits. Keep this file: chapter 7 runs a matrix-vector product on it.
