# The benchmarks. None is part of `all`; the `bench` target builds them and runs them in turn.

add_library(bitlane_bench_results STATIC EXCLUDE_FROM_ALL results.c)
target_include_directories(bitlane_bench_results PUBLIC .)
target_compile_definitions(bitlane_bench_results PRIVATE
  "BENCH_RESULTS_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/results.tsv\"")
bitlane_warnings(bitlane_bench_results)

set(benchmarks "")
include(gpu.cmake OPTIONAL)
