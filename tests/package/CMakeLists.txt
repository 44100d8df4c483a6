# What can be tested inside the build. `.ci/run` uses the same sources from outside it.

# Adds a program that passes by exiting with 0.
function(package_test name source)
  add_executable(package_${name})
  if(source MATCHES "\\.cu$")
    bitlane_sim_sources(package_${name} ${source})
  else()
    target_sources(package_${name} PRIVATE ${source})
  endif()
  target_link_libraries(package_${name} PRIVATE ${ARGN})
  bitlane_warnings(package_${name})
  add_test(NAME package.${name} COMMAND package_${name})
endfunction()

package_test(primitives examples/primitives.c bitlane::headers)
package_test(quantize examples/quantize.c bitlane::bitlane)
package_test(frozen_cpu frozen/cpu.c bitlane::bitlane)
if(BITLANE_SIM)
  package_test(own_kernel examples/own_kernel.cu)
  package_test(chevrons examples/chevrons.cu)
  package_test(frozen_kernel frozen/kernel.cu)
endif()
if(TARGET bitlane_cuda_sim)
  package_test(frozen_cuda frozen/cuda.c bitlane_cuda_sim)
  package_test(digest digest.c bitlane::bitlane bitlane_cuda_sim m)
endif()

if(Python3_FOUND)
  add_test(NAME package.every_name_is_frozen
           COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/freeze.py")
  add_test(NAME package.nvrtc
           COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/nvrtc.py" "${CMAKE_COMMAND}"
                   "$<$<BOOL:${CUDA_nvrtc_LIBRARY}>:${CUDA_nvrtc_LIBRARY}>")
  set_tests_properties(package.nvrtc PROPERTIES SKIP_RETURN_CODE 77)
endif()
