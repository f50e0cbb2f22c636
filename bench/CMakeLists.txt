enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_EXTENSIONS OFF)
find_package(Threads REQUIRED)
find_package(nanoflann REQUIRED)
find_path(OPENCV_INCLUDE_DIR opencv2/imgproc.hpp PATH_SUFFIXES opencv4 REQUIRED)
find_library(OPENCV_CORE opencv_core REQUIRED)
find_library(OPENCV_IMGPROC opencv_imgproc REQUIRED)

add_library(opencv INTERFACE)
target_include_directories(opencv SYSTEM INTERFACE ${OPENCV_INCLUDE_DIR})
target_link_libraries(opencv INTERFACE ${OPENCV_CORE} ${OPENCV_IMGPROC})

if(NOT TARGET test_layouts)
  add_subdirectory(${PROJECT_SOURCE_DIR}/tests/support support)
endif()

add_library(bench_harness STATIC harness.cpp walkers.cpp)
voroflood_compile_options(bench_harness)
target_link_libraries(bench_harness PUBLIC test_layouts Threads::Threads)

# benchmark(<name> <peer>...) builds <name>.cpp as bench_<name>. Peers that are all headers get the
# best code for this processor.
function(benchmark name)
  add_executable(bench_${name} ${name}.cpp)
  voroflood_compile_options(bench_${name})
  target_compile_options(bench_${name} PRIVATE -march=native)
  target_link_libraries(bench_${name} PRIVATE bench_harness ${ARGN})
endfunction()

benchmark(lookups nanoflann::nanoflann)
benchmark(rasters opencv)
benchmark(layouts nanoflann::nanoflann)
benchmark(scaling)
benchmark(recording)
benchmark(armies nanoflann::nanoflann)
benchmark(floods opencv voroflood_io)
target_compile_definitions(bench_floods PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
benchmark(maps voroflood_io)
target_compile_definitions(bench_maps PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")

set(CGAL_DO_NOT_WARN_ABOUT_CMAKE_BUILD_TYPE TRUE)
find_package(CGAL REQUIRED)
benchmark(graph CGAL::CGAL)
target_sources(bench_graph PRIVATE cgal.cpp)

find_path(RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
find_library(DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
add_library(recast_peers STATIC detour_crowd.cpp navmesh.cpp)
voroflood_compile_options(recast_peers)
target_include_directories(recast_peers SYSTEM PUBLIC ${RECAST_INCLUDE_DIR})
target_link_libraries(recast_peers PUBLIC
  bench_harness ${RECAST_LIBRARY} ${DETOUR_CROWD_LIBRARY} ${DETOUR_LIBRARY})

benchmark(routes)
benchmark(walls voroflood_io recast_peers)
target_compile_definitions(bench_walls PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
benchmark(crowds voroflood_io recast_peers)
target_compile_definitions(bench_crowds PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
benchmark(frames nanoflann::nanoflann)

# This one may be taken to another machine, so it is not built for this processor.
add_executable(bench_gpu gpu.cpp)
voroflood_compile_options(bench_gpu)
target_link_libraries(bench_gpu PRIVATE bench_harness host_opencl ${CMAKE_DL_LIBS})
voroflood_opencl_loader(timing_loader bench_gpu TIMING_LOADER)

benchmark(terrain opencv)
target_compile_definitions(bench_terrain PRIVATE PROGRAM="$<TARGET_FILE:voroflood_cli>")
add_dependencies(bench_terrain voroflood_cli)

# The system's Python comes first, since that is where its package of NumPy goes.
find_program(VOROFLOOD_BENCH_PYTHON python3 HINTS /usr/bin REQUIRED)
benchmark(tables voroflood_io)
target_compile_definitions(bench_tables PRIVATE PYTHON="${VOROFLOOD_BENCH_PYTHON}")
