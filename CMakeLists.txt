cmake_minimum_required(VERSION 3.22)
project(
  kybos
  VERSION 2.0.0
  DESCRIPTION "Exact and simulated statistics for dice"
  LANGUAGES CXX)

option(KYBOS_PROGRAMS "Build the kybos program and the studies" ${PROJECT_IS_TOP_LEVEL})
option(KYBOS_TESTS "Build the tests" OFF)
option(KYBOS_BENCHMARKS "Build the benchmarks" OFF)
option(KYBOS_FUZZERS "Build the fuzz targets (needs Clang)" OFF)
option(KYBOS_PYTHON "Build the Python module" OFF)
option(KYBOS_WERROR "Treat warnings as errors" OFF)
option(KYBOS_SEPARATE_COMMANDS "In a unity build, compile each command by itself" ${KYBOS_TESTS})
set(KYBOS_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # For libraries outside the system's folders
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/lib/cmake")
include(GNUInstallDirs)

# With paths made relative to the checkout, a second clone finds the objects of the first.
find_program(KYBOS_CCACHE ccache)
if(KYBOS_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER
      "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" "${KYBOS_CCACHE}")
endif()

# A switch that forgets a kind of node or an operator is always an error.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers -Werror=switch
                    $<$<BOOL:${KYBOS_WERROR}>:-Werror>)
# Searches and simulated p-values compute in doubles. A seed gives the same result on every
# processor only if each operation is rounded by itself, to 64 bits.
add_compile_options(-ffp-contract=off)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^i[3-6]86$")
  add_compile_options(-msse2 -mfpmath=sse)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports these in its own std::string, std::vector and std::optional.
  add_compile_options(-Wno-maybe-uninitialized -Wno-restrict -Wno-stringop-overflow)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-array-bounds) # GCC 12 and 14 report it where a std::vector is copied.
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
  add_compile_options(-Wno-subobject-linkage) # GCC takes the included sources for headers.
endif()
if(KYBOS_SANITIZE)
  add_compile_options(-fsanitize=${KYBOS_SANITIZE} -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${KYBOS_SANITIZE})
endif()

if(KYBOS_CROSS_LIBRARIES)
  include(CrossLibraries)
else()
  find_package(Boost 1.74 CONFIG REQUIRED)
  find_package(Eigen3 REQUIRED) # No version: asking for 3.4 would reject Eigen 5.
  find_package(FLINT REQUIRED)
  find_package(GMP REQUIRED)
  find_package(Gumbo REQUIRED)
  find_package(Iconv REQUIRED)
  find_package(Minizip REQUIRED)
  find_package(Threads REQUIRED)
  find_package(fmt REQUIRED)
  find_package(hwy REQUIRED)
  find_package(nlohmann_json REQUIRED)
  find_package(pugixml REQUIRED)
endif()
if(EMSCRIPTEN OR Boost_VERSION VERSION_LESS 1.81)
  add_compile_definitions(BOOST_NO_CXX98_FUNCTION_BASE) # libc++ has no std::unary_function.
endif()

# Each folder of lib/src is a module, and has a folder of the same name in tests.
file(GLOB kybos_modules CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/lib/src" lib/src/*)

add_subdirectory(lib)
if(KYBOS_PROGRAMS)
  add_subdirectory(sims)
endif()
if(KYBOS_PYTHON)
  add_subdirectory(lib/python)
endif()
if(EMSCRIPTEN OR KYBOS_TESTS)
  add_subdirectory(lib/web)
endif()
if(KYBOS_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(KYBOS_FUZZERS)
  add_subdirectory(tests/fuzz)
endif()
if(KYBOS_BENCHMARKS)
  add_subdirectory(bench)
endif()
if(NOT KYBOS_CROSS_LIBRARIES)
  include(Packaging)
endif()
