target_sources(voroflood PRIVATE
  compare.c
  parts.c
  recording.c
  values.c
  world.c)
