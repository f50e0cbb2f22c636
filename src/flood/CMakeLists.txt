target_sources(voroflood PRIVATE
  flood.c
  ground.c
  organic.c
  queue.c
  reading.c
  repair.c
  shapes.c
  sight.c
  sources.c
  spread.c)
