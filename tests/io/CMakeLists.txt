add_library(test_scratch STATIC scratch.c)
voroflood_compile_options(test_scratch)
target_link_libraries(test_scratch PUBLIC test_support voroflood_io)

foreach(subject frame npy number output table)
  voroflood_test(io/${subject} LIBRARIES test_scratch)
endforeach()
if(WIN32)
  voroflood_test(io/windows LIBRARIES test_scratch)
else()
  voroflood_test(io/posix LIBRARIES test_scratch)
  voroflood_test(io/power_cut LIBRARIES voroflood_bake test_scratch) # It stands in for fsync.
endif()

pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
voroflood_test(io/map LIBRARIES test_scratch PkgConfig::SPNG)

if(VOROFLOOD_DATA_DIR)
  voroflood_test(io/real_data LIBRARIES test_scratch)
  target_compile_definitions(io_real_data PRIVATE DATA_DIR="${VOROFLOOD_DATA_DIR}")
endif()
