target_sources(voroflood PRIVATE
  checks.c
  explain.c
  queues.c
  step.c)
