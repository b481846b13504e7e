find_package(Catch2 REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

file(GLOB sources CONFIGURE_DEPENDS */*_test.cpp support/*.cpp support/*/*.cpp)
add_executable(kybos_tests ${sources})
target_include_directories(kybos_tests PRIVATE .)
# Only this file knows where the checkout is, so the others' objects serve every clone.
set_source_files_properties(support/support.cpp PROPERTIES COMPILE_DEFINITIONS
                            KYBOS_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")
target_link_libraries(kybos_tests PRIVATE kybos_internal kybos_session Catch2::Catch2WithMain)
set_source_files_properties(support/targets.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
file(GLOB command_tests CONFIGURE_DEPENDS commands/*_test.cpp)
set_source_files_properties(${command_tests} PROPERTIES SKIP_UNITY_BUILD_INCLUSION
                                                        ${KYBOS_SEPARATE_COMMANDS})
if(CMAKE_BUILD_TYPE STREQUAL Release)
  target_compile_options(kybos_tests PRIVATE -O1) # They take longer to compile than to run.
endif()

# One test for each module, and one for the page's session. Those tagged [slow] only repeat others
# at a larger size. An emulator, whose floating point is a hundred times as slow, also leaves out
# those that repeat one test for thousands of seeds.
set(left_out "~[slow]")
if(CMAKE_CROSSCOMPILING_EMULATOR)
  string(APPEND left_out "~[many-seeds]")
endif()
foreach(module IN LISTS kybos_modules ITEMS web)
  add_test(NAME ${module} COMMAND kybos_tests "[${module}]${left_out}")
  set_tests_properties(${module} PROPERTIES LABELS library)
endforeach()
add_test(NAME slow COMMAND kybos_tests "[slow]")
set_tests_properties(slow sample stats PROPERTIES COST 100) # The longest start first.

if(KYBOS_PROGRAMS)
  file(GLOB scripts CONFIGURE_DEPENDS programs/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(name "${script}" NAME_WE)
    string(REPLACE test_ program_ name ${name})
    add_test(NAME ${name} COMMAND Python3::Interpreter -B -m pytest -q -p no:cacheprovider "${script}")
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "KYBOS_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  endforeach()
endif()

# The package tests build this against an installed kybos. Here it only has to compile.
add_library(consumer OBJECT packages/consumer/main.cpp)
target_link_libraries(consumer PRIVATE kybos::kybos)
