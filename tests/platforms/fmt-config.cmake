# Debian's compiled fmt is for libstdc++, so under libc++ its headers must do.
add_library(fmt::fmt INTERFACE IMPORTED)
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
