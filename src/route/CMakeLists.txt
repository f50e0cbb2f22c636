target_sources(voroflood PRIVATE
  corridor.c
  ends.c
  network/network.c
  network/routes.c
  network/zones.c
  patrol.c
  pile.c
  roadmap/roadmap.c
  roadmap/routes.c
  search.c
  seeker.c
  walls/footing.c
  walls/probe.c
  walls/routes.c
  walls/sections.c
  walls/spine.c
  walls/walls.c)
