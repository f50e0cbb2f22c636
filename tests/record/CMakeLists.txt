add_library(test_match STATIC match.c)
voroflood_compile_options(test_match)
target_compile_definitions(test_match PUBLIC TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(test_match PUBLIC test_support)

voroflood_test(record/compare LIBRARIES test_match)
voroflood_test(record/reading LIBRARIES test_match)
voroflood_test(record/recorder LIBRARIES test_match LABELS threads)
