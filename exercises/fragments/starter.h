// Build the library's map of the fragments
//
// This is <bitlane/mma.h> with its core taken out. Write the six functions marked TODO, from the
// chapter's diagrams. Three say which element of a tile a lane holds, and three go the other way.
// Your header then replaces ours under the library's own suite, which tries every element.
//
// A and B come in two sizes of element, 8 and 16 bits, and one formula must serve both. Tables are
// forbidden.
