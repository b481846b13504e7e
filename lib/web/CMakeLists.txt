# The session is plain C++, so that it is tested and linted with the rest.
file(GLOB sources CONFIGURE_DEPENDS session/*.cpp)
add_library(kybos_session STATIC ${sources})
target_include_directories(kybos_session PUBLIC .)
target_compile_definitions(kybos_session PRIVATE KYBOS_VERSION="${PROJECT_VERSION}")
target_link_libraries(kybos_session PUBLIC kybos_internal nlohmann_json::nlohmann_json)

if(EMSCRIPTEN)
  add_executable(kybos_web bindings.cpp)
  target_link_libraries(kybos_web PRIVATE kybos_session embind)
  # Above -O1 the linker would call wasm-opt, and the one that conda-forge gives it is too old.
  target_link_options(
    kybos_web PRIVATE -O1 -Wl,--strip-all,--compress-relocations -sMODULARIZE
    -sEXPORT_NAME=createKybos -sENVIRONMENT=worker -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH
    -sMAXIMUM_MEMORY=4GB -sSTACK_SIZE=16MB -sINITIAL_MEMORY=32MB)
endif()
