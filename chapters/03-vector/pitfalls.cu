// Each wrong kernel beside a right one.
#include <bitlane/kernel.h>
#include <bitlane/sim.h>
#include <example.h>
#include <inttypes.h>

//! [cast]
// Each thread adds up four floats.
__global__ void add_fours_by_cast(float *sums, const float *src) {
    const float4 *const mine = (const float4 *)src + threadIdx.x;
    sums[threadIdx.x] = mine->x + mine->y + mine->z + mine->w;
}
//! [cast]

//! [any_address]
// The sum of four floats at any address.
BL_DEVICE float add_four(const float *src) {
    uint32_t words[4];
    float x[4];
    bl_load_words(words, src, sizeof x);
    bl_fuse(x, words, sizeof x);
    return x[0] + x[1] + x[2] + x[3];
}

__global__ void add_fours(float *sums, const float *src) {
    sums[threadIdx.x] = add_four(src + 4 * threadIdx.x);
}
//! [any_address]

//! [rows]
// Thread i adds up the first four floats of row i.
__global__ void add_rows(float *sums, const float *matrix, size_t columns, bool wide) {
    const float *const row = matrix + threadIdx.x * columns;
    if (wide) {
        const float4 *const mine = (const float4 *)row;
        sums[threadIdx.x] = mine->x + mine->y + mine->z + mine->w;
    } else {
        sums[threadIdx.x] = add_four(row);
    }
}
//! [rows]

//! [overrun]
__global__ void add_n_overrun(float *sums, const float *src, size_t n) {
    const size_t at = 4 * threadIdx.x;
    const float4 x = *(const float4 *)(src + at);
    sums[threadIdx.x] = x.x + (at + 1 < n ? x.y : 0) + (at + 2 < n ? x.z : 0) +
                        (at + 3 < n ? x.w : 0); // Loads it all, and ignores what is not ours.
}

__global__ void add_n(float *sums, const float *src, size_t n) {
    const size_t at = 4 * threadIdx.x;
    float sum = 0;
    if (at + 4 <= n)
        sum = add_four(src + at);
    else
        for (size_t i = at; i < n; i++)
            sum += src[i];
    sums[threadIdx.x] = sum;
}
//! [overrun]

//! [plain_struct]
typedef struct four_floats {
    float x, y, z, w;
} four_floats;

__global__ void copy_plain_struct(four_floats *dst, const four_floats *src) {
    dst[threadIdx.x] = src[threadIdx.x];
}
//! [plain_struct]

//! [readonly]
__global__ void copy_readonly(float *dst, const float *src) {
    float x[4];
    bl_vector_load_readonly(x, src + 4 * threadIdx.x, sizeof x);
    bl_vector_store(dst + 4 * threadIdx.x, x, sizeof x);
}
//! [readonly]

alignas(32) static float numbers[10] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
alignas(32) static float sums[8];

static void expect_fault(const char *label, bl_status status, bl_sim_fault fault) {
    EXPECT(status != BL_OK && bl_sim_last_fault() == fault);
    printf("%s %s", label, bl_sim_diagnosis());
}

static void expect_sums(const char *label, bl_status status, float first, float last, int count) {
    EXPECT(status == BL_OK && sums[0] == first && sums[count - 1] == last);
    fputs(label, stdout);
    for (int i = 0; i < count; i++)
        printf(" %g", sums[i]);
    putchar('\n');
}

static void slice(void) {
    example_part("cast");
    expect_sums("from numbers:", BL_LAUNCH(add_fours_by_cast, 1, 2, NULL, sums, numbers), 10, 26,
                2);
    expect_fault("from numbers + 1:", BL_LAUNCH(add_fours_by_cast, 1, 2, NULL, sums, numbers + 1),
                 BL_SIM_MISALIGNED);
    example_part("slice");
    expect_sums("from numbers + 1:", BL_LAUNCH(add_fours, 1, 2, NULL, sums, numbers + 1), 14, 30,
                2);
}

static void rows(void) {
    example_part("rows");
    //! [row_check]
    const size_t columns = 6;
    const bool wrong = bl_is_aligned(numbers, 16);
    const bool right = bl_widest_access(numbers, columns * sizeof(float)) == 16;
    //! [row_check]
    expect_fault("wrong:", BL_LAUNCH(add_rows, 1, 2, NULL, sums, numbers, columns, wrong),
                 BL_SIM_MISALIGNED);
    expect_sums("right:", BL_LAUNCH(add_rows, 1, 2, NULL, sums, numbers, columns, right), 10, 34,
                2);
}

static void overrun(void) {
    example_part("overrun");
    expect_fault("wrong:", BL_LAUNCH(add_n_overrun, 1, 3, NULL, sums, numbers, 10),
                 BL_SIM_OUT_OF_BOUNDS);
    expect_sums("right:", BL_LAUNCH(add_n, 1, 3, NULL, sums, numbers, 10), 10, 19, 3);
}

static void copies(void) {
    EXPECT(BL_LAUNCH(copy_plain_struct, 1, 2, NULL, (four_floats *)sums, (four_floats *)numbers) ==
           BL_OK);
    EXPECT(memcmp(sums, numbers, sizeof sums) == 0);
    memset(sums, 0, sizeof sums);
    EXPECT(BL_LAUNCH(copy_readonly, 1, 2, NULL, sums, numbers) == BL_OK);
    EXPECT(memcmp(sums, numbers, sizeof sums) == 0);
}

int main(void) {
    EXPECT(bl_sim_register(numbers, sizeof numbers, "numbers"));
    EXPECT(bl_sim_register(sums, sizeof sums, "sums"));
    slice();
    rows();
    overrun();
    copies();
    return 0;
}
