cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(KYBOS_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(kybos GIT_REPOSITORY "${KYBOS_REPOSITORY}" GIT_TAG "${KYBOS_COMMIT}")
  FetchContent_MakeAvailable(kybos)
else()
  find_package(kybos 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE kybos::kybos)
