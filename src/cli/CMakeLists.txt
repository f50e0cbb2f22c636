find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(POPT REQUIRED IMPORTED_TARGET popt)

# Options and what they set up, which the viewer shares.
add_library(voroflood_options STATIC command.c common.c option.c spelling.c world.c)
voroflood_compile_options(voroflood_options)
target_link_libraries(voroflood_options PUBLIC voroflood_io PRIVATE PkgConfig::POPT)

add_executable(voroflood_cli
  bake.c
  bake_crew.c
  bake_ranks.c
  bake_settings.c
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
target_link_libraries(voroflood_cli PRIVATE voroflood_options voroflood_bake Threads::Threads)

if(VOROFLOOD_MPI)
  find_package(MPI COMPONENTS C)
endif()
if(VOROFLOOD_MPI AND MPI_C_FOUND)
  target_compile_definitions(voroflood_cli PRIVATE CLI_HAS_MPI)
  target_link_libraries(voroflood_cli PRIVATE MPI::MPI_C)
endif()
