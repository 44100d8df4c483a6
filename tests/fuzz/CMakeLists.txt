# libFuzzer needs clang, whichever compiler builds the rest, so each fuzzer is one call of clang.
set(BITLANE_FUZZ_OPTIONS "-seed=1;-runs=50000" CACHE STRING "libFuzzer's options in the fuzz tests")

# The project's own compiler checks the same sources for warnings.
add_library(fuzz_sources OBJECT file.c gguf.c npy.c number.c safetensors.c)
target_link_libraries(fuzz_sources PRIVATE bitlane_cli_files)
bitlane_warnings(fuzz_sources)

if(CMAKE_C_COMPILER_ID STREQUAL Clang)
  set(BITLANE_CLANG "${CMAKE_C_COMPILER}" CACHE FILEPATH "The clang that builds the fuzzers")
endif()
find_program(BITLANE_CLANG clang)
if(BITLANE_CLANG)
  # Where libFuzzer lies differs from release to release, so ask clang what it would link.
  execute_process(COMMAND "${BITLANE_CLANG}" "-###" -fsanitize=fuzzer -x c /dev/null
                  ERROR_VARIABLE commands)
  string(REGEX MATCH "[^\"]*libclang_rt\\.fuzzer[^\"]*" libfuzzer "${commands}")
endif()
if(NOT EXISTS "${libfuzzer}" OR CMAKE_CROSSCOMPILING)
  add_test(NAME fuzz COMMAND sh -c "echo 'Skipped: no clang with libFuzzer'; exit 77")
  set_tests_properties(fuzz PROPERTIES SKIP_RETURN_CODE 77 LABELS slow)
  return()
endif()

get_target_property(parsers bitlane_cli_files SOURCES)
list(TRANSFORM parsers PREPEND "${PROJECT_SOURCE_DIR}/src/cli/")
list(APPEND parsers "${PROJECT_SOURCE_DIR}/src/core/describe.c"
     "${CMAKE_CURRENT_SOURCE_DIR}/file.c")

add_custom_target(fuzzers)
foreach(name gguf npy number safetensors)
  set(program "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/fuzz_${name}")
  set(corpus "${CMAKE_CURRENT_BINARY_DIR}/corpus/${name}")
  add_custom_command(OUTPUT "${program}"
    COMMAND "${BITLANE_CLANG}" -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
            -D_GNU_SOURCE "-I${PROJECT_SOURCE_DIR}/src" ${JANSSON_CFLAGS} -o "${program}"
            "${CMAKE_CURRENT_SOURCE_DIR}/${name}.c" ${parsers} ${JANSSON_LDFLAGS} -lm
    DEPENDS ${name}.c ${parsers} fuzz_sources $<TARGET_OBJECTS:bitlane_cli_files> VERBATIM)
  target_sources(fuzzers PRIVATE "${program}")

  # What a run finds goes into a fresh folder, so that a seed repeats it.
  add_test(NAME fuzz/${name} COMMAND sh -c [[rm -rf "$0" && mkdir -p "$0" && exec "$@"]] "${corpus}"
    "${program}" -max_len=4096 -malloc_limit_mb=64 -timeout=20 ${BITLANE_FUZZ_OPTIONS}
    "${corpus}" "${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}")
  set_tests_properties(fuzz/${name} PROPERTIES LABELS slow FIXTURES_REQUIRED fuzzers)
endforeach()

add_test(NAME fuzz/build COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target fuzzers)
set_tests_properties(fuzz/build PROPERTIES LABELS slow FIXTURES_SETUP fuzzers RUN_SERIAL ON)
