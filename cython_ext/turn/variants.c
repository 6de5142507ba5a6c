/* Finds a kernel by its name, if this processor has its instructions. */
#include "variants.h"

#include <string.h>

#if defined(X86_64) && defined(_MSC_VER)
#  include <windows.h>
#  define HAS_AVX512 IsProcessorFeaturePresent(41) /* PF_AVX512F_INSTRUCTIONS_AVAILABLE */
#  define HAS_AVX2 IsProcessorFeaturePresent(40)   /* PF_AVX2_INSTRUCTIONS_AVAILABLE */
#elif defined(X86_64)
#  define HAS_AVX512 __builtin_cpu_supports("avx512f")
#  define HAS_AVX2 (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
#endif

const Kernel *kernel_named(const char *name) {
#ifdef X86_64
    if (strcmp(name, "avx512") == 0 && HAS_AVX512) return &avx512_kernel;
    if (strcmp(name, "avx2") == 0 && HAS_AVX2) return &avx2_kernel;
#endif
    return strcmp(name, "baseline") == 0 ? &baseline_kernel : NULL;
}
