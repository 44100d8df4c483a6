# Tests of what the chapters' suites leave out: the numbered steps, and the compiled code.

if(BITLANE_SIM)
  add_executable(test_steps steps.c)
  target_link_libraries(test_steps PRIVATE bitlane_steps_sim PkgConfig::CRITERION m)
  bitlane_warnings(test_steps)
  add_test(NAME kernels.steps COMMAND test_steps --jobs 1)
endif()

add_test(NAME kernels.compiled_code
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/compiled_code.sh" "${PROJECT_SOURCE_DIR}"
          "$<$<BOOL:${BITLANE_CUDA}>:${CMAKE_CUDA_COMPILER}>")
set_tests_properties(kernels.compiled_code PROPERTIES SKIP_RETURN_CODE 77)
