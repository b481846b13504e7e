# What the toolchain files for other processors share. Each first sets the `triplet` of its compiler,
# the `triplet_folder` of its libraries, and the name of its `loader`.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_CXX_COMPILER ${triplet}-g++)

# .ci/platforms unpacks the compiled libraries here. Those that are all headers are the machine's.
set(libraries "${CMAKE_BINARY_DIR}/libraries/usr")
set(CMAKE_PREFIX_PATH "${libraries}")
file(GLOB Boost_DIR /usr/lib/*/cmake/Boost-*)

# The C library's headers are all to come from there, since the compiler's own may be older.
set(CMAKE_CXX_FLAGS_INIT
    "-isystem ${libraries}/include/${triplet_folder} -isystem ${libraries}/include")

# The programs carry the places of their loader and their libraries. Debian 12 has zlib outside usr.
set(folders "${libraries}/lib/${triplet_folder}:${libraries}/../lib/${triplet_folder}")
set(CMAKE_EXE_LINKER_FLAGS_INIT
    "-Wl,--dynamic-linker=/usr/${triplet}/lib/${loader},--disable-new-dtags \
     -Wl,-rpath=/usr/${triplet}/lib:${folders}")
