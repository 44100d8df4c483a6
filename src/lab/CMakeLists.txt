# bitlane-lab, and the kit that it links each exercise's check with.

find_package(PkgConfig REQUIRED)
pkg_check_modules(LAB_CRITERION REQUIRED IMPORTED_TARGET criterion)
pkg_check_modules(LAB_GRADING IMPORTED_TARGET jansson libarchive)
if(NOT BITLANE_SIM)
  message(FATAL_ERROR "BITLANE_COURSE needs BITLANE_SIM, which runs the exercises' kernels")
endif()

function(lab_kit_library target)
  add_library(${target} STATIC ${ARGN})
  target_link_libraries(${target} PUBLIC bitlane_headers PkgConfig::LAB_CRITERION)
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  bitlane_warnings(${target})
  add_dependencies(bitlane_lab ${target})
endfunction()

add_executable(bitlane_lab
  answers.c attempt.c build.c cache.c compiler.c constants.c debug.c diagnosis.c editor.c files.c
  judged.c kit/type.c links.c main.c message.c moved.c parallel.c picture.c process.c progress.c
  report.c rules.c scratch.c selftest.c shape.c student.c syllabus.c typed_rules.c
  verdict.c)
set_target_properties(bitlane_lab PROPERTIES OUTPUT_NAME bitlane-lab)
target_compile_definitions(bitlane_lab PRIVATE _GNU_SOURCE)
target_include_directories(bitlane_lab PRIVATE . "${CMAKE_CURRENT_BINARY_DIR}/$<CONFIG>")
target_link_libraries(bitlane_lab PRIVATE bitlane_course bitlane_draw m)
add_dependencies(bitlane_lab bitlane_cc)
bitlane_warnings(bitlane_lab)
if(LAB_GRADING_FOUND)
  target_sources(bitlane_lab PRIVATE
    export.c grading/class.c grading/grade.c grading/marks.c grading/names.c grading/proof.c
    grading/rivals.c grading/score.c grading/submission.c grading/walk.c)
  target_compile_definitions(bitlane_lab PRIVATE LAB_GRADING)
  target_link_libraries(bitlane_lab PRIVATE PkgConfig::LAB_GRADING)
else()
  message(STATUS "No Jansson or libarchive: bitlane-lab cannot export or grade")
endif()

lab_kit_library(bitlane_lab_kit kit/expect.c kit/inputs.c kit/memory.c kit/no_diffs.c
                kit/record.c kit/shapes.c kit/shown.c kit/traits.c kit/type.c)
bitlane_share_headers(bitlane_lab_kit lab)
lab_kit_library(bitlane_lab_alone kit/alone.c)
# The kit listens to the engine, so it has the simulator's objects and not its library.
lab_kit_library(bitlane_lab_sim kit/device.c kit/ledger.c kit/simulator.c
                $<TARGET_OBJECTS:bitlane_describe>)
target_link_libraries(bitlane_lab_sim PRIVATE bitlane_sim_objects)
if(BITLANE_CUDA)
  lab_kit_library(bitlane_lab_gpu kit/device.c kit/gpu.c $<TARGET_OBJECTS:bitlane_describe>)
  target_link_libraries(bitlane_lab_gpu PRIVATE CUDA::toolkit)
endif()

include(config.cmake)
include(lint.cmake)
