# Finds minizip, or minizip-ng under that name. Defines Minizip::minizip.
find_path(Minizip_INCLUDE_DIR minizip/unzip.h)
find_library(Minizip_LIBRARY minizip)
include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Minizip REQUIRED_VARS Minizip_LIBRARY Minizip_INCLUDE_DIR)

if(Minizip_FOUND AND NOT TARGET Minizip::minizip)
  add_library(Minizip::minizip INTERFACE IMPORTED)
  target_include_directories(Minizip::minizip INTERFACE "${Minizip_INCLUDE_DIR}")
  target_link_libraries(Minizip::minizip INTERFACE "${Minizip_LIBRARY}")
endif()
