# digest.c with the library and the simulator alone, for a machine whose Criterion we do not have.
cmake_minimum_required(VERSION 3.22)
project(bitlane_cross LANGUAGES C CXX)

set(BITLANE_SIM ON)
set(BITLANE_WERROR ON)
add_subdirectory(../../.. bitlane)

add_executable(package_digest ../digest.c)
target_link_libraries(package_digest PRIVATE bitlane::bitlane bitlane_cuda_sim m)
