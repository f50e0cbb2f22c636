target_sources(voroflood PRIVATE
  checks.c
  step.c)
