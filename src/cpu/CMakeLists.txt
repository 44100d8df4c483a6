# libbitlane: the array functions on the CPU.

set(portable_sources
  portable/blocks.c portable/fixed.c portable/matmul.c portable/narrow.c portable/pack.c
  portable/path.c portable/reduce.c portable/scaled.c portable/tile.c portable/tuned_blocks.c)
add_library(bitlane
  array.c dispatch.c drive.c fork.c run.c scaled.c stream.c $<TARGET_OBJECTS:bitlane_describe>
  ${portable_sources})
add_library(bitlane::bitlane ALIAS bitlane)
target_link_libraries(bitlane PUBLIC bitlane_headers PRIVATE $<BUILD_INTERFACE:bitlane_core>)
target_compile_features(bitlane PRIVATE c_std_11)
set_target_properties(bitlane PROPERTIES C_VISIBILITY_PRESET hidden)
bitlane_warnings(bitlane)
bitlane_strict_float(bitlane)
# The loops run with traps masked, and gcc vectorises a float comparison only if it is told so.
target_compile_options(bitlane PRIVATE -fno-trapping-math)
# Below -O3, gcc leaves short loops rolled, and their arrays of registers in memory.
target_compile_options(bitlane PRIVATE "$<$<NOT:$<CONFIG:Debug,MinSizeRel>>:-O3>")
# A short loop that crosses a cache line can run at half speed, so do not leave that to the linker.
set_source_files_properties(${portable_sources} PROPERTIES COMPILE_OPTIONS -falign-loops=64)

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  # Only these files may use the wider instructions, and dispatch.c enters them only where they exist.
  set(avx2_sources
    avx2/block_decode.c avx2/block_encode.c avx2/from_fixed.c avx2/matmul.c avx2/matvec.c
    avx2/narrow_decode.c avx2/narrow_encode.c avx2/nvfp4.c avx2/pack.c avx2/path.c avx2/reduce.c
    avx2/scaled.c avx2/stochastic.c avx2/to_fixed.c)
  set(avx512_sources avx512/fixed.c avx512/matvec.c avx512/path.c avx512/scaled.c)
  target_sources(bitlane PRIVATE ${avx2_sources} ${avx512_sources})
  set_source_files_properties(${avx2_sources} PROPERTIES COMPILE_OPTIONS "-mavx2;-mfma;-mf16c")
  set_source_files_properties(${avx512_sources} PROPERTIES
    COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512vnni;-mfma;-mf16c")
  target_compile_definitions(bitlane PRIVATE BL_HAVE_X86_PATHS)
elseif(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64)$")
  target_link_libraries(bitlane PRIVATE m) # For <fenv.h>: see core/float_state.h.
endif()

# -DCMAKE_DISABLE_FIND_PACKAGE_OpenMP=ON builds it without threads.
find_package(OpenMP COMPONENTS C)
if(OpenMP_C_FOUND)
  target_link_libraries(bitlane PRIVATE OpenMP::OpenMP_C)
endif()
