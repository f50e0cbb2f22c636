target_sources(voroflood PRIVATE
  organic.c
  shapes.c)
