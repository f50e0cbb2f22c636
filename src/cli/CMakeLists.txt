find_package(PkgConfig REQUIRED)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)

add_executable(voroflood_cli
  command.c
  common.c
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
  option.c
  raster.c
  render.c
  sites.c
  world.c)
voroflood_compile_options(voroflood_cli)
set_target_properties(voroflood_cli PROPERTIES
  OUTPUT_NAME voroflood
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(voroflood_cli PRIVATE voroflood::voroflood voroflood_io PkgConfig::POPT)
