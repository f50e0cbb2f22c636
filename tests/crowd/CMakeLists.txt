add_library(crowd_stepping STATIC stepping.c)
voroflood_compile_options(crowd_stepping)
target_link_libraries(crowd_stepping PUBLIC test_support)

voroflood_test(crowd/promise LIBRARIES crowd_stepping LABELS threads)
voroflood_test(crowd/errors LIBRARIES crowd_stepping)
voroflood_test(crowd/explain LIBRARIES crowd_stepping)
voroflood_test(crowd/walking LIBRARIES crowd_stepping)

# An emulator takes minutes over long walks, which the golden hashes show to be the same there.
if(CMAKE_CROSSCOMPILING)
  set_tests_properties(crowd_walking PROPERTIES DISABLED ON)
  set_property(TEST crowd_promise APPEND PROPERTY ENVIRONMENT VOROFLOOD_TESTS=*_keep_their_bytes)
endif()

if(VOROFLOOD_OPENCL)
  add_test(NAME crowd_promise_kernels COMMAND crowd_promise)
  set_tests_properties(crowd_promise_kernels PROPERTIES
    ENVIRONMENT VOROFLOOD_TESTS=a_small_* LABELS kernels FAIL_REGULAR_EXPRESSION "${oclgrind_report}")
endif()
