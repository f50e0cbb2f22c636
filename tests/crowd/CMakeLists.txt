add_library(crowd_stepping STATIC stepping.c)
voroflood_compile_options(crowd_stepping)
target_link_libraries(crowd_stepping PUBLIC test_support)

voroflood_test(crowd/promise LIBRARIES crowd_stepping)
