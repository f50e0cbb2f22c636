target_sources(voroflood PRIVATE
  checks.c
  queues.c
  step.c)
