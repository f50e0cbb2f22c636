add_library(voroflood
  cpu/instruction_set.c
  backend/request.c
  base/host.c
  base/array.c
  base/memory.c
  base/platform_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c
  base/pool.c
  base/status.c
  base/tasks.c
  context.c
  diagram/capture.c
  diagram/call.c
  cpu/index.c
  diagram/diagram.c
  diagram/frames.c
  base/input.c
  diagram/locate.c
  diagram/nearby.c
  base/hilbert_sort.c
  diagram/raster.c
  diagram/regions.c
  diagram/snapshot.c
  diagram/territory.c)
add_library(voroflood::voroflood ALIAS voroflood)

set(simd_sources
  cpu/simd/batch.c
  cpu/simd/boxes.c
  cpu/simd/cache.c
  cpu/simd/jump_flood.c
  cpu/simd/locate.c
  cpu/simd/nearest.c
  cpu/simd/patch.c
  cpu/simd/raster.c
  cpu/simd/spans.c
  cpu/simd/sweep.c
  cpu/simd/table.c
  cpu/simd/within.c
  flood/simd/envelope.c
  flood/simd/read.c
  cpu/simd/terrain.c)

set(opencl_sources
  backend/opencl/choice.c
  backend/opencl/device.c
  backend/opencl/loader.c
  backend/opencl/run.c
  backend/opencl/survey.c
  backend/opencl/transfer.c
  diagram/opencl/enqueue.c
  diagram/opencl/fields.c
  diagram/opencl/index.c
  diagram/opencl/known_answers.c
  diagram/opencl/locate.c
  diagram/opencl/nearby.c
  diagram/opencl/program.c
  diagram/opencl/raster.c
  diagram/opencl/tiles.c)

set(kernels ${PROJECT_SOURCE_DIR}/kernels)
set(definitions VF_VERSION="${PROJECT_VERSION}" $<$<BOOL:${BUILD_SHARED_LIBS}>:VF_BUILDING_SHARED>)
set(include_folders ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR} ${kernels})

if(VOROFLOOD_OPENCL)
  find_path(VOROFLOOD_OPENCL_INCLUDE_DIR CL/cl_icd.h DOC "The folder that holds CL/")
  if(NOT VOROFLOOD_OPENCL_INCLUDE_DIR)
    message(FATAL_ERROR "voroflood needs the OpenCL headers (opencl-c-headers on Debian and "
      "Ubuntu), or -DVOROFLOOD_OPENCL=OFF.")
  endif()
  list(APPEND definitions VF_HAS_OPENCL)

  file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS ${kernels}/*)
  set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake)
  add_custom_command(OUTPUT kernel_source.c
    COMMAND ${CMAKE_COMMAND} -D KERNELS=${kernels} -D OUTPUT=kernel_source.c -P ${embed}
    DEPENDS ${embed} ${kernel_files}
    VERBATIM)
  target_sources(voroflood PRIVATE ${opencl_sources} ${CMAKE_CURRENT_BINARY_DIR}/kernel_source.c)
endif()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
  set(simd AVX2)
  set(AVX2_flags $<IF:$<C_COMPILER_ID:MSVC>,/arch:AVX2,-mavx2>)
  if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU) # It spills vectors to a stack that it has not aligned.
    list(APPEND AVX2_flags -Wa,-muse-unaligned-vector-move)
  endif()
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "^(aarch64|arm64|ARM64)$")
  set(simd NEON)
endif()
if(simd)
  list(APPEND definitions VF_HAS_${simd})
endif()

add_subdirectory(flood)
add_subdirectory(graph)
add_subdirectory(route)
add_subdirectory(terrain)

function(compile_as_library target)
  voroflood_compile_options(${target})
  # A game that names no build type has not asked for a slow library.
  if(NOT MSVC AND NOT CMAKE_C_FLAGS MATCHES "(^| )-O")
    target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O3>)
  endif()
  target_compile_definitions(${target} PRIVATE ${definitions})
  target_include_directories(${target} PRIVATE ${include_folders})
  if(VOROFLOOD_OPENCL)
    target_include_directories(${target} SYSTEM PRIVATE ${VOROFLOOD_OPENCL_INCLUDE_DIR})
  endif()
  # Position-independent even when static, since games link it into plug-ins.
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
endfunction()

# Only the twins get an instruction set's flags, so the library runs on a processor without it.
foreach(lanes PORTABLE ${simd})
  string(TOLOWER voroflood_${lanes} twins)
  add_library(${twins} OBJECT ${simd_sources})
  compile_as_library(${twins})
  target_compile_definitions(${twins} PRIVATE VF_LANES_${lanes})
  target_compile_options(${twins} PRIVATE ${${lanes}_flags})
  target_sources(voroflood PRIVATE $<TARGET_OBJECTS:${twins}>)
endforeach()

compile_as_library(voroflood)
find_package(Threads REQUIRED)
target_link_libraries(voroflood PRIVATE Threads::Threads $<$<NOT:$<BOOL:${MSVC}>>:m> ${CMAKE_DL_LIBS})
target_include_directories(voroflood INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(voroflood PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
