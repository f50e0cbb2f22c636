add_library(test_game STATIC game.c fingerprint.c)
voroflood_compile_options(test_game)
target_link_libraries(test_game PUBLIC test_support)

voroflood_test(frame/failure LIBRARIES test_game)
voroflood_test(frame/options LABELS threads)
voroflood_test(frame/steady LIBRARIES test_game)
