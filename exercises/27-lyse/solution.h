// Every copy here has the size of the value, never of the words, so no byte beside the value is
// read or written. What the words have to spare is cleared.
//
// The greatest power of two that divides a number is its lowest set bit. The greatest that divides
// three numbers is the lowest bit of their OR, and x & -x picks that out.
