add_library(test_scratch STATIC scratch.c)
voroflood_compile_options(test_scratch)
target_include_directories(test_scratch PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_scratch PUBLIC PkgConfig::CMOCKA)

foreach(subject frame npy number output table)
  voroflood_test(io/${subject} LIBRARIES voroflood_io test_scratch)
endforeach()

if(VOROFLOOD_DATA_DIR)
  voroflood_test(io/real_data LIBRARIES voroflood_io test_scratch)
  target_compile_definitions(io_real_data PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
endif()
