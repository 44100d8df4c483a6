add_executable(sim_differential differential.c)
bitlane_sim_sources(sim_differential differential.cu)
bitlane_warnings(sim_differential)

if(BITLANE_CUDA)
  target_sources(sim_differential PRIVATE differential.cu)
  target_compile_definitions(sim_differential PRIVATE WITH_GPU)
  add_test(NAME sim_differential_gpu COMMAND sim_differential gpu)
  set_tests_properties(sim_differential_gpu PROPERTIES SKIP_RETURN_CODE 77)

  add_executable(sim_ranking EXCLUDE_FROM_ALL ranking.c ranking.cu)
  bitlane_sim_sources(sim_ranking ranking.cu)
  bitlane_warnings(sim_ranking)
endif()
