# One Criterion suite a chapter. README.md in this folder says what lies where.

set(support "${PROJECT_SOURCE_DIR}/tests/support")
find_package(Threads REQUIRED)

# Sets `result` to the file of this name in each chapter that has one, here or among the oracles.
function(in_each_chapter result name)
  file(GLOB files CONFIGURE_DEPENDS "[0-9]*/${name}" "${PROJECT_SOURCE_DIR}/src/oracle/[0-9]*/${name}")
  set(${result} ${files} PARENT_SCOPE)
endfunction()

function(in_support result)
  list(TRANSFORM ARGN PREPEND "${support}/")
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# Gives a target what all the suites share. The oracles need IEEE arithmetic.
function(suite_settings target)
  target_include_directories(${target} PRIVATE "${support}")
  target_link_libraries(${target} PRIVATE
    bitlane_core bitlane_oracle PkgConfig::CRITERION Threads::Threads m)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C>:-O2;-fno-fast-math;-ffp-contract=off;-fno-math-errno>")
  bitlane_warnings(${target})
endfunction()

# suite_test(NAME PROGRAM [FILTER pattern] [LABELS ...] [ENVIRONMENT ...])
function(suite_test name program)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" FILTER "LABELS;ENVIRONMENT")
  if(NOT arg_FILTER)
    set(arg_FILTER "!(huge)/*")
  endif()
  add_test(NAME suites.${name} COMMAND ${program} --jobs 1 --filter "${arg_FILTER}")
  set_tests_properties(suites.${name} PROPERTIES
    SKIP_RETURN_CODE 77 LABELS "suites;${arg_LABELS}" ENVIRONMENT "${arg_ENVIRONMENT}")
endfunction()

# How thin the sweeps are. A length has 20 trials on the simulator, so 19 still tries every length.
set(cpu_stride 1)
set(sim_stride 19)
if(CMAKE_C_FLAGS MATCHES "-fsanitize|--coverage") # Many times slower.
  set(cpu_stride 7)
  set(sim_stride 101)
endif()

add_subdirectory(flags)

# The inline primitives on the host.

in_each_chapter(primitives primitives.c)
add_executable(suites_primitives ${primitives})
suite_settings(suites_primitives)
suite_test(primitives suites_primitives)

in_each_chapter(exhaustive exhaustive.c)
add_executable(suites_exhaustive ${exhaustive})
suite_settings(suites_exhaustive)
suite_test(exhaustive suites_exhaustive)
suite_test(exhaustive_huge suites_exhaustive FILTER "huge/*" LABELS slow)

# The array cases: compiled once, and linked with each back end.

in_each_chapter(arrays arrays.c)
list(APPEND arrays 05-fixed/scaled.c 07-matvec/products.c)
in_support(checks blocks_cases.c call.c checks.c compare.c formats.c inputs.c main.c model.c
           refusals.c sweep.c trial.c vectors.c)
add_library(suites_arrays OBJECT ${arrays} contracts.c ${checks})
target_compile_definitions(suites_arrays PRIVATE
  "VECTORS_FOLDER=\"${PROJECT_SOURCE_DIR}/tests/vectors\"")
suite_settings(suites_arrays)

in_support(cpu backend_cpu.c call_cpu.c host_memory.c huge.c)
add_executable(suites_cpu huge.c library.c ${cpu})
target_link_libraries(suites_cpu PRIVATE suites_arrays bitlane)
suite_settings(suites_cpu)
foreach(path portable avx2 avx512)
  suite_test(${path} suites_cpu ENVIRONMENT BITLANE_CPU=${path} BITLANE_TEST_STRIDE=${cpu_stride})
endforeach()
suite_test(cpu_huge suites_cpu FILTER "huge/*" LABELS slow)

add_executable(test_threads threads.c)
target_link_libraries(test_threads PRIVATE bitlane)
suite_settings(test_threads)
add_test(NAME suites.threads COMMAND test_threads)
set_tests_properties(suites.threads PROPERTIES LABELS "suites;threads")

add_executable(test_fork fork.c)
target_link_libraries(test_fork PRIVATE bitlane)
suite_settings(test_fork)
find_package(OpenMP QUIET COMPONENTS C)
if(OpenMP_C_FOUND)
  target_link_libraries(test_fork PRIVATE OpenMP::OpenMP_C)
endif()
foreach(first library caller)
  add_test(NAME suites.fork_after_${first} COMMAND test_fork ${first})
  set_tests_properties(suites.fork_after_${first} PROPERTIES
    LABELS suites ENVIRONMENT OMP_NUM_THREADS=3)
endforeach()

# The simulator and the GPU run the array cases, and the primitives in kernels of our own.

in_each_chapter(kernels kernels.cu)
in_each_chapter(device device.c)
in_support(cuda call_cuda.c)
add_library(suites_device OBJECT EXCLUDE_FROM_ALL
            ${device} 06-shuffle/recorded.c available.c ${cuda})
suite_settings(suites_device)

if(TARGET bitlane_cuda_sim)
  # Traced kernels get every diagnosis. Plain ones are far faster, and sanitizers can see into them.
  in_support(simulator backend_sim.c host_memory.c)
  foreach(program suites_sim suites_sim_traced)
    add_executable(${program} ${simulator})
    target_link_libraries(${program} PRIVATE suites_arrays suites_device)
    suite_settings(${program})
  endforeach()
  bitlane_sim_sources(suites_sim PLAIN ${kernels})
  bitlane_sim_sources(suites_sim_traced ${kernels})
  target_link_libraries(suites_sim PRIVATE bitlane_cuda_sim)
  target_link_libraries(suites_sim_traced PRIVATE bitlane_cuda_sim_traced)
  add_device_probes(suites_sim)
  suite_test(sim suites_sim ENVIRONMENT BITLANE_TEST_STRIDE=${sim_stride})
  suite_test(sim_traced suites_sim_traced ENVIRONMENT BITLANE_TEST_STRIDE=503
             FILTER "*/!(long_arrays|known_answers|every_boundary*|extreme*|ragged_batches)")
  suite_test(sim_traced_fully suites_sim_traced ENVIRONMENT BITLANE_TEST_STRIDE=101 LABELS slow)
endif()

if(TARGET bitlane_cuda)
  in_support(gpu backend_gpu.c huge.c)
  add_executable(suites_gpu huge.c streams.c ${kernels} ${gpu})
  if(CMAKE_CUDA_COMPILER_VERSION VERSION_GREATER_EQUAL 12.8) # The first with 6- and 4-bit floats.
    target_sources(suites_gpu PRIVATE 08-narrow/against_cuda.cu 08-narrow/all_floats.c)
  endif()
  target_link_libraries(suites_gpu PRIVATE
    suites_arrays suites_device bitlane_cuda CUDA::cudart_static)
  suite_settings(suites_gpu)
  add_device_probes(suites_gpu NVCC)
  suite_test(gpu suites_gpu)
  suite_test(gpu_huge suites_gpu FILTER "huge/*" LABELS slow)

  in_support(calls call.c call_cuda.c formats.c)
  add_executable(suites_no_gpu no_gpu.c ${calls})
  target_link_libraries(suites_no_gpu PRIVATE bitlane_cuda)
  suite_settings(suites_no_gpu)
  suite_test(no_gpu suites_no_gpu)
endif()
