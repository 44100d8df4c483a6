# Older Doxygens show search results in a frame that calls into its parent, which a browser forbids
# on file://. This makes the frame send a message, and book.js answers it.
file(READ "${HTML}/search/search.js" script)
string(REPLACE "parent.searchBox.CloseResultsWindow()" "parent.postMessage(\"close-search\", \"*\")"
       script "${script}")
string(REPLACE "parent.document.getElementById(\"MSearchField\").focus()"
       "parent.postMessage(\"focus-search\", \"*\")" script "${script}")
file(WRITE "${HTML}/search/search.js" "${script}")
