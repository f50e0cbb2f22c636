add_library(test_scratch STATIC scratch.c)
voroflood_compile_options(test_scratch)
target_link_libraries(test_scratch PUBLIC test_support)

foreach(subject frame npy number output table)
  voroflood_test(io/${subject} LIBRARIES voroflood_io test_scratch)
endforeach()
voroflood_test(io/power_cut LIBRARIES voroflood_bake test_scratch)

pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
voroflood_test(io/map LIBRARIES voroflood_io test_scratch PkgConfig::SPNG)

if(VOROFLOOD_DATA_DIR)
  voroflood_test(io/real_data LIBRARIES voroflood_io test_scratch)
  target_compile_definitions(io_real_data PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
endif()
