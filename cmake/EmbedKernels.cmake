# A script that joins the kernels into one text, and writes it to OUTPUT as a C array.
#   cmake -D KERNELS=<folder> -D OUTPUT=<file> -P EmbedKernels.cmake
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

file(GLOB programs RELATIVE ${KERNELS} ${KERNELS}/*.cl)
foreach(name lanes.cl ${programs}) # It stands in for the CPU's lanes, so it comes first.
  append_file(${name})
endforeach()

# An array, since some compilers limit the length of a string.
string(HEX "${source}" digits)
string(REGEX REPLACE "(................................)" "\\1\n" digits ${digits})
string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes ${digits})
file(WRITE ${OUTPUT} "const char vf_kernel_source[] = {\n${bytes}0};\n")
