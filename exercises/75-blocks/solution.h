// A block is chapter 5's fixed point, with a gain of its own for every 32 values. Clamping before
// rounding deals with NaN, infinity and a saturated scale all at once.
//
// Neither format rounds ties to even. We follow ggml's reference step for step, since a file format
// is defined by its bytes.
//
// In a dot product the two scales factor out. What is left is exact in integers, so a block costs
// two float multiplications, where decoding it first would cost nearly a hundred.
