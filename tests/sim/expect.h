// Criterion for .cu files. Its own C++ macros need exceptions, which the simulator's flags rule
// out.
#ifndef BITLANE_TESTS_SIM_EXPECT_H
#define BITLANE_TESTS_SIM_EXPECT_H

#include <bitlane/sim.h>
#include <bitlane/status.h>

BL_API void add_case(const char *suite, const char *name, void (*run)(void));

BL_API void expect_equal(const char *what, int line, uint64_t actual, uint64_t expected);
BL_API void expect_text(const char *text, const char *part);
// The report starts with a file and a line, and that line ends with "// " and `marker`.
BL_API void expect_blame(const char *report, const char *marker);
BL_API void expect_ok(bl_status status);
BL_API void expect_fault(bl_status status, bl_sim_fault fault, const char *marker,
                         const char *part);

#define EXPECT_EQUAL(actual, expected)                                                             \
    expect_equal(#actual, __LINE__, (uint64_t)(actual), (uint64_t)(expected))
#define EXPECT(condition) EXPECT_EQUAL((bool)(condition), true)

#endif
