target_sources(voroflood PRIVATE
  options.c
  plan/climate.c
  plan/drainage.c
  plan/erosion.c
  plan/features.c
  plan/grid.c
  plan/landmass.c
  plan/lines.c
  plan/names.c
  plan/planner.c
  plan/regions.c
  plan/relief.c
  plan/rivers.c
  plan/roads.c
  plan/towns.c
  terrain.c
  tile/tile.c)
