// Near the magic number the floats are the integers, and their bits count them. So one addition
// rounds, and one subtraction of bits reads off the result. The same two steps, backward, make a
// float. Each addition is guarded, or the compiler could merge it with the caller's arithmetic.
//
// The other rules change the input, not the method. Setting the last bit tips a tie away from zero.
// Adding random bits to a fraction carries as often as that fraction says.
