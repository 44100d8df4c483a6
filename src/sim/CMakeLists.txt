# engine/ runs threads, checks/ listen to it, and runtime/ is CUDA's API: together, bitlane::sim.
# With program/, which prints, they are the archive that compile/'s driver links into a program.

add_library(bitlane_sim_objects OBJECT
  engine/access.c engine/bounds.c engine/builtin_atomics.c engine/collective.c engine/debugger.c
  engine/device.c engine/explain.c engine/fibre.c engine/grid.c engine/hooks.c engine/launch.c
  engine/memory.c engine/module.c engine/report.c engine/schedule.c engine/signals.c engine/site.c
  engine/source.c engine/table.c engine/tensor.c
  checks/checks.c checks/count.c checks/endless.c checks/explain_lost_update.c checks/explain_race.c
  checks/host.c checks/lost_update.c checks/order.c checks/race.c checks/request.c checks/shadow.c
  checks/shared_size.c checks/unwritten.c
  runtime/allocate.c runtime/copy.c runtime/errors.c runtime/kernels.c runtime/library.c
  runtime/properties.c runtime/streams.c)
target_link_libraries(bitlane_sim_objects PRIVATE bitlane_headers bitlane_core)
bitlane_share_headers(bitlane_sim_objects sim) # for the labs, which add a listener

add_library(bitlane_sim $<TARGET_OBJECTS:bitlane_sim_objects>)
add_library(bitlane::sim ALIAS bitlane_sim)
set_property(TARGET bitlane_sim PROPERTY BITLANE_DRIVER "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/bitlane-cc")

function(bitlane_sim_settings target)
  bitlane_warnings(${target})
  target_compile_definitions(${target} PRIVATE _GNU_SOURCE)
  set_property(TARGET ${target} PROPERTY C_VISIBILITY_PRESET hidden)
  # Diagnoses unwind through the library. Its fibres change stacks behind the back of a shadow stack.
  target_compile_options(${target} PRIVATE -fasynchronous-unwind-tables -fno-lto)
  # The hooks are short and run billions of times, so where they start in a cache line shows.
  target_compile_options(${target} PRIVATE -falign-functions=64)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(${target} PRIVATE -fcf-protection=none)
  endif()
endfunction()
bitlane_sim_settings(bitlane_sim_objects)

# Lets a .cu file include <cuda_runtime.h>, as it may under nvcc, which must keep its own.
set(stand_ins "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/bitlane/sim>"
              "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_INCLUDEDIR}/bitlane/sim>")
foreach(folder IN LISTS stand_ins)
  target_include_directories(bitlane_sim INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${folder}>")
endforeach()

# With a sanitizer on, gcc has its own idea of how the hooks are declared.
set_source_files_properties(engine/hooks.c engine/builtin_atomics.c PROPERTIES
                            COMPILE_OPTIONS -fno-builtin)

# So that a debugger knows the type of threadIdx.
set_source_files_properties(engine/grid.c PROPERTIES COMPILE_OPTIONS -g)

# libbacktrace finds the source lines. gcc ships it, in a folder that clang links from too.
set(sim_needs pthread rt m)
execute_process(COMMAND "${CMAKE_C_COMPILER}" -print-file-name=libbacktrace.a
                OUTPUT_VARIABLE backtrace_library OUTPUT_STRIP_TRAILING_WHITESPACE)
get_filename_component(backtrace_folder "${backtrace_library}" DIRECTORY)
find_file(BITLANE_BACKTRACE_HEADER backtrace.h HINTS "${backtrace_folder}/include"
          NO_CMAKE_FIND_ROOT_PATH)
if(BITLANE_BACKTRACE_HEADER AND IS_ABSOLUTE "${backtrace_library}")
  target_compile_definitions(bitlane_sim_objects PRIVATE
                             "BL_SIM_BACKTRACE_HEADER=\"${BITLANE_BACKTRACE_HEADER}\"")
  list(PREPEND sim_needs backtrace)
  target_link_options(bitlane_sim PRIVATE LINKER:--exclude-libs,libbacktrace.a)
else()
  message(STATUS "No libbacktrace: the simulator's diagnoses will name no source line")
endif()
target_link_libraries(bitlane_sim PUBLIC bitlane_headers m PRIVATE ${sim_needs})

include(sim.cmake)
add_subdirectory(program)
add_subdirectory(compile)
