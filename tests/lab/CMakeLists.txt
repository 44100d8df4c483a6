# The exercises' own test, and the commands as students and instructors use them.

add_test(NAME lab.exercises COMMAND bitlane_lab selftest --chapters 1)
add_test(NAME lab.other_exercises COMMAND bitlane_lab selftest --chapters 0,2-99)
add_test(NAME lab.variants COMMAND bitlane_lab selftest --variants)
set_tests_properties(lab.exercises lab.other_exercises lab.variants PROPERTIES
                     PROCESSORS 2 TIMEOUT 1500)
set_tests_properties(lab.other_exercises lab.variants PROPERTIES LABELS slow)

if(NOT Python3_FOUND)
  message(STATUS "No Python: the commands of bitlane-lab will not be tested")
  return()
endif()
foreach(part check truth shapes inside loop selftest manifest grade class machine mixed export
             released)
  add_test(NAME lab.${part} COMMAND "${Python3_EXECUTABLE}" -B -m unittest test_${part}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(lab.${part} PROPERTIES
                       ENVIRONMENT "BITLANE_LAB=$<TARGET_FILE:bitlane_lab>" SKIP_RETURN_CODE 77)
endforeach()
set_tests_properties(lab.export PROPERTIES LABELS slow FIXTURES_REQUIRED book)
set_tests_properties(lab.check lab.truth lab.shapes lab.inside lab.machine lab.mixed lab.released
                     PROPERTIES LABELS slow)
