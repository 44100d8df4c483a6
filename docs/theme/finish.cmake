# Mends what Doxygen wrote into the folder HTML.

# Older Doxygens show search results in a frame that calls into its parent, which a browser forbids
# on file://. This makes the frame send a message, and book.js answers it.
file(READ "${HTML}/search/search.js" script)
string(REPLACE "parent.searchBox.CloseResultsWindow()" "parent.postMessage(\"close-search\", \"*\")"
       script "${script}")
string(REPLACE "parent.document.getElementById(\"MSearchField\").focus()"
       "parent.postMessage(\"focus-search\", \"*\")" script "${script}")
file(WRITE "${HTML}/search/search.js" "${script}")

# Graphviz's working files, and the empty page that Doxygen makes for each Markdown file.
file(GLOB leftovers "${HTML}/*.md5" "${HTML}/*.map" "${HTML}/*_8md.html")
if(leftovers)
  file(REMOVE ${leftovers})
endif()
