# Finds Gumbo, which has no CMake package. Defines Gumbo::gumbo.
find_path(Gumbo_INCLUDE_DIR gumbo.h)
find_library(Gumbo_LIBRARY gumbo)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Gumbo REQUIRED_VARS Gumbo_LIBRARY Gumbo_INCLUDE_DIR)

if(Gumbo_FOUND AND NOT TARGET Gumbo::gumbo)
  add_library(Gumbo::gumbo INTERFACE IMPORTED)
  target_include_directories(Gumbo::gumbo INTERFACE "${Gumbo_INCLUDE_DIR}")
  target_link_libraries(Gumbo::gumbo INTERFACE "${Gumbo_LIBRARY}")
endif()
