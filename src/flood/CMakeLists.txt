target_sources(voroflood PRIVATE
  bucket_queue.c
  dijkstra.c
  distance_transform.c
  flood.c
  organic.c
  reach.c
  repair.c
  shadowcast.c
  sources.c
  walkable.c)
