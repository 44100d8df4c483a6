// Counted in words, the two sizes of element have one layout. A row of A and a column of B are each
// eight words long. Four neighbouring lanes share one, and each takes a word from either half. Only
// the last step, from a word to its elements, depends on their size.
//
// Every coordinate is thus a few bits of the lane's number beside a few of the index. To go the
// other way, take those bits apart again.
