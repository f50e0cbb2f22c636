# A game outside the checkout. LINK names a file that holds the manual's lines for linking voroflood.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

add_executable(game game.c headers.cpp)
include(${LINK})
