# One Criterion suite a chapter. README.md in this folder says what lies where.

set(support "${PROJECT_SOURCE_DIR}/tests/support")
set(chapters 01-subbyte 02-lyse 03-vector 04-round 05-fixed 06-shuffle 07-matvec 08-narrow)

# Sets `result` to every chapter's file of this name.
function(in_each_chapter result name)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" "0*/${name}")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

# Gives a target what all the suites share. The oracles need IEEE arithmetic.
function(suite_settings target)
  target_include_directories(${target} PRIVATE "${support}")
  target_link_libraries(${target} PRIVATE bitlane_headers PkgConfig::CRITERION m)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C>:-fno-fast-math;-ffp-contract=off>")
  bitlane_warnings(${target})
endfunction()

# suite_test(NAME PROGRAM [FILTER pattern] [LABELS ...] [ENVIRONMENT ...])
function(suite_test name program)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" FILTER "LABELS;ENVIRONMENT")
  if(NOT arg_FILTER)
    set(arg_FILTER "*")
  endif()
  add_test(NAME suites.${name} COMMAND ${program} --jobs 1 --filter "${arg_FILTER}")
  set_tests_properties(suites.${name} PROPERTIES
    SKIP_RETURN_CODE 77 LABELS "suites;${arg_LABELS}" ENVIRONMENT "${arg_ENVIRONMENT}")
endfunction()

# Array cases: compiled once, and linked with each back end.

in_each_chapter(arrays arrays.c)
set(checks blocks_cases call checks compare inputs main model refusals sweep trial vectors)
list(TRANSFORM checks REPLACE ".+" "${support}/\\0.c")
add_library(suites_arrays OBJECT ${arrays} contracts.c ${checks})
target_compile_definitions(suites_arrays PRIVATE
  "VECTORS_FOLDER=\"${PROJECT_SOURCE_DIR}/tests/vectors\"")
suite_settings(suites_arrays)

add_executable(suites_cpu huge.c "${support}/huge.c"
  "${support}/backend_cpu.c" "${support}/call_cpu.c" "${support}/host_memory.c")
target_link_libraries(suites_cpu PRIVATE suites_arrays bitlane)
suite_settings(suites_cpu)
foreach(path portable avx2)
  suite_test(${path} suites_cpu FILTER "!(huge)/*" ENVIRONMENT BITLANE_CPU=${path})
endforeach()
suite_test(huge suites_cpu FILTER "huge/*" LABELS slow)

if(TARGET bitlane_cuda_sim)
  add_executable(suites_sim
    "${support}/backend_sim.c" "${support}/call_cuda.c" "${support}/host_memory.c")
  target_link_libraries(suites_sim PRIVATE suites_arrays bitlane_cuda_sim bitlane_sim bitlane)
  suite_settings(suites_sim)
  suite_test(sim suites_sim ENVIRONMENT BITLANE_TEST_STRIDE=23)
endif()

if(TARGET bitlane_cuda)
  add_executable(suites_gpu huge.c "${support}/huge.c"
    "${support}/backend_gpu.c" "${support}/call_cuda.c")
  target_link_libraries(suites_gpu PRIVATE suites_arrays bitlane_cuda bitlane CUDA::cudart_static)
  suite_settings(suites_gpu)
  suite_test(gpu suites_gpu FILTER "!(huge)/*")
  suite_test(gpu_huge suites_gpu FILTER "huge/*" LABELS slow)
endif()
