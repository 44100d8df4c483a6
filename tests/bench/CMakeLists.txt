# The benchmarks. None is part of `all`; the `bench` target builds them and runs them in turn.

add_library(bitlane_bench_results STATIC EXCLUDE_FROM_ALL results.c)
target_include_directories(bitlane_bench_results PUBLIC .)
target_compile_definitions(bitlane_bench_results PRIVATE
  "BENCH_RESULTS_PATH=\"${CMAKE_CURRENT_SOURCE_DIR}/results.tsv\"")
bitlane_warnings(bitlane_bench_results)

add_library(bitlane_bench_operations STATIC EXCLUDE_FROM_ALL inputs.c operations.c)
target_include_directories(bitlane_bench_operations PUBLIC .)
target_link_libraries(bitlane_bench_operations PUBLIC bitlane_headers)
target_compile_options(bitlane_bench_operations PRIVATE -O1) # Nothing in it is timed.
bitlane_warnings(bitlane_bench_operations)

include(gpu.cmake OPTIONAL)
