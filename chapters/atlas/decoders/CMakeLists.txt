# The decoders that the atlas shows. Its figures and tests/book/atlas.c call them.

file(GLOB decoders CONFIGURE_DEPENDS "*.c")
add_library(bitlane_atlas STATIC ${decoders})
target_include_directories(bitlane_atlas PUBLIC .)
target_link_libraries(bitlane_atlas PUBLIC m)
bitlane_warnings(bitlane_atlas)
bitlane_strict_float(bitlane_atlas)
