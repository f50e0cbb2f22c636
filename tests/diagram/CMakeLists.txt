voroflood_test(diagram/arithmetic)
voroflood_test(diagram/capture)
target_compile_definitions(diagram_capture PRIVATE
  SAMPLE_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
voroflood_test(diagram/errors)
voroflood_test(diagram/golden)
voroflood_test(diagram/jump_flood)
voroflood_test(diagram/kernels LABELS kernels)
voroflood_test(diagram/locate)
voroflood_test(diagram/nearby)
voroflood_test(diagram/raster)
voroflood_test(diagram/teams)
voroflood_test(diagram/update)
voroflood_test(diagram/warp)
voroflood_test(diagram/weighted)

if(NOT CMAKE_CROSSCOMPILING AND NOT MSVC)
  foreach(language c c++)
    foreach(type int float double)
      add_test(NAME diagram_column_of_${type}_in_${language} COMMAND ${CMAKE_C_COMPILER}
        -x ${language} -fsyntax-only -Wall -Wextra -Wpedantic -Werror -DMEMBER_TYPE=${type}
        -I${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR}/column_types.c)
    endforeach()
    set_tests_properties(diagram_column_of_float_in_${language} diagram_column_of_double_in_${language}
      PROPERTIES PASS_REGULAR_EXPRESSION "invalid operands|VF_COLUMN needs an integer")
  endforeach()
endif()

if(TARGET test_real_data)
  voroflood_test(diagram/real_data LIBRARIES test_real_data)
endif()

# An emulator takes minutes over this, and the golden hashes show the answers to be the same there.
if(CMAKE_CROSSCOMPILING)
  set_tests_properties(diagram_weighted PROPERTIES DISABLED ON)
endif()
