# Enables CUDA where there is an nvcc, and turns BITLANE_CUDA off where there is none.
#
# The kernels are compiled for CMAKE_CUDA_ARCHITECTURES or $CUDAARCHS if either is set, otherwise
# for the GPUs in this machine, otherwise for nvcc's default, whose PTX runs on every later GPU.

# Sets `result` to the architectures of this machine's GPUs, as far as nvcc knows them. CMake's own
# "native" needs version 3.24, and fails where there is no GPU.
function(bitlane_local_gpus result)
  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  OUTPUT_VARIABLE present ERROR_QUIET TIMEOUT 20)
  execute_process(COMMAND "${CMAKE_CUDA_COMPILER}" --list-gpu-code OUTPUT_VARIABLE known ERROR_QUIET)
  string(REGEX MATCHALL "[0-9]+\\.[0-9]" present "${present}")
  string(REPLACE "." "" present "${present}")
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  set(usable "")
  foreach(architecture IN LISTS known)
    if(architecture IN_LIST present)
      list(APPEND usable ${architecture})
    endif()
  endforeach()
  set(${result} "${usable}" PARENT_SCOPE)
endfunction()

include(CheckLanguage)
check_language(CUDA)
if(NOT CMAKE_CUDA_COMPILER)
  message(STATUS "No nvcc: the kernels are built for the simulator only")
  set(BITLANE_CUDA OFF)
  unset(CMAKE_CUDA_COMPILER CACHE) # Look again next time: it may have been installed by then.
  return()
endif()

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  bitlane_local_gpus(local_gpus)
  if(local_gpus)
    set(CMAKE_CUDA_ARCHITECTURES "${local_gpus}" CACHE STRING "CUDA architectures")
  endif()
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
message(STATUS "The kernels are built for the CUDA architectures ${CMAKE_CUDA_ARCHITECTURES}")
