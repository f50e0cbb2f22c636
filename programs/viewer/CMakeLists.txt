if(NOT VOROFLOOD_VIEWER OR WIN32)
  return()
endif()

find_package(glfw3 3.3 QUIET)
pkg_check_modules(IMGUI QUIET IMPORTED_TARGET imgui)
find_program(VOROFLOOD_GLAD glad DOC "The generator of the OpenGL loader, version 2")
find_file(VOROFLOOD_VIEWER_FONT NAMES Roboto-Regular.ttf PATHS /usr/share/fonts
  PATH_SUFFIXES truetype/roboto/unhinted/RobotoTTF google-roboto TTF
  DOC "The TrueType font that the viewer embeds")
if(VOROFLOOD_OPENCL)
  find_path(VOROFLOOD_OPENCL_INCLUDE_DIR CL/cl_gl.h DOC "The folder that holds CL/")
  set(opencl_need VOROFLOOD_OPENCL_INCLUDE_DIR)
endif()
foreach(need ${opencl_need} glfw3_DIR IMGUI_FOUND VOROFLOOD_GLAD VOROFLOOD_VIEWER_FONT)
  if(NOT ${need})
    set(lack "The viewer lacks ${need}: see viewer_packages in scripts/packages.")
    if(NOT VOROFLOOD_VIEWER STREQUAL "AUTO")
      message(FATAL_ERROR ${lack})
    endif()
    message(STATUS "${lack} It is left out.")
    return()
  endif()
endforeach()

enable_language(CXX)

# Generated code, which is built without the project's warnings.
set(made ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT ${made}/glad/src/gl.c ${made}/glad/include/glad/gl.h
  COMMAND ${VOROFLOOD_GLAD} --quiet --reproducible --api gl:core=3.3 --extensions=
    --out-path ${made}/glad c
  VERBATIM)
add_library(viewer_generated STATIC ${made}/glad/src/gl.c)
target_include_directories(viewer_generated SYSTEM PUBLIC ${made}/glad/include)

function(embed name path)
  set(script ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
  add_custom_command(OUTPUT ${made}/${name}.c
    COMMAND ${CMAKE_COMMAND} -D NAME=embedded_${name} -D INPUT=${path} -D OUTPUT=${made}/${name}.c
      -P ${script}
    DEPENDS ${script} ${path}
    VERBATIM)
  target_sources(viewer_generated PRIVATE ${made}/${name}.c)
endfunction()

embed(font ${VOROFLOOD_VIEWER_FONT})
foreach(shader agent.frag agent.vert common.glsl field.frag ground.frag ground.vert horizon.frag
    horizon.vert quad.vert shape.frag shape.vert terrain.glsl walls.frag)
  string(MAKE_C_IDENTIFIER ${shader} name)
  embed(${name} ${CMAKE_CURRENT_SOURCE_DIR}/render/shaders/${shader})
endforeach()

add_executable(voroflood_viewer
  axes.c
  base/camera.c
  base/history.c
  base/list.c
  base/orbit_camera.c
  core/document.c
  core/host.c
  core/profiler.c
  core/saving.c
  core/task.c
  demo/caves.c
  demo/orbits.c
  demo/sites.c
  editor/edit.c
  editor/editor.c
  editor/names.c
  editor/raster.c
  editor/save.c
  editor/show.c
  main.c
  panel.c
  recording/answers.c
  recording/map.c
  recording/moment.c
  recording/moves.c
  recording/replay.c
  recording/scene.c
  recording/tape.c
  recording/times.c
  render/overlay.c
  render/pass.c
  render/renderer.c
  render/terrain_pass.c
  scenes/crowd.c
  scenes/density.c
  scenes/flow.c
  scenes/planner.c
  scenes/routes.c
  scenes/sites.c
  scenes/terrain.c
  scenes/wall_map.c
  terrain/baker.c
  terrain/clipmap.c
  terrain/ground.c
  terrain/level.c
  terrain/names.c
  terrain/preview.c
  terrain/settings_panel.c
  terrain/stored_bake.c
  terrain/stored_places.c
  ui/context.cpp
  ui/dialog.cpp
  ui/input.cpp
  ui/layout.cpp
  ui/plots.cpp
  ui/style.cpp
  ui/widgets.cpp
  ui/window.cpp
  viewer.c)
voroflood_compile_options(voroflood_viewer)
set_target_properties(voroflood_viewer PROPERTIES
  CXX_STANDARD 17 CXX_EXTENSIONS OFF
  OUTPUT_NAME voroflood-viewer
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_link_libraries(voroflood_viewer PRIVATE
  viewer_generated voroflood_app voroflood_bake PkgConfig::IMGUI PkgConfig::UTF8PROC glfw
  Threads::Threads ${CMAKE_DL_LIBS})
file(SIZE ${VOROFLOOD_VIEWER_FONT} font_size)
target_compile_definitions(voroflood_viewer PRIVATE GLFW_INCLUDE_NONE VIEWER_FONT_SIZE=${font_size})

if(VOROFLOOD_OPENCL)
  embed(orbiter_h ${CMAKE_CURRENT_SOURCE_DIR}/demo/orbiter.h)
  embed(crowd_cl ${CMAKE_CURRENT_SOURCE_DIR}/gpu/crowd.cl)
  target_sources(voroflood_viewer PRIVATE gpu/queue.c gpu/shared_crowd.c)
  target_include_directories(voroflood_viewer SYSTEM PRIVATE ${VOROFLOOD_OPENCL_INCLUDE_DIR})
else()
  target_sources(voroflood_viewer PRIVATE gpu/absent.c)
endif()
