# The command line, the viewer and the code that they share. Games link none of this.
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(GEOS REQUIRED IMPORTED_TARGET geos>=3.11)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson>=2.14)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(TIFF REQUIRED IMPORTED_TARGET libtiff-4>=4.5)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(voroflood_io STATIC
  io/agents.c io/csv_writer.c io/degrees.c io/error.c io/feature.c io/frame.c io/geojson.c
  io/geometry.c io/input.c io/layout.c io/map.c io/npy.c io/number.c io/output.c io/picture.c
  io/png.c io/points.c io/progress.c io/properties.c io/queries.c io/row.c io/sphere.c io/table.c
  io/teams.c io/text.c io/platform_$<IF:$<PLATFORM_ID:Windows>,windows,posix>.c)
target_include_directories(voroflood_io PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(voroflood_io SYSTEM PUBLIC ${CSV_INCLUDE_DIR})
target_link_libraries(voroflood_io
  PUBLIC voroflood::voroflood m ${CSV_LIBRARY} PkgConfig::JANSSON
  PRIVATE PkgConfig::SPNG PkgConfig::UTF8PROC Threads::Threads)

# Each program on Windows gets the manifest, and as much stack as on Linux.
if(WIN32)
  add_library(voroflood_manifest OBJECT io/windows.rc)
  set_source_files_properties(io/windows.rc PROPERTIES
    OBJECT_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/io/windows.manifest)
  target_sources(voroflood_io INTERFACE $<TARGET_OBJECTS:voroflood_manifest>)
  target_link_options(voroflood_io INTERFACE LINKER:--stack,0x800000)
  target_compile_definitions(voroflood_io PUBLIC _USE_MATH_DEFINES)
endif()

add_library(voroflood_clip STATIC clip/geos.c clip/quadtree.c clip/shape.c clip/trace.c)
target_link_libraries(voroflood_clip PUBLIC voroflood_io PRIVATE PkgConfig::GEOS)

# The preview's font is built in, so the program needs no files beside it.
find_file(VOROFLOOD_FONT DejaVuSerif.ttf REQUIRED DOC "The TrueType font of a bake's preview"
  PATHS /usr/share/fonts /usr/local/share/fonts NO_CMAKE_FIND_ROOT_PATH
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-serif-fonts TTF)

# Writes NAME.c, which has a file's bytes as the array NAME.
function(embed_file name file)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
  add_custom_command(OUTPUT ${name}.c
    COMMAND ${CMAKE_COMMAND} -D INPUT=${file} -D NAME=${name} -D OUTPUT=${name}.c -P ${script}
    DEPENDS ${script} ${file}
    VERBATIM)
endfunction()
embed_file(draw_font ${VOROFLOOD_FONT})
embed_file(bake_godot_scene ${CMAKE_CURRENT_SOURCE_DIR}/bake/importers/world.tscn)
embed_file(bake_godot_script ${CMAKE_CURRENT_SOURCE_DIR}/bake/importers/world.gd)
embed_file(bake_unity_script ${CMAKE_CURRENT_SOURCE_DIR}/bake/importers/VorofloodImporter.cs)

add_library(voroflood_draw STATIC
  draw/canvas.c draw/colour.c draw/figure.c draw/flood.c draw/map.c draw/raster.c draw/relief.c
  draw/routes.c draw/tracks.c draw_font.c)
target_link_libraries(voroflood_draw PUBLIC voroflood_io PRIVATE PkgConfig::STB)

add_library(voroflood_bake STATIC
  bake/encoding.c bake/engine.c bake/folder.c bake/geojson.c bake/geotiff.c bake/labels.c
  bake/manifest.c bake/mask.c bake/places.c bake/preview.c bake/ranks.c bake/settings.c
  bake/site_table.c bake/sketch.c bake/tile_writer.c bake/tiling.c bake/workers.c
  bake/world_files.c bake_godot_scene.c bake_godot_script.c bake_unity_script.c)
target_link_libraries(voroflood_bake
  PUBLIC voroflood_draw PRIVATE voroflood_clip PkgConfig::GEOS PkgConfig::TIFF Threads::Threads)

add_library(voroflood_app STATIC
  app/command.c app/context.c app/option.c app/reading.c app/recording.c app/world.c)
target_link_libraries(voroflood_app PUBLIC voroflood_io PRIVATE PkgConfig::POPT)

add_executable(voroflood_cli
  cli/bake.c cli/bake_options.c cli/clipping.c cli/crowd.c cli/demo.c cli/density.c cli/devices.c
  cli/diff.c cli/flood.c cli/globe.c cli/globe_density.c cli/graph.c cli/locate.c cli/main.c cli/map.c
  cli/navigation.c cli/output.c cli/path.c cli/raster.c cli/raster_file.c cli/sight.c
  cli/site_density.c cli/sites.c)
set_target_properties(voroflood_cli PROPERTIES
  OUTPUT_NAME voroflood RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(voroflood_cli PRIVATE voroflood_app voroflood_bake voroflood_clip)

foreach(folder io clip draw bake app cli)
  voroflood_compile_options(voroflood_${folder})
endforeach()

if(VOROFLOOD_MPI AND NOT WIN32)
  find_package(MPI COMPONENTS C)
endif()
# Only this module links MPI, and the program loads it only under a launcher.
if(VOROFLOOD_MPI AND MPI_C_FOUND)
  add_library(voroflood_mpi MODULE bake/mpi_module.c)
  voroflood_compile_options(voroflood_mpi)
  target_include_directories(voroflood_mpi PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(voroflood_mpi PRIVATE MPI::MPI_C)
  set_target_properties(voroflood_mpi PROPERTIES PREFIX "" OUTPUT_NAME voroflood-mpi
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(voroflood_cli voroflood_mpi)

  file(RELATIVE_PATH bin_to_module
    ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR}/voroflood)
  target_compile_definitions(voroflood_bake PRIVATE
    BAKE_MPI_MODULE="$<TARGET_FILE_NAME:voroflood_mpi>" BAKE_MPI_FOLDER="${bin_to_module}")
  target_link_libraries(voroflood_bake PRIVATE ${CMAKE_DL_LIBS})
endif()

add_subdirectory(viewer)
