# The chapters' programs are tests too: see chapters/CMakeLists.txt.

if(Python3_FOUND)
  set(nvcc nvcc)
  if(CMAKE_CUDA_COMPILER)
    set(nvcc "${CMAKE_CUDA_COMPILER}")
  endif()
  add_test(NAME book.ptx
    COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/ptx.py" check --nvcc "${nvcc}")
  set_tests_properties(book.ptx PROPERTIES LABELS "book;slow" SKIP_RETURN_CODE 77)
endif()
