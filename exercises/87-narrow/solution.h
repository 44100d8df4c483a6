// Codes rise with the values that they stand for, so encoding is finding a place on a line: a code,
// and a fraction of the way to the next. Each way of rounding is then one comparison on that
// fraction, and adding 1 to a code crosses into the next exponent by itself.
//
// Subnormals need no path of their own. The exponent stops at the format's least, and the
// significand is shifted further to make up for it. Its leading 1, if it survives, is added to the
// exponent field, and that is the only difference between a normal code and a subnormal one.
