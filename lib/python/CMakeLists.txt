find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(kybos_python NO_EXTRAS ${sources})
set_target_properties(kybos_python PROPERTIES OUTPUT_NAME _core)
target_compile_definitions(kybos_python PRIVATE KYBOS_VERSION="${PROJECT_VERSION}")
target_compile_options(kybos_python PRIVATE -O1) # It is all glue, and slow to compile.
target_link_libraries(kybos_python PRIVATE kybos_internal)
install(TARGETS kybos_python LIBRARY DESTINATION kybos COMPONENT python)

set(KYBOS_BUNDLED_LICENCES "" CACHE PATH "The licences of the libraries that a wheel is to bundle")
if(KYBOS_BUNDLED_LICENCES)
  install(DIRECTORY "${KYBOS_BUNDLED_LICENCES}/" DESTINATION "${SKBUILD_METADATA_DIR}/licenses/bundled"
          COMPONENT python)
endif()

# A wheel's type stubs are made from the module itself, which is imported as kybos._core from here.
if(SKBUILD)
  set_target_properties(kybos_python PROPERTIES LIBRARY_OUTPUT_DIRECTORY module/kybos)
  configure_file(kybos/_bounded.py module/kybos/_bounded.py COPYONLY)
  add_custom_command(
    TARGET kybos_python POST_BUILD
    COMMAND Python::Interpreter -m pybind11_stubgen kybos._core --exit-code --output-dir ../stubs
    WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/module")
  install(DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/stubs/kybos/_core" DESTINATION kybos
          COMPONENT python)
endif()
