# long, size_t and pointers have 32 bits, int64_t is long long, and there is no __int128.
set(CMAKE_SYSTEM_PROCESSOR i686)
set(triplet i686-linux-gnu)
set(triplet_folder i386-linux-gnu)
set(loader ld-linux.so.2)
include("${CMAKE_CURRENT_LIST_DIR}/cross.cmake")
