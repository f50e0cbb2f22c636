target_sources(voroflood PRIVATE
  draft.c
  format.c
  names.c
  recorder.c
  ring.c)
