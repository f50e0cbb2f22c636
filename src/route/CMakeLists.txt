target_sources(voroflood PRIVATE
  corridor.c
  network/network.c
  network/routes.c
  network/zones.c
  patrol.c
  pile.c
  search.c
  seeker.c)
