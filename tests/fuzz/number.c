// Each input is tried as a number and as a format's name.
#include "fuzz.h"

#include <cli/format_name.h>
#include <cli/number.h>

#include <math.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = memcpy(allocate(size + 1, 1), data, size);
    number parsed;
    if (!parse_number(&parsed, text)) {
        REQUIRE(strpbrk(failure_text(), "\n\033") == NULL);
    } else if (!isnan(parsed.value)) {
        // What we print of a number must read back as that number.
        number again;
        REQUIRE(parse_number(&again, double_text(parsed.value).text) &&
                again.value == parsed.value);
        REQUIRE(parse_number(&again, float_text(parsed.single).text) &&
                again.single == parsed.single);
        REQUIRE(!parsed.is_pattern || parsed.value == (double)parsed.bits);
    }
    bl_format format = BL_I4;
    REQUIRE(!parse_format(&format, text) || bl_describe(format));
    free(text);
    return 0;
}
