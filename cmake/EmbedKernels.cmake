# A script that joins a family of kernels with the files that it includes. It writes the text to
# FAMILY.cl in the current folder, and the same as a C array to FAMILY_source.c.
#   cmake -D KERNELS=<folder> -D FAMILY=<name> -P EmbedKernels.cmake
cmake_minimum_required(VERSION 3.21)

# Appends a file to `source`, after the files that it includes, and each only once.
function(append_file name)
  if(name IN_LIST appended OR name MATCHES "^simd/")
    return()
  endif()
  list(APPEND appended ${name})

  file(READ ${KERNELS}/${name} text)
  set(include_line "#include \"([^\"]+)\"")
  string(REGEX MATCHALL ${include_line} includes "${text}")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE ${include_line} "\\1" included ${include})
    append_file(${included})
  endforeach()
  string(REGEX REPLACE ${include_line} "" text "${text}")

  set(appended ${appended} PARENT_SCOPE)
  set(source "${source}#line 1 \"${name}\"\n${text}" PARENT_SCOPE)
endfunction()

append_file(${FAMILY}.cl)
file(WRITE ${FAMILY}.cl "${source}")

set(INPUT ${FAMILY}.cl)
set(NAME vf_${FAMILY}_source)
set(OUTPUT ${FAMILY}_source.c)
include(${CMAKE_CURRENT_LIST_DIR}/EmbedFile.cmake)
