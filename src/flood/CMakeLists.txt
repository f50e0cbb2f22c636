target_sources(voroflood PRIVATE
  fields.c
  flood.c
  ground.c
  organic.c
  queue.c
  repair.c
  shapes.c
  sight.c
  sources.c
  spread.c)
