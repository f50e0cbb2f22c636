# example(<name> <pattern>) builds <name>.c, and tests that it succeeds and that what it prints matches
# the pattern. Those are two tests, since CTest ignores the exit status of one that has a pattern.
function(example name pattern)
  add_executable(example_${name} ${name}.c)
  voroflood_compile_options(example_${name})
  target_link_libraries(example_${name} PRIVATE voroflood::voroflood m)
  add_test(NAME example_${name} COMMAND example_${name})
  add_test(NAME example_${name}_output COMMAND example_${name})
  set_tests_properties(example_${name}_output PROPERTIES
    PASS_REGULAR_EXPRESSION ${pattern} DEPENDS example_${name})
endfunction()

example(territory "tower 0's.*tower 2's.*tower 1's.*tower 0's")
example(asteroids "^tick 20: rock 2 hits rock 3\ntick 39: rock 0 hits rock 1\n$")
example(capture "^see it with")
example(evacuation "^everyone left")
example(supply_drop "[(]2[45]., 6[45].[)] reaches 6.*[(]7.., [23]..[)].*player 320")
example(health_packs "0 takes pack 0.*2 takes pack 1.*1 turns to pack 2.*1 takes pack 2")
example(provinces "0 and 1 share.*0 and 2 share.*1 and 3 share.*2 and 3 share")
example(thief "100: unseen in 9.*150: the goal cannot.*keeps 132 ")
example(loading_screen "hold 300000 and 700000")
example(skirmish "army [01] wins")
example(stronghold "^tick 20: .*route\n48 of 48 units.*the guard sees intruder 1")

if(VOROFLOOD_OPENCL)
  example(gpu_crowd "^1024 of 1024")
  target_link_libraries(example_gpu_crowd PRIVATE host_opencl)
endif()
example(expedition "lies [0-9]+ m up.*the party stands")
