// Build the library's lyse and fuse
//
// This is <bitlane/lyse.h> with every function taken out. Write the ten that are marked TODO; the
// comment above each is its contract. Your header then replaces ours, first under a few small
// tests that draw what went wrong, and then under the library's own suite.
//
// None of them needs a loop, and loops are not allowed.
//
// Keep this file: chapter 7 runs a matrix-vector product on it.
