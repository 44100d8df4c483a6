# cmake -DOUTPUT=bitlane.h -P single_header.cmake
# Joins the inline primitives into one header that needs no library.
cmake_minimum_required(VERSION 3.22)

set(root "${CMAKE_CURRENT_LIST_DIR}/../..")

# These need a compiled library, so they count as already written.
set_property(GLOBAL PROPERTY written array.h sim/cuda_runtime.h)

# Appends a header to OUTPUT, each header that it includes in its place the first time it is met.
function(append_header name)
  get_property(written GLOBAL PROPERTY written)
  if(name IN_LIST written)
    return()
  endif()
  set_property(GLOBAL APPEND PROPERTY written ${name})

  file(READ "${root}/src/bitlane/${name}" text)
  string(REGEX REPLACE "\n *//! \\[[^\n]*" "" text "${text}") # the book's listing markers
  while(text MATCHES "\n#include <bitlane/([a-z0-9_/]+\\.h)>[^\n]*")
    string(FIND "${text}" "${CMAKE_MATCH_0}" start)
    string(LENGTH "${CMAKE_MATCH_0}" length)
    math(EXPR end "${start} + ${length}")
    string(SUBSTRING "${text}" 0 ${start} before)
    string(SUBSTRING "${text}" ${end} -1 text)
    file(APPEND "${OUTPUT}" "${before}\n")
    append_header(${CMAKE_MATCH_1})
  endwhile()
  file(APPEND "${OUTPUT}" "${text}")
endfunction()

file(READ "${root}/LICENSE" license)
file(WRITE "${OUTPUT}" "/*
bitlane's inline primitives in one file, for C, C++, nvcc and NVRTC.
Generated from src/bitlane/.
Functions marked BL_API are not here: they are in the compiled library.

${license}*/
")
append_header(bitlane.h)
append_header(mma.h)
file(APPEND "${OUTPUT}" "\n#ifdef __CUDACC__\n")
append_header(kernel.h)
file(APPEND "${OUTPUT}" "#endif\n")
