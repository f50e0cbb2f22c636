target_sources(voroflood PRIVATE
  assignment.c
  formation.c
  places.c
  rally.c)
