# Sets of points and crowds, which the benchmarks use too.
add_library(test_layouts STATIC crowds.c layouts.c)
voroflood_compile_options(test_layouts)
target_include_directories(test_layouts PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_layouts PUBLIC voroflood::voroflood $<$<NOT:$<PLATFORM_ID:Windows>>:m>)

if(NOT VOROFLOOD_TESTS)
  return()
endif()

add_library(test_support STATIC answers.c army.c cases.c oracle.c fixture.c unit.c)
voroflood_compile_options(test_support)
target_compile_definitions(test_support PUBLIC
  CASES_DIR="${VOROFLOOD_CASES_DIR}" TESTS_OPENCL=$<BOOL:${VOROFLOOD_OPENCL}>)
target_include_directories(test_support PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(test_support PUBLIC test_layouts PkgConfig::CMOCKA)

if(VOROFLOOD_DATA_DIR AND VOROFLOOD_PROGRAMS)
  add_library(test_real_data STATIC real_data.c)
  voroflood_compile_options(test_real_data)
  target_compile_definitions(test_real_data PUBLIC DATA_DIR="${VOROFLOOD_DATA_DIR}")
  target_link_libraries(test_real_data PUBLIC test_support voroflood_io)
endif()
