# Writes config.h: how bitlane-lab compiles and links an answer in this build.

include(CheckLinkerFlag)

# Sets `name` to the remaining arguments as C string literals, with commas between.
function(lab_setting name)
  list(TRANSFORM ARGN REPLACE "([\\\"])" "\\\\\\1")
  list(JOIN ARGN "\", \"" literals)
  set(${name} "\"${literals}\"" PARENT_SCOPE)
endfunction()

# Answers are compiled by gcc even in a clang build: the simulator then sees every misaligned access,
# and a student gets the verdict that the autograder will give.
set(cc "${CMAKE_C_COMPILER}")
set(cxx "${CMAKE_CXX_COMPILER}")
set(cxx_id "${CMAKE_CXX_COMPILER_ID}")
if(NOT CMAKE_C_COMPILER_ID STREQUAL GNU OR NOT CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  find_program(LAB_GCC gcc)
  find_program(LAB_GXX g++)
  if(LAB_GCC AND LAB_GXX)
    set(cc "${LAB_GCC}")
    set(cxx "${LAB_GXX}")
    set(cxx_id GNU)
  else()
    message(WARNING "No gcc and g++: the exercises' checks will miss some misaligned accesses")
  endif()
endif()

set(warnings -Wall -Wno-unused -Werror=return-type)
# With a pattern in each variable that was never set, such a bug fails the same way every time.
execute_process(COMMAND "${cc}" -ftrivial-auto-var-init=pattern -fsyntax-only -x c /dev/null
                RESULT_VARIABLE refused OUTPUT_QUIET ERROR_QUIET)
if(refused)
  lab_setting(auto_init -Werror=uninitialized)
else()
  lab_setting(auto_init -ftrivial-auto-var-init=pattern)
endif()
check_linker_flag(C -fuse-ld=gold LAB_HAS_GOLD) # half the time of the default linker
if(LAB_HAS_GOLD)
  set(linker -fuse-ld=gold)
endif()

# An answer's kernel gets the very flags that the simulator gives any other.
bitlane_sim_flags(traced traced "${cxx_id}")
list(APPEND traced -fno-exceptions -fno-rtti -fno-threadsafe-statics)
if(cxx_id STREQUAL GNU)
  list(APPEND traced -fpch-preprocess) # The precompiled header then survives the translation.
endif()
get_target_property(sim_needs bitlane_sim LINK_LIBRARIES)
list(FILTER sim_needs INCLUDE REGEX "^[a-z]+$")
list(TRANSFORM sim_needs PREPEND -l)

lab_setting(source_dir "${PROJECT_SOURCE_DIR}")
lab_setting(build_dir "${PROJECT_BINARY_DIR}")
lab_setting(cc "${cc}")
lab_setting(cxx "${cxx}")
lab_setting(driver $<TARGET_FILE:bitlane_cc>)
lab_setting(c_flags -std=gnu11 -ffp-contract=off -fPIE -fstack-protector-strong ${warnings}
            -fstrict-aliasing -Wstrict-aliasing=2 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types
            -Werror=int-conversion)
lab_setting(sim_flags -x c++ -std=c++17 -ffp-contract=off -fPIE ${warnings} ${traced}
            "-I${PROJECT_SOURCE_DIR}/src/bitlane/sim")
list(TRANSFORM LAB_CRITERION_INCLUDE_DIRS PREPEND -I OUTPUT_VARIABLE criterion_includes)
lab_setting(check_flags ${criterion_includes} "-I${PROJECT_SOURCE_DIR}/src/oracle")
# -Xlinker, since -Wl, would cut a path at its commas.
foreach(folder IN LISTS LAB_CRITERION_LIBRARY_DIRS)
  list(APPEND criterion_paths -Xlinker "-rpath=${folder}")
endforeach()
separate_arguments(own_flags NATIVE_COMMAND "${CMAKE_C_FLAGS}") # the kit may have coverage, say
lab_setting(link_flags ${linker} ${own_flags} ${criterion_paths} -u lab_shared_record
            -u git_libgit2_init -Wl,--wrap=criterion_internal_test_main)
lab_setting(libraries $<TARGET_FILE:bitlane_lab_kit> ${LAB_CRITERION_LINK_LIBRARIES} -lm)
lab_setting(sim_libraries $<TARGET_FILE:bitlane_lab_sim> ${sim_needs} -lstdc++)
lab_setting(alone_library $<TARGET_FILE:bitlane_lab_alone>)
if(BITLANE_CUDA)
  lab_setting(nvcc "${CMAKE_CUDA_COMPILER}")
  lab_setting(gpu_libraries $<TARGET_FILE:bitlane_lab_gpu> $<TARGET_FILE:CUDA::cudart_static>
              -lstdc++ -ldl -lrt -lpthread)
else()
  lab_setting(nvcc "")
  lab_setting(gpu_libraries "")
endif()

file(READ config.h.in template)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS config.h.in)
string(CONFIGURE "${template}" config @ONLY)
file(GENERATE OUTPUT "$<CONFIG>/config.h" CONTENT "${config}")
