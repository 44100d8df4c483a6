// A reference is a byte and a count of bits into it. Moving one is arithmetic on bits, with a
// division that rounds down.
//
// An element touches at most two bytes. Side by side in the stream's order they show it as one run
// of bits, so a read is one shift and one mask for any width. bl_ref_place() is the same shift the
// other way, and since it can place a run of ones too, one function gives a write both its mask
// and its bits.
