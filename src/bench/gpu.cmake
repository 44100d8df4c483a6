if(BITLANE_CUDA)
  add_library(bitlane_bench_gpu_harness STATIC EXCLUDE_FROM_ALL
    gpu/conversions.cu gpu/harness.cu gpu/scaled.cu)
  target_link_libraries(bitlane_bench_gpu_harness PUBLIC bitlane bitlane_cuda bitlane_bench_results)

  add_executable(bitlane_bench_gpu EXCLUDE_FROM_ALL
    gpu/main.cu gpu/streams.cu gpu/peers.cu gpu/registers.cu gpu/products.cu gpu/matvec.cu
    gpu/misaligned.cu gpu/shapes.cu gpu/matmul.cu gpu/ggml.cu gpu/cublas.cu)
  target_link_libraries(bitlane_bench_gpu PRIVATE
    bitlane_bench_gpu_harness bitlane_steps ${CMAKE_DL_LIBS})
  set_target_properties(bitlane_bench_gpu PROPERTIES OUTPUT_NAME bitlane-bench-gpu)

  add_library(bitlane_bench_torch MODULE EXCLUDE_FROM_ALL gpu/python.cu)
  target_link_libraries(bitlane_bench_torch PRIVATE bitlane_bench_gpu_harness)
endif()
