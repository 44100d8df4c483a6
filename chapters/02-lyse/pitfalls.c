/* Each wrong answer beside the right one. */
#include <bitlane/lyse.h>
#include <example.h>

static void short_count(void) {
    example_part("short");
    //! [short]
    const uint16_t value[3] = {0x1111, 0x2222, 0x3333};
    uint32_t wrong[2] = {0};
    memcpy(wrong, value, sizeof value / 4 * 4);
    uint32_t right[BL_WORDS(sizeof value)];
    bl_lyse(right, value, sizeof value);
    //! [short]
    printf("wrong: 0x%08x 0x%08x\n", wrong[0], wrong[1]);
    printf("right: 0x%08x 0x%08x\n", right[0], right[1]);
    EXPECT(wrong[1] == 0 && right[0] == 0x22221111 && right[1] == 0x00003333);
}

static void overwrite(void) {
    example_part("overwrite");
    //! [overwrite]
    const uint32_t words[2] = {0x22221111, 0x00003333};
    uint16_t wrong[2][3] = {{0}, {0x4444, 0x5555, 0x6666}};
    uint16_t right[2][3] = {{0}, {0x4444, 0x5555, 0x6666}};
    memcpy(wrong, words, sizeof words);
    bl_fuse(right, words, sizeof right[0]);
    //! [overwrite]
    print_bytes("wrong:", wrong, sizeof wrong);
    print_bytes("right:", right, sizeof right);
    EXPECT(wrong[1][0] == 0 && right[0][2] == 0x3333 && right[1][0] == 0x4444);
}

//! [padding]
typedef struct gappy {
    uint8_t sensor;
    float value;
} gappy;

typedef struct tight {
    uint8_t sensor, spare[3];
    float value;
} tight;
//! [padding]

static void padding(void) {
    example_part("padding");
    gappy wrong;
    memset(&wrong, 0xEE, sizeof wrong); // Stands for whatever was here before.
    memcpy(&wrong.sensor, &(uint8_t){7}, sizeof wrong.sensor);
    memcpy(&wrong.value, &(float){1.5f}, sizeof wrong.value);
    const tight right = {.sensor = 7, .value = 1.5f};

    uint32_t words[BL_WORDS(sizeof wrong)];
    bl_lyse(words, &wrong, sizeof wrong);
    printf("gappy {7, 1.5}: 0x%08x 0x%08x\n", words[0], words[1]);
    EXPECT(words[0] == 0xEEEEEE07);
    bl_lyse(words, &right, sizeof right);
    printf("tight {7, 1.5}: 0x%08x 0x%08x\n", words[0], words[1]);
    EXPECT(words[0] == 7 && sizeof right == sizeof wrong);
}

int main(void) {
    short_count();
    overwrite();
    padding();
    return 0;
}
