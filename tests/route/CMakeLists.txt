add_library(route_checks STATIC checks.c)
voroflood_compile_options(route_checks)
target_link_libraries(route_checks PUBLIC graph_validator)

voroflood_test(route/network LIBRARIES route_checks)
