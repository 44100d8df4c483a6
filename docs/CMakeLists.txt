# The book. `book` builds it into html/; `page-NAME` builds one chapter into preview/NAME/.

add_executable(bitlane_expand EXCLUDE_FROM_ALL
  expand/lists.c expand/made.c expand/main.c expand/manual.c expand/speed.c expand/text.c
  ../tests/bench/results.c)
set_target_properties(bitlane_expand PROPERTIES OUTPUT_NAME bitlane-expand)
target_include_directories(bitlane_expand PRIVATE ../tests/bench)
target_compile_definitions(bitlane_expand PRIVATE
  "BENCH_RESULTS_PATH=\"${PROJECT_SOURCE_DIR}/tests/bench/results.tsv\"")
target_link_libraries(bitlane_expand PRIVATE bitlane bitlane_draw)
bitlane_warnings(bitlane_expand)

find_program(BITLANE_DOXYGEN doxygen)
find_program(BITLANE_DOT dot)
find_path(BITLANE_THEME doxygen-awesome.css PATH_SUFFIXES share/doxygen-awesome-css)
if(NOT BITLANE_DOXYGEN OR NOT BITLANE_DOT)
  add_custom_target(book
    COMMAND "${CMAKE_COMMAND}" -E echo
            "The book needs Doxygen and Graphviz. ./lab book installs them."
    COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
  return()
endif()

set(styles .css -sidebar-only.css -sidebar-only-darkmode-toggle.css)
set(scripts -darkmode-toggle.js -fragment-copy-button.js)
# Where the theme is not packaged, empty files stand in for it and the book has Doxygen's own look.
if(NOT BITLANE_THEME)
  message(STATUS "No doxygen-awesome-css: the book will have no dark mode or copy buttons")
  set(BITLANE_THEME "${CMAKE_CURRENT_BINARY_DIR}/no-theme")
  foreach(part IN LISTS styles scripts)
    file(WRITE "${BITLANE_THEME}/doxygen-awesome${part}" "")
  endforeach()
endif()
# In a list, Doxygen splits a variable at its spaces unless the quotes are inside the variable.
foreach(parts styles scripts)
  list(TRANSFORM ${parts} PREPEND "\"${BITLANE_THEME}/doxygen-awesome")
  list(TRANSFORM ${parts} APPEND "\"")
  list(JOIN ${parts} " " ${parts})
endforeach()

# The explorers run the library's own headers, compiled to WebAssembly.
find_program(BITLANE_WASM_CLANG clang)
find_program(BITLANE_WASM_LD wasm-ld)
file(GLOB explorers CONFIGURE_DEPENDS "explorers/*.js")
set(wasm_script "")
if(BITLANE_WASM_CLANG AND BITLANE_WASM_LD)
  set(wasm_script "${CMAKE_CURRENT_BINARY_DIR}/library.js")
  file(GLOB headers "${PROJECT_SOURCE_DIR}/src/bitlane/*.h")
  add_custom_command(OUTPUT "${wasm_script}"
    COMMAND "${BITLANE_WASM_CLANG}" --target=wasm32 -std=c11 -O2 -ffreestanding -mbulk-memory
            -Wall -Wextra -Wconversion -nostdlib -Wl,--no-entry,--export-dynamic,--strip-all
            "-I${PROJECT_SOURCE_DIR}/src" "-I${CMAKE_CURRENT_SOURCE_DIR}/explorers/freestanding"
            "${CMAKE_CURRENT_SOURCE_DIR}/explorers/library.c" -o library.wasm
    COMMAND "${CMAKE_COMMAND}" -DIN=library.wasm "-DOUT=${wasm_script}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/explorers/embed.cmake"
    DEPENDS explorers/library.c explorers/embed.cmake ${headers} VERBATIM)
else()
  message(STATUS "No clang with wasm-ld: the book will have no live explorers")
endif()
add_custom_target(bitlane_explorers DEPENDS ${wasm_script})

file(GLOB chapter_pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/*/page.md")
file(GLOB manual_pages CONFIGURE_DEPENDS "*.md")
set(front "${CMAKE_CURRENT_SOURCE_DIR}/pages/index.md")
set(back lookup names glossary cheatsheet)
list(TRANSFORM back REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/pages/\\0.md")

# Adds a target that builds the site into `html`. `only` is "all" or one chapter's folder.
function(bitlane_site target html only graphs)
  set(pages "${CMAKE_CURRENT_BINARY_DIR}/${target}")
  if(Python3_FOUND)
    set(check_links COMMAND "${Python3_EXECUTABLE}" tests/book/links.py "${html}")
  endif()
  add_custom_target(${target}
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${pages}" "${html}"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${pages}" "${html}"
    COMMAND "${CMAKE_COMMAND}" -E copy ${explorers} ${wasm_script} "${html}"
    COMMAND bitlane_expand "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/chapters" "${pages}"
            "${html}" ${only} "${front}" ${chapter_pages} ${back} ${manual_pages}
    COMMAND "${CMAKE_COMMAND}" -E env "BOOK_PAGES=\"${pages}\"" "BOOK_HTML=${html}"
            "BOOK_STYLES=${styles}" "BOOK_SCRIPTS=${scripts}"
            BOOK_VERSION=${PROJECT_VERSION} BOOK_GRAPHS=${graphs}
            "${BITLANE_DOXYGEN}" docs/Doxyfile
    COMMAND "${CMAKE_COMMAND}" "-DHTML=${html}" -P docs/theme/finish.cmake
    ${check_links}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    COMMENT "Building ${html}/index.html" VERBATIM)
  add_dependencies(${target} bitlane_explorers)
endfunction()

bitlane_site(book "${PROJECT_BINARY_DIR}/html" all YES)
foreach(page IN LISTS chapter_pages)
  cmake_path(GET page PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  string(REGEX REPLACE "^[0-9]+-" "" name "${folder}")
  bitlane_site(page-${name} "${PROJECT_BINARY_DIR}/preview/${name}" ${folder} NO)
  add_dependencies(page-${name} made-${name})
  add_dependencies(book made-${name})
endforeach()
