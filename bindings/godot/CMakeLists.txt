# Builds the Godot extension, with the library inside it. Install it with a game's folder as prefix.
cmake_minimum_required(VERSION 3.21)
project(voroflood_godot LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()
set(BUILD_SHARED_LIBS OFF)
add_subdirectory(../.. voroflood EXCLUDE_FROM_ALL)

find_program(GODOT NAMES godot godot4 REQUIRED
  DOC "Godot's editor, which writes its own interface's header")
add_custom_command(OUTPUT godot/gdextension_interface.h
  COMMAND ${GODOT} --headless --quiet --dump-gdextension-interface
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR}/godot
  DEPENDS ${GODOT}
  VERBATIM)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/godot)

add_library(voroflood_godot SHARED
  ${PROJECT_BINARY_DIR}/godot/gdextension_interface.h
  src/call.c
  src/classes/crowd.c
  src/classes/diagram.c
  src/classes/flood.c
  src/classes/map.c
  src/classes/search.c
  src/engine.c
  src/extension.c
  src/help.c
  src/instance.c
  src/register.c
  src/value.c)
voroflood_compile_options(voroflood_godot)
target_include_directories(voroflood_godot PRIVATE src)
target_include_directories(voroflood_godot SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/godot)
target_link_libraries(voroflood_godot PRIVATE voroflood::voroflood)
# A player has none of MinGW's own DLLs.
target_link_options(voroflood_godot PRIVATE $<$<BOOL:${MINGW}>:-static>)
set_target_properties(voroflood_godot PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden)

set(addon addons/voroflood)
install(TARGETS voroflood_godot LIBRARY DESTINATION ${addon} RUNTIME DESTINATION ${addon}
  ARCHIVE DESTINATION ${addon} COMPONENT import_library EXCLUDE_FROM_ALL)
install(FILES voroflood.gdextension ../../LICENSE DESTINATION ${addon})

add_executable(godot_reference EXCLUDE_FROM_ALL tests/reference.c)
voroflood_compile_options(godot_reference)
target_link_libraries(godot_reference PRIVATE voroflood::voroflood)
