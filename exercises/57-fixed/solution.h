// There is one conversion here, bl_saturate_f32(): clamp, and then round. The clamp takes away NaN
// and everything that magic rounding cannot handle, so it works for every float.
//
// The others only choose what goes in. A gain multiplies. A normalised copy takes its gain from the
// range, and gives up the lowest value to be symmetric. ONNX divides, and moves the range so that
// the zero point can be added last.
