target_sources(voroflood PRIVATE
  create.c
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
  tile.c)
