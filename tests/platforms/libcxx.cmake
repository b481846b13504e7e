# Clang with its own standard library, which keeps std::stop_token behind a flag before version 20.
set(CMAKE_CXX_COMPILER clang++-19)
set(CMAKE_CXX_FLAGS_INIT "-stdlib=libc++ -fexperimental-library")
set(fmt_DIR "${CMAKE_CURRENT_LIST_DIR}")
