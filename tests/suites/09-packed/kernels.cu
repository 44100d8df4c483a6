#include "every_input.h"

#include "on_device.h"

static __global__ void packed_kernel(packed_output *out, const packed_input *in, unsigned n) {
    for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
        apply_packed(&out[i], &in[i]);
}

const char *run_packed_kernel(packed_output *out, const packed_input *in, unsigned n) {
    packed_output *const device_out = to_device(out, n * sizeof *out);
    packed_input *const device_in = to_device(in, n * sizeof *in);
    const bl_status status = BL_LAUNCH(packed_kernel, 64, 128, nullptr, device_out, device_in, n);
    from_device(out, device_out, n * sizeof *out);
    cudaFree(device_in);
    return outcome(status);
}
