# The benchmarks. None is part of `all`; the `bench` target builds them and runs them in turn.

set(results_path "BENCH_RESULTS_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/results.tsv\"")

add_library(bitlane_bench_results STATIC EXCLUDE_FROM_ALL results.c)
target_include_directories(bitlane_bench_results PUBLIC .)
target_compile_definitions(bitlane_bench_results PRIVATE "${results_path}")
bitlane_warnings(bitlane_bench_results)
if(NOT BITLANE_TESTS) # The book needs only the recorded results.
  return()
endif()

add_executable(bitlane_bench_report report/main.c report/tables.c)
set_target_properties(bitlane_bench_report PROPERTIES OUTPUT_NAME bitlane-bench-report)
target_link_libraries(bitlane_bench_report PRIVATE bitlane_bench_results PkgConfig::GLIB)
target_compile_definitions(bitlane_bench_report PRIVATE
  "${results_path}" "BENCH_DOCS_PATH=\"${PROJECT_SOURCE_DIR}/docs\"")

add_library(bitlane_bench_operations STATIC EXCLUDE_FROM_ALL inputs.c operations.c)
target_include_directories(bitlane_bench_operations PUBLIC .)
target_link_libraries(bitlane_bench_operations PUBLIC bitlane_core)
target_compile_options(bitlane_bench_operations PRIVATE -O1) # Nothing in it is timed.

add_library(bitlane_bench_harness STATIC EXCLUDE_FROM_ALL harness.c read.c)
target_link_libraries(bitlane_bench_harness PUBLIC
  bitlane_bench_operations bitlane_bench_results bitlane)
find_package(OpenMP QUIET COMPONENTS C)
if(OpenMP_C_FOUND)
  target_link_libraries(bitlane_bench_harness PRIVATE OpenMP::OpenMP_C)
endif()

add_executable(bitlane_bench_cpu EXCLUDE_FROM_ALL cpu.c chapters.c guarded.c memory.c peers.c)
target_link_libraries(bitlane_bench_cpu PRIVATE bitlane_bench_harness m ${CMAKE_DL_LIBS})
set_property(SOURCE chapters.c PROPERTY COMPILE_DEFINITIONS BL_STRICT_FLOAT)
set_property(SOURCE chapters.c PROPERTY COMPILE_OPTIONS -ffp-contract=off -fno-trapping-math)
# A short loop that crosses a cache line can run at half speed, so do not leave that to the linker.
set_property(SOURCE chapters.c guarded.c APPEND PROPERTY COMPILE_OPTIONS -falign-loops=64)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT CMAKE_CROSSCOMPILING)
  set_property(SOURCE chapters.c guarded.c read.c APPEND PROPERTY COMPILE_OPTIONS -march=native)
endif()

# XNNPACK's interface changes from release to release. peers.c is written for Debian 12's.
find_library(XNNPACK_LIBRARY XNNPACK)
if(XNNPACK_LIBRARY)
  include(CheckCSourceCompiles)
  set(CMAKE_REQUIRED_LIBRARIES "${XNNPACK_LIBRARY}")
  check_c_source_compiles("#include <xnnpack.h>
    int main(void) {
        return xnn_create_convert_nc_f32_qs8(1, 1, 1, 1, 0, -128, 127, 0, 0) +
               xnn_setup_convert_nc_f32_qs8(0, 1, 0, 0, 0);
    }" BITLANE_XNNPACK_FITS)
  unset(CMAKE_REQUIRED_LIBRARIES)
  if(BITLANE_XNNPACK_FITS)
    target_link_libraries(bitlane_bench_cpu PRIVATE "${XNNPACK_LIBRARY}")
    target_compile_definitions(bitlane_bench_cpu PRIVATE BENCH_HAVE_XNNPACK)
  endif()
endif()

add_library(bitlane_bench_python MODULE EXCLUDE_FROM_ALL python.c)
target_link_libraries(bitlane_bench_python PRIVATE bitlane_bench_harness)

foreach(part report operations harness cpu python)
  bitlane_warnings(bitlane_bench_${part})
endforeach()

if(BITLANE_SIM)
  add_executable(bitlane_bench_sim EXCLUDE_FROM_ALL sim/main.c)
  bitlane_sim_sources(bitlane_bench_sim sim/workloads.cu)
  bitlane_sim_sources(bitlane_bench_sim PLAIN sim/workloads.cu)
  target_link_libraries(bitlane_bench_sim PRIVATE bitlane_bench_results)
  bitlane_warnings(bitlane_bench_sim)
endif()

include(gpu.cmake)

set(runs COMMAND bitlane_bench_cpu)
if(Python3_FOUND)
  list(APPEND runs COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/peers.py"
    "$<TARGET_FILE:bitlane_bench_python>")
endif()
add_custom_target(bench_cpu ${runs} COMMAND bitlane_bench_report write USES_TERMINAL VERBATIM)
foreach(other bitlane_bench_sim bitlane_bench_gpu)
  if(TARGET ${other})
    list(APPEND runs COMMAND ${other})
  endif()
endforeach()
if(TARGET bitlane_bench_torch AND Python3_FOUND)
  list(APPEND runs COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/gpu/torch_peers.py"
    "$<TARGET_FILE:bitlane_bench_torch>")
endif()
add_custom_target(bench ${runs} COMMAND bitlane_bench_report write USES_TERMINAL VERBATIM)
