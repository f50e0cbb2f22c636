find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

set(VOROFLOOD_DATA_DIR "" CACHE PATH "A folder of real data sets to test against as well")
set(VOROFLOOD_CASES_DIR ${CMAKE_CURRENT_SOURCE_DIR}/cases CACHE STRING "Where the hard cases will be")
option(VOROFLOOD_TEST_RUSTICL "Also test on Mesa's rusticl, which must then be installed" OFF)

# Oclgrind only prints the faults that it finds, each with the kernel that it is in.
set(oclgrind_report "\tKernel: ")

# voroflood_test(<folder>/<name> [LIBRARIES ...] [LABELS ...]) builds and registers
# <folder>/<name>_test.c, as the target and the test <folder>_<name>. The target <label>_tests builds
# all that have a label. One with golden hashes is labelled golden, and its tests of them must be
# named ..._keep_their_bytes.
function(voroflood_test path)
  cmake_parse_arguments(TEST "" "" "LIBRARIES;LABELS" ${ARGN})
  string(REPLACE "/" "_" name ${path})
  add_executable(${name} ${PROJECT_SOURCE_DIR}/tests/${path}_test.c)
  voroflood_compile_options(${name})
  target_include_directories(${name} PRIVATE
    ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/kernels)
  target_link_libraries(${name} PRIVATE test_support ${TEST_LIBRARIES})

  string(REPEAT "[0-9a-f]" 12 digits)
  file(STRINGS ${PROJECT_SOURCE_DIR}/tests/${path}_test.c hashes REGEX "0x${digits}|_keep_their_bytes")
  if(hashes)
    list(APPEND TEST_LABELS golden)
  endif()
  foreach(label IN LISTS TEST_LABELS)
    if(NOT TARGET ${label}_tests)
      add_custom_target(${label}_tests)
    endif()
    add_dependencies(${label}_tests ${name})
  endforeach()
  add_test(NAME ${name} COMMAND ${name})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache
    LABELS "${TEST_LABELS}" FAIL_REGULAR_EXPRESSION "${oclgrind_report}")
endfunction()

add_subdirectory(support)
add_subdirectory(backend)
add_subdirectory(crowd)
add_subdirectory(diagram)
add_subdirectory(flood)
add_subdirectory(formation)
add_subdirectory(frame)
add_subdirectory(graph)
add_subdirectory(map)
add_subdirectory(record)
add_subdirectory(route)
add_subdirectory(terrain)

if(VOROFLOOD_PROGRAMS)
  add_subdirectory(io)
endif()

# The command line's tests need a POSIX shell. Those of a Linux build can run voroflood.exe instead.
if(VOROFLOOD_PROGRAMS AND NOT WIN32)
  add_subdirectory(cli)
  add_subdirectory(fuzz)
endif()

if(TARGET voroflood_viewer)
  add_subdirectory(viewer)
endif()
