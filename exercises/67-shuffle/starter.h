// Build the library's shuffles
//
// This is <bitlane/shuffle.h> with its core taken out. Write the seven functions marked TODO; the
// comment above each is its contract. Your header then replaces ours, first under a few small
// tests that draw what went wrong, and then under the library's own suite, on the simulator.
//
// The transpose at the end of the file is left in, and runs on your shuffles.
//
// Keep this file: chapter 7 runs a matrix-vector product on it.
