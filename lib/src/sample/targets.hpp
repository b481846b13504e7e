#pragma once

// Include this before Highway. It fixes which instruction sets the kernels are built for.

// The portable target must be EMU128, since SCALAR cannot view 64-bit lanes as 16-bit ones. Highway
// avoids EMU128 on GCC before 12.3 for a fault in GCC's vectoriser, which these files switch off.
#define HWY_BROKEN_EMU128 0

// Vectors of unknown size cannot be kept in arrays, so a processor with SVE uses NEON.
#include <hwy/detect_compiler_arch.h>
#if HWY_ARCH_X86
#define HWY_DISABLED_TARGETS HWY_SSSE3
#else
#define HWY_COMPILE_ONLY_STATIC
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#endif
