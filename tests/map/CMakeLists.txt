add_library(map_followers STATIC followers.c)
voroflood_compile_options(map_followers)
target_link_libraries(map_followers PUBLIC route_checks)

voroflood_test(map/cells LIBRARIES map_followers)
voroflood_test(map/clearance LIBRARIES map_followers)
voroflood_test(map/costs LIBRARIES map_followers)
voroflood_test(map/sight LIBRARIES route_checks)

if(VOROFLOOD_DATA_DIR AND VOROFLOOD_PROGRAMS)
  voroflood_test(map/real_data LIBRARIES map_followers voroflood_io)
  target_compile_definitions(map_real_data PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
endif()
