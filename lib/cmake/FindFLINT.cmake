# Finds FLINT, which has no CMake package. Defines FLINT::flint.
find_path(FLINT_INCLUDE_DIR flint/fmpz_poly.h)
find_library(FLINT_LIBRARY flint)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(FLINT REQUIRED_VARS FLINT_LIBRARY FLINT_INCLUDE_DIR)

if(FLINT_FOUND AND NOT TARGET FLINT::flint)
  add_library(FLINT::flint INTERFACE IMPORTED)
  target_include_directories(FLINT::flint INTERFACE "${FLINT_INCLUDE_DIR}")
  target_link_libraries(FLINT::flint INTERFACE "${FLINT_LIBRARY}")
  if(FLINT_LIBRARY MATCHES "\\.a$") # An archive does not bring in what it needs.
    find_library(MPFR_LIBRARY mpfr REQUIRED)
    target_link_libraries(FLINT::flint INTERFACE "${MPFR_LIBRARY}" GMP::gmpxx)
  endif()
endif()
