# The exercises' own test, and the commands as students and instructors use them.

add_test(NAME lab.exercises COMMAND bitlane_lab selftest)
add_test(NAME lab.variants COMMAND bitlane_lab selftest --variants)
set_tests_properties(lab.exercises lab.variants PROPERTIES PROCESSORS 2 TIMEOUT 1500)
set_tests_properties(lab.variants PROPERTIES LABELS slow)
