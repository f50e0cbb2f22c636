find_package(Threads REQUIRED)

voroflood_test(backend/context)
voroflood_test(backend/threads LIBRARIES Threads::Threads LABELS threads)

if(VOROFLOOD_OPENCL)
  add_library(faulty_loader MODULE faulty_loader.c)
  voroflood_compile_options(faulty_loader)
  target_include_directories(faulty_loader SYSTEM PRIVATE ${VOROFLOOD_OPENCL_INCLUDE_DIR})
  target_link_libraries(faulty_loader PRIVATE ${CMAKE_DL_LIBS})

  voroflood_test(backend/fallback LIBRARIES ${CMAKE_DL_LIBS})
  target_compile_definitions(backend_fallback PRIVATE FAULTY_LOADER="$<TARGET_FILE:faulty_loader>")
  add_dependencies(backend_fallback faulty_loader)
endif()
