# The scenes' data, which needs no window.
add_library(viewer_setups STATIC setups/caves.c setups/march.c setups/sites.c)
voroflood_compile_options(viewer_setups)
target_include_directories(viewer_setups PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(viewer_setups PUBLIC voroflood::voroflood m)

if(NOT VOROFLOOD_VIEWER)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)
find_package(glfw3 3.3 QUIET)
find_program(VOROFLOOD_GLAD glad DOC "The generator of the OpenGL loader, version 2")
find_file(VOROFLOOD_VIEWER_FONT NAMES Roboto-Regular.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF
  DOC "The TrueType font that the viewer embeds")
foreach(need glfw3_DIR VOROFLOOD_GLAD VOROFLOOD_VIEWER_FONT)
  if(NOT ${need})
    set(lack "The viewer lacks ${need}: see viewer_packages in scripts/packages.")
    if(NOT VOROFLOOD_VIEWER STREQUAL "AUTO")
      message(FATAL_ERROR ${lack})
    endif()
    message(STATUS "${lack} It is left out.")
    return()
  endif()
endforeach()

# What is generated, and so is built without the project's warnings.
set(made ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${made}/glad/src/gl.c ${made}/glad/include/glad/gl.h
  COMMAND ${VOROFLOOD_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions=
    --out-path ${made}/glad c
  VERBATIM)
add_library(viewer_supplies STATIC ${made}/glad/src/gl.c)
target_include_directories(viewer_supplies SYSTEM PUBLIC ${made}/glad/include)

function(embed name path)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
  add_custom_command(OUTPUT ${made}/${name}.c
    COMMAND ${CMAKE_COMMAND} -D NAME=embedded_${name} -D INPUT=${path} -D OUTPUT=${made}/${name}.c
      -P ${script}
    DEPENDS ${script} ${path}
    VERBATIM)
  target_sources(viewer_supplies PRIVATE ${made}/${name}.c)
endfunction()

embed(font ${VOROFLOOD_VIEWER_FONT})
foreach(shader agent.frag agent.vert common.glsl field.frag image.frag mark.frag mark.vert
    sheet.vert walls.frag)
  string(MAKE_C_IDENTIFIER ${shader} name)
  embed(${name} ${CMAKE_CURRENT_SOURCE_DIR}/draw/shaders/${shader})
endforeach()

add_executable(voroflood_viewer
  app.c
  base/camera.c
  base/history.c
  base/list.c
  base/stopwatch.c
  base/watch.c
  board/board.c
  board/canvas.c
  board/edit.c
  board/save.c
  board/show.c
  desk.c
  document.c
  draw/font.c
  draw/painter.c
  draw/sketch.c
  main.c
  panel.c
  report.c
  scenes/atlas.c
  scenes/capture.c
  scenes/cave.c
  scenes/crowd.c
  scenes/density.c
  scenes/flow.c
  scenes/planner.c
  scenes/replay.c
  scenes/routes.c
  scenes/sites.c
  scenes/terrain.c
  scenes/verdict.c
  ui/form.c
  ui/prompt.c
  window.c)
voroflood_compile_options(voroflood_viewer)
set_target_properties(voroflood_viewer PROPERTIES
  OUTPUT_NAME voroflood-viewer
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# The viewer's folders come first, since the library has a base/ too.
target_include_directories(voroflood_viewer PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(voroflood_viewer PRIVATE
  viewer_setups viewer_supplies voroflood_bake voroflood_options glfw PkgConfig::STB)
