# A game outside the checkout. It takes voroflood from a git URL if given one, or else as installed.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C CXX)

if(VOROFLOOD_URL)
  include(FetchContent)
  FetchContent_Declare(voroflood GIT_REPOSITORY ${VOROFLOOD_URL} GIT_TAG ${VOROFLOOD_COMMIT})
  FetchContent_MakeAvailable(voroflood)
else()
  find_package(voroflood REQUIRED)
endif()

add_executable(game territory.c headers.cpp)
target_link_libraries(game PRIVATE voroflood::voroflood)
