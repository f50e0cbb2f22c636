voroflood_test(backend/context)
voroflood_test(backend/threads LABELS threads)
voroflood_test(backend/requests LABELS threads)

if(VOROFLOOD_OPENCL)
  add_library(faulty_loader MODULE faulty_loader.c)
  voroflood_compile_options(faulty_loader)
  target_include_directories(faulty_loader SYSTEM PRIVATE ${VOROFLOOD_OPENCL_INCLUDE_DIR})
  target_link_libraries(faulty_loader PRIVATE ${CMAKE_DL_LIBS})

  voroflood_test(backend/fallback LIBRARIES ${CMAKE_DL_LIBS})
  voroflood_test(backend/queue LIBRARIES ${CMAKE_DL_LIBS} host_opencl)
  foreach(test backend_fallback backend_queue)
    target_compile_definitions(${test} PRIVATE FAULTY_LOADER="$<TARGET_FILE:faulty_loader>")
    add_dependencies(${test} faulty_loader)
  endforeach()

  add_test(NAME backend_queue_kernels COMMAND backend_queue)
  set_tests_properties(backend_queue_kernels PROPERTIES
    ENVIRONMENT VOROFLOOD_TESTS=a_bad_site_* LABELS kernels FAIL_REGULAR_EXPRESSION "${oclgrind_report}")
endif()
