// Kernels whose counters in Nsight Compute are recorded in profiled.txt. Each access is one that
// the optimiser neither merges nor drops, so the source and the machine code make the same
// requests.
#include <bitlane/kernel.h>
#include <stdio.h>

enum { N = 1 << 16, TILE = 32 };

template <typename T> __global__ void strided(T *out, const T *in, int stride, int shift) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = in[i * stride + shift];
}

__global__ void scatter(float *out, const float *in, int n) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n && i % 3 != 0)
        out[i * 37 % n] = in[i];
}

__global__ void three_floats(float3 *out, const float3 *in) {
    out[threadIdx.x] = in[threadIdx.x];
}

__global__ void uneven_loop(float *out, const float *in) {
    float sum = 0;
#pragma unroll 1
    for (unsigned pass = 0; pass < threadIdx.x % 5; pass++)
        sum += in[pass * 64 + threadIdx.x];
    out[threadIdx.x] = sum;
}

__global__ void naive_transpose(float *out, const float *in, int n) {
    const int x = blockIdx.x * TILE + threadIdx.x, y = blockIdx.y * TILE + threadIdx.y;
    out[x * n + y] = in[y * n + x];
}

template <typename T, int PAD> __global__ void tiled_transpose(T *out, const T *in, int n) {
    __shared__ T tile[TILE][TILE + PAD];
    const int x = blockIdx.x * TILE, y = blockIdx.y * TILE;
    tile[threadIdx.y][threadIdx.x] = in[(y + threadIdx.y) * n + x + threadIdx.x];
    __syncthreads();
    out[(x + threadIdx.y) * n + y + threadIdx.x] = tile[threadIdx.x][threadIdx.y];
}

// Lane i reads element (i / group % period) * stride.
template <typename T>
__global__ void banks(T *out, const T *in, int stride, int group, int period) {
    __shared__ T s[1024];
#pragma unroll 1
    for (unsigned i = threadIdx.x; i < 1024; i += blockDim.x)
        s[i] = in[i];
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x / group % period * stride];
}

template <typename T> __global__ void scattered_banks(T *out, const T *in, unsigned lanes) {
    extern __shared__ __align__(16) char bytes[];
    T *const s = (T *)bytes;
    const unsigned at = threadIdx.x * 2654435761U >> 24;
    const bool takes_part = lanes >> threadIdx.x & 1;
    if (takes_part)
        s[at] = in[at];
    __syncthreads();
    if (takes_part)
        out[at] = s[at];
}

__global__ void interleaved_sum(float *out, const float *in) {
    __shared__ float s[256];
    s[threadIdx.x] = in[threadIdx.x];
#pragma unroll 1
    for (unsigned step = 1; step < blockDim.x; step *= 2) {
        __syncthreads();
        const unsigned i = 2 * step * threadIdx.x;
        if (i < blockDim.x)
            s[i] += s[i + step];
    }
    __syncthreads();
    out[threadIdx.x] = s[threadIdx.x];
}

__global__ void product(float *c, const float *a, const float *b, int n, int tile) {
    __shared__ float a_tile[16][16], b_tile[16][16];
    const int row = blockIdx.y * 16 + threadIdx.y, column = blockIdx.x * 16 + threadIdx.x;
    float sum = 0;
#pragma unroll 1
    for (int start = 0; start < n; start += 16) {
        a_tile[threadIdx.y][threadIdx.x] = a[row * n + start + threadIdx.x];
        b_tile[threadIdx.y][threadIdx.x] = b[(start + threadIdx.y) * n + column];
        __syncthreads();
#pragma unroll 1
        for (int k = 0; k < tile; k++)
            sum += a_tile[threadIdx.y][k] * b_tile[k][threadIdx.x];
        __syncthreads();
    }
    c[row * n + column] = sum;
}

// Lane i gives row (i / group % period) * stride, with `flip` times i flipped in its low three
// bits.
template <int COUNT, bool TRANSPOSED>
__global__ void matrices(uint32_t *out, const float4 *in, int stride, int group, int period,
                         int flip) {
    __shared__ float4 rows[256];
#pragma unroll 1
    for (unsigned i = threadIdx.x; i < 256; i += blockDim.x)
        rows[i] = in[i];
    __syncthreads();
    const int lane = bl_lane();
    const float4 *const row = &rows[(lane / group % period * stride) ^ (lane * flip % 8)];
    uint32_t words[4] = {0};
    if (TRANSPOSED)
        bl_ldmatrix_transposed(words, COUNT, row);
    else
        bl_ldmatrix(words, COUNT, row);
    out[threadIdx.x] = words[0] + words[1] + words[2] + words[3];
}

template <int COUNT, bool TRANSPOSED> static void launch_matrices(void *out, const void *in) {
    const int cases[][4] = {{1, 1, 32, 0}, {2, 1, 32, 0}, {8, 1, 32, 0}, {8, 1, 32, 1},
                            {1, 2, 32, 0}, {8, 1, 2, 0},  {0, 1, 32, 0}};
    for (const int *each : cases)
        matrices<COUNT, TRANSPOSED>
            <<<1, 32>>>((uint32_t *)out, (const float4 *)in, each[0], each[1], each[2], each[3]);
}

template <typename T> static void launch_for_width(void *out, const void *in) {
    T *const to = (T *)out;
    const T *const from = (const T *)in;
    strided<<<2, 96>>>(to, from, 1, 0);
    strided<<<2, 96>>>(to, from, 3, 1);
    banks<<<1, 32>>>(to, from, 1, 1, 32);
    banks<<<1, 32>>>(to, from, 2, 1, 32);
    banks<<<1, 32>>>(to, from, 32, 1, 32);
    banks<<<1, 32>>>(to, from, 1, 2, 32);
    banks<<<1, 32>>>(to, from, 8, 1, 2);
    banks<<<1, 32>>>(to, from, 1, 1, 4);
    banks<<<1, 32>>>(to, from, 0, 1, 32);
    scattered_banks<<<1, 32, 256 * sizeof(T)>>>(to, from, 0xFFFFFFFF);
    scattered_banks<<<1, 32, 256 * sizeof(T)>>>(to, from, 0x00F03A55);
    tiled_transpose<T, 0><<<1, dim3(TILE, TILE)>>>(to, from, TILE);
    tiled_transpose<T, 1><<<1, dim3(TILE, TILE)>>>(to, from, TILE);
}

int main() {
    float *in, *out;
    cudaMalloc(&in, N * sizeof *in);
    cudaMalloc(&out, N * sizeof *out);
    cudaMemset(in, 0, N * sizeof *in);
    launch_for_width<char>(out, in);
    launch_for_width<float>(out, in);
    launch_for_width<double>(out, in);
    launch_for_width<float4>(out, in);
    scatter<<<4, 256>>>(out, in, 1000);
    three_floats<<<1, 64>>>((float3 *)out, (float3 *)in);
    uneven_loop<<<1, 64>>>(out, in);
    naive_transpose<<<dim3(2, 2), dim3(TILE, TILE)>>>(out, in, 2 * TILE);
    interleaved_sum<<<1, 256>>>(out, in);
    product<<<1, dim3(16, 16)>>>(out, in, in, 64, 16);
    launch_matrices<1, false>(out, in);
    launch_matrices<2, false>(out, in);
    launch_matrices<4, false>(out, in);
    launch_matrices<4, true>(out, in);
    puts(cudaGetErrorName(cudaDeviceSynchronize()));
}
