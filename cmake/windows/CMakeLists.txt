# Builds the libraries that the command line needs on Windows, from Debian's source packages in
# SOURCES, for scripts/windows. The build folder then serves as a prefix with static libraries.
cmake_minimum_required(VERSION 3.21)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)
project(windows_libraries LANGUAGES C CXX)

set(CMAKE_POLICY_DEFAULT_CMP0077 NEW) # The variables here override the libraries' options.
set(BUILD_SHARED_LIBS OFF)
set(CMAKE_FIND_ROOT_PATH /usr/x86_64-w64-mingw32)
set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -w")
set(CMAKE_CXX_FLAGS_RELEASE "-O1 -w")

# provide(<source package> <pkg-config name> HEADERS ... LIBRARIES ... [FLAGS ...])
function(provide package name)
  cmake_parse_arguments(THE "" "FLAGS" "HEADERS;LIBRARIES" ${ARGN})
  file(COPY ${THE_HEADERS} DESTINATION include)
  file(STRINGS ${SOURCES}/${package}/debian/changelog release LIMIT_COUNT 1)
  string(REGEX MATCH "[0-9]+\\.[0-9.]+" version "${release}")
  list(JOIN THE_LIBRARIES " -l" libraries)
  file(WRITE ${PROJECT_BINARY_DIR}/lib/pkgconfig/${name}.pc
    "Name: ${name}\nDescription: ${package}\nVersion: ${version}\n"
    "Cflags: -I${PROJECT_BINARY_DIR}/include ${THE_FLAGS}\n"
    "Libs: -L${PROJECT_BINARY_DIR}/lib -l${libraries}\n")
endfunction()

# Where the compiler keeps these, CMake would prefer the DLLs beside them.
foreach(name stdc++ winpthread z)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=lib${name}.a
    OUTPUT_VARIABLE archive OUTPUT_STRIP_TRAILING_WHITESPACE)
  file(COPY ${archive} DESTINATION lib)
endforeach()

add_library(csv ${SOURCES}/libcsv/libcsv.c)
provide(libcsv libcsv HEADERS ${SOURCES}/libcsv/csv.h LIBRARIES csv)

add_library(spng ${SOURCES}/libspng/spng/spng.c)
target_compile_definitions(spng PRIVATE SPNG_STATIC)
provide(libspng spng HEADERS ${SOURCES}/libspng/spng/spng.h LIBRARIES spng z FLAGS -DSPNG_STATIC)

add_library(utf8proc ${SOURCES}/utf8proc/utf8proc.c)
target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
provide(utf8proc libutf8proc HEADERS ${SOURCES}/utf8proc/utf8proc.h LIBRARIES utf8proc
  FLAGS -DUTF8PROC_STATIC)

file(CONFIGURE OUTPUT stb.c CONTENT [[
#define STB_RECT_PACK_IMPLEMENTATION
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_rect_pack.h>
#include <stb_truetype.h>
]])
add_library(stb ${PROJECT_BINARY_DIR}/stb.c)
target_include_directories(stb PRIVATE ${SOURCES}/libstb)
provide(libstb stb HEADERS ${SOURCES}/libstb/stb_rect_pack.h ${SOURCES}/libstb/stb_truetype.h
  LIBRARIES stb)

# popt asks for a terminal's width and for the user's ids, which Windows does not have.
file(CONFIGURE OUTPUT popt/sys/ioctl.h CONTENT "")
file(CONFIGURE OUTPUT popt/config.h CONTENT [[
#define PACKAGE "popt"
#define POPT_SYSCONFDIR ""
#define HAVE_STDALIGN_H
#define HAVE_STRERROR
#define getuid() 0
#define geteuid() 0
#define getgid() 0
#define getegid() 0
]])
file(GLOB popt_files ${SOURCES}/popt/src/popt*.c)
add_library(popt ${popt_files})
target_compile_definitions(popt PRIVATE HAVE_CONFIG_H)
target_include_directories(popt PRIVATE ${PROJECT_BINARY_DIR}/popt)
provide(popt popt HEADERS ${SOURCES}/popt/src/popt.h LIBRARIES popt)

set(JANSSON_BUILD_DOCS OFF)
set(JANSSON_WITHOUT_TESTS ON)
add_subdirectory(${SOURCES}/jansson jansson EXCLUDE_FROM_ALL)
provide(jansson jansson HEADERS ${PROJECT_BINARY_DIR}/jansson/include/ LIBRARIES jansson)

# Debian's libtiff compresses with libdeflate, and zlib would give a GeoTIFF other bytes.
file(GLOB deflate_files ${SOURCES}/libdeflate/lib/*.c ${SOURCES}/libdeflate/lib/x86/*.c)
add_library(deflate ${deflate_files})
target_include_directories(deflate PUBLIC ${SOURCES}/libdeflate)
add_library(Deflate::Deflate ALIAS deflate)
set(Deflate_LIBRARY libdeflate.a)
set(Deflate_INCLUDE_DIR ${SOURCES}/libdeflate)
foreach(part tiff-tools tiff-tests tiff-contrib tiff-docs tiff-install cxx)
  set(${part} OFF)
endforeach()
add_subdirectory(${SOURCES}/tiff tiff EXCLUDE_FROM_ALL)
provide(tiff libtiff-4 LIBRARIES tiff deflate z
  HEADERS ${SOURCES}/tiff/libtiff/tiff.h ${SOURCES}/tiff/libtiff/tiffio.h
    ${SOURCES}/tiff/libtiff/tiffvers.h ${PROJECT_BINARY_DIR}/tiff/libtiff/tiffconf.h)

# Most of the time to compile GEOS would go to reading these for each of its files.
add_subdirectory(${SOURCES}/geos geos EXCLUDE_FROM_ALL)
target_precompile_headers(geos PRIVATE <algorithm> <cmath> <iostream> <map> <mutex> <set> <sstream>
  <unordered_map> <geos/geom/GeometryFactory.h> <geos/util.h>)
file(COPY ${SOURCES}/geos/include/geos/export.h DESTINATION include/geos)
provide(geos geos HEADERS ${PROJECT_BINARY_DIR}/geos/capi/geos_c.h
  LIBRARIES geos_c geos stdc++ winpthread)

set_target_properties(jansson tiff geos geos_c PROPERTIES
  EXCLUDE_FROM_ALL OFF ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_ARCHIVE_OUTPUT_DIRECTORY})
