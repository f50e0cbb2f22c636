target_sources(voroflood PRIVATE
  bucket_queue.c
  density.c
  dijkstra.c
  distance_transform.c
  field.c
  flood.c
  ground.c
  organic.c
  reach.c
  records.c
  repair.c
  shadowcast.c
  sources.c
  steering.c)
