# ARM64 with SVE switched on, run under qemu. Its char is unsigned, and its long double has 128 bits.
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(triplet aarch64-linux-gnu)
set(triplet_folder ${triplet})
set(loader ld-linux-aarch64.so.1)
include("${CMAKE_CURRENT_LIST_DIR}/cross.cmake")
string(APPEND CMAKE_CXX_FLAGS_INIT " -march=armv8.2-a+sve -Wno-psabi")
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -cpu max,sve-default-vector-length=32)
