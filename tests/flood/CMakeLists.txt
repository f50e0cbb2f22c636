add_library(flood_checker STATIC checker.c land.c)
voroflood_compile_options(flood_checker)
target_link_libraries(flood_checker PUBLIC test_support)

voroflood_test(flood/errors LIBRARIES flood_checker)
voroflood_test(flood/fields LIBRARIES flood_checker)
voroflood_test(flood/organic)
voroflood_test(flood/repair LIBRARIES flood_checker LABELS threads)
voroflood_test(flood/shapes)

if(VOROFLOOD_DATA_DIR AND VOROFLOOD_PROGRAMS)
  voroflood_test(flood/real_data LIBRARIES flood_checker voroflood_io)
  target_compile_definitions(flood_real_data PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
endif()
