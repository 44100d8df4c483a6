# The kernels, compiled by nvcc for the GPU and by the host's compiler for the simulator.

set(library blocks.cu copy.cu device.cu encode.cu fixed.cu generic_blocks.cu matmul.cu matvec.cu
            pack.cu products.cu reduce.cu scaled.cu structs.cu)
set(steps steps/blocks.cu steps/copy.cu steps/fixed.cu steps/matmul.cu steps/pack.cu)

function(bitlane_kernel_settings target)
  target_link_libraries(${target} PUBLIC bitlane PRIVATE $<BUILD_INTERFACE:bitlane_core>)
  bitlane_warnings(${target})
  bitlane_strict_float(${target})
endfunction()

if(BITLANE_CUDA)
  add_library(bitlane_cuda ${library})
  add_library(bitlane::cuda ALIAS bitlane_cuda)
  bitlane_kernel_settings(bitlane_cuda)
  set_target_properties(bitlane_cuda PROPERTIES CUDA_VISIBILITY_PRESET hidden)
  target_link_libraries(bitlane_cuda PRIVATE CUDA::cudart_static)

  add_library(bitlane_steps STATIC EXCLUDE_FROM_ALL ${steps})
  bitlane_kernel_settings(bitlane_steps)
  target_include_directories(bitlane_steps PUBLIC .)
endif()

if(BITLANE_SIM)
  # The same bl_cuda_* functions on the simulator: fast, or traced for every diagnosis and count.
  add_library(bitlane_cuda_sim STATIC EXCLUDE_FROM_ALL)
  bitlane_sim_sources(bitlane_cuda_sim PLAIN ${library})
  target_compile_options(bitlane_cuda_sim PRIVATE $<$<CONFIG:Release>:-O2>) # -O3 only builds slower.
  add_library(bitlane_cuda_sim_traced STATIC EXCLUDE_FROM_ALL)
  bitlane_sim_sources(bitlane_cuda_sim_traced ${library})
  add_library(bitlane_steps_sim STATIC EXCLUDE_FROM_ALL)
  bitlane_sim_sources(bitlane_steps_sim ${steps})
  target_include_directories(bitlane_steps_sim PUBLIC .)
  foreach(target bitlane_cuda_sim bitlane_cuda_sim_traced bitlane_steps_sim)
    bitlane_kernel_settings(${target})
    target_link_libraries(${target} INTERFACE bitlane::sim)
  endforeach()
endif()
