// Build the library's sub-byte reference
//
// This is <bitlane/subbyte.h> with its core taken out. Write the seven functions marked TODO; the
// comment above each is its contract. Your header then replaces ours, first under a few small
// tests that draw what went wrong, and then under the library's own suite.
//
// Keep this file: chapter 7 runs a matrix-vector product on it.
