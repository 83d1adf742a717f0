/* Stand-in: the platform macros, derived from the compiler's target. */
#pragma once
#ifndef TARGET_OS_MAC
#define TARGET_OS_MAC 1
#if __is_target_os(macos) || !defined __APPLE__
#define TARGET_OS_OSX 1
#define TARGET_OS_IPHONE 0
#else
#define TARGET_OS_OSX 0
#define TARGET_OS_IPHONE 1
#endif
#define TARGET_OS_IOS __is_target_os(ios)
#define TARGET_OS_TV __is_target_os(tvos)
#define TARGET_OS_WATCH __is_target_os(watchos)
#define TARGET_OS_VISION 0
#define TARGET_OS_MACCATALYST __is_target_environment(macabi)
#define TARGET_OS_EMBEDDED (TARGET_OS_IPHONE && !TARGET_OS_SIMULATOR)
#define TARGET_OS_SIMULATOR __is_target_environment(simulator)
#define TARGET_IPHONE_SIMULATOR TARGET_OS_SIMULATOR
#endif

#ifndef TARGET_CPU_ARM64
#define TARGET_CPU_ARM64 __is_target_arch(arm64)
#define TARGET_CPU_ARM __is_target_arch(arm)
#define TARGET_CPU_X86 __is_target_arch(i386)
#define TARGET_CPU_X86_64 __is_target_arch(x86_64)
#define TARGET_RT_64_BIT (__SIZEOF_POINTER__ == 8)
#endif
