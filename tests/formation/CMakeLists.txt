add_library(formation_troop STATIC troop.c)
voroflood_compile_options(formation_troop)
target_link_libraries(formation_troop PUBLIC route_checks)

voroflood_test(formation/assignment LIBRARIES formation_troop)
voroflood_test(formation/errors LIBRARIES formation_troop)
voroflood_test(formation/places LIBRARIES formation_troop)
