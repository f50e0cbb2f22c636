target_sources(voroflood PRIVATE
  cells.c
  edit.c
  links.c
  map.c
  moves.c
  occlusion.c
  records.c
  sight.c
  sweep.c)
