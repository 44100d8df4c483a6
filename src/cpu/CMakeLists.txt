# libbitlane: the array functions on the CPU.

add_library(bitlane
  array.c describe.c dispatch.c run.c
  portable/blocks.c portable/fixed.c portable/narrow.c portable/pack.c portable/path.c
  portable/reduce.c portable/tile.c)
add_library(bitlane::bitlane ALIAS bitlane)
target_link_libraries(bitlane PUBLIC bitlane_headers)
target_compile_features(bitlane PRIVATE c_std_11)
set_target_properties(bitlane PROPERTIES C_VISIBILITY_PRESET hidden)
bitlane_warnings(bitlane)
bitlane_strict_float(bitlane)
# The loops run with traps masked, and gcc vectorises a float comparison only if it is told so.
target_compile_options(bitlane PRIVATE -fno-trapping-math)

if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64|aarch64|arm64)$")
  target_link_libraries(bitlane PRIVATE m) # For <fenv.h>: see float_state.h.
endif()

# -DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON builds it without threads.
find_package(OpenMP COMPONENTS C)
if(OpenMP_C_FOUND)
  target_link_libraries(bitlane PRIVATE OpenMP::OpenMP_C)
endif()
