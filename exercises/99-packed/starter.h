// Build the library's packed registers
//
// This is <bitlane/packed.h> with its core taken out. Write the eleven functions marked TODO, in
// plain C; the comment above each is its contract. Your header then replaces ours, first under a
// few small tests that draw what went wrong, and then under the library's own suite.
//
// Start with bl_permute_bytes() and bl_logic3(), since the rest stand on them. The arithmetic on
// pairs of halves is left in, as bl_internal_add_f16x2() and its kin. Make the halves with magic
// numbers, and not with a conversion of each integer.
