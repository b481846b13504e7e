# Installation, find_package(kybos), and the Debian packages.
include(CMakePackageConfigHelpers)
set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/kybos")
write_basic_package_version_file(kybos-config-version.cmake COMPATIBILITY AnyNewerVersion)

install(TARGETS kybos EXPORT kybos-targets COMPONENT main)
install(DIRECTORY lib/include/kybos TYPE INCLUDE COMPONENT main)
install(EXPORT kybos-targets NAMESPACE kybos:: DESTINATION "${package_dir}" COMPONENT main)
install(FILES lib/cmake/FindFLINT.cmake lib/cmake/FindGMP.cmake lib/cmake/FindGumbo.cmake
              lib/cmake/FindMinizip.cmake lib/cmake/kybos-config.cmake
              "${PROJECT_BINARY_DIR}/kybos-config-version.cmake"
        DESTINATION "${package_dir}" COMPONENT main)
install(FILES LICENSE README.md CHANGELOG.md TYPE DOC COMPONENT main)
install(DIRECTORY docs TYPE DOC COMPONENT main)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The kybos contributors")
  set(CPACK_PACKAGE_DESCRIPTION "Distributions, win matrices, games and fairness tests for dice.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # kybos-mpi is a package of its own, so that nobody else needs MPI.
  set(CPACK_DEB_COMPONENT_INSTALL ON)
  set(CPACK_COMPONENTS_ALL main)
  if(TARGET kybos-mpi)
    list(APPEND CPACK_COMPONENTS_ALL mpi)
  endif()
  set(CPACK_DEBIAN_MAIN_PACKAGE_NAME kybos)
  # The programs need none of these. Building against the library does.
  set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS
      "libeigen3-dev, libflint-dev, libfmt-dev, libgmp-dev, libgumbo-dev, libhwy-dev, libminizip-dev, libpugixml-dev")
  include(CPack)
endif()
