// No function can ask for a wide load by name. It can only read through a type whose alignment
// makes one safe, and then move the bits between local variables, which is free. The sizes are
// constants, so of each chain of tests the compiler keeps only what can happen.
//
// The rest is arithmetic on the low bits of an address: they say whether it is aligned, how wide an
// access may be, and how far it is to the next boundary.
