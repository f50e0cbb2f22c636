# Gives one of the project's targets its language standard, warnings and exact arithmetic.
function(voroflood_compile_options target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 17 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
  target_compile_definitions(${target} PRIVATE
    $<$<PLATFORM_ID:Linux,Android>:_GNU_SOURCE> $<$<PLATFORM_ID:Windows>:_CRT_SECURE_NO_WARNINGS>)
  if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
    target_compile_options(${target} PRIVATE
      /fp:precise /utf-8 $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
    return()
  endif()

  # These follow the host's own flags, so a game built with -ffast-math still gets the same bytes.
  set(options -fno-fast-math -ffp-contract=off -fno-math-errno -Wall)
  if(MSVC) # This is clang-cl, which would ignore or misread those.
    list(TRANSFORM options PREPEND /clang:)
  endif()
  list(APPEND options -Wextra -Wpedantic -Wshadow -Wconversion -Wvla)
  if(CMAKE_C_COMPILER_ID MATCHES Clang)
    # Overriding is the point, and that warning has had two names. In C an enumerator is a number.
    list(APPEND options -Wno-unknown-warning-option -Wno-overriding-t-option -Wno-overriding-option
      -Wno-enum-float-conversion)
  endif()
  if(MINGW) # Its own isfinite and isnan set this warning off.
    list(APPEND options -Wno-float-conversion)
  endif()
  if(CMAKE_C_SIMULATE_ID STREQUAL "MSVC") # There every enum is signed.
    list(APPEND options -Wno-sign-conversion)
  endif()
  target_compile_options(${target} PRIVATE ${options} $<$<BOOL:${VOROFLOOD_WERROR}>:-Werror>
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>)
endfunction()
