pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

add_library(test_program STATIC program.c)
voroflood_compile_options(test_program)
target_compile_definitions(test_program PRIVATE PROGRAM_DIR="$<TARGET_FILE_DIR:voroflood_cli>")
target_link_libraries(test_program PUBLIC test_scratch)
add_dependencies(test_program voroflood_cli)

voroflood_test(cli/cases LIBRARIES test_program)
voroflood_test(cli/flood LIBRARIES test_program voroflood_io)
voroflood_test(cli/graph LIBRARIES test_program)
voroflood_test(cli/locate LIBRARIES test_program)
voroflood_test(cli/organic LIBRARIES test_program voroflood_io)
voroflood_test(cli/path LIBRARIES test_program PkgConfig::SPNG)
voroflood_test(cli/raster LIBRARIES test_program PkgConfig::SPNG)
voroflood_test(cli/teams LIBRARIES test_program)
voroflood_test(cli/usage LIBRARIES test_program)

pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
voroflood_test(cli/bake
  LIBRARIES test_program voroflood_bake PkgConfig::JANSSON PkgConfig::SPNG LABELS threads)
if(VOROFLOOD_MPI AND MPIEXEC_EXECUTABLE AND NOT CMAKE_C_FLAGS MATCHES "sanitize=thread")
  target_compile_definitions(cli_bake PRIVATE MPIEXEC="${MPIEXEC_EXECUTABLE}")
endif()
