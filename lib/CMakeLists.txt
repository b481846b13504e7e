# The catalogue's text files become one table in the library.
file(GLOB catalog_files CONFIGURE_DEPENDS catalog/*.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${catalog_files})
set(catalog_entries "")
foreach(path IN LISTS catalog_files)
  get_filename_component(name "${path}" NAME_WE)
  file(READ "${path}" text)
  string(APPEND catalog_entries "{\"${name}\", R\"kybos(${text})kybos\"},\n")
endforeach()
configure_file(src/catalog/catalog_files.cpp.in catalog_files.cpp @ONLY)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/catalog_files.cpp"
                            PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)

# Each file NAME.cpp in src/commands declares a command, and the registry gets a list of them.
file(GLOB command_files CONFIGURE_DEPENDS src/commands/*.cpp)
set(command_declarations "")
set(command_calls "")
foreach(path IN LISTS command_files)
  get_filename_component(name "${path}" NAME_WE)
  string(APPEND command_declarations "namespace ${name}_command { Command declare(); }\n")
  string(APPEND command_calls "${name}_command::declare(), ")
endforeach()
configure_file(src/commands/registry/declared_commands.cpp.in declared_commands.cpp @ONLY)

add_library(kybos STATIC "${CMAKE_CURRENT_BINARY_DIR}/catalog_files.cpp"
                         "${CMAKE_CURRENT_BINARY_DIR}/declared_commands.cpp")
add_library(kybos::kybos ALIAS kybos)
if(WIN32)
  set(other_system posix)
else()
  set(other_system windows)
endif()
foreach(module IN LISTS kybos_modules)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${module}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/base/${other_system}/[^/]*$")
  target_sources(kybos PRIVATE ${sources})
  set_source_files_properties(${sources} PROPERTIES UNITY_GROUP ${module})
endforeach()

# <windows.h> has macros with common names.
file(GLOB windows_files CONFIGURE_DEPENDS src/base/windows/*.cpp)
set_source_files_properties(${windows_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(${command_files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION
                                                        ${KYBOS_SEPARATE_COMMANDS})

# See src/sample/targets.hpp for why the compiler's own vectoriser is off. Kernels rely on signed
# lanes wrapping round, and on ARM, GCC would otherwise assume that they never do.
file(GLOB kernels CONFIGURE_DEPENDS src/*/*_kernel*.cpp)
set(kernel_options -fno-tree-vectorize -fwrapv)
if(EMSCRIPTEN)
  list(PREPEND kernel_options -O3) # The rest of the page is built for size.
  # The other inner loops still need their small functions written in place.
  set_source_files_properties(
    src/sample/lane_sampler.cpp src/sample/lane_dice.cpp src/sample/tallier.cpp
    src/model/explorer.cpp src/model/stepper.cpp src/solve/elimination.cpp src/solve/endings.cpp
    src/solve/floats.cpp PROPERTIES COMPILE_OPTIONS -Os)
endif()
set_source_files_properties(${kernels} PROPERTIES COMPILE_OPTIONS "${kernel_options}"
                                                  SKIP_UNITY_BUILD_INCLUSION ON)

set_target_properties(kybos PROPERTIES UNITY_BUILD_MODE GROUP)
if(NOT EMSCRIPTEN)
  set_target_properties(kybos PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(kybos PRIVATE -fno-semantic-interposition)
endif()
target_compile_features(kybos PUBLIC cxx_std_20)
target_compile_definitions(kybos PRIVATE KYBOS_VERSION="${PROJECT_VERSION}")
target_include_directories(
  kybos
  PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
         $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
  PRIVATE src)
target_link_libraries(
  kybos
  PUBLIC Eigen3::Eigen GMP::gmpxx
  PRIVATE FLINT::flint Gumbo::gumbo Iconv::Iconv Minizip::minizip Threads::Threads fmt::fmt hwy::hwy
          pugixml::pugixml $<BUILD_INTERFACE:Boost::headers>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# For the project's own programs, which may also use the private headers.
add_library(kybos_internal INTERFACE)
target_include_directories(kybos_internal INTERFACE src)
target_link_libraries(kybos_internal INTERFACE kybos Boost::headers FLINT::flint fmt::fmt hwy::hwy)
