# Installs the library with its CMake package and its pkg-config file, and sets up CPack.
include(CMakePackageConfigHelpers)

install(TARGETS voroflood EXPORT voroflood)
install(DIRECTORY include/voroflood TYPE INCLUDE)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

if(VOROFLOOD_PROGRAMS)
  file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set(programs voroflood_cli)
  if(TARGET voroflood_viewer)
    list(APPEND programs voroflood_viewer)
  endif()
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH $ORIGIN/${bin_to_lib})
  install(TARGETS ${programs})
  if(TARGET voroflood_mpi)
    install(TARGETS voroflood_mpi DESTINATION ${CMAKE_INSTALL_LIBDIR}/voroflood)
  endif()
endif()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/voroflood)
install(EXPORT voroflood NAMESPACE voroflood:: FILE voroflood-targets.cmake
  DESTINATION ${package_folder})
write_basic_package_version_file(voroflood-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/voroflood-config.cmake ${PROJECT_BINARY_DIR}/voroflood-config-version.cmake
  DESTINATION ${package_folder})

# Paths are relative to the file, so that the prefix can be chosen at install time, or moved.
file(RELATIVE_PATH pc_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(TRANSFORM CMAKE_DL_LIBS PREPEND -l OUTPUT_VARIABLE loader_flag)
if(NOT BUILD_SHARED_LIBS)
  set(system_libraries "-pthread -lm ${loader_flag}")
endif()
configure_file(cmake/voroflood.pc.in voroflood.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/voroflood.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_SOURCE_IGNORE_FILES /\\.git/ /build[^/]*/)
  set(CPACK_VERBATIM_VARIABLES ON)
  include(CPack)
endif()
