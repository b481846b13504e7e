find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(kybos_python NO_EXTRAS ${sources})
set_target_properties(kybos_python PROPERTIES OUTPUT_NAME _core)
target_compile_definitions(kybos_python PRIVATE KYBOS_VERSION="${PROJECT_VERSION}")
target_compile_options(kybos_python PRIVATE -O1) # It is all glue, and slow to compile.
target_link_libraries(kybos_python PRIVATE kybos_internal)
install(TARGETS kybos_python LIBRARY DESTINATION kybos COMPONENT python)
