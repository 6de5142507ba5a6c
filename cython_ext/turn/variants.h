/* The kernels that this build has: one for each instruction set that the processor might run. */
#pragma once
#include "kernel.h"

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#  define X86_64
extern const Kernel avx512_kernel, avx2_kernel;
#endif
extern const Kernel baseline_kernel;
