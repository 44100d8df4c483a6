# The book. `book` builds it into html/; `page-NAME` builds one chapter into preview/NAME/.
# Doxygen runs only then, so a fault in it cannot stop the rest of the project from configuring.

find_program(BITLANE_DOXYGEN doxygen)
find_program(BITLANE_DOT dot)
find_path(BITLANE_THEME doxygen-awesome.css PATH_SUFFIXES share/doxygen-awesome-css)
if(NOT BITLANE_DOXYGEN OR NOT BITLANE_DOT)
  add_custom_target(book
    COMMAND "${CMAKE_COMMAND}" -E echo
            "error: the book needs Doxygen and Graphviz, which ./lab book installs"
    COMMAND "${CMAKE_COMMAND}" -E false VERBATIM)
  return()
endif()

# Where the theme is not packaged, empty files stand in for it and the book has Doxygen's own look.
if(NOT BITLANE_THEME)
  message(STATUS "No doxygen-awesome-css: the book will have no dark mode or copy buttons")
  set(BITLANE_THEME "${CMAKE_CURRENT_BINARY_DIR}/no-theme")
  file(STRINGS Doxyfile theme_lines REGEX "@THEME@")
  string(REGEX MATCHALL "doxygen-awesome[a-z.-]+" theme_files "${theme_lines}")
  foreach(name IN LISTS theme_files)
    file(WRITE "${BITLANE_THEME}/${name}" "")
  endforeach()
endif()

find_file(BITLANE_LUNR lunr.min.js PATH_SUFFIXES share/javascript/lunr)
if(NOT BITLANE_LUNR)
  message(STATUS "No lunr (libjs-lunr): the book will have no search")
endif()

file(GLOB explorers CONFIGURE_DEPENDS "explorers/*.js" "explorers/*.css")
file(GLOB chapter_pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/[0-9]*/page.md")
set(atlas "${PROJECT_SOURCE_DIR}/chapters/atlas/page.md")
file(GLOB manual_pages CONFIGURE_DEPENDS "*.md" "performance/*.md")
set(front "${CMAKE_CURRENT_SOURCE_DIR}/pages/index.md")
set(back lookup search names glossary cheatsheet)
list(TRANSFORM back REPLACE ".+" "${CMAKE_CURRENT_SOURCE_DIR}/pages/\\0.md")
list(INSERT back 1 "${atlas}")

# Adds a target that builds the site into `html`. `only` is "all" or one chapter's folder.
function(bitlane_site target html only graphs)
  set(stage "${CMAKE_CURRENT_BINARY_DIR}/${target}")
  file(CONFIGURE OUTPUT "${stage}/found.cmake" @ONLY CONTENT [[
set(THEME [=[@BITLANE_THEME@]=])
set(LUNR [=[@BITLANE_LUNR@]=])
set(PYTHON [=[@Python3_EXECUTABLE@]=])
set(VERSION @PROJECT_VERSION@)
set(GRAPHS @graphs@)
]])
  add_custom_target(${target}
    COMMAND "${CMAKE_COMMAND}" -E rm -rf "${stage}/pages" "${stage}/assets"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${stage}/pages" "${stage}/assets"
    COMMAND "${CMAKE_COMMAND}" -E copy ${explorers} ${wasm_script} "${stage}/assets"
    COMMAND bitlane_expand "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/chapters" "${stage}/pages"
            "${stage}/assets" ${only} "${front}" ${chapter_pages} ${back} ${manual_pages}
    COMMAND "${CMAKE_COMMAND}" "-DDOXYGEN=${BITLANE_DOXYGEN}" "-DSTAGE=${stage}" "-DHTML=${html}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/doxygen.cmake"
    COMMENT "Building ${html}/index.html" VERBATIM)
  add_dependencies(${target} bitlane_explorers)
endfunction()

bitlane_site(book "${PROJECT_BINARY_DIR}/html" all YES)
foreach(page IN LISTS chapter_pages atlas)
  cmake_path(GET page PARENT_PATH folder)
  cmake_path(GET folder FILENAME folder)
  string(REGEX REPLACE "^[0-9]+-" "" name "${folder}")
  bitlane_site(page-${name} "${PROJECT_BINARY_DIR}/preview/${name}" ${folder} NO)
  add_dependencies(page-${name} made-${name})
  add_dependencies(book made-${name})
endforeach()
