# Gives one of the project's targets its language standard, warnings and exact arithmetic.
function(voroflood_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE $<$<PLATFORM_ID:Linux>:_GNU_SOURCE>)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
    return()
  endif()
  # These follow the host's own flags, so a game built with -ffast-math still gets the same bytes.
  target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  if(CMAKE_C_COMPILER_ID STREQUAL Clang AND CMAKE_C_COMPILER_VERSION VERSION_LESS 18)
    target_compile_options(${target} PRIVATE -Wno-overriding-t-option) # Overriding is the point.
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${VOROFLOOD_WERROR}>:-Werror>)
  if(MINGW) # Its own isfinite and isnan set this warning off.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()
