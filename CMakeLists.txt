cmake_minimum_required(VERSION 3.21)

# This comes first, since with MSVC and clang-cl the project would choose Debug.
get_property(has_many_types GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR
    AND NOT has_many_types AND NOT CMAKE_BUILD_TYPE AND NOT DEFINED ENV{CMAKE_BUILD_TYPE})
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

project(voroflood VERSION 0.2.0 LANGUAGES C
  DESCRIPTION "Exact Voronoi lookups and rasters for games, on OpenCL and SIMD CPUs")

option(VOROFLOOD_OPENCL "Build the OpenCL back end" ON)
option(VOROFLOOD_PROGRAMS "Build the command line" ${PROJECT_IS_TOP_LEVEL})
option(VOROFLOOD_MPI "Let mpirun share a bake between ranks, if MPI is found" ON)
set(VOROFLOOD_VIEWER AUTO CACHE STRING "Build the viewer: ON, OFF, or AUTO if its packages are there")
option(VOROFLOOD_PYTHON "Build the Python package's modules, as pip does" OFF)
option(VOROFLOOD_INSTALL "Add install rules and packages" ${PROJECT_IS_TOP_LEVEL})
option(VOROFLOOD_TESTS "Build the tests and the examples" OFF)
option(VOROFLOOD_FUZZ "Link the tests' fuzz targets with libFuzzer, which needs Clang" OFF)
option(VOROFLOOD_BENCHMARKS "Build the benchmarks, which need the peer libraries" OFF)
option(VOROFLOOD_WERROR "Treat compiler warnings as errors" OFF)

include(GNUInstallDirs)
include(cmake/CompileOptions.cmake)

if(VOROFLOOD_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link
    -fsanitize-coverage-allowlist=${PROJECT_SOURCE_DIR}/tests/fuzz/guides.txt)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

add_subdirectory(src)

if(VOROFLOOD_PROGRAMS)
  add_subdirectory(programs)
endif()

if(VOROFLOOD_PYTHON)
  add_subdirectory(bindings/python)
endif()

# For the programs that call OpenCL themselves, as a game with its own kernels does.
if(VOROFLOOD_OPENCL AND (VOROFLOOD_TESTS OR VOROFLOOD_BENCHMARKS))
  find_package(OpenCL REQUIRED)
  add_library(host_opencl INTERFACE)
  target_link_libraries(host_opencl INTERFACE OpenCL::OpenCL)
  target_compile_definitions(host_opencl INTERFACE CL_TARGET_OPENCL_VERSION=120)
endif()

# Builds <name>.c as an OpenCL loader that stands in for the system's, and gives its path to a target
# as a macro.
set(VOROFLOOD_LOADERS_DIR "" CACHE STRING "Where the tests' loaders will be, if they are moved")
function(voroflood_opencl_loader name target macro)
  add_library(${name} MODULE ${name}.c)
  voroflood_compile_options(${name})
  target_link_libraries(${name} PRIVATE host_opencl ${CMAKE_DL_LIBS})
  set(folder $<IF:$<BOOL:${VOROFLOOD_LOADERS_DIR}>,${VOROFLOOD_LOADERS_DIR},$<TARGET_FILE_DIR:${name}>>)
  target_compile_definitions(${target} PUBLIC ${macro}="${folder}/$<TARGET_FILE_NAME:${name}>")
  add_dependencies(${target} ${name})
endfunction()

if(VOROFLOOD_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples)
endif()

if(VOROFLOOD_BENCHMARKS)
  add_subdirectory(bench)
endif()

if(VOROFLOOD_INSTALL)
  include(cmake/Install.cmake)
endif()
