find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(OpenMP COMPONENTS C)
pkg_check_modules(JANSSON IMPORTED_TARGET GLOBAL jansson>=2.11)
if(NOT JANSSON_FOUND)
  message(FATAL_ERROR "The bitlane command needs Jansson (libjansson-dev), or -DBITLANE_CLI=OFF")
endif()

# All that parses what users give us, which the fuzzers compile again with instrumentation.
add_library(bitlane_cli_files OBJECT
  container.c dtype.c failure.c foreign.c format_name.c ggml_type.c gguf.c gguf_metadata.c
  identify.c input.c json.c llama.c model.c npy.c number.c output.c record.c safetensors.c storage.c
  text.c)
target_compile_definitions(bitlane_cli_files PUBLIC _GNU_SOURCE)
target_link_libraries(bitlane_cli_files PUBLIC bitlane PkgConfig::JANSSON m)
bitlane_share_headers(bitlane_cli_files cli)

# The rest, but for the GPU, so that the tests can link it with the simulator.
add_library(bitlane_cli_commands OBJECT
  block_recipe.c choice.c codec.c convert.c dequantize.c explain.c explain_block.c explain_float.c
  explain_integer.c findings.c inspect.c main.c options.c progress.c quantize.c report.c story.c
  stream.c)
target_link_libraries(bitlane_cli_commands PRIVATE bitlane_core PUBLIC
  bitlane_cli_files $<TARGET_OBJECTS:bitlane_cli_files> bitlane_draw Threads::Threads)
if(OpenMP_C_FOUND)
  target_link_libraries(bitlane_cli_commands PUBLIC OpenMP::OpenMP_C)
else()
  target_compile_options(bitlane_cli_commands PRIVATE -Wno-unknown-pragmas)
endif()

add_executable(bitlane_cli)
set_target_properties(bitlane_cli PROPERTIES OUTPUT_NAME bitlane)
target_link_libraries(bitlane_cli PRIVATE bitlane_cli_commands)
if(TARGET bitlane_cc)
  add_dependencies(bitlane_cli bitlane_cc bitlane_program)
endif()
if(TARGET bitlane_cuda)
  # The static runtime loads the driver only when asked, so the command starts without one.
  target_sources(bitlane_cli PRIVATE gpu.c)
  target_link_libraries(bitlane_cli PRIVATE bitlane_cuda CUDA::cudart_static)
else()
  target_sources(bitlane_cli PRIVATE no_gpu.c)
endif()

foreach(part bitlane_cli_files bitlane_cli_commands bitlane_cli)
  bitlane_warnings(${part})
  bitlane_strict_float(${part})
endforeach()
