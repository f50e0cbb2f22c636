find_package(ZLIB REQUIRED)

add_library(fuzz_support STATIC fuzz.c)
voroflood_compile_options(fuzz_support)
target_link_libraries(fuzz_support PUBLIC test_support voroflood_io)

# fuzzer(<name> <library>...) builds <name>.c as the target and the test fuzz_<name>. With libFuzzer
# the test tries new inputs, and keeps those that reach new code in the build's folder. Without it
# the test only runs the seeds.
function(fuzzer name)
  set(target fuzz_${name})
  add_executable(${target} ${name}.c)
  voroflood_compile_options(${target})
  target_link_libraries(${target} PRIVATE fuzz_support ${ARGN})

  set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name})
  if(VOROFLOOD_FUZZ)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/found/${name})
    # No input of 4 kB needs more memory than this, unless a header's claim is believed.
    set(words -seed=1 -runs=20000 -max_total_time=10 -max_len=4096 -malloc_limit_mb=64 -timeout=20
      -len_control=20 found/${name} ${seeds})
  else()
    target_sources(${target} PRIVATE replay.c)
    file(GLOB words CONFIGURE_DEPENDS ${seeds}/*)
  endif()
  add_test(NAME ${target} COMMAND ${target} ${words})
  set_tests_properties(${target} PROPERTIES LABELS fuzz)
endfunction()

fuzzer(capture)
fuzzer(graph graph_validator)
fuzzer(grid)
fuzzer(manifest voroflood_bake)
fuzzer(map ZLIB::ZLIB)
fuzzer(number)
fuzzer(points)
fuzzer(queries)
fuzzer(recording)
target_include_directories(fuzz_recording PRIVATE ${PROJECT_SOURCE_DIR}/src)
fuzzer(shape voroflood_clip)
