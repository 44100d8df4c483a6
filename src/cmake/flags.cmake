# Compiler settings that every part of the project shares.

# Turns on the project's warnings for a target's own sources.
function(bitlane_warnings target)
  set(warnings -Wall -Wextra -Wconversion $<$<BOOL:${BITLANE_WERROR}>:-Werror>)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${warnings}>")
  if(BITLANE_WERROR)
    target_compile_options(${target} PRIVATE $<$<COMPILE_LANGUAGE:CUDA>:--Werror=all-warnings>)
  endif()
endfunction()

# Compiles a target with IEEE arithmetic, whatever flags came before. The headers can then drop the
# guards that keep their loops from vectorising: see BL_STRICT_FLOAT in round.h.
function(bitlane_strict_float target)
  target_compile_definitions(${target} PRIVATE BL_STRICT_FLOAT)
  target_compile_options(${target} PRIVATE
    "$<$<COMPILE_LANGUAGE:C,CXX>:-fno-fast-math;-ffp-contract=off>"
    "$<$<COMPILE_LANGUAGE:CUDA>:--ftz=false;--prec-div=true>")
endfunction()
