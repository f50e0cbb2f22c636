add_library(route_checks STATIC checks.c grid.c maze.c)
voroflood_compile_options(route_checks)
target_link_libraries(route_checks PUBLIC graph_validator)

voroflood_test(route/errors LIBRARIES route_checks)
voroflood_test(route/network LIBRARIES route_checks)
voroflood_test(route/roadmap LIBRARIES route_checks)
voroflood_test(route/walls LIBRARIES route_checks)

if(VOROFLOOD_DATA_DIR AND VOROFLOOD_PROGRAMS)
  voroflood_test(route/real_data LIBRARIES route_checks voroflood_io)
  target_compile_definitions(route_real_data PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
endif()
