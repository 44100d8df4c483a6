// Two instructions move everything: a permute for whole bytes, and a selection for bits that stay
// where they are. An integer becomes a float by being selected into the mantissa of a number whose
// last bit is worth 1, and one addition then removes that number and the zero point together.
//
// Nothing carries or borrows between neighbours, because the only arithmetic is on pairs of halves,
// which the hardware keeps apart.
