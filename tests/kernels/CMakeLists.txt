# Tests of what the chapters' suites leave out: the numbered steps, the generic kernels, and the compiled code.

if(BITLANE_SIM)
  add_executable(test_steps steps.c)
  target_link_libraries(test_steps PRIVATE bitlane_steps_sim PkgConfig::CRITERION m)
  bitlane_warnings(test_steps)
  add_test(NAME kernels.steps COMMAND test_steps --jobs 1)

  foreach(name generic products)
    add_executable(test_${name})
    bitlane_sim_sources(test_${name} PLAIN ${name}.cu)
    target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/kernels")
    target_link_libraries(test_${name} PRIVATE bitlane_cuda_sim_traced bitlane_oracle)
    bitlane_warnings(test_${name})
    add_test(NAME kernels.${name} COMMAND test_${name})
  endforeach()
  set_tests_properties(kernels.products PROPERTIES LABELS slow)
endif()

add_test(NAME kernels.compiled_code
  COMMAND sh "${CMAKE_CURRENT_SOURCE_DIR}/compiled_code.sh" "${PROJECT_SOURCE_DIR}"
          "$<$<BOOL:${BITLANE_CUDA}>:${CMAKE_CUDA_COMPILER}>")
set_tests_properties(kernels.compiled_code PROPERTIES SKIP_RETURN_CODE 77)

if(Python3_FOUND)
  add_test(NAME kernels.costs
    COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/costs.py"
            "$<$<BOOL:${BITLANE_CUDA}>:${CMAKE_CUDA_COMPILER}>")
  set_tests_properties(kernels.costs PROPERTIES SKIP_RETURN_CODE 77)
endif()
