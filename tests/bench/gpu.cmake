if(BITLANE_CUDA)
  add_executable(bitlane_bench_gpu EXCLUDE_FROM_ALL
    gpu/main.cu gpu/harness.cu gpu/streams.cu gpu/peers.cu gpu/registers.cu gpu/matvec.cu)
  target_link_libraries(bitlane_bench_gpu PRIVATE
    bitlane bitlane_cuda bitlane_steps bitlane_bench_results)
  set_target_properties(bitlane_bench_gpu PROPERTIES OUTPUT_NAME bitlane-bench-gpu)
endif()
