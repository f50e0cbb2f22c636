# The two extension modules of the Python package. pip comes here through pyproject.toml.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.SABIModule)

file(GLOB headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/voroflood/*.h)
add_custom_command(OUTPUT low_layer.c
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/declare.py ${PROJECT_SOURCE_DIR}/include low_layer.c
  DEPENDS declare.py ${headers}
  VERBATIM)
Python_add_library(_c MODULE USE_SABI 3.11 WITH_SOABI ${CMAKE_CURRENT_BINARY_DIR}/low_layer.c)
target_include_directories(_c PRIVATE .)
target_link_libraries(_c PRIVATE voroflood::voroflood)

Python_add_library(_handle MODULE USE_SABI 3.11 WITH_SOABI handle.c)
voroflood_compile_options(_handle)

install(TARGETS _c _handle DESTINATION voroflood)
