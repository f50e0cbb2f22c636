target_sources(voroflood PRIVATE
  flood.c
  fringe.c
  ground.c
  organic.c
  queue.c
  repair.c
  shapes.c
  sight.c
  sources.c
  spread.c)
