// Build the library's wide loads and stores
//
// This is <bitlane/vector.h> with its core taken out. Write the nine functions marked TODO; the
// comment above each is its contract. Your header then replaces ours, first under a few small
// tests that draw what went wrong, and then under the library's own suite.
//
// Budget: the loads and stores also run in a kernel, where the simulator counts them. A vector of
// up to 16 bytes must be one instruction, and words must move as widely as their address allows.
//
// Keep this file: chapter 7 runs a matrix-vector product on it.
