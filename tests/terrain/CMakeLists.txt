voroflood_test(terrain/errors)
voroflood_test(terrain/kernels LABELS kernels)
voroflood_test(terrain/plan)
voroflood_test(terrain/tile)
