pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)

add_library(test_program STATIC program.c)
voroflood_compile_options(test_program)
target_compile_definitions(test_program PRIVATE PROGRAM_DIR="$<TARGET_FILE_DIR:voroflood_cli>")
target_link_libraries(test_program PUBLIC test_scratch)
add_dependencies(test_program voroflood_cli)

voroflood_test(cli/cases LIBRARIES test_program)
voroflood_test(cli/flood LIBRARIES test_program voroflood_io)
voroflood_test(cli/locate LIBRARIES test_program)
voroflood_test(cli/organic LIBRARIES test_program voroflood_io)
voroflood_test(cli/raster LIBRARIES test_program PkgConfig::SPNG)
voroflood_test(cli/usage LIBRARIES test_program)
