pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(STB REQUIRED IMPORTED_TARGET stb)

# The preview's font is built in, so the program needs no files beside it.
find_file(VOROFLOOD_FONT DejaVuSerif.ttf REQUIRED DOC "The TrueType font of a bake's preview"
  PATHS /usr/share/fonts /usr/local/share/fonts NO_CMAKE_FIND_ROOT_PATH
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-serif-fonts TTF)
set(embed ${PROJECT_SOURCE_DIR}/cmake/EmbedFile.cmake)
add_custom_command(OUTPUT font.c
  COMMAND ${CMAKE_COMMAND} -D INPUT=${VOROFLOOD_FONT} -D NAME=io_font -D OUTPUT=font.c -P ${embed}
  DEPENDS ${embed} ${VOROFLOOD_FONT}
  VERBATIM)

# The files of a bake.
add_library(voroflood_bake STATIC
  engine.c
  folder.c
  labels.c
  lettering.c
  manifest.c
  preview.c
  recipe.c
  settings.c
  site_table.c
  tile_writer.c
  tiling.c
  ${CMAKE_CURRENT_BINARY_DIR}/font.c)
voroflood_compile_options(voroflood_bake)
target_link_libraries(voroflood_bake PUBLIC voroflood_io PRIVATE PkgConfig::JANSSON PkgConfig::STB)
