find_package(PkgConfig REQUIRED)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)

# Options and what they set up, which the viewer shares.
add_library(voroflood_options STATIC command.c common.c option.c world.c)
voroflood_compile_options(voroflood_options)
target_link_libraries(voroflood_options PUBLIC voroflood_io PRIVATE PkgConfig::POPT)

add_executable(voroflood_cli
  demo.c
  density.c
  devices.c
  features.c
  flood.c
  flood_picture.c
  graph.c
  graph_raster.c
  locate.c
  main.c
  path.c
  path_picture.c
  raster.c
  render.c
  sites.c)
voroflood_compile_options(voroflood_cli)
set_target_properties(voroflood_cli PROPERTIES
  OUTPUT_NAME voroflood
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(voroflood_cli PRIVATE voroflood_options)
