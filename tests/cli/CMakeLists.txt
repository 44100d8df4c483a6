set(cli "${PROJECT_SOURCE_DIR}/src/cli")

# The command, with a way to break each system call that moves its data.
add_executable(cli_with_faults faults.c "${cli}/no_gpu.c")
target_link_libraries(cli_with_faults PRIVATE bitlane_cli_commands)
foreach(call open fallocate pread pwrite fsync linkat rename)
  target_link_options(cli_with_faults PRIVATE LINKER:--wrap=${call})
endforeach()
bitlane_warnings(cli_with_faults)

# Runs test_MODULE.py on a build of the command. Further arguments are the test's properties.
function(bitlane_cli_test name module program)
  if(NOT Python3_FOUND)
    add_test(NAME cli/${name} COMMAND sh -c "echo 'Skipped: no Python'; exit 77")
  else()
    add_test(NAME cli/${name} COMMAND "${CMAKE_COMMAND}" -E env
      "BITLANE=$<TARGET_FILE:${program}>" "BITLANE_WITH_FAULTS=$<TARGET_FILE:cli_with_faults>"
      "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py" test_${module})
  endif()
  set_tests_properties(cli/${name} PROPERTIES SKIP_RETURN_CODE 77 ${ARGN})
endfunction()

foreach(module explain files gguf nothing_lost quantize record sparing)
  bitlane_cli_test(${module} ${module} bitlane_cli)
endforeach()
bitlane_cli_test(gpu device bitlane_cli)
bitlane_cli_test(large large bitlane_cli LABELS slow)
bitlane_cli_test(real_model real_model bitlane_cli LABELS slow)

if(TARGET bitlane_cuda_sim)
  add_executable(cli_on_simulator "${cli}/gpu.c")
  target_include_directories(cli_on_simulator PRIVATE sim_runtime)
  target_link_libraries(cli_on_simulator PRIVATE bitlane_cli_commands bitlane_cuda_sim)
  bitlane_warnings(cli_on_simulator)
  bitlane_cli_test(simulator device cli_on_simulator)
endif()
