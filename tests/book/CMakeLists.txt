# The chapters' programs and the tour are tests too: see chapters/CMakeLists.txt.

add_executable(test_draw draw.c)
target_link_libraries(test_draw PRIVATE bitlane_draw PkgConfig::CRITERION)
bitlane_warnings(test_draw)
add_test(NAME book.draw COMMAND test_draw)
set_tests_properties(book.draw PROPERTIES LABELS book)

add_executable(test_atlas atlas.c ../support/vectors.c)
target_include_directories(test_atlas PRIVATE ../support)
target_compile_definitions(test_atlas PRIVATE
  "VECTORS_FOLDER=\"${PROJECT_SOURCE_DIR}/tests/vectors\"")
target_link_libraries(test_atlas PRIVATE bitlane_atlas bitlane_oracle PkgConfig::CRITERION)
bitlane_warnings(test_atlas)
bitlane_strict_float(test_atlas)
add_test(NAME book.atlas COMMAND test_atlas)
set_tests_properties(book.atlas PROPERTIES LABELS book)

if(NOT Python3_FOUND)
  return()
endif()

set(nvcc "$<$<BOOL:${BITLANE_CUDA}>:${CMAKE_CUDA_COMPILER}>")
add_test(NAME book.ptx
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/ptx.py" check --nvcc "${nvcc}")

add_test(NAME book.build COMMAND "${CMAKE_COMMAND}" --build "${PROJECT_BINARY_DIR}" --target book)
set_tests_properties(book.build PROPERTIES FIXTURES_SETUP book RUN_SERIAL ON)
add_test(NAME book.guards
  COMMAND "${Python3_EXECUTABLE}" "${CMAKE_CURRENT_SOURCE_DIR}/guards.py" "${PROJECT_BINARY_DIR}")
set_tests_properties(book.guards PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/src/book")

# Selenium comes with Chromium from the system's packages, which a virtual environment cannot see.
find_program(BITLANE_SYSTEM_PYTHON python3 HINTS /usr/bin)
set(readers "")
foreach(part access browser explorers figures recipes search stepper)
  add_test(NAME book.${part}
    COMMAND "${BITLANE_SYSTEM_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/${part}.py"
            "${PROJECT_BINARY_DIR}/html")
  list(APPEND readers book.${part})
endforeach()

set_tests_properties(book.guards ${readers} PROPERTIES FIXTURES_REQUIRED book)
set_tests_properties(book.ptx book.build book.guards ${readers} PROPERTIES
  LABELS "book;slow" SKIP_RETURN_CODE 77)
