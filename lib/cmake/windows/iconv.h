/* What kybos uses of POSIX's <iconv.h>, for the library that .ci/windows builds. */
#pragma once

#include <stddef.h>

extern "C" {
typedef void* iconv_t;
iconv_t iconv_open(const char* to, const char* from);
size_t iconv(iconv_t converter, char** in, size_t* in_left, char** out, size_t* out_left);
int iconv_close(iconv_t converter);
}
