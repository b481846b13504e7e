# Debian's compiled main function of Catch2 fits none of these platforms, so it is compiled here.
file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
add_library(catch_main STATIC "${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp")
target_compile_options(catch_main PRIVATE -O0)
add_library(Catch2::Catch2WithMain ALIAS catch_main)
