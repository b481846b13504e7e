#pragma once

// Include this before Highway. It fixes which instruction sets the kernels are built for.

// The portable target must be EMU128, since SCALAR cannot view 64-bit lanes as 16-bit ones. Highway
// avoids EMU128 on GCC before 12.3 for a fault in GCC's vectoriser, which these files switch off.
#define HWY_BROKEN_EMU128 0

// Only x86 chooses at run time. Elsewhere the compiler's flags choose, and Highway must not mark
// its functions with a target of their own, or GCC would not inline them into std::array. Vectors
// of unknown size cannot be kept in arrays at all, so a processor with SVE uses NEON.
#include <hwy/detect_compiler_arch.h>
#if HWY_ARCH_X86
#define HWY_DISABLED_TARGETS HWY_SSSE3
#else
#define HWY_COMPILE_ONLY_STATIC
#define TOOLCHAIN_MISS_SYS_AUXV_H  // Highway's only switch for those marks
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
