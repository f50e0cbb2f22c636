add_library(graph_validator STATIC big.c bisector.c tables.c validator.c validator_cells.c)
voroflood_compile_options(graph_validator)
target_link_libraries(graph_validator PUBLIC test_support)

voroflood_test(graph/build LIBRARIES graph_validator)
voroflood_test(graph/edit LIBRARIES graph_validator)
voroflood_test(graph/raster)
