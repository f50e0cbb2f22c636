add_library(voroflood
  backend/context.c
  backend/dispatch.c
  backend/pinned.c
  backend/recorder.c
  backend/request.c
  backend/snapshots.c
  backend/workload.c
  base/array.c
  base/hilbert_sort.c
  base/host_setup.c
  base/input.c
  base/memory.c
  base/pages.c
  base/platform_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c
  base/pool.c
  base/status.c
  base/tasks.c
  cpu/backend.c
  cpu/float_check.c
  cpu/index.c
  cpu/instruction_set.c
  cpu/radii.c
  cpu/update.c
  diagram/capture.c
  diagram/diagram.c
  diagram/locate.c
  diagram/nearby.c
  diagram/raster.c
  diagram/records.c
  diagram/regions.c
  operation/grids.c
  operation/snapshot.c)
add_library(voroflood::voroflood ALIAS voroflood)

set(territory_sources
  cpu/simd/borders.c
  cpu/simd/cache.c
  cpu/simd/locate.c
  cpu/simd/painting.c
  cpu/simd/probe.c
  cpu/simd/raster.c
  cpu/simd/spans.c)

set(simd_sources
  ${territory_sources}
  cpu/simd/batch.c
  cpu/simd/boxes.c
  cpu/simd/crowd.c
  cpu/simd/jump_flood.c
  cpu/simd/nearest.c
  cpu/simd/packets.c
  cpu/simd/variant.c
  cpu/simd/within.c
  flood/simd/envelope.c
  flood/simd/read.c
  cpu/simd/terrain.c)

set(opencl_sources
  backend/accelerator.c
  backend/enqueue.c
  backend/self_test.c
  crowd/enqueue.c
  diagram/enqueue.c
  opencl/backend.c
  opencl/crowd.c
  opencl/device.c
  opencl/device_list.c
  opencl/index.c
  opencl/loader.c
  opencl/lookup.c
  opencl/nearby.c
  opencl/program.c
  opencl/run.c
  opencl/staging.c
  opencl/terrain.c)

set(kernels ${PROJECT_SOURCE_DIR}/kernels)
set(definitions VF_VERSION="${PROJECT_VERSION}")
set(include_folders ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR} ${kernels})

if(VOROFLOOD_OPENCL)
  list(APPEND definitions VF_HAS_OPENCL)

  file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS ${kernels}/*)
  set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedKernels.cmake)
  foreach(family lookup border nearby jump_flood terrain crowd)
    add_custom_command(OUTPUT ${family}_source.c
      COMMAND ${CMAKE_COMMAND} -D KERNELS=${kernels} -D FAMILY=${family} -P ${embed}
      DEPENDS ${embed} ${kernel_files}
      VERBATIM)
    target_sources(voroflood PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${family}_source.c)
  endforeach()
  target_sources(voroflood PRIVATE ${opencl_sources})
endif()

add_subdirectory(crowd)
add_subdirectory(flood)
add_subdirectory(formation)
add_subdirectory(graph)
add_subdirectory(map)
add_subdirectory(record)
add_subdirectory(replay)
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
  # Position-independent even when static, since games link it into plug-ins.
  set_target_properties(${target} PROPERTIES
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
endfunction()

# Only the SIMD variants get an instruction set's flags, so the library runs on a processor without it.
function(add_variant name lanes weighted)
  string(TOLOWER voroflood_${name} variant)
  add_library(${variant} OBJECT ${ARGN})
  compile_as_library(${variant})
  target_compile_definitions(${variant} PRIVATE VF_LANES_${lanes} VF_WEIGHTED=${weighted})
  target_compile_options(${variant} PRIVATE ${${lanes}_flags})
  target_sources(voroflood PRIVATE $<TARGET_OBJECTS:${variant}>)
endfunction()

include(${PROJECT_SOURCE_DIR}/cmake/InstructionSets.cmake)
foreach(lanes PORTABLE ${simd})
  add_variant(${lanes} ${lanes} 0 ${simd_sources})
  add_variant(${lanes}_weighted ${lanes} 1 ${territory_sources})
endforeach()

compile_as_library(voroflood)
target_compile_definitions(voroflood PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:VF_BUILDING_SHARED>)
find_package(Threads REQUIRED)
target_link_libraries(voroflood PRIVATE Threads::Threads $<$<NOT:$<PLATFORM_ID:Windows>>:m> ${CMAKE_DL_LIBS})
target_include_directories(voroflood INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(voroflood PROPERTIES
  VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
