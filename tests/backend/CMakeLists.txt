voroflood_test(backend/context)
voroflood_test(backend/threads LABELS threads)
voroflood_test(backend/requests LABELS threads)

# Frames are larger in a debug build, and under a sanitizer.
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_BUILD_TYPE STREQUAL Release)
  find_package(Threads REQUIRED)
  voroflood_test(backend/stack LIBRARIES Threads::Threads)
endif()

if(VOROFLOOD_OPENCL)
  add_library(test_faults STATIC faults.c)
  voroflood_compile_options(test_faults)
  target_link_libraries(test_faults PUBLIC test_support ${CMAKE_DL_LIBS})
  voroflood_opencl_loader(faulty_loader test_faults FAULTY_LOADER)
  target_include_directories(faulty_loader PRIVATE
    ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/kernels)

  add_library(backend_api OBJECT api_test.c) # It passes if it compiles.
  voroflood_compile_options(backend_api)
  target_compile_options(backend_api PRIVATE -pedantic-errors -Werror)
  target_include_directories(backend_api PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(backend_api PRIVATE host_opencl)

  voroflood_test(backend/fallback LIBRARIES test_faults)
  voroflood_test(backend/launches LIBRARIES test_faults)
  voroflood_test(backend/queue LIBRARIES test_faults host_opencl)
  voroflood_test(backend/startup LIBRARIES test_faults LABELS threads)
  voroflood_test(backend/workload)

  add_test(NAME backend_queue_kernels COMMAND backend_queue)
  set_tests_properties(backend_queue_kernels PROPERTIES
    ENVIRONMENT VOROFLOOD_TESTS=a_bad_site_* LABELS kernels FAIL_REGULAR_EXPRESSION "${oclgrind_report}")

  voroflood_test(backend/rusticl LIBRARIES test_faults)
  set_tests_properties(backend_rusticl PROPERTIES
    ENVIRONMENT RUSTICL_ENABLE=llvmpipe DISABLED $<NOT:$<BOOL:${VOROFLOOD_TEST_RUSTICL}>>)
endif()
