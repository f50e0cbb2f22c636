find_package(PkgConfig REQUIRED)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

# File formats, for the programs, the tests and the benchmarks. Games do not link this.
add_library(voroflood_io STATIC
  colour.c
  csv_writer.c
  error.c
  feature.c
  feature_file.c
  frame.c
  geojson.c
  grid.c
  input.c
  layout.c
  lines.c
  map.c
  map_png.c
  npy.c
  number.c
  output.c
  picture.c
  png.c
  points.c
  progress.c
  queries.c
  row.c
  shading.c
  signals.c
  sketch.c
  svg.c
  table.c
  teams.c
  text.c
  utf16.c)
voroflood_compile_options(voroflood_io)
target_include_directories(voroflood_io PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(voroflood_io SYSTEM PRIVATE ${CSV_INCLUDE_DIR})
target_link_libraries(voroflood_io
  PUBLIC voroflood::voroflood m
  PRIVATE ${CSV_LIBRARY} PkgConfig::SPNG)

add_subdirectory(bake)
